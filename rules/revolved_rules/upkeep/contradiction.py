"""Two lines that tell one agent opposite things. The newer wins, where that can be told.

In one file the newer takes the older's place, since the end of a long index is never loaded.

Samples:
    memory/MEMORY.md: - Use npm, not pnpm
      - Ann reviews releases
      - Use pnpm, not npm
    => memory/MEMORY.md: - Use pnpm, not npm
      - Ann reviews releases

    CLAUDE.md: - 提交前要跑测试
    ---
    CLAUDE.md: - 提交前不要跑测试
      - 提交前要跑测试
    => CLAUDE.md: - 提交前不要跑测试

    CLAUDE.md: - Use semicolons
      - Never use semicolons
    ?? CLAUDE.md:1 Use semicolons

    memory/MEMORY.md: - The staging port is 3000
      - The staging port is now 4000
    => memory/MEMORY.md: - The staging port is now 4000

Near misses:
    CLAUDE.md: ## Java
      - Use semicolons
      ## Scripts
      - Never use semicolons

    CLAUDE.md: - 提交前要跑测试
    GEMINI.md: - 提交前不要跑测试

    memory/MEMORY.md: - The user is left-handed
      - The user is vegetarian
"""

import re
from collections.abc import Iterator

from revolved_rules.drift.document import Spot
from revolved_rules.drift.fault import Fault, Fix, Replace
from revolved_rules.drift.project import Project
from revolved_rules.drift.statements import Statement, read_together, removal
from revolved_rules.meaning import Told
from revolved_store.values.lessons import KnownLine
from revolved_store.values.phrase import Phrase

_REVERSED = Phrase("“{old}” was reversed at {place}: “{new}”", "“{old}”已被 {place} 推翻：“{new}”")
_AT_ODDS = Phrase("“{old}” contradicts {place}: “{new}”", "“{old}”与 {place} 矛盾：“{new}”")

_SETTING = re.compile(
    r"(?P<subject>.{4,60}?) ?(?:(?P<now> is now |现在是|已?改[为成]了?)| is |是) ?"
    r"(?P<value>[\w`./:-]+?)[.。]?"
)


def check(project: Project) -> Iterator[Fault]:
    for statements in read_together(project):
        by_line = {statement.known: statement for statement in statements}
        told = Told(list(by_line))
        outdated = dict(_restated(statements))
        settled: set[KnownLine] = set()
        for statement in reversed(statements):
            known = told.contradicting(statement.text) or outdated.get(statement.known)
            if known is None or {known, statement.known} & settled:
                continue
            other = by_line[known]
            if _share_a_scope(other, statement):
                settled |= {known, statement.known}
                yield _fault(project, other, statement)


def _restated(statements: list[Statement]) -> Iterator[tuple[KnownLine, KnownLine]]:
    """Memories that give one setting a new value, each with the one before it."""
    latest: dict[tuple[str, ...], tuple[str, KnownLine]] = {}
    for statement in statements:
        setting = statement.document.layer == "memory" and _SETTING.fullmatch(statement.text)
        if setting:
            subject = (setting["subject"].lower(), *statement.document.headings(statement.line))
            value, earlier = latest.get(subject, (setting["value"], statement.known))
            if value != setting["value"] and (setting["now"] or value[0].isdigit()):
                yield statement.known, earlier
            latest[subject] = setting["value"], statement.known


def _share_a_scope(one: Statement, other: Statement) -> bool:
    if not (one.section and other.section):
        return True
    lists = [s.document.block_at(s.line, "list") for s in (one, other)]
    return one.document is other.document and lists[0] is not None and lists[0] is lists[1]


def _fault(project: Project, first: Statement, second: Statement) -> Fault:
    order = _older_and_newer(project, first, second)
    old, new = order or (first, second)
    wording = _REVERSED if order else _AT_ODDS
    reason = wording.fill(old=old.text, new=new.text, place=new.place)
    fixes: tuple[Fix, ...] = ()
    if order and old.document is new.document and old.line < new.line and old.line == old.last:
        start = old.document.line(old.line).find(old.text)
        place = Spot(old.line, start, start + len(old.text), old.text)
        moved = (Replace(old.document, place, new.text), *removal(project, new))
        fixes = moved if start >= 0 else removal(project, old)
    elif order and (old.document is new.document or old.document.layer == "memory"):
        fixes = removal(project, old)
    return Fault(old.document, old.line, old.text, reason, (old.evidence, new.evidence), fixes)


def _older_and_newer(
    project: Project, one: Statement, other: Statement
) -> tuple[Statement, Statement] | None:
    times = [_time(project, statement) for statement in (one, other)]
    if times[0] != times[1]:
        return (one, other) if times[0] < times[1] else (other, one)
    first, second = sorted((one, other), key=lambda statement: statement.line)
    # Memory and the log grow at the end.
    is_log = bool(second.document.headings(second.line)) and not second.section
    grows = first.document is second.document and (second.document.layer == "memory" or is_log)
    return (first, second) if grows else None


def _time(project: Project, statement: Statement) -> float:
    age = project.written(statement.document, statement.known.source)
    return project.history.commits[age].time if age else statement.document.saved
