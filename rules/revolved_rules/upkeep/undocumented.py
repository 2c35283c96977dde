"""A new route, variable, command or table that a list or guide of such things lacks.

Which documents keep such lists is in drift/impact.toml. A list that was never meant to be
complete, such as a few examples, is left alone.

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
    => CLAUDE.md: ## Routes
      - `GET /api/users`: lists them
      - `POST /api/orders`: see `api.py`
    => docs/integration.md: | Method | Path | Purpose |
      |-|-|-|
      | GET | `/api/users` | Lists the users |
      | POST | `/api/orders` | see `api.py` |

    app.js: process.env.DB_URL
    CLAUDE.md: ## 环境变量
      - `DB_URL`：数据库的连接地址
    docs/运维手册.md: 出问题先重启。
    ---
    app.js: process.env.DB_URL + process.env.MAIL_KEY
    => CLAUDE.md: ## 环境变量
      - `DB_URL`：数据库的连接地址
      - `MAIL_KEY`：见 `app.js`
    => docs/运维手册.md: 出问题先重启。
      .
      - 环境变量 `MAIL_KEY`：见 `app.js`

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
from collections.abc import Iterator, Sequence

from revolved_rules.drift import lists, tone
from revolved_rules.drift.document import Document
from revolved_rules.drift.fault import Fault, Insert
from revolved_rules.drift.impact import Change, Row, matrix
from revolved_rules.drift.lists import Entry
from revolved_rules.drift.project import Project
from revolved_store.values.lessons import Evidence
from revolved_store.values.phrase import Phrase

_MISSING = Phrase("The new {label} `{name}` is not listed", "新增的{label} `{name}` 还没有列出")
_LINE = Phrase("- The {label} `{name}`: see `{path}`", "- {label} `{name}`：见 `{path}`")
# These guides exist to cover such things, even if they have named none so far.
_DEDICATED = re.compile(r"runbook|integration(?:.guide)?\.|运维|接入|对接", re.I)
_HOUSEKEEPING = re.compile(r"^\.[^/]*/|(?:^|/)(?:scripts|tools|hack)/")
_SMALL_PROJECT = 8  # things of one kind
_COMPLETE = {"command": 0.75}  # the share of the older ones that a full list names
_USUALLY_COMPLETE = 0.5


def check(project: Project) -> Iterator[Fault]:
    for kind, row in matrix().items():
        new = [c for c in project.changes if (c.kind, c.how) == (kind, "added") and row.listed]
        new = [change for change in new if not _HOUSEKEEPING.search(change.path)]
        documents = project.reviewed("docs", "instructions")
        if kind == "route":
            documents += project.dependents
        for document in documents if new else ():
            entries = list(lists.named_in(document, kind, project.facts(kind)))
            if not (entries or row.is_guide(document)):
                continue
            named = {entry.name for entry in entries}
            for change in new:
                is_named = change.name in named or (
                    kind != "route" and change.name in document.text
                )
                if not is_named and _is_complete(project, document, change, named, new):
                    yield from _faults(project, document, row, change, entries)


def _is_complete(
    project: Project, document: Document, change: Change, named: set[str], new: Sequence[Change]
) -> bool:
    """Whether the document names most of the older things that this one joins."""
    facts = project.facts(change.kind)
    if document.folder and document.filename.lower() in ("readme.md", "claude.md", "agents.md"):
        is_own = document.folder in ("docs", ".claude") or not project.owns(document)
        if not (is_own or change.path.startswith(f"{document.folder}/")):
            return False
    older = facts.keys() - {other.name for other in new}
    if change.kind == "command":
        older = {name for name in older if change.path in facts[name]}
        if change.name.rpartition(" ")[2].startswith(("pre", "post", "_")):
            return False  # run by other scripts
    if len(older) <= _SMALL_PROJECT and _is_dedicated(project, document, change):
        return True
    share = len(older & named) / len(older) if older else 0
    return share >= _COMPLETE.get(change.kind, _USUALLY_COMPLETE)


def _is_dedicated(project: Project, document: Document, change: Change) -> bool:
    is_guide = matrix()[change.kind].is_guide(document) and project.owns(document)
    return is_guide and bool(_DEDICATED.search(document.filename))


def _faults(
    project: Project, document: Document, row: Row, change: Change, entries: Sequence[Entry]
) -> Iterator[Fault]:
    kept = [found for found in lists.lists_of(document, entries) if _is_list(document, row, found)]
    method, _, name = change.name.rpartition(" ")
    fix: Insert | None
    if kept:
        facts = project.facts(change.kind)

        def is_sibling(entry: Entry) -> bool:
            return change.path in facts[entry.name]

        best = max(kept, key=lambda found: (sum(map(is_sibling, found)), len(found)))
        siblings = [entry for entry in best if is_sibling(entry)]
        model = (siblings or best)[-1]
        prefix = _prefix(model) if change.kind == "route" else ""
        fix = lists.entry_like(document, model.spot, prefix + name, method, change.path)
        # Another file's routes may be mounted anywhere.
        fix, line = (fix if siblings or not prefix else None), model.spot.line
    elif row.is_guide(document) and project.owns(document) and document.lines:
        fix = _at_end(document, row, change)
        line = fix.after
    else:
        return
    reason = _MISSING.fill(label=row.label, name=change.name)
    quote = f"{change.path}: {change.name}"
    commits = project.history.commits
    evidence = commits[change.age].evidence(quote) if commits else None
    cited = (evidence or Evidence(change.path, None, project.now, quote),)
    yield Fault(document, line, change.name, reason, cited, (fix,) if fix else ())


def _is_list(document: Document, row: Row, entries: Sequence[Entry]) -> bool:
    line = entries[0].spot.line
    if tone.is_under_past_heading(document, line):
        return False
    titles = [*document.headings(line)[-2:], document.lead_in(line)]
    is_titled = row.is_guide(document) or any(map(row.is_heading, titles))
    is_example = document.code_block(line) and not is_titled
    return not is_example and (is_titled or len({entry.name for entry in entries}) > 2)


def _prefix(entry: Entry) -> str:
    own = entry.name.rpartition(" ")[2].rstrip("/").count("/")
    return "/".join(entry.spot.text.rstrip("/").split("/")[:-own])


def _at_end(document: Document, row: Row, change: Change) -> Insert:
    """Of the section on the subject, or else of the guide."""
    sections = document.structure.sections
    titled = [section for section in sections[1:] if row.is_heading(section.title)]
    end = min(titled[-1].own_end if titled else len(document.lines), len(document.lines))
    while end > 1 and not document.line(end).strip():
        end -= 1
    line = _LINE.fill(label=row.label, name=change.name, path=change.path).to(document.language)
    return Insert(document, end, (line,) if document.line(end).startswith("- ") else ("", line))
