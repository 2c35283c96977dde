"""A new route, variable, command or table that a list or guide of such things lacks.

Which documents keep such lists is in neat/impact.toml. A list that was never meant to be
complete, such as a few examples, is left alone. What to say of the new thing is for a person.

Samples:
    api.py: @app.get("/users")
    CLAUDE.md: ## Routes
      - `GET /api/users`: lists them
    docs/integration.md: | Method | Path | Purpose |
      |-|-|-|
      | GET | `/api/users` | Lists the users |
    ---
    api.py: @app.get("/users")
      @app.post("/orders")
    ?? CLAUDE.md:2 POST /orders
    ?? docs/integration.md:3 POST /orders

    app.js: process.env.DB_URL
    CLAUDE.md: ## 环境变量
      - `DB_URL`：数据库的连接地址
    ---
    app.js: process.env.DB_URL + process.env.MAIL_KEY
    ?? CLAUDE.md:2 MAIL_KEY

Near misses:
    app.js: process.env.DB_URL
    CLAUDE.md: Keep `DB_URL` out of the logs.
    ---
    app.js: process.env.DB_URL + process.env.MAIL_KEY

    app.js: process.env.DB_URL
    CLAUDE.md: ## 环境变量
      - `DB_URL`：数据库地址
    ---
    tests/app.test.js: process.env.FAKE_CLOCK
    app.js: process.env.DB_URL + process.env.HOME
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from revolved_rules.neat import tone
from revolved_rules.neat.commands import invocations
from revolved_rules.neat.document import Document, Spot
from revolved_rules.neat.facts import command_name, route_shape
from revolved_rules.neat.fault import Fault
from revolved_rules.neat.impact import Change, Row, matrix
from revolved_rules.neat.mentions import METHOD, routes_named
from revolved_rules.neat.project import Project
from revolved_store.values.lessons import Evidence
from revolved_store.values.phrase import Phrase

_MISSING = Phrase("The new {label} `{name}` is not listed", "新增的{label} `{name}` 还没有列出")
_HOUSEKEEPING = re.compile(r"^\.[^/]*/|(?:^|/)(?:scripts|tools|hack)/")
_HOOK = re.compile(r" (?:pre|post|_)\S*$")  # run by other scripts
_COMPLETE = 0.8  # the share of the older things that a full list names
_WORD = re.compile(r"[A-Za-z_]\w*", re.A)
# What may come before the name in an entry: markers, a method or a program.
_OPENING = re.compile(
    rf"[\W\d]*(?:(?:{METHOD.pattern}|export|(?:npm|pnpm|yarn|bun)(?: run)?|make|just)\W*)?"
)


class Entry(NamedTuple):
    spot: Spot
    name: str  # of the fact


def check(project: Project) -> Iterator[Fault]:
    for kind, row in matrix().items():
        new = [c for c in project.changes if (c.kind, c.how) == (kind, "added") and row.listed]
        new = [c for c in new if not (_HOUSEKEEPING.search(c.path) or _HOOK.search(c.name))]
        for document in project.reviewed("docs", "instructions") if new else ():
            facts = project.facts(kind)
            older = facts.keys() - {change.name for change in new}
            entries = list(_named_in(document, kind, facts))
            named = {entry.name for entry in entries}
            if not older or len(older & named) < _COMPLETE * len(older):
                continue
            kept = [one for one in _lists_of(document, entries) if _is_list(document, row, one)]
            for change in new if kept else ():
                if change.name not in named and (
                    kind == "route" or change.name not in document.text
                ):
                    yield _fault(project, document, max(kept, key=len)[-1].spot.line, change)


def _is_list(document: Document, row: Row, entries: Sequence[Entry]) -> bool:
    line = entries[0].spot.line
    titles = [*document.headings(line)[-2:], document.lead_in(line)]
    is_titled = row.is_guide(document) or any(map(row.is_heading, titles))
    return (is_titled or len(entries) > 2) and not tone.is_in_past_passage(document, line)


def _fault(project: Project, document: Document, line: int, change: Change) -> Fault:
    reason = _MISSING.fill(label=matrix()[change.kind].label, name=change.name)
    evidence = Evidence(change.path, None, project.now, f"{change.path}: {change.name}")
    return Fault(document, line, change.name, reason, (evidence,))


def _named_in(document: Document, kind: str, facts: Mapping[str, object]) -> Iterator[Entry]:
    if kind == "route":
        by_end = defaultdict(list)
        for name in facts:
            by_end[route_shape(name).rpartition("/")[2]].append(name)
        for mention in routes_named(document):
            alike = by_end.get(mention.shape.rpartition("/")[2], ())
            yield from (Entry(mention.spot, name) for name in alike if mention.is_of(name))
    elif kind == "command":
        calls = (
            Entry(c.script, command_name(c.runner, c.script.text)) for c in invocations(document)
        )
        yield from (entry for entry in calls if entry.name in facts)
    else:
        for word in _WORD.finditer(document.text):
            if word[0] in facts and (spot := document.spot(*word.span())):
                yield Entry(spot, spot.text)


def _lists_of(document: Document, entries: Sequence[Entry]) -> list[list[Entry]]:
    """The entries that open their line, by the list, table or run of headings that holds them."""
    lists: defaultdict[object, list[Entry]] = defaultdict(list)
    for entry in entries:
        line = entry.spot.line
        opens = _OPENING.fullmatch(document.line(line)[: entry.spot.start])
        block = document.block_at(line, "item", "row", "heading") if opens else None
        if not block or document.is_unread(line):
            continue
        if block.kind == "heading":
            lists[block.level].append(entry)
        elif block.start == line - 1:
            lists[document.block_at(line, "list", "table")].append(entry)
    return list(lists.values())
