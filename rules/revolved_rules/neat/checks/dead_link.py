"""A link or image whose file is missing.

A renamed file is followed. A link that was never right gets advice at most.
Only the memory index loses an entry, since elsewhere the page may live on under another name.

Samples:
    docs/setup.md: Install it.
    README.md: See [docs/setup.md](docs/setup.md#linux).
    ---
    move docs/setup.md docs/guide/setup.md
    => README.md: See [docs/guide/setup.md](docs/guide/setup.md#linux).

    docs/部署.md: 部署步骤
    README.md: - [部署](docs/部署.md)
      - 其他
    ---
    delete docs/部署.md
    ?? README.md:1 docs/部署.md

    core/docs/api.md: Calls.
    release/core/README.md: See [the API](docs/api.md).
    release/core/docs/use.md: Use it.
    ?? release/core/README.md:1 docs/api.md

    README.md: <img src="./art/logo.png">
    ?? README.md:1 ./art/logo.png

    memory/MEMORY.md: - [Deploys](deploys.md) — by hand
      - Ann reviews releases
    => memory/MEMORY.md: - Ann reviews releases

    大纲.md: 见[[人物表|人物]]和[[第一章]]。
    正文/第一章.md: 开头。
    ?? 大纲.md:1 人物表

Near misses:
    art/logo.png: Pixels.
    parts/intro.md: ![Our logo](./art/logo.png), for a build to paste into the README.

    README.md: Add a `[[bin]]` table. See [[Usage#Linux]].
    docs/usage.md: Use it.

    package.json: {"dependencies": {"remark": "1"}}
    README.md: Link to a page with [[Title]].

    README.md: Notes to write: [[Idea {1..11}]]

    .obsidian/app.json: {}
    日记/周一.md: 见[计划](计划.md)。
    项目/计划.md: 写书。

    docs/usage.md: Use it.
    docs/index.md: [Usage](./usage), [again](usage.html), [site](/guide/), [bugs](../../issues)

    README.md: 链接写成 `[标题](page.md)`。

    .gitignore: report/
    README.md: Open [the report](report/index.html).
"""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import quote

from revolved_rules.neat.document import Document, Spot
from revolved_rules.neat.fate import fate_of, gone_fault
from revolved_rules.neat.fault import Delete, Fault, Fix, Replace
from revolved_rules.neat.mentions import Link, is_linkable, links_in, unresolved_wikilinks
from revolved_rules.neat.paths import ancestors, join, name_of
from revolved_rules.neat.project import Project
from revolved_rules.neat.tone import is_log_entry
from revolved_store.values.phrase import Phrase

_MISSING = Phrase("The link to `{path}` leads nowhere", "指向 `{path}` 的链接已失效")
_MOST_UNWRITTEN = 10  # with more, linking to notes that are yet to be written is a habit
_FILE = re.compile(r"\.(?!html?$|com$|org$|io$|net$|dev$)[A-Za-z]\w{0,5}$")
_PLACEHOLDER = re.compile(r"path/to|your[-_]|x{3}|\b(?:foo|bar|example|link|url|file)\.", re.I)
_SITE_SETTINGS = re.compile(
    r"(?:mkdocs\.ya?ml|book\.toml|_config\.yml|conf\.py|docfx\.json|docs\.json|mint\.json"
    r"|hugo\.\w+|\.vitepress|\.vuepress|_sidebar\.md|(?:docusaurus|astro|rspress|next)\.config\.\w+)"
)


def check(project: Project) -> Iterator[Fault]:
    for document, link, in_site in unresolved(project):
        yield from _faults(project, document, link, in_site)
    # Claude Code is told to link to memories that it has not yet written.
    documents = project.reviewed("docs", "instructions")
    wikilinks = [(d, spot) for d in documents for spot in unresolved_wikilinks(d)]
    is_habit = len({spot.text for _, spot in wikilinks}) > _MOST_UNWRITTEN
    for document, spot in wikilinks:
        # Beside code, they are mostly examples, or names that a site resolves.
        is_meant = _is_note(project, document) or not project.dependencies
        if (is_meant and not is_habit) or project.tree.gone.ending_with(f"{spot.text}.md"):
            yield Fault(document, spot.line, spot.text, _MISSING.fill(path=spot.text))


