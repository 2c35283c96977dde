"""The report as one page that needs no script and no network."""

import base64
import hashlib
from collections import Counter
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from revolved.messages import report as messages
from revolved.messages import views
from revolved.places import Places
from revolved.report import charts, wording
from revolved.report.document import Report
from revolved.report.markup import Content, Markup, tag, with_code
from revolved.report.wording import Ranking
from revolved_store.values.edits import CATEGORY_NAMES
from revolved_store.values.phrase import Language, Phrase

SIGNATURE = '<meta name="generator" content="revolved">'
_MOST_ROWS = 10
_MOST_EVIDENCE = 8
_FEW_CONVERSATIONS = 3
_DIFF_CLASSES = {"+": "added", "-": "removed", "@": "place"}
_Figures = dict[str, Any]


def page_of(report: Report, language: Language, places: Places) -> str:
    style = files(__package__).joinpath("page.css").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"
    return "\n".join(
        (
            "<!doctype html>",
            f'<html lang="{"zh-Hans" if language == "zh" else "en"}"><head><meta charset="utf-8">',
            SIGNATURE,
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            tag("title", f"revolved · {messages.TITLE.to(language)}").source,
            f"<style>{style}</style></head>",
            _Page(report, language, places).body().source,
            "</html>\n",
        )
    )


