"""The Markdown files of a project, of its memory, and of other projects that describe it."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from revolved import files
from revolved.agents import AGENTS, descriptor, instruction_names, instructions
from revolved.config import load_config
from revolved.errors import UserError
from revolved.files.generated import is_generated
from revolved.ingest.vault.scope import (
    BrokenSettingsError,
    Scope,
    excluded_by_entry,
    excluded_by_obsidian,
)
from revolved.messages import neat as messages
from revolved.neat.checkout import Checkout, as_text, read_bytes
from revolved.places import Places
from revolved.projects.git import git
from revolved_rules.neat import manifests
from revolved_rules.neat.document import Document, Limit
from revolved_rules.neat.facts import facts_in, last_word
from revolved_rules.neat.fault import Fault
from revolved_rules.neat.history import History
from revolved_rules.neat.mentions import folded
from revolved_rules.neat.paths import (
    FOREIGN_FOLDERS,
    GENERATED,
    Layer,
    is_aside,
    is_markdown,
    layer_of,
    name_of,
    why_left_alone,
)
from revolved_rules.neat.upkeep import mark_records
from revolved_rules.path_text import with_slashes
from revolved_rules.text.lines import normal

_NOT_UTF8 = re.compile("[\udc80-\udcff]")
_MANIFESTS = (  # noqa: SIM905
    "package.json pnpm-workspace.yaml pyproject.toml requirements.txt Cargo.toml go.mod go.work"
    " Gemfile composer.json pubspec.yaml .gitmodules docker-compose.yml compose.yaml"
).split()
_FRONT_PAGES = ("README.md", ".claude/CLAUDE.md", *instruction_names())
_RELATIVE_PATH = re.compile(r"\.\./[\w./-]+|(?<=file:)/[\w./-]+|(?<=[\"'])/[\w./-]+")
_LARGEST = 400_000


def project_documents(checkout: Checkout, project: str, places: Places) -> list[Document]:
    """`project` is the main repository, whose memory all of its worktrees share."""
    root = checkout.root
    names = sorted({*filter(is_markdown, checkout.files), *checkout.private_markdown})
    memory = instructions.memory_folder(project, places)
    reader = _Reader(root, project, places)
    # Memory may be kept inside the project, and reached through a link.
    own = (root / name for name in names if memory.resolve() not in (root / name).parents)
    documents = reader.read_all([*filter(reader.may_read, own), *sorted(memory.rglob("*.md"))])
    # What an instruction file imports is an instruction too.
    importers = [Path(d.path) for d in documents if d.layer == "instructions" and "@" in d.text]
    imported = set(map(str, instructions.reached_by(instructions.CLAUDE, importers, places)))
    for document in documents:
        if document.layer == "docs" and document.path in imported and not document.left_alone:
            document.layer = "instructions"
    return documents


def personal_documents(places: Places, claude_md_path: Path | None) -> list[Document]:
    """What the agents read in every project."""
    paths = [
        *(path for agent in AGENTS.values() for path in agent.personal_files(places)),
        *([claude_md_path] if claude_md_path else []),
        *sorted(instructions.memory_folder(str(places.home), places).rglob("*.md")),
    ]
    return _Reader(places.home.resolve(), None, places).read_all(filter(os.path.isfile, paths))


def _names_under(top: Path) -> Iterator[str]:
    """Even those that git ignores or that are never read, since a link may lead to them."""
    for _, folders, names in os.walk(top):
        folders[:] = [name for name in folders if name[0] != "." and name not in FOREIGN_FOLDERS]
        yield from map(folded, names)


class _Reader:
    def __init__(self, root: Path, project: str | None, places: Places) -> None:
        """With no project, it reads the person's own files."""
        self._root, self._is_personal = str(root), project is None
        owner = project or str(places.home)
        self._roles = instructions.roles(root if project else None, owner, places)
        config = load_config(places)
        self._vault = config.vault_path and config.vault_path.resolve()
        self._chosen = config.claude_md_path and config.claude_md_path.resolve()
        excluded = {
            top: [p for entry in config.exclude for p in excluded_by_entry(entry, top, places)]
            for top in (root, self._vault or root)
        }
        if self._vault:
            try:
                excluded[self._vault] += excluded_by_obsidian(self._vault)
            except (OSError, BrokenSettingsError):  # any note may be one that it keeps out
                excluded[self._vault] = [re.compile("")]
        self._scopes = {top: Scope(patterns) for top, patterns in excluded.items()}
        memory = instructions.memory_folder(owner, places)
        tops = {memory, self._vault or memory, root if project else memory}
        self._linkable = cache(lambda: {name for top in tops for name in _names_under(top)})

    def may_read(self, path: Path) -> bool:
        return not any(
            path.is_relative_to(top) and scope.excludes(path.relative_to(top).as_posix())
            for top, scope in self._scopes.items()
        )

    def _is_in_vault(self, path: str) -> bool:
        """But for `claude_md_path`, which the person has given us to write."""
        real = Path(os.path.realpath(path))
        return self._vault in real.parents and real != self._chosen

    def read_all(self, paths: Iterable[Path]) -> list[Document]:
        documents = [self._read(str(path)) for path in dict.fromkeys(paths)]
        by_path = {document.path: document for document in documents}
        for document in documents:
            real = os.path.realpath(document.path) if os.path.islink(document.path) else None
            if real in by_path:
                twin = by_path[real]
                document.left_alone = messages.LINK_TO.fill(file=twin.name)
                if document.layer == "instructions":
                    twin.layer = "instructions"
            elif real and not (self._is_personal or document.is_outside):
                # A repository must not be able to point us at any file on the machine.
                document.left_alone, document.text = messages.LINK_OUT, ""
        return documents

    def _read(self, path: str) -> Document:
        name = path if self._is_personal else path.removeprefix(self._root + os.sep)
        name = name.replace(os.sep, "/")
        layer, limit, is_rewritten = self._role(path, name)
        document = Document(path, name, "", layer, self._root, linkable=self._linkable)
        document.limit = Limit(*limit) if limit else None
        try:
            content = files.read(path)
            status = os.stat(path) if content is not None else None
        except UserError as error:
            document.left_alone = error.phrase
            return document
        if content is None or status is None:
            document.left_alone = messages.MISSING
            return document
        document.saved, document.size = status.st_mtime, status.st_size
        if not content.isascii() and _NOT_UTF8.search(content):
            document.left_alone = messages.NOT_UTF8
            return document
        document.text = normal(content)
        if is_rewritten:
            document.frozen = messages.OVERWRITTEN
        elif layer != "memory":
            shown = document.filename if document.is_outside else name
            document.left_alone = why_left_alone(shown, document.text, layer)
        if layer == "instructions" and not document.left_alone and is_generated(Path(path)):
            document.left_alone = GENERATED
        if self._vault and self._is_in_vault(path):
            document.frozen, document.in_vault = messages.IN_VAULT, True
        return document

    def _role(self, path: str, name: str) -> tuple[Layer, descriptor.Limit | None, bool]:
        whole = with_slashes(path, folded=True)
        roles = self._roles.items()
        role = next((r for start, r in roles if whole.startswith(with_slashes(start, True))), None)
        limit = next((a.limit for a in AGENTS.values() if name_of(name) in a.limited_names), None)
        return role or ("instructions" if self._is_personal else layer_of(name), limit, False)


