"""A path that was there when its line was written and is gone, in prose, a command or a tree.

"No such path" alone is no evidence: documents name outputs, packages, examples and other
people's files. A plain move or rename is followed; the rest is advice.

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
    ?? README.md:1 tools/pack.sh

    app/web/a.js: one
    app/web/b.js: two
    AGENTS.md: ```
      app/
      └── web/    # 前端
      ```
    ---
    move app/web app/site
    => AGENTS.md: ```
      app/
      └── site/   # 前端
      ```

    api/v1.py: old = True
    CLAUDE.md: The old endpoints are in `api/v1.py`; do not extend them.
    ---
    move api/v1.py compat/v1.py
    => CLAUDE.md: The old endpoints are in `compat/v1.py`; do not extend them.

    jobs/seed.py: pass
    CLAUDE.md: `seed.py` fills the tables.
    ---
    delete jobs/seed.py
    ?? CLAUDE.md:1 seed.py

    docs/map.md: The map.
    ---
    delete docs/map.md
    CLAUDE.md: 架构见 `docs/map.md`。
    ?? CLAUDE.md:1 docs/map.md

    tools/seed.sh: echo seed
    README.md: Run `sh ./tools/seed.sh` once, then start the server.
    ---
    delete tools/seed.sh
    ?? README.md:1 ./tools/seed.sh

    app/a.css: one
    app/b.css: two
    app/c.css: three
    app/main.js: four
    README.md: The source is in `app/`.
    ---
    move app/main.js src/main.js
    move app/a.css public/a.css
    move app/b.css public/b.css
    move app/c.css public/c.css
    ?? README.md:1 app/

    util/view.py: class ViewFilter: ...
      step({1..9})
    README.md: `util/view.py` 里的 `ViewFilter` 负责过滤。
    ---
    delete util/view.py
    core/view.py: step({1..9})
    ?? README.md:1 util/view.py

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

    src/cache.py: pass
    docs/cache.md: # 缓存
      ## 问题分析
      ## 修改内容
      见 `src/cache.py`。
    docs/speed.md: # Summary of the cache work
      See `src/cache.py`.
    ---
    move src/cache.py lib/cache.py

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

from revolved_rules.neat import tone
from revolved_rules.neat.commands import working_folders
from revolved_rules.neat.document import Document
from revolved_rules.neat.fate import Fate, fate_of, gone_fault
from revolved_rules.neat.fault import Fault, Replace
from revolved_rules.neat.mentions import Mention, suspects
from revolved_rules.neat.paths import (
    FOREIGN_FOLDERS,
    OUTPUT_FOLDERS,
    ancestors,
    is_aside,
    join,
    name_of,
)
from revolved_rules.neat.project import Project

_SETTINGS = re.compile(r"^\.|\.(?:json|ya?ml|toml|ini|conf|env|txt|md|db|log)$")
_DATA = re.compile(r"^(?!\.github/workflows/).*\.(?:json5?|ya?ml|toml)$")  # a workflow is code
_FOR_ANY_PROJECT = re.compile(r"(?:^|/)(?:skills|commands|agents)/")
_RUNS = re.compile(r"(?:^|[`$&;]) *(?:(?:sh|bash|zsh|source|python3?|node|bun|ruby) )?$")
_SYMBOL = re.compile(r"\b\w*(?:[a-z][A-Z]|[A-Za-z]_[A-Za-z])\w*|(?<=`)\w{3,}(?=[`(])", re.A)
_NEARLY_ALL = 0.8
_BEYOND_CHANCE = 10  # entries of a tree


def check(project: Project) -> Iterator[Fault]:
    for document in project.dependents:
        yield from _named_from_outside(project, document)
    for document in project.reviewed() if project.tree.gone.files else ():
        for mention in suspects(project, document):
            if fault := _judge(project, document, mention):
                yield fault


def _named_from_outside(project: Project, document: Document) -> Iterator[Fault]:
    """Another project's document gives the path after this project's name."""
    inside = re.compile(rf"(?<![\w-]){re.escape(project.name)}/(?P<it>[\w./-]*\w)", re.A)
    for spot, _ in document.find(inside):
        if spot.text in project.tree.gone and tone.is_claim(document, spot):
            fate = fate_of(project, spot.text)
            fixes = (Replace(document, spot, fate.plainly_at),) if fate.plainly_at else ()
            yield gone_fault(project, document, spot, fate, fixes)


def _judge(project: Project, document: Document, mention: Mention) -> Fault | None:
    tree, spot = project.tree, mention.spot
    places = _places(project, document, mention)
    if any(place in tree.now or place in tree.stems or project.exists(place) for place in places):
        return None
    exact = [place for place in places if place in tree.gone]
    candidates = exact or (_ending_alike(project, document, mention) if places else [])
    truth = candidates and project.when_true(
        document, spot, lambda age: any(project.had(path, age) for path in candidates)
    )
    if not truth:
        return None
    gone, *others = [path for path in candidates if project.had(path, truth.age)]
    if (others and not exact) or _may_mean_another(project, mention, truth.age):
        return None
    if not _is_ours(project, document, mention, gone):
        return None
    is_claim = tone.is_claim(document, spot) and not tone.is_hypothetical(document, spot)
    # Whatever its words, a line that predates a change cannot be telling of it.
    is_unaware = truth.is_certain and document.is_front_page and "/" in spot.text.strip("./")
    if not (is_claim or (is_unaware and not tone.is_in_past_passage(document, spot.line))):
        return None
    fate = fate_of(project, gone)
    if mention.form == "tree" and _went_with_its_branch(project, mention, fate):
        return None
    if fate.moved_to and fate.moved_to in document.line(spot.line):
        return None
    fits = truth.is_certain and _still_fits(project, document, mention, fate, truth.age)
    fits = fits and not _is_named_beside(project, document, gone)
    new = _respelt(document, mention, fate) if exact and fits else None
    fixes = (_in_its_column(document, mention, new),) if new else ()
    return gone_fault(project, document, spot, fate, fixes)


def _places(project: Project, document: Document, mention: Mention) -> list[str]:
    """What the words may mean, if they are spelt out from a folder that the reader is in."""
    if mention.form != "tree":
        bases = working_folders(project, document, mention.spot)
        return [join(base, mention.path) for base in bases]
    bases = [document.folder, *ancestors(document.folder)]
    drawn, top = mention.drawn_with, mention.path.partition("/")[0]
    tops = [""]
    if project.is_called(top) or (top[:1].isalnum() and len(drawn) >= _BEYOND_CHANCE):
        tops.append(f"{top}/")
    for prefix in tops:
        for base in bases:
            paths = [join(base, f"{path}/".removeprefix(prefix)) for path in drawn]
            real = sum(path in project.tree.now or path in project.tree.gone for path in paths)
            if real >= _NEARLY_ALL * len(paths):  # or it shows some other project
                return [join(base, mention.path.removeprefix(prefix))]
    return []


def _ending_alike(project: Project, document: Document, mention: Mention) -> list[str]:
    """A path may be given from inside a package, if it cannot be anything but a path."""
    tail = posixpath.normpath(mention.path)
    is_path = "." in name_of(tail) or mention.spot.text.endswith("/")
    is_path &= "/" in tail or (document.layer == "instructions" and "." in tail)
    if mention.form in ("tree", "command") or not is_path or project.tree.now.ending_with(tail):
        return []
    # Test data imitates the files of other projects, so the page must show that it means the tests.
    folders = {path: path.removesuffix(tail) for path in project.tree.gone.ending_with(tail)}
    return [
        path
        for path, folder in folders.items()
        if not is_aside(folder) or folder.rstrip("/") in f"{document.name} {document.text}"
    ]


def _may_mean_another(project: Project, mention: Mention, age: int) -> bool:
    tail = posixpath.normpath(mention.path)
    living = [] if mention.form == "tree" else project.tree.now.ending_with(tail)
    is_bare = "/" not in tail
    return len(living) > 1 or any(is_bare or project.had(path, age) for path in living)


def _is_ours(project: Project, document: Document, mention: Mention, gone: str) -> bool:
    """Not a file that a build, the running program or the reader makes."""
    if project.is_ignored(gone) or project.is_ignored(f"{gone}/") or project.tree.is_unseen(gone):
        return False
    if not FOREIGN_FOLDERS.isdisjoint(gone.split("/")) or gone.split("/")[0] in OUTPUT_FOLDERS:
        return False
    if document.is_unread(mention.spot.line) or tone.is_made_elsewhere(document, mention.spot):
        return False
    if mention.form == "tree":
        return True
    is_bare = "/" not in mention.path.removeprefix("./")
    if is_bare and _FOR_ANY_PROJECT.search(document.name):
        return False
    is_hidden = mention.path[0] == "." and mention.path[1] not in "./"
    is_settings = is_hidden or (is_bare and _SETTINGS.search(gone))
    if is_settings:
        return not _is_named_in_code(project, name_of(gone), after="[\"'`/]")
    return is_bare or not _is_named_in_code(project, gone, after="[\"'][./]{0,2}")


def _is_named_in_code(project: Project, name: str, after: str) -> bool:
    """Then the program reads or writes it, perhaps in its users' projects."""
    named = re.compile(rf"{after}{re.escape(name)}[\"'`/]")
    code = (text for path, text in project.product.items() if not _DATA.search(path))
    return any(name in text and named.search(text) for text in code)


