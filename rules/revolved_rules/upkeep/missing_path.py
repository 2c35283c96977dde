"""In a project without git, a file that the agent is told of and that is not there.

With no history to say that it ever was, this is only advice, and only for a path that begins in
one of the project's own folders.

Samples:
    without git
    src/reader.py: pass
    CLAUDE.md: The parser is in `src/parse.py`.
    ?? CLAUDE.md:1 src/parse.py

    without git
    报表/一月.csv: 1
    AGENTS.md: 模板见 `报表/模板.xlsx`。
    ?? AGENTS.md:1 报表/模板.xlsx

Near misses:
    without git
    src/reader.py: pass
    CLAUDE.md: The kernel's own is `fs/open.c`. Create `src/new.py` for it.

    without git
    src/reader.py: pass
    CLAUDE.md: 原来的 `src/parse.py` 不用管。

    src/reader.py: pass
    CLAUDE.md: With git, history decides about `src/parse.py`.
"""

import re
from collections.abc import Iterator

from revolved_rules.drift import tone
from revolved_rules.drift.fault import Fault
from revolved_rules.drift.project import Project
from revolved_rules.drift.tree import join, name_of
from revolved_store.values.phrase import Phrase

_MISSING = Phrase("There is no `{path}`", "`{path}` 不存在")
_PERHAPS = Phrase("There is no `{path}`, but there is `{found}`", "`{path}` 不存在，但有 `{found}`")
_PATH = re.compile(r"`(?P<it>(?:[\w.-]++/)++[\w-]++\.[\w.]++)`")


def check(project: Project) -> Iterator[Fault]:
    tree = project.tree.now
    for document in () if project.history.commits else project.reviewed("instructions", "memory"):
        for spot, _ in document.find(_PATH):
            path = join("", spot.text)
            if path.split("/")[0] not in tree.folders or tree.ending_with(path):
                continue
            if (
                project.exists(path)
                or project.is_ignored(path)
                or not tone.is_claim(document, spot)
            ):
                continue
            if not tone.is_supposed(document, spot):
                namesakes = tree.ending_with(name_of(path))
                wording = _PERHAPS if len(namesakes) == 1 else _MISSING
                reason = wording.fill(path=spot.text, found="".join(namesakes[:1]))
                yield Fault(document, spot.line, spot.text, reason)
