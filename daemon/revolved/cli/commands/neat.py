import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from revolved.cli.kit import define, option
from revolved.cli.session import Session
from revolved.messages import neat as messages

if TYPE_CHECKING:
    from revolved.pipeline.neat import Tidied


@define("neat", messages.HELP, "neat", "neat ~/shop", "neat --check")
@click.argument("path", default=".", type=click.Path(path_type=Path, readable=False))
@option("--check", is_flag=True, help=messages.CHECK)
def command(session: Session, path: Path, check: bool) -> None:
    # Imported here, so that `revolved --help` does not wait for the rules.
    from revolved.cli import neat_view
    from revolved.pipeline import neat
    from revolved.pipeline.neat_report import report_of

    path = Path(os.path.expanduser(path))
    tidied = (neat.check if check else neat.tidy)(session.workspace, path)
    for notice in tidied.notices:
        session.warn(notice)
    report = report_of(tidied, session.language)
    session.emit(report)
    if not session.as_json:
        neat_view.print_inventory(session, report, tidied.survey)
        neat_view.print_impact(session, report)
        neat_view.print_edits(session, report, tidied.survey)
        if session.interactive and tidied.queued:
            tidied = _review(session, path, tidied)
            report = report_of(tidied, session.language)
        neat_view.print_self_check(session, report)
        neat_view.print_summary(session, report)
        if tidied.queued or (check and report["self_check"]["settled"]):
            session.say()
            session.say(messages.HOW_TO_FIX if check else messages.HOW_TO_REVIEW, dim=True)
    if check and report["findings"]:
        raise SystemExit(1)


def _review(session: Session, path: Path, tidied: "Tidied") -> "Tidied":
    """Let the person decide, then look again at what is left."""
    from revolved.cli.review import review
    from revolved.pipeline.neat import tidy

    headings = {
        tidied.queued[finding.key].id: session.words(messages.LAYERS[faults[0].document.layer])
        for finding, faults in tidied.suggestions
        if finding.key in tidied.queued
    }
    session.say()
    review(session, only=headings, heading=lambda proposal: headings[proposal.id])
    again = tidy(session.workspace, path)
    again.applied = tidied.applied + again.applied
    return again
