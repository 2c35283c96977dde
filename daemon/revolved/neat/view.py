"""The five steps of `neat` on a terminal."""

from collections import defaultdict
from collections.abc import Sequence

from revolved.messages import neat as messages
from revolved.neat.steps import Row
from revolved.neat.survey import Survey
from revolved.terminal.session import Session
from revolved.terminal.text import one_line
from revolved_rules.neat.impact import matrix
from revolved_rules.path_text import is_absolute
from revolved_store.values.phrase import Phrase

_FILES_SHOWN = 8
_NAMES_SHOWN = 4
_CHANGES_SHOWN = 12


def _step(session: Session, title: Phrase) -> None:
    if title is not messages.INVENTORY:
        session.say()
    session.say(title, bold=True)


def _line(session: Session, text: Phrase | str, depth: int = 1, **style: object) -> None:
    session.say("  " * depth + one_line(session.words(text)), **style)


def _some(session: Session, names: Sequence[str]) -> str:
    rest = len(names) - _NAMES_SHOWN
    shown = ", ".join(map(session.places.shorten, names[:_NAMES_SHOWN]))
    return f"{shown} … (+{rest})" if rest > 0 else shown


def print_inventory(session: Session, report: Row, survey: Survey) -> None:
    _step(session, messages.INVENTORY)
    if not report["inventory"]:
        _line(session, messages.NO_DOCUMENTS)
    left_alone = defaultdict(list)
    for row in report["inventory"]:
        left_alone[row["left_alone"]].append(row)
    reviewed = left_alone.pop(None, [])
    for layer, name in messages.LAYERS.items():
        rows = [row for row in reviewed if row["layer"] == layer]
        rows.sort(key=lambda row: (not row["over_limit"], not row["limit"], row["file"].count("/")))
        if rows:
            _line(session, messages.LAYER_SIZE.fill(layer=name, count=len(rows)))
        for row in rows[:_FILES_SHOWN]:
            colour = "yellow" if row["over_limit"] else None
            _line(session, _sized(session, row), depth=2, fg=colour)
        if len(rows) > _FILES_SHOWN:
            _line(session, messages.MORE.fill(count=len(rows) - _FILES_SHOWN), depth=2, dim=True)
    for why, rows in left_alone.items():
        names = _some(session, [row["file"] for row in rows])
        _line(session, messages.LEFT_ALONE.fill(why=why, files=names), dim=True)
    if folders := report["skipped_folders"]:
        _line(session, messages.NOT_ENTERED.fill(files=_some(session, folders)), dim=True)
    if survey.caveat:
        _line(session, survey.caveat, fg="yellow")


def _sized(session: Session, row: Row) -> str:
    limit = row["limit"] or {}
    remarks = [
        wording.fill(size=f"{row[unit]:,}" + (f"/{limit[unit]:,}" if unit in limit else ""))
        for unit, wording in messages.SIZES.items()
        if unit in limit or unit == "lines"
    ]
    if row["lines"] == 1 and "lines" not in limit:
        remarks[0] = messages.ONE_LINE
    if row["over_limit"]:
        over = messages.OVER if limit["cuts_off"] else messages.OVER_ADVICE
        remarks.append(over.fill(agent=limit["agent"]))
    if row["advice_only"]:
        remarks.append(messages.ADVICE_ONLY.fill(why=row["advice_only"]))
    return " · ".join([session.places.shorten(row["file"]), *map(session.words, remarks)])


def print_impact(session: Session, report: Row) -> None:
    _step(session, messages.IMPACT)
    _line(session, messages.SINCE.fill(**report["impact"]))
    touching = [change for change in report["impact"]["changes"] if change["files"]]
    for change in touching[:_CHANGES_SHOWN]:
        label = session.words(matrix()[change["kind"]].label)
        sign = "+" if change["change"] == "added" else "-"
        _line(session, f"{sign} {change['name']} ({label}) → {_some(session, change['files'])}")
    if len(touching) > _CHANGES_SHOWN:
        _line(session, messages.MORE.fill(count=len(touching) - _CHANGES_SHOWN), dim=True)
    if not touching:
        _line(session, messages.NO_IMPACT)


def print_edits(session: Session, report: Row, survey: Survey) -> None:
    _step(session, messages.EDITS)
    if not report["findings"]:
        _line(session, messages.NO_FINDINGS)
    for row in report["findings"]:
        is_own = row["project"] == survey.project.root
        file = (
            row["file"] if is_own or is_absolute(row["file"]) else f"{row['project']}/{row['file']}"
        )
        tags = [messages.PROPOSAL.fill(id=row["proposal"])] if row["proposal"] else []
        tags += [messages.ADVICE] if row["advice"] else []
        tagged = f" [{', '.join(map(session.words, tags))}]" if tags else ""
        _line(session, f"{session.places.shorten(file)}:{row['line']}: {row['reason']}{tagged}")
    if survey.dismissed:
        _line(session, messages.DISMISSED.fill(count=survey.dismissed), dim=True)


def print_self_check(session: Session, report: Row) -> None:
    _step(session, messages.SELF_CHECK)
    for name, check in messages.CHECKS.items():
        if count := report["self_check"][name]:
            text = session.words(messages.STILL_OPEN.fill(check=check, count=count))
            _line(session, f"✗ {text}", fg="yellow")
        elif why := report["unchecked"].get(name):
            text = session.words(messages.NOT_TICKED.fill(check=check, why=why))
            _line(session, f"? {text}", dim=True)
        else:
            _line(session, f"✓ {session.words(check)}", fg="green")


def print_summary(session: Session, report: Row) -> None:
    _step(session, messages.SUMMARY)
    if not report["summary"]:
        _line(session, messages.ALL_TRUE)
    for row in report["summary"]:
        counts = (
            session.words(wording.fill(count=len(row[state])))
            for state, wording in messages.COUNTS.items()
            if row[state]
        )
        layer = session.words(messages.LAYERS[row["layer"]])
        _line(session, f"{session.places.shorten(row['project'])} · {layer}: {', '.join(counts)}")
        for text in row["applied"]:
            _line(session, f"✓ {text}", depth=2, fg="green")
        for text in row["for_a_person"][:_FILES_SHOWN]:
            _line(session, f"! {text}", depth=2, fg="yellow")
    for row in report["inventory"]:
        if row["over_limit"] and not row["limit"]["cuts_off"]:
            _line(session, messages.HOW_TO_SHORTEN.fill(file=session.places.shorten(row["file"])))