def _is_named_beside(project: Project, document: Document, gone: str) -> bool:
    """The page may be right about the code in its folder, which has not followed the move."""
    beside = (text for p, text in project.sources.items() if p.startswith(f"{document.folder}/"))
    return "/" in gone and any(gone in text for text in beside)


def _went_with_its_branch(project: Project, mention: Mention, fate: Fate) -> bool:
    """A folder that has moved is one fault, not one for each thing drawn under it."""
    parent = posixpath.dirname(fate.path)
    is_drawn = posixpath.dirname(mention.path) in mention.drawn_with
    if not (is_drawn and fate.moved_to and parent in project.tree.gone):
        return False
    return fate_of(project, parent).moved_to == posixpath.dirname(fate.moved_to)


def _still_fits(
    project: Project, document: Document, mention: Mention, fate: Fate, age: int
) -> bool:
    """What the line names in the file, or the tree draws in the folder, must have gone along."""
    if mention.form == "tree":
        inside = (p for p in mention.drawn_with if p.startswith(f"{mention.path}/"))
        drawn = (path.removeprefix(mention.path) for path in inside)
        if any(f"{fate.moved_to}{path}" not in project.tree.now for path in drawn):
            return False
    then, now = project.history.text(fate.path, age), project.sources.get(fate.moved_to or "")
    names = _SYMBOL.findall(document.line(mention.spot.line).replace(mention.spot.text, " "))
    return now is None or all(name in now for name in names if name in then)