def unresolved(project: Project) -> Iterator[tuple[Document, Link, bool]]:
    """Each with whether it is in a site, whose generator resolves links in its own way."""
    sites = {
        path.rpartition("/")[0]
        for name, paths in project.tree.now.by_name.items()
        if _SITE_SETTINGS.fullmatch(name)
        for path in paths
    }
    for document in project.reviewed():
        in_site = bool(document.folder) and not sites.isdisjoint(ancestors(document.name))
        for link in links_in(document):
            is_dead = link.path and not _resolves(project, document, link, in_site)
            if is_dead and _is_live_text(document, link.spot):
                yield document, link, in_site


def _target(document: Document, link: Link) -> str:
    if document.is_outside:
        return join(posixpath.dirname(document.whole_name), link.path)
    return join("" if link.path.startswith("/") else document.folder, link.path.lstrip("/"))


def _resolves(project: Project, document: Document, link: Link, in_site: bool) -> bool:
    tree, target = project.tree, _target(document, link)
    if target in tree.now or target.startswith("..") or project.exists(target):
        return True
    if target.removesuffix(".html") in tree.stems or tree.is_unseen(target):
        return True
    if project.is_ignored(target):
        return True
    if project.exists(re.sub(r":[\d:-]+$", "", target)):
        return True  # a line number
    if _is_note(project, document) and is_linkable(document, link.path):
        return True
    tail = posixpath.normpath(link.path).lstrip("./")
    # The agent takes a path from the root of the project, wherever it read it.
    is_agents = document.layer != "docs" or document.name.startswith(".")
    if is_agents and project.exists(join("", link.path)):
        return True
    is_site_path = link.path.startswith("/") or (in_site and not tail.endswith(".md"))
    return is_site_path and bool(tree.now.ending_with(tail))


def _is_note(project: Project, document: Document) -> bool:
    settings = (join(folder, ".obsidian") for folder in ancestors(document.name))
    return document.in_vault or any(map(project.exists, settings))


def _is_live_text(document: Document, spot: Spot) -> bool:
    is_past = is_log_entry(document, spot.line)
    return not (is_past or document.is_unread(spot.line) or document.is_code(spot))


def _faults(project: Project, document: Document, link: Link, in_site: bool) -> Iterator[Fault]:
    target, spot = _target(document, link), link.spot
    if target in project.tree.gone and not (in_site and link.path.startswith("/")):
        fate = fate_of(project, target)
        fixes = _point_to(document, link, fate.plainly_at) if fate.plainly_at else ()
        yield gone_fault(project, document, spot, fate, fixes)
    elif _FILE.search(link.path) and not link.path.startswith("/"):
        if _PLACEHOLDER.search(link.path) or (in_site and not link.path.endswith(".md")):
            return
        is_memory = document.layer == "memory"
        if document.folder and not is_memory and posixpath.dirname(target) not in project.tree.now:
            return  # a page that is built later, or pasted into another, or copied from a site
        fixes = _out_of_the_index(document, link) if is_memory else ()
        yield Fault(document, spot.line, spot.text, _MISSING.fill(path=link.path), (), fixes)


def _point_to(document: Document, link: Link, path: str) -> tuple[Fix, ...]:
    spot = link.spot
    new = f"/{path}" if spot.text[0] == "/" else posixpath.relpath(path, document.folder or ".")
    new = f"./{new}" if spot.text.startswith("./") and not new.startswith("../") else new
    new += "/" if spot.text.endswith("/") else ""
    encoded = quote(new) if "%" in spot.text else new.replace(" ", "%20")
    fixes = [Replace(document, spot, encoded)]
    # A label that spells out the old path would go on misleading.
    before = document.line(spot.line)[: spot.start]
    if label := re.search(r"\[[`*]*([^\[\]`*]+)[`*]*\]\($", before):
        names = {link.path.removeprefix("./"): new.removeprefix("./"), link.path: new}
        names.setdefault(name_of(link.path), name_of(new))
        if names.get(label[1], label[1]) != label[1]:
            fixes.append(
                Replace(document, Spot(spot.line, *label.span(1), label[1]), names[label[1]])
            )
    return tuple(fixes)


def _out_of_the_index(document: Document, link: Link) -> tuple[Fix, ...]:
    """An entry that only points to a topic file."""
    number, line = link.spot.line, document.line(link.spot.line)
    item = document.block_at(number, "item")
    is_entry = item and (item.start, item.end) == (number - 1, number) and line[2:3] == "["
    is_topic = link.path.endswith(".md") and "/" not in link.path.removeprefix("./")
    is_sure = is_entry and is_topic and line.count("](") == 1 and document.filename == "MEMORY.md"
    return (Delete(document, number, number),) if is_sure else ()
