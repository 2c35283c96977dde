"""A path that was in git and is gone, in prose, a command or a drawn tree.

"No such path" alone is no evidence: documents name outputs, packages, examples and other
people's files. A rename is followed; an entry about a deleted file is deleted.

Samples:
    src/parse.py: def parse(): ...
    CLAUDE.md: The parser is in `src/parse.py`.
    ---
    move src/parse.py src/reader/parse.py
    => CLAUDE.md: The parser is in `src/reader/parse.py`.

    tools/pack.sh: tar c .
    README.md: - `tools/pack.sh`：打包脚本
      - `main.py`：入口
    ---
    delete tools/pack.sh
    => README.md: - `main.py`：入口

    app/web/a.js: one
    app/web/b.js: two
    AGENTS.md: ```
      app/
      └── web/  # 前端
      ```
    ---
    move app/web app/site
    => AGENTS.md: ```
      app/
      └── site/  # 前端
      ```

    api/v1.py: old = True
    CLAUDE.md: The old endpoints are in `api/v1.py`; do not extend them.
    ---
    move api/v1.py compat/v1.py
    => CLAUDE.md: The old endpoints are in `compat/v1.py`; do not extend them.

    tools/seed.sh: echo seed
    README.md: Run `sh ./tools/seed.sh` once, then start the server.
    ---
    delete tools/seed.sh
    ?? README.md:1 ./tools/seed.sh

Near misses:
    src/parse.py: def parse(): ...
    ---
    delete src/parse.py
    CLAUDE.md: `src/parse.py` was removed; parse with the library.
    CHANGELOG.md: - Faster `src/parse.py`

    dist/app.js: built
    README.md: 构建产物在 `dist/app.js`。
    ---
    delete dist/app.js
    .gitignore: dist/

    CLAUDE.md: No `if/else` chains. The kernel's own is `fs/open.c`.

    config.json: {}
    main.py: open("config.json")
    README.md: 设置写在 `config.json` 里。
    ---
    delete config.json
"""

import posixpath
import re
from collections.abc import Iterator

from revolved_rules.drift import tone
from revolved_rules.drift.document import Document, Spot
from revolved_rules.drift.fate import Fate, fate_of, topmost_gone
from revolved_rules.drift.fault import Fault, Fix, Replace, delete_entry
from revolved_rules.drift.filekinds import FOREIGN_FOLDERS, OUTPUT_FOLDERS
from revolved_rules.drift.mentions import Mention, suspects
from revolved_rules.drift.project import Project
from revolved_rules.drift.shell_context import folder_entered
from revolved_rules.drift.tree import ancestors, join, name_of

_SETTINGS = re.compile(r"^\.|\.(?:json|ya?ml|toml|ini|conf|env|txt|md|db|log)$")

_DATA = re.compile(r"\.(?:json5?|ya?ml|toml)$")
_FOR_ANY_PROJECT = re.compile(r"(?:^|/)(?:skills|commands|agents)/")
_PLANNED_AHEAD = 14 * 86_400  # seconds by which a document may come before its file


def check(project: Project) -> Iterator[Fault]:
    for document in project.dependents:
        yield from _named_from_outside(project, document)
    for document in project.reviewed() if project.tree.gone.files else ():
        for mention in suspects(project, document):
            gone = _gone_path(project, document, mention)
            if gone and _is_claimed(project, document, mention, gone):
                fate = fate_of(project, gone)
                if not _went_with_its_branch(project, mention, fate):
                    yield _fault(project, document, mention, fate)


def _named_from_outside(project: Project, document: Document) -> Iterator[Fault]:
    """Another project's document gives the path after this project's name."""
    inside = re.compile(rf"(?<![\w-]){re.escape(project.name)}/(?P<it>[\w./-]*\w)", re.A)
    for spot, _ in document.find(inside):
        if spot.text in project.tree.gone and tone.is_claim(document, spot):
            fate = fate_of(project, spot.text)
            fixes = (Replace(document, spot, fate.moved_to),) if fate.moved_to else ()
            yield Fault(document, spot.line, spot.text, fate.reason, (fate.evidence,), fixes)


def _went_with_its_branch(project: Project, mention: Mention, fate: Fate) -> bool:
    """In a tree, a folder that has moved is one fault, not one for each thing under it."""
    parent = posixpath.dirname(fate.path)
    is_drawn = mention.form == "tree" and mention.path != posixpath.normpath(mention.spot.text)
    if not (is_drawn and fate.moved_to and parent in project.tree.gone):
        return False
    return fate_of(project, parent).moved_to == posixpath.dirname(fate.moved_to)