def dependent_documents(
    root: Path, sources: Mapping[str, str], others: Iterable[str], places: Places
) -> Iterator[Document]:
    """All those of a project that depends on this one; of any other, those that name it."""
    named = re.compile(rf"(?<![A-Za-z0-9_-]){re.escape(root.name)}(?![A-Za-z0-9_-])", re.I)
    addresses = _addresses(root, sources)
    for other in map(Path, others):
        if not other.is_dir() or root in other.parents:
            continue
        depends = _depends(other, root, addresses)
        pages = (*(other / name for name in _FRONT_PAGES), *other.glob("docs/*.md"))
        if not depends and not any(named.search(_text(page)) for page in pages):
            continue
        documents = project_documents(Checkout.read(other), str(other), places)
        mark_records(documents, {}, History())
        for document in documents:
            is_ours = Path(document.path).is_relative_to(root)
            if not (document.left_alone or is_ours) and (depends or named.search(document.text)):
                yield document


def without_their_own(faults: Iterable[Fault], root: str) -> Iterator[Fault]:
    """Another project may have a variable, port or route of the same name itself."""

    @cache
    def words_of(project: str) -> set[str]:
        sources = Checkout.read(Path(project)).sources().items()
        facts = (
            fact for path, text in sources if not is_aside(path) for fact in facts_in(path, text)
        )
        return {
            last_word(fact.name) for fact in facts if fact.kind in ("variable", "port", "route")
        }

    for fault in faults:
        project = fault.document.project
        if project == root or last_word(fault.mention) not in words_of(project):
            yield fault


def _text(path: Path) -> str:
    return as_text(read_bytes(str(path), _LARGEST) or b"")


def _addresses(root: Path, sources: Mapping[str, str]) -> list[re.Pattern[str]]:
    """How another project's manifest would name this one, other than by its path."""
    addresses = []
    remote = (git(root, "config", "--get", "remote.origin.url") or b"").decode("utf-8", "replace")
    if slug := re.search(r"[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$", remote.strip()):
        addresses.append(rf"[:/]{re.escape(slug[1])}(?![\w-])")
    if name := manifests.data_in("package.json", sources.get("package.json", "")).get("name"):
        addresses.append(rf'"{re.escape(str(name))}": *"(?:workspace|link|file|git)')
    if module := re.match(r"module (\S+)", sources.get("go.mod", "")):
        addresses.append(rf"\s{re.escape(module[1])} v")
    return [re.compile(address) for address in addresses]


def _depends(other: Path, root: Path, addresses: list[re.Pattern[str]]) -> bool:
    for name in _MANIFESTS:
        text = _text(other / name)
        paths = (Path(os.path.realpath(other / path)) for path in _RELATIVE_PATH.findall(text))
        if any(path == root or root in path.parents for path in paths):
            return True
        is_member = other in root.parents and root.relative_to(other).as_posix() in text
        if is_member or any(address.search(text) for address in addresses):
            return True
    return False
