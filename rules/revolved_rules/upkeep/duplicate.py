"""The same thing said twice to one agent.

A line is deleted only if the one that stays holds all of its words, so no fact is lost.

Samples:
    CLAUDE.md: - Run the linter before you commit.
      - Keep functions short.
      - Always run the linter before you commit
    => CLAUDE.md: - Keep functions short.
      - Always run the linter before you commit

    CLAUDE.md: - 提交之前先跑一遍测试
    memory/MEMORY.md: - 提交之前先跑一遍测试。
      - 小王负责发布
    => memory/MEMORY.md: - 小王负责发布

Near misses:
    CLAUDE.md: ## Server
      - Run the linter before you commit.
      ## Client
      - Run the linter before you commit.

    CLAUDE.md: - 提交之前先跑一遍测试
    AGENTS.md: - 提交之前先跑一遍测试

    memory/MEMORY.md: - The staging database is on host alpha
      - The staging database is on host beta
"""

import re
from collections.abc import Iterator

from revolved_rules.drift.fault import Fault
from revolved_rules.drift.project import Project
from revolved_rules.drift.statements import Statement, read_together, removal
from revolved_rules.meaning import Told
from revolved_store.values.phrase import Phrase

_REPEATED = Phrase("{place} already says “{text}”", "{place} 已经写了“{text}”")
_WORD = re.compile(r"[a-z0-9]+(?:[./_:-][a-z0-9]+)*|-+[a-z]+|[\u3400-\u9fff]")
_EMPTY = frozenset("a an the please always is are 的 了 请 要 都".split())  # noqa: SIM905
_FEWEST_WORDS = 3


def _words(statement: Statement) -> frozenset[str]:
    return frozenset(_WORD.findall(statement.text.lower())) - _EMPTY


def check(project: Project) -> Iterator[Fault]:
    for statements in read_together(project):
        by_line = {statement.known: statement for statement in statements}
        told = Told(list(by_line))
        deleted = set()
        for later in statements:
            known = told.saying(later.text) if len(_words(later)) >= _FEWEST_WORDS else None
            if known is None or known == later.known or known in deleted:
                continue
            if pair := _spare_and_kept(by_line[known], later):
                spare, kept = pair
                if spare.known not in deleted:
                    deleted.add(spare.known)
                    reason = _REPEATED.fill(place=kept.place, text=kept.text)
                    fixes = removal(project, spare)
                    yield Fault(
                        spare.document, spare.line, spare.text, reason, (kept.evidence,), fixes
                    )


def _spare_and_kept(earlier: Statement, later: Statement) -> tuple[Statement, Statement] | None:
    one_file = earlier.document is later.document
    if later.section and (earlier.section != later.section or not one_file):
        return None  # each may be needed where it stands
    if one_file and later.section and not _in_one_list(earlier, later):
        return None
    first, second = _words(earlier), _words(later)
    is_longer = len(later.text) > len(earlier.text) + 3
    # The team's file never loses a line to someone's private memory.
    may_drop_earlier = one_file or earlier.document.layer == "memory"
    if first <= second and (first < second or is_longer) and may_drop_earlier:
        return earlier, later
    return (later, earlier) if second <= first else None


def _in_one_list(earlier: Statement, later: Statement) -> bool:
    holder = earlier.document.block_at(earlier.line, "list")
    return holder is not None and holder is later.document.block_at(later.line, "list")