class _Page:
    def __init__(self, report: Report, language: Language, places: Places) -> None:
        self._report, self._language, self._places = report, language, places

    def _plain(self, text: Phrase | str) -> str:
        return text.to(self._language) if isinstance(text, Phrase) else text

    def _say(self, text: Phrase | str) -> Content:
        return with_code(self._plain(text))

    def body(self) -> Markup:
        report, say = self._report, self._say
        rankings = wording.rankings(report, self._places)
        costs = wording.costs(report, self._places)._replace(title=messages.FILE)
        sections = {
            "rules": (messages.RULES, self._rules()),
            "queue": (messages.QUEUE, self._queue()),
            "trend": (messages.TREND, self._trend()),
            "use": (
                messages.USE,
                [self._note(messages.USE_NOTE), tag("div.grid", map(self._ranking, rankings))],
            ),
            "cost": (messages.COST, [self._note(messages.COST_NOTE), self._ranking(costs, None)]),
        }
        links = (tag("a", say(title), href=f"#{name}") for name, (title, _) in sections.items())
        return tag(
            "body",
            tag(
                "header",
                tag("p.brand", "revolved"),
                tag("h1", say(messages.TITLE)),
                self._note(wording.period(report)),
                self._tiles(),
                tag("nav", links),
            ),
            tag(
                "main",
                [
                    tag("section", tag("h2", say(t)), body, id=n)
                    for n, (t, body) in sections.items()
                ],
            ),
            tag("footer", say(messages.FOOTER.fill(day=wording.day(report["generated"])))),
        )

    def _note(self, text: Phrase | str) -> Markup:
        return tag("p.note", self._say(text))

    def _empty(self, text: Phrase) -> Markup:
        return tag("p.card.empty", self._say(text))

    def _tiles(self) -> Markup:
        report = self._report
        troubled = sum(rule["standing"] in ("broken", "repeated") for rule in report["rules"])
        tiles = (
            ("div", messages.TILE_RULES, len(report["rules"])),
            ("div.alert" if troubled else "div", messages.TILE_BROKEN, troubled),
            ("div", messages.TILE_PENDING, len(report["queue"])),
            (
                "div",
                messages.TILE_SUCCESS,
                wording.success(report["tools"] + report["mcp_servers"]),
            ),
        )
        return tag(
            "dl.tiles",
            [tag(name, tag("dt", self._say(t)), tag("dd", str(value))) for name, t, value in tiles],
        )

    def _rules(self) -> Content:
        if not self._report["rules"]:
            return self._empty(messages.NO_RULES)
        keys = (("good", messages.FOLLOWED), ("bad", messages.BROKEN))
        legend = tag("p.legend", [tag(f"span.{name}", self._say(word)) for name, word in keys])
        rules = tag("div.card.list", map(self._rule, self._report["rules"]))
        return [self._note(messages.RULES_NOTE), legend, rules]

    def _rule(self, rule: _Figures) -> Markup:
        say = self._say
        badges = [tag(f"span.badge.{rule['standing']}", say(messages.STANDINGS[rule["standing"]]))]
        badges += [tag("span.badge.guarded", say(messages.GUARDED))] if rule["guard"] else []
        sides = [
            [
                tag("span.side", say(name)),
                charts.split_bar(*wording.shares(rule, rule[key])),
                tag("span.counts", say(wording.side_in_words(rule, rule[key]))),
            ]
            for name, key in ((messages.BEFORE, "before"), (messages.AFTER, "after"))
        ]
        cases = tag("details", tag("summary", say(messages.LATEST)), self._evidence(rule))
        return tag(
            "article.rule",
            tag(
                "div",
                self._meta(badges, wording.origin(rule)),
                tag("h3", say(rule["text"].replace("**", ""))),
                self._note(rule["summary"]),
            ),
            tag("div.sides" if rule["kind"] else "div.sides.spoken", sides),
            cases if rule["evidence"] else None,
        )

    def _evidence(self, owner: _Figures) -> Markup:
        latest = sorted(owner["evidence"], key=lambda each: each["time"], reverse=True)
        cases = Counter((wording.day(each["time"]), each["quote"][:600]) for each in latest)
        shown = list(cases.items())[:_MOST_EVIDENCE]
        items = [
            tag("li", tag("time", day, f" ×{count}" if count > 1 else None), tag("q", quote))
            for (day, quote), count in shown
        ]
        if rest := len(latest) - sum(count for _, count in shown):
            items.append(tag("li.note", self._say(messages.MORE.fill(count=rest))))
        return tag("ul.evidence", items)

    def _meta(self, badges: Content, facts: Iterable[Phrase | str]) -> Markup:
        return tag("p.meta", badges, [tag("span.fact", self._plain(fact)) for fact in facts])

    def _queue(self) -> Content:
        if not self._report["queue"]:
            return self._empty(messages.EMPTY_QUEUE)
        proposals = tag("div.card.list", map(self._proposal, self._report["queue"]))
        return [self._note(messages.QUEUE_NOTE), proposals]

    def _proposal(self, proposal: _Figures) -> Markup:
        say, target = self._say, proposal["target"]
        facts = [f"#{proposal['id']}", *([self._places.shorten(target)] if target else [])]
        facts += [self._plain(views.TOKENS.fill(**proposal))] if proposal["tokens"] else []
        category = tag("span.badge", say(CATEGORY_NAMES[proposal["category"]]))
        remarks = [proposal["reason"], (proposal["would_apply"] or {}).get("summary", "")]
        warnings = filter(None, (*proposal["cautions"], proposal["blocked"]))
        return tag(
            "article",
            self._meta(category, facts),
            tag("h3", say(proposal["text"])),
            self._note(("" if self._language == "zh" else " ").join(remarks)),
            [tag("p.caution", say(warning)) for warning in warnings],
            tag(
                "details",
                tag("summary", say(messages.DIFF_AND_EVIDENCE)),
                _diff(proposal["diff"]),
                self._evidence(proposal),
            ),
        )

    def _trend(self) -> Content:
        say, trend = self._say, self._report["trend"]
        if not trend["periods"]:
            return self._empty(messages.NOTHING)
        series = ((messages.CORRECTIONS, "corrections"), (messages.FAILURES, "failures"))
        busy = [each for each in trend["periods"] if each["conversations"]]
        rows = [tag("tr", [tag("td", str(value)) for value in each.values()]) for each in busy]
        table = tag(
            "table.card", tag("tr", [tag("th", say(t)) for t in messages.TREND_COLUMNS]), rows
        )
        has_pale = any(each["conversations"] < _FEW_CONVERSATIONS for each in busy)
        return [
            self._note(messages.TREND_NOTE.fill(step=messages.STEPS[trend["step"]])),
            tag("div.grid", [self._chart(title, name) for title, name in series]),
            self._note(messages.FEW_CONVERSATIONS) if has_pale else None,
            tag("details", tag("summary", say(messages.THE_FIGURES)), table),
        ]

    def _chart(self, title: Phrase, name: str) -> Markup:
        periods = self._report["trend"]["periods"]
        columns = [
            charts.Column(
                rate,
                f"{each['start']}: {each[name]} / {each['conversations']}",
                each["conversations"] < _FEW_CONVERSATIONS,
            )
            for each, rate in zip(periods, wording.rates(self._report, name), strict=True)
        ]
        average = self._plain(wording.average(self._report, name))
        ends = dict.fromkeys((periods[0]["start"], periods[-1]["start"]))
        return tag(
            "figure.card",
            tag("figcaption", tag("h3", self._say(title)), tag("span.note", average)),
            charts.column_chart(columns, f"{self._plain(title)}: {average}"),
            tag("p.axis", [tag("time", end) for end in ends]),
        )

    def _ranking(self, ranking: Ranking, most: int | None = _MOST_ROWS) -> Markup:
        top = max((row.amount for row in ranking.rows), default=0) or 1
        titles = (ranking.title, *ranking.columns) if ranking.rows else (ranking.title,)
        rows = [
            tag(
                "tr",
                tag("td", self._plain(row.name), charts.amount_bar(row.amount / top)),
                [tag("td", figure) for figure in (f"{row.amount:,}", row.remark) if figure],
            )
            for row in ranking.rows[:most]
        ] or [tag("tr", tag("td.note", self._say(messages.NOTHING)))]
        head = tag("tr", [tag("th", self._say(title), scope="col") for title in titles])
        return tag("div.card.ranking", tag("table", head, rows))


def _diff(diff: str) -> Markup | None:
    def kind(line: str) -> str:
        return "place" if line.startswith(("--- ", "+++ ")) else _DIFF_CLASSES.get(line[:1], "same")

    lines = [tag(f"span.{kind(line)}", line) for line in diff.removesuffix("\n").split("\n")]
    return tag("pre.diff", lines) if diff else None