def _in_its_column(document: Document, mention: Mention, new: str) -> Replace:
    """A remark that is lined up beside the name stays where it is."""
    spot = mention.spot
    gap = re.match(r" {2,}(?=\S)", document.line(spot.line)[spot.end :])
    if gap and document.code_block(spot.line):
        spot = spot._replace(end=spot.end + gap.end())
        new = f"{new} ".ljust(spot.end - spot.start)
    return Replace(document, spot, new)


def _respelt(document: Document, mention: Mention, fate: Fate) -> str | None:
    if not (moved := fate.plainly_at):
        return None
    written = posixpath.normpath(mention.spot.text)
    left_out = fate.path.removesuffix(written)
    if written.startswith("../") or not moved.startswith(left_out):
        return None  # it has left the folder from which it is spelt
    new = moved.removeprefix(left_out)
    if mention.form == "tree":
        drawn = mention.path.removesuffix(written) + new
        if posixpath.dirname(new) != posixpath.dirname(written) or drawn in mention.drawn_with:
            return None  # it belongs on another branch, or is there already
    elif mention.form == "command" and not _keeps_its_meaning(document, mention, fate):
        return None
    opening = "./" if mention.spot.text.startswith("./") else ""
    closing = "/" if mention.spot.text.endswith("/") else ""
    return f"{opening}{new}{closing}"


def _keeps_its_meaning(document: Document, mention: Mention, fate: Fate) -> bool:
    """A command may not take another kind of file, and only a script runs alike from anywhere."""
    old, new = fate.path, fate.moved_to or ""
    before = document.line(mention.spot.line)[: mention.spot.start]
    if not (before.strip() or mention.spot.text.startswith("./") or old.endswith(".sh")):
        return False  # no command, so perhaps a sample of some program's output
    is_run = _RUNS.search(before)
    is_alike = posixpath.splitext(old)[1] == posixpath.splitext(new)[1]
    return is_alike and bool(is_run or posixpath.dirname(old) == posixpath.dirname(new))
