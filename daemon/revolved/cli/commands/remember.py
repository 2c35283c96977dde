"""`remember` and `recall`: one lesson in, and what is known out."""

from datetime import datetime
from pathlib import Path
from typing import get_args

import click

from revolved.cli.kit import define, one_of, option, to_option
from revolved.messages import lessons as messages
from revolved.messages import memory as memory_messages
from revolved.proposals.as_json import proposal_document
from revolved.terminal import proposals as views
from revolved.terminal.session import Session
from revolved.terminal.text import one_line
from revolved_store.values.edits import Placement
from revolved_store.values.phrase import Phrase


@define(
    "remember",
    messages.REMEMBER_HELP,
    Phrase('remember "Ask before you commit."', 'remember "提交之前先问我"'),
    Phrase(
        'remember "Run the tests with bun test." --to project --placement section',
        'remember "用 bun test 运行测试" --to project --placement section',
    ),
)
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@to_option
@option("--placement", type=one_of(*get_args(Placement)), help=messages.PLACEMENT)
def remember_command(
    session: Session, words: tuple[str, ...], to: str | None, placement: Placement | None
) -> None:
    from revolved.lessons.remember import remember

    proposal = remember(session.workspace, " ".join(words), Path.cwd(), to, placement)
    if session.as_json:
        session.emit(proposal_document(proposal, session.language))
        return
    session.say(views.headline(session, proposal))
    views.print_change(session, proposal)
    queued = messages.HELD if proposal.preview.hold else messages.QUEUED
    session.say((messages.THERE if proposal.status == "stale" else queued).fill(id=proposal.id))


# A lesson may begin with a dash, as in "--force is never safe here".
remember_command.context_settings["ignore_unknown_options"] = True


@define("recall", memory_messages.RECALL_HELP, "recall docker build cache", "recall 归档")
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@option("--limit", type=click.IntRange(min=1), default=8, metavar="N", help=memory_messages.LIMIT)
def recall_command(session: Session, words: tuple[str, ...], limit: int) -> None:
    from revolved.agents import agent_named
    from revolved.cli.sitting import sync_and_report
    from revolved.memory.recall import search_known
    from revolved.proposals.known_memory import find_server

    if find_server(session.workspace):
        sync_and_report(session)
    found = search_known(session.workspace, " ".join(words), limit)
    if session.as_json:
        session.emit([item._asdict() for item in found])
        return
    if not found:
        session.say(memory_messages.NOTHING_RECALLED)
    for item in found:
        session.say(f"- {one_line(item.text)}")
        if item.superseded_by:
            later = memory_messages.TAKEN_BACK.fill(words=one_line(item.superseded_by))
            session.say(f"  {session.words(later)}", fg="yellow")
        where = item.entity or session.places.shorten(item.source)
        if item.time and item.agent:
            day = datetime.fromisoformat(item.time).astimezone().date().isoformat()
            told = {"day": day, "agent": agent_named(item.agent).title}
            where = session.words(memory_messages.YOU_SAID.fill(**told))
            where += f" · {session.places.shorten(item.project)}" if item.project else ""
        session.say(f"  {one_line(where)}", dim=True)