def _gone_path(project: Project, document: Document, mention: Mention) -> str | None:
    tree, path = project.tree, mention.path
    bases = [document.folder, *ancestors(document.folder)]
    if entered := folder_entered(document, mention.spot):
        bases = [join(base, entered) for base in bases] + bases
    tails = [path]
    if mention.form == "tree" and "/" in path and not _is_known(project, path.split("/")[0]):
        tails.append(path.partition("/")[2])  # the top of the tree is the project's own name
    exact = [join(base, tail) for tail in tails for base in bases]
    if any(place in tree.now or place in tree.stems or project.exists(place) for place in exact):
        return None
    tail = posixpath.normpath(tails[-1])
    gone = [place for place in exact if place in tree.gone]
    if living := tree.now.ending_with(tail):
        # It may be meant from inside a package, unless it is spelt out from the root.
        spelt_out = mention.form == "tree" or "/" in tail
        placed = any(_names_parent(document, mention, path[: -len(tail)]) for path in living)
        return gone[0] if gone and spelt_out and not placed and len(living) == 1 else None
    if not gone and "/" not in tail and _FOR_ANY_PROJECT.search(document.name):
        return None
    gone = gone or tree.gone.ending_with(tail)
    if len(gone) > 1 and all(place in tree.gone.files for place in gone):
        return min(gone, key=project.history.last_touched)
    return gone[0] if gone else None


def _is_known(project: Project, name: str) -> bool:
    return name in project.tree.now or (name in project.tree.gone and name != project.name)


def _names_parent(document: Document, mention: Mention, parent: str) -> bool:
    section = document.structure.section_at(mention.spot.line - 1)
    context = "\n".join([*section.path[1:], *document.lines[section.start : mention.spot.line]])
    return name_of(parent.rstrip("/")).lower() in context.lower()


def _is_claimed(project: Project, document: Document, mention: Mention, gone: str) -> bool:
    spot = mention.spot
    if project.is_ignored(gone) or project.is_ignored(f"{gone}/") or project.tree.is_unseen(gone):
        return False
    if not FOREIGN_FOLDERS.isdisjoint(gone.split("/")) or gone.split("/")[0] in OUTPUT_FOLDERS:
        return False
    if not _speaks_of_today(project, document, spot, gone):
        return False
    is_bare = "/" not in mention.path.removeprefix("./")
    # A settings file that the code still names is one that it reads or writes when it runs.
    may_be_settings = mention.path[0] == "." and mention.path[1] not in "./"
    is_settings = may_be_settings or (is_bare and _SETTINGS.search(gone))
    if is_settings and mention.form != "tree" and _is_named_in_code(project, name_of(gone)):
        return False
    opens_item = re.fullmatch(r"\s*[-*] [`*]+", document.line(spot.line)[: spot.start])
    is_sure = document.is_front_page and mention.path == gone and bool(opens_item or not is_bare)
    return is_sure or _was_there_when_written(project, document, spot, gone)


def _speaks_of_today(project: Project, document: Document, spot: Spot, gone: str) -> bool:
    if document.is_unread(spot.line) or tone.is_made_elsewhere(document, spot):
        return False
    if tone.is_claim(document, spot) and not tone.is_hypothetical(document, spot):
        return True
    is_path = "/" in spot.text.strip("./")
    return is_path and project.is_older(document, spot.line, fate_of(project, gone).age)


def _is_named_in_code(project: Project, name: str) -> bool:
    named = re.compile(rf"[\"'`/]{re.escape(name)}[\"'`/]")
    code = (text for path, text in project.product.items() if not _DATA.search(path))
    return any(name in text and named.search(text) for text in code)


def _was_there_when_written(project: Project, document: Document, spot: Spot, gone: str) -> bool:
    """If not, whoever wrote the words probably meant something else."""
    written, history = project.written(document, spot.text), project.history
    if written is None:
        return True
    files = [gone] if gone in project.tree.gone.files else project.tree.gone.under(gone)
    made = history.commits[max(map(history.first_touched, files))].time
    is_early = document.layer == "docs" and made > history.commits[written].time + _PLANNED_AHEAD
    return written > fate_of(project, gone).age and not is_early


def _fault(project: Project, document: Document, mention: Mention, fate: Fate) -> Fault:
    top = fate_of(project, topmost_gone(project, fate.path))
    fixes = _fixes(document, mention, fate)
    spot = mention.spot
    return Fault(
        document, spot.line, spot.text, fate.reason, (fate.evidence,), fixes, top.path, top.reason
    )


def _fixes(document: Document, mention: Mention, fate: Fate) -> tuple[Fix, ...]:
    spot = mention.spot
    if not fate.moved_to:
        return () if fate.scattered else delete_entry(document, spot)
    written = posixpath.normpath(spot.text)
    left_out = fate.path.removesuffix(written)
    if written.startswith("../"):
        new = posixpath.relpath(fate.moved_to, document.folder or ".")
    elif fate.moved_to.startswith(left_out):
        new = fate.moved_to.removeprefix(left_out)
    elif mention.form in ("tree", "command"):
        return ()  # it belongs on another branch, or the command runs in another folder
    else:
        new = fate.moved_to
    opening = "./" if spot.text.startswith("./") else ""
    closing = "/" if spot.text.endswith("/") else ""
    return (Replace(document, spot, f"{opening}{new}{closing}"),)
