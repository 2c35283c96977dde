"""An `@path` import of a file that is missing, so that the agent silently reads nothing.

Samples:
    docs/style.md: Use tabs.
    CLAUDE.md: @docs/style.md
    ---
    move docs/style.md docs/rules/style.md
    => CLAUDE.md: @docs/rules/style.md

    docs/规范.md: 用制表符。
    CLAUDE.md: 先读规范。
      @docs/规范.md
    ---
    delete docs/规范.md
    => CLAUDE.md: 先读规范。

Near misses:
    CLAUDE.md: Ask @ann about @types/node, and write imports as `@docs/name.md`.

    .gitignore: *.local.md
    CLAUDE.md: 个人设置：@me.local.md
"""

import posixpath
import re
from collections.abc import Iterator

from revolved_rules import markdown
from revolved_rules.drift.document import Document, Spot
from revolved_rules.drift.fate import fate_of
from revolved_rules.drift.fault import Delete, Fault, Fix, Replace
from revolved_rules.drift.project import Project
from revolved_rules.drift.tree import join
from revolved_store.values.phrase import Phrase

_MISSING = Phrase("The imported file `{path}` does not exist", "导入的文件 `{path}` 不存在")


def check(project: Project) -> Iterator[Fault]:
    for document in project.reviewed("instructions"):
        for path in markdown.imports(document.text) if "@" in document.text else ():
            target = join(document.folder, path)
            # A file outside the project may exist on a colleague's machine alone.
            if path[0] in "~/" or target.startswith("..") or document.name.startswith("/"):
                continue
            if project.exists(target) or project.exists(path) or project.is_ignored(target):
                continue
            for spot, _ in document.find(re.compile(f"@(?P<it>{re.escape(path)})(?![\\w/-])")):
                if not (document.is_code(spot) or document.is_unread(spot.line)):
                    yield from _faults(project, document, spot, target)


def _faults(project: Project, document: Document, spot: Spot, target: str) -> Iterator[Fault]:
    if target in project.tree.gone:
        fate = fate_of(project, target)
        fixes: tuple[Fix, ...] = ()
        if fate.moved_to:
            new = posixpath.relpath(fate.moved_to, document.folder or ".").replace(" ", "\\ ")
            fixes = (Replace(document, spot, new),)
        elif document.line(spot.line).strip(" -*") == f"@{spot.text}":
            fixes = (Delete(document, spot.line, spot.line),)
        yield Fault(document, spot.line, spot.text, fate.reason, (fate.evidence,), fixes)
    elif target.lower().endswith(".md"):
        yield Fault(document, spot.line, spot.text, _MISSING.fill(path=spot.text))
