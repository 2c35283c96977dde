"""The report on a terminal: the rules in full, and the top of everything else."""

import math
from typing import Any

import click
from rich.cells import cell_len

from revolved.messages import report as messages
from revolved.messages.review import HELD
from revolved.report import wording
from revolved.report.document import Report
from revolved.report.wording import Ranking
from revolved.terminal.session import Session
from revolved.terminal.text import columns, fold, one_line
from revolved_store.values.edits import CATEGORY_NAMES
from revolved_store.values.phrase import Phrase

_MOST_RULES = 20
_MOST_ROWS = 5
_BAR = 20
_NAME_WIDTH = 48
_HEIGHTS = "▁▂▃▄▅▆▇█"
_COLOURS = {"broken": "red", "repeated": "yellow", "reversed": "yellow", "followed": "green"}


def print_report(session: Session, report: Report) -> None:
    session.say(wording.period(report))
    if not report["conversations"] and not report["rules"] and not report["queue"]:
        return
    _print_costs(session, report["costs"])
    _print_savings(session, report["savings"])
    _print_rules(session, report["rules"])
    _print_queue(session, report["queue"], report["held"])
    if report["trend"]["periods"]:
        _print_trend(session, report)
    for ranking in (
        *wording.rankings(report, session.places),
        wording.costs(report, session.places),
    ):
        if ranking.rows:
            _print_ranking(session, ranking)
    session.say()
    session.say(messages.SEE_HTML, dim=True)


def _heading(session: Session, title: Phrase | str) -> None:
    session.say()
    session.say(title, bold=True)


def _padded(text: str, width: int, right: bool = False) -> str:
    spaces = " " * (width - cell_len(text))
    return spaces + text if right else text + spaces


def _print_costs(session: Session, costs: list[dict[str, Any]]) -> None:
    if costs:
        _heading(session, messages.LARGEST)
    for number, cost in enumerate(costs, 1):
        proposal = cost["proposal"]
        where = session.words(wording.scope(proposal))
        session.say(f"  {number}. {cost['summary']} · {one_line(where)}")
        session.say(f"     {one_line(proposal['text'], 160)}")
        session.say(f"     {session.words(messages.HOW_TO_END.fill(id=proposal['id']))}", dim=True)


def _print_savings(session: Session, savings: list[dict[str, Any]]) -> None:
    if savings:
        _heading(session, messages.SAVINGS)
    for saving in savings[:_MOST_ROWS]:
        session.say(f"{saving['proposal']['id']:>4}  {one_line(saving['proposal']['text'], 160)}")
        session.say(f"      {saving['summary']}")
    if len(savings) > _MOST_ROWS:
        session.say(f"      {session.words(messages.MORE.fill(count=len(savings) - _MOST_ROWS))}")


def _print_rules(session: Session, rules: list[dict[str, Any]]) -> None:
    words = session.words
    _heading(session, messages.RULES)
    session.say(messages.RULES_NOTE if rules else messages.NO_RULES, dim=bool(rules))
    for rule in rules[:_MOST_RULES]:
        labels = [wording.standing(rule), *[messages.GUARDED] * bool(rule["guard"])]
        label = f"[{', '.join(map(words, labels))}]"
        headline = fold(f"  {label} {one_line(rule['text'], 160)}", columns(), indent=4)
        coloured = click.style(label, _COLOURS.get(rule["standing"]))
        click.echo(f"\n{headline.replace(label, coloured, 1)}")
        session.say(f"    {one_line(' · '.join(map(words, wording.origin(rule))))}", dim=True)
        for name, side in ((messages.BEFORE, rule["before"]), (messages.AFTER, rule["after"])):
            counts = words(wording.side_in_words(rule, side))
            click.echo(
                f"    {_padded(words(name), 7)}{_bar(*wording.shares(rule, side))}  {counts}"
            )
        session.say(f"    {rule['summary']}")
    if len(rules) > _MOST_RULES:
        session.say(f"\n  {words(messages.MORE.fill(count=len(rules) - _MOST_RULES))}")


def _bar(good: float, bad: float) -> str:
    """It reads without colour too."""
    broken = min(math.ceil(bad * _BAR), _BAR - bool(good))
    followed = _BAR - broken if good else 0
    rest = click.style("·" * (_BAR - broken - followed), dim=True)
    return click.style("█" * followed, fg="green") + click.style("░" * broken, fg="red") + rest


def _print_queue(session: Session, queue: list[dict[str, Any]], held: int) -> None:
    _heading(session, messages.QUEUE)
    if queue or not held:
        session.say(messages.QUEUE_NOTE if queue else messages.EMPTY_QUEUE, dim=bool(queue))
    for proposal in queue:
        category = session.words(CATEGORY_NAMES[proposal["category"]])
        session.say(f"{proposal['id']:>4}  [{category}] {one_line(proposal['text'], 160)}")
        remark = (proposal["would_apply"] or {}).get("summary") or proposal["reason"]
        session.say(f"      {one_line(remark)}", dim=True)
    if held:
        session.say(HELD.fill(count=held))


def _print_trend(session: Session, report: Report) -> None:
    words, trend = session.words, report["trend"]
    since = f"{trend['periods'][0]['start']} – {wording.day(report['last'])}"
    _heading(session, f"{words(messages.TREND)} · {words(messages.STEPS[trend['step']])} · {since}")
    for title, name in ((messages.CORRECTIONS, "corrections"), (messages.FAILURES, "failures")):
        rates = wording.rates(report, name)
        top = max(rate or 0 for rate in rates) or 1
        line = "".join(" " if rate is None else _HEIGHTS[round(7 * rate / top)] for rate in rates)
        session.say(f"  {_padded(words(title), 31)}{line}  {words(wording.average(report, name))}")


def _print_ranking(session: Session, ranking: Ranking) -> None:
    def line(name: str, *figures: str) -> str:
        cells = (_padded(figure, 9, right=True) for figure in figures if figure)
        return _padded(name, _NAME_WIDTH + 2) + "".join(cells)

    _heading(session, line(session.words(ranking.title), *map(session.words, ranking.columns)))
    for row in ranking.rows[:_MOST_ROWS]:
        name = one_line(session.words(row.name))
        while cell_len(name) > _NAME_WIDTH:  # the end of a path says most
            name = "…" + name[2:]
        session.say(line(f"  {name}", f"{row.amount:,}", row.remark))
