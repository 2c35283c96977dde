"""What the terminal and the page say alike."""

from datetime import datetime
from typing import Any, NamedTuple

from revolved.messages import report as messages
from revolved.places import Places
from revolved.projects.roots import name_of
from revolved.report.document import Report
from revolved_store.values.phrase import Phrase

_Figures = dict[str, Any]


class Row(NamedTuple):
    name: Phrase | str
    amount: int
    remark: str = ""


class Ranking(NamedTuple):
    title: Phrase
    columns: tuple[Phrase, ...]  # the amount's, and the remark's if there is one
    rows: list[Row]


def day(iso_time: str) -> str:
    return datetime.fromisoformat(iso_time).astimezone().date().isoformat()


def period(report: Report) -> Phrase:
    if not report["conversations"]:
        return messages.NO_HISTORY
    span = {"first": day(report["first"]), "last": day(report["last"])}
    wording = messages.ONE_DAY if span["first"] == span["last"] else messages.PERIOD
    return wording.fill(conversations=report["conversations"], **span)


def origin(rule: _Figures) -> list[Phrase | str]:
    place = [f"{name_of(rule['file'])}:{rule['line']}"] if rule["file"] else []
    written = messages.WRITTEN[rule["written_source"]].fill(day=day(rule["written"]))
    return [
        name_of(rule["project"]) if rule["project"] else messages.EVERY_PROJECT,
        *place,
        written,
    ]


def scope(proposal: _Figures) -> Phrase | str:
    is_local = proposal["project"] and proposal["tier"] != "user"
    return name_of(proposal["project"]) if is_local else messages.EVERY_PROJECT


def approved_at(report: Report, proposal: _Figures) -> float:
    """How far along the trend's periods: at the end of the one in which it was approved."""
    starts = [period["start"] for period in report["trend"]["periods"]]
    return sum(start <= day(proposal["decided"]) for start in starts) / len(starts)


def standing(rule: _Figures) -> Phrase:
    names = messages.ERROR_STANDINGS if rule["kind"] == "failure" else messages.STANDINGS
    return names[rule["standing"]]


def side_in_words(rule: _Figures, side: _Figures) -> Phrase:
    if rule["kind"]:
        has_chances = side["followed"] or side["broken"]
        counts = messages.RECURRENCES if rule["kind"] == "failure" else messages.COUNTS
        return counts.fill(**side) if has_chances else messages.NO_CHANCES
    return messages.SAID_IN.fill(**side) if side["conversations"] else messages.NO_CONVERSATIONS


def shares(rule: _Figures, side: _Figures) -> tuple[float, float]:
    """The good and the bad part of a bar. A rule that cannot be checked has no good part."""
    if rule["kind"]:
        chances = side["followed"] + side["broken"] or 1
        return side["followed"] / chances, side["broken"] / chances
    return 0.0, min(1.0, side["repeated"] / (side["conversations"] or 1))


def success(uses: list[_Figures]) -> str:
    """Rounded down, so that 100% means no failure at all."""
    succeeded, failed = (sum(use[name] for use in uses) for name in ("succeeded", "failed"))
    return f"{100 * succeeded // (succeeded + failed)}%" if succeeded + failed else "–"


def rates(report: Report, name: str) -> list[float | None]:
    periods = report["trend"]["periods"]
    return [
        each[name] / each["conversations"] if each["conversations"] else None for each in periods
    ]


def average(report: Report, name: str) -> Phrase:
    periods = report["trend"]["periods"]
    rate = sum(each[name] for each in periods) / sum(each["conversations"] for each in periods)
    return messages.AVERAGE.fill(average=f"{rate:.1f}")


def rankings(report: Report, places: Places) -> list[Ranking]:
    def uses(title: Phrase, key: str) -> Ranking:
        rows = [Row(use["name"], use["calls"], success([use])) for use in report[key]]
        return Ranking(title, (messages.CALLS, messages.SUCCESS), rows)

    def file_name(edited: _Figures) -> str:
        project, file = edited["project"], edited["file"]
        return f"{name_of(project)}/{file}" if project else places.shorten(file)

    errors = [Row(messages.ERROR_KINDS[each["kind"]], each["count"]) for each in report["errors"]]
    edited = [Row(file_name(each), each["edits"]) for each in report["edited_files"]]
    return [
        uses(messages.TOOLS, "tools"),
        Ranking(messages.ERRORS, (messages.TIMES,), errors),
        uses(messages.SKILLS, "skills"),
        uses(messages.MCP, "mcp_servers"),
        Ranking(messages.EDITED, (messages.TIMES,), edited),
    ]


def costs(report: Report, places: Places) -> Ranking:
    rows = [
        Row(places.shorten(each["file"]), each["tokens"], f"{each['lines']:,}")
        for each in report["instruction_files"]
    ]
    return Ranking(messages.COST, (messages.TOKENS, messages.LINES), rows)
