"""Tells when a database, framework or tool has given way to a rival.

A dependency proves little: the old driver usually stays installed, for a migration script or
because nobody removed it. What counts is whether the product's own code still uses it.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import NamedTuple

from revolved_rules.drift import manifests
from revolved_rules.drift.document import Document
from revolved_rules.drift.filekinds import is_aside
from revolved_rules.drift.project import Project
from revolved_rules.drift.tree import name_of
from revolved_store.values.lessons import Evidence

_ONE_OFF = re.compile(r"migrat|convert|import[_-]|export[_-]|backup|ignore$|\.bak$", re.I)
_TOOLING = re.compile(
    r"^\.github/workflows/|^\.gitlab-ci|^\.husky/|(?:^|/)(?:\.pre-commit-config\.yaml|tox\.ini"
    r"|noxfile\.py|lefthook\.yml|Taskfile\.ya?ml|mise\.toml|Rakefile)$"
)
# Lines of CI that only name a tool: labels, messages, path filters and installs.
_ONLY_NAMES = re.compile(r"\b(?:name|args|description):|\b(?:echo|install|grep)\b|^\s*- [\"']")
_COMMENT = re.compile(r"\s*(?:#(?!\[)|//|/?\*|--|<!--)")
_SENTENCE = re.compile(r"\w,? \w++,? \w++,? \w|[\u3400-\u9fff]{4}")
_IMPORT = re.compile(r"\s*(?:from|import|use|using)\b")
_MOVE = r"(?:migrat|switch|mov|port|chang)\w*|迁移|换|改"


@dataclass(frozen=True)
class Member:
    group: str
    names: Sequence[str]
    packages: Sequence[str]
    signs: Sequence[str] = ()
    files: Sequence[str] = ()
    leftovers: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.names[0]

    @cached_property
    def written(self) -> re.Pattern[str]:
        names = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        return re.compile(rf"(?<![\w/.@=-])(?:{names})(?![\w-]|\.\w)", re.A)

    @cached_property
    def run(self) -> re.Pattern[str]:
        return re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, self.packages))})(?![\w-])")

    def line_using(self, path: str, text: str) -> str | None:
        """The first line of this file that uses it."""
        if not self.signs:
            return self._line_running(path, text)
        lowered = text.lower()
        if manifests.lists_dependencies(path) or not any(map(lowered.__contains__, self.signs)):
            return None
        for line in text.split("\n"):
            if any(map(line.lower().__contains__, self.signs)) and not _COMMENT.match(line):
                code = re.split(r" (?:#|//) ", line)[0]
                is_prose = _SENTENCE.search(code) and not _IMPORT.match(code)
                if not is_prose and any(map(code.lower().__contains__, self.signs)):
                    return line.strip()
        return None

    def _line_running(self, path: str, text: str) -> str | None:
        if name_of(path).startswith(tuple(self.files)) and "templates/" not in path:
            return name_of(path)
        if manifests.runner_of(path):
            lines = "\n".join(manifests.scripts_in(path, text).values()).split("\n")
        elif name_of(path) == "pyproject.toml":
            lines = re.findall(r"^\[tool\..*", text, re.M)
        else:
            lines = text.split("\n") if _TOOLING.search(path) else []
        naming = (line for line in lines if self.run.search(line) and not _COMMENT.match(line))
        return next((line for line in naming if not _ONLY_NAMES.search(line)), None)


class Replacement(NamedTuple):
    new: Member
    evidence: tuple[Evidence, ...]
    certain: bool  # git shows the old one in use, and one rival alone in its place


@cache
def members() -> list[Member]:
    groups = tomllib.loads(files(__package__).joinpath("stack.toml").read_text("utf-8"))
    return [Member(name, **member) for name, group in groups.items() for member in group.values()]


def uses(project: Project, member: Member) -> Iterator[tuple[str, str]]:
    """Each file that uses it today, with the line that shows so."""
    paths: Iterable[str] = project.sources
    if member.signs:
        texts = project.lowered_product.items()
        naming = {path for sign in member.signs for path, text in texts if sign in text}
        paths = sorted(path for path in naming if not _ONE_OFF.search(path))
    for path in paths:
        if line := member.line_using(path, project.sources[path]):
            yield path, line


def is_used_by_tests(project: Project, member: Member) -> bool:
    aside = ((path, text) for path, text in project.sources.items() if is_aside(path))
    return any(member.line_using(path, text) for path, text in aside)


def replacement(
    project: Project, old: Member, mentions: Sequence[tuple[Document, str]]
) -> Replacement | None:
    """`mentions` are lines of documents that name it."""
    still_used = next(uses(project, old), None)
    others = [member for member in members() if member.group == old.group and member is not old]
    if still_used:
        announced = ((new, _announcement(project, old, new)) for new in others)
        for new, evidence in announced:
            if evidence and len(list(uses(project, new))) > 2 * len(list(uses(project, old))):
                return Replacement(new, (evidence,), certain=False)
        return None
    rivals = [(new, found) for new in others if (found := list(uses(project, new)))]
    if not rivals:
        return None
    new, [(path, line), *_] = max(rivals, key=lambda rival: len(rival[1]))
    today = Evidence(path, None, project.now, line[:200])
    then = _former_use(project, old, mentions) or _announcement(project, old, new)
    if then:
        return Replacement(new, (then, today), certain=len(rivals) == 1)
    # With no past to look at, a database that nothing uses is still worth a word.
    if old.group == "database" and not project.history.commits[2:]:
        return Replacement(new, (today,), certain=False)
    return None


def _former_use(
    project: Project, old: Member, mentions: Sequence[tuple[Document, str]]
) -> Evidence | None:
    history = project.history
    for path, age, text in _old_sources(project, old, mentions):
        line = None if old.signs and _ONE_OFF.search(path) else old.line_using(path, text)
        if not line and manifests.lists_dependencies(path):
            dropped = manifests.dependencies_in(path, text) - project.dependencies
            line = next((package for package in old.packages if package in dropped), None)
        if line:
            return history.commits[age].evidence(f"{path}: {line[:200]}")
    return None


def _old_sources(
    project: Project, old: Member, mentions: Sequence[tuple[Document, str]]
) -> Iterator[tuple[str, int, str]]:
    history = project.history
    for path in sorted(project.tree.gone.files) if old.files else ():
        if name_of(path).startswith(tuple(old.files)) and not is_aside(path):
            yield path, history.last_touched(path), ""
    yield from project.recently_replaced
    for path in history.revisions:
        if path.count("/") < 2 and manifests.lists_dependencies(path) and not is_aside(path):
            yield from ((path, age, text) for age, text in history.earlier_texts(path))
    for document, line in mentions[:3]:
        yield from project.witnesses(document, line)


def _announcement(project: Project, old: Member, new: Member) -> Evidence | None:
    """A commit message or the person's own words, saying that the one gave way to the other."""
    before, after = ("|".join(map(re.escape, member.names)) for member in (old, new))
    said = re.compile(
        rf"(?:{_MOVE}).{{0,30}}(?:{before}).{{0,20}}(?: to |->|→|到|成|为).{{0,10}}(?:{after})"
        rf"|(?:{before}).{{0,10}}(?:{_MOVE})[到成为用].{{0,4}}(?:{after})"
        rf"|replac\w+ (?:{before}) with (?:{after})",
        re.I,
    )
    for commit in project.history.commits[:500]:
        if said.search(commit.subject):
            return commit.evidence(f"{old.name} → {new.name}")
    for turn in (turn for talk in project.conversations for turn in talk.turns):
        if found := said.search(turn.text[:2000]):
            return Evidence(turn.ref, turn.conversation, turn.time, found[0])
    return None
