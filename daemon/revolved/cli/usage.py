"""Wrong usage, in the person's language. Click words its own complaints only in English."""

import click

from revolved.cli.kit import help_language
from revolved.messages import cli as messages
from revolved_store.values.phrase import Phrase


def show_usage_error(error: click.UsageError) -> None:
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        error.show()
        return
    complaint = Phrase(error.format_message(), _in_chinese(error))
    command = error.ctx.command_path if error.ctx else "revolved"
    click.secho(complaint.to(help_language()), err=True, fg="red")
    click.echo(messages.SEE_HELP.fill(command=command).to(help_language()), err=True)


def _in_chinese(error: click.UsageError) -> str:
    if isinstance(error, click.NoSuchOption | click.exceptions.NoSuchCommand):
        name = error.option_name if isinstance(error, click.NoSuchOption) else error.command_name
        likely = " / ".join(error.possibilities or ())
        wording = messages.UNKNOWN_BUT_LIKE if likely else messages.UNKNOWN
        return wording.fill(name=name, likely=likely).zh
    if isinstance(error, click.BadParameter) and error.param:
        name = (
            error.param.opts[0]
            if error.param.opts[0][0] == "-"
            else error.param.human_readable_name
        )
        wording = (
            messages.MISSING if isinstance(error, click.MissingParameter) else messages.INVALID
        )
        return wording.fill(name=name, detail=error.message).zh
    return error.format_message()
