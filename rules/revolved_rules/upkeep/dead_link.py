"""A link or image whose file is missing.

A renamed file is followed. A link that was never right is mended when exactly one file fits.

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
    => README.md: - 其他

    guide/usage.md: Use it.
    docs/index.md: Read the [usage notes](usage.md) first.
    => docs/index.md: Read the [usage notes](../guide/usage.md) first.

    README.md: <img src="./art/logo.png">
    ?? README.md:1 ./art/logo.png

Near misses:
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

from revolved_rules.drift import tone
from revolved_rules.drift.document import Document, Spot
from revolved_rules.drift.fate import fate_of, topmost_gone
from revolved_rules.drift.fault import Fault, Fix, Replace, delete_entry
from revolved_rules.drift.links import Link, links_in
from revolved_rules.drift.project import Project
from revolved_rules.drift.tree import ancestors, join, name_of, stem_of
from revolved_store.values.phrase import Phrase

_MISSING = Phrase("The link to `{path}` leads nowhere", "指向 `{path}` 的链接已失效")
_FILE = re.compile(r"\.(?!html?$|com$|org$|io$|net$|dev$)[A-Za-z]\w{0,5}$")
_PLACEHOLDER = re.compile(r"path/to|your[-_]|x{3}|\b(?:foo|bar|example|link|url|file)\.", re.I)
_SITE_SETTINGS = re.compile(
    r"(?:mkdocs\.ya?ml|book\.toml|_config\.yml|conf\.py|docfx\.json|docs\.json|mint\.json"
    r"|hugo\.\w+|\.vitepress|\.vuepress|_sidebar\.md|(?:docusaurus|astro|rspress|next)\.config\.\w+)"
)


def check(project: Project) -> Iterator[Fault]:
    sites = {
        path.rpartition("/")[0]
        for name, paths in project.tree.now.by_name.items()
        if _SITE_SETTINGS.fullmatch(name)
        for path in paths
    }
    for document in project.reviewed():
        # A site generator resolves links in its own way.
        in_site = bool(document.folder) and not sites.isdisjoint(ancestors(document.name))
        for link in links_in(document):
            if link.path and not _resolves(project, document, link, in_site):
                faults = _faults(project, document, link, in_site)
                yield from (fault for fault in faults if _is_live_text(document, link.spot))


def _target(document: Document, link: Link) -> str:
    if document.name.startswith("/"):
        return join(posixpath.dirname(document.path), link.path)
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
    tail = posixpath.normpath(link.path).lstrip("./")
    # The agent takes a path from the root of the project, wherever it read it.
    if document.layer != "docs" and project.exists(join("", link.path)):
        return True
    is_site_path = link.path.startswith("/") or (in_site and not tail.endswith(".md"))
    return is_site_path and bool(tree.now.ending_with(tail))


def _is_live_text(document: Document, spot: Spot) -> bool:
    return not (document.is_unread(spot.line) or document.is_code(spot))


def _faults(project: Project, document: Document, link: Link, in_site: bool) -> Iterator[Fault]:
    target, spot = _target(document, link), link.spot
    if target in project.tree.gone and not (in_site and link.path.startswith("/")):
        fate = fate_of(project, target)
        top = fate_of(project, topmost_gone(project, target))
        fixes = _point_to(document, link, fate.moved_to) if fate.moved_to else ()
        if not (fate.moved_to or fate.scattered or tone.is_of_the_past(document, spot)):
            fixes = _delete(document, spot)
        evidence = (fate.evidence,)
        yield Fault(
            document, spot.line, spot.text, fate.reason, evidence, fixes, top.path, top.reason
        )
    elif _FILE.search(link.path) and not link.path.startswith("/"):
        if _PLACEHOLDER.search(link.path) or (in_site and not link.path.endswith(".md")):
            return
        fixes = ()
        if document.layer == "memory":
            fixes = _delete(document, spot)
        elif meant := _only_fit(project, link.path):
            fixes = _point_to(document, link, meant)
        elif document.folder and posixpath.dirname(target) not in project.tree.now:
            return  # a page that is built later, or one of a site from which this was copied
        reason = _MISSING.fill(path=link.path)
        cause = "misdirected links" if fixes and document.layer != "memory" else ""
        yield Fault(document, spot.line, spot.text, reason, (), fixes, cause)


def _only_fit(project: Project, path: str) -> str | None:
    tail = re.sub(r"^(?:\.\.?/)+", "", path)
    fits = [tail] if tail in project.tree.now else project.tree.now.ending_with(tail)
    if not fits and stem_of(name_of(tail)).lower() not in ("readme", "index"):
        fits = project.tree.now.ending_with(name_of(tail))
    return fits[0] if len(fits) == 1 else None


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


def _delete(document: Document, spot: Spot) -> tuple[Fix, ...]:
    line = document.line(spot.line)
    start, end = line.rfind("[", 0, spot.start), line.find(")", spot.end) + 1
    if start < 0 or not end or "](" in line[end:]:
        return ()
    return delete_entry(document, Spot(spot.line, start, end, line[start:end]))
