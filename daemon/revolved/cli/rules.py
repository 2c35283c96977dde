"""`list --rules` and `reject --rule`: seeing and pruning the rules in force."""

from collections import defaultdict
from datetime import datetime
from pathlib import Path
from typing import Any

from revolved.config import DAY
from revolved.messages import in_force as messages
from revolved.messages.review import MEMORY
from revolved.report.in_force import queue_removals, rules_in_force
from revolved.terminal import proposals as views
from revolved.terminal.session import Session
from revolved.terminal.text import columns, fold, one_line
from revolved_store.values.phrase import Phrase

_INDENT = 11  # past a rule's id


def list_rules(session: Session, everywhere: bool) -> None:
    rules = rules_in_force(session.workspace, Path.cwd(), everywhere)
    if session.as_json:
        session.emit(rules)
        return
    by_file = defaultdict(list)
    for rule in rules:
        by_file[rule["file"]].append(rule)
    for file, own in by_file.items():
        place = session.places.shorten(file) if file else MEMORY
        tokens = sum(rule["tokens"] for rule in own)
        session.say(messages.FILE.fill(place=place, count=len(own), tokens=tokens), bold=True)
        for rule in own:
            headline = f"  {rule['id']}  {one_line(rule['text'], 200)}"
            session.quote(fold(headline, columns(), _INDENT))
            remarks = " · ".join(map(session.words, _remarks(rule, session.workspace.now())))
            session.say(" " * _INDENT + remarks, dim=True)
        session.say()
    session.say(messages.HOW_TO_REMOVE if rules else messages.NO_RULES)


def _remarks(rule: dict[str, Any], now: float) -> list[Phrase]:
    days = max(0, int((now - datetime.fromisoformat(rule["written"]).timestamp()) // DAY))
    if rule["written_source"] == "first_seen":
        age = messages.AT_LEAST if days else messages.AGE_UNKNOWN
    else:
        age = messages.AGE if days else messages.TODAY
    has_chances = rule["followed"] or rule["broken"]
    counts = messages.CAME_BACK if rule["kind"] == "failure" else messages.KEPT
    record = [
        has_chances and counts.fill(**rule),
        rule["repeated"] and messages.SAID_AGAIN.fill(**rule),
        rule["reversed"] and messages.REVERSED,
    ]
    nothing = messages.NO_CHANCE if rule["checked"] else messages.NO_RECORD
    remarks = [
        rule["line"] and messages.LINE.fill(**rule),
        rule["proposal"] and messages.FROM_PROPOSAL.fill(**rule),
        age.fill(days=days),
        messages.TOKENS.fill(**rule),
        *(record if any(record) else [nothing]),
    ]
    return [remark for remark in remarks if remark]


def remove_rules(session: Session, ids: list[str]) -> None:
    queued = queue_removals(session.workspace, Path.cwd(), ids)
    if session.as_json:
        views.emit_proposals(session, queued)
        return
    for proposal in queued:
        session.say(views.headline(session, proposal))
        views.print_change(session, proposal)
        session.say(messages.QUEUED.fill(id=proposal.id))
