"""A database, framework, test runner or linter that the project has left for another.

Samples:
    requirements.txt: aiosqlite
    app/db.py: import aiosqlite
    CLAUDE.md: Orders are stored in SQLite.
    ---
    requirements.txt: aiosqlite
      asyncpg
    app/db.py: import asyncpg
    scripts/migrate_data.py: import aiosqlite
    => CLAUDE.md: Orders are stored in PostgreSQL.

    package.json: {"scripts": {"test": "jest"}, "devDependencies": {"jest": "29"}}
    CLAUDE.md: 测试框架是 Jest。
    ---
    package.json: {"scripts": {"test": "vitest"}, "devDependencies": {"vitest": "3"}}
    => CLAUDE.md: 测试框架是 Vitest。

    db.py: import sqlite3
    README.md: Data lives in SQLite, in `shop.db`.
    ---
    db.py: import psycopg
    ?? README.md:1 SQLite

Near misses:
    store/lite.py: import sqlite3
    CLAUDE.md: The default store is SQLite.
    ---
    store/server.py: import psycopg

    db.py: import sqlite3
    ---
    db.py: import psycopg
    CLAUDE.md: 以前用的是 SQLite。
      不要再写 SQLite 语法。

    db.py: import sqlite3
    tests/conftest.py: import sqlite3
    CLAUDE.md: Tests run against SQLite.
    ---
    db.py: import psycopg
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from importlib.resources import files
from typing import NamedTuple

from revolved_rules.neat import manifests, tone
from revolved_rules.neat.commands import is_shell
from revolved_rules.neat.document import Document, Spot
from revolved_rules.neat.fault import Fault, Replace
from revolved_rules.neat.paths import is_aside, name_of
from revolved_rules.neat.project import Project
from revolved_rules.text.words import HAN
from revolved_store.values.lessons import Evidence
from revolved_store.values.phrase import Phrase

_REPLACED = Phrase("The project now uses {new}, not {old}", "项目现在用的是 {new}，不再是 {old}")
_ABOUT_TESTS = re.compile(r"test|测试", re.I)
_LIKENESS = re.compile(r"^[ -]?(?:compatible|style|like|兼容|风格)|^ *(?:or|或)\b", re.I)
_LOOKING_BACK = re.compile(r"compatib|migration (?:tool|script)|兼容|迁移(?:工具|脚本)", re.I)
_VERSION = re.compile(r"[*`]* ?[(（]?[v>=≥ ]*\d")
_ONE_OFF = re.compile(r"migrat|convert|import[_-]|export[_-]|backup|ignore$|\.bak$", re.I)
_TOOLING = re.compile(
    r"^\.github/workflows/|^\.gitlab-ci|^\.husky/|(?:^|/)(?:\.pre-commit-config\.yaml|tox\.ini"
    r"|noxfile\.py|lefthook\.yml|Taskfile\.ya?ml|mise\.toml|Rakefile)$"
)
# Lines of CI that only name a tool: labels, messages, path filters and installs.
_ONLY_NAMES = re.compile(r"\b(?:name|args|description):|\b(?:echo|install|grep)\b|^\s*- [\"']")
_COMMENT = re.compile(r"\s*(?:#(?!\[)|//|/?\*|--|<!--)")
_SENTENCE = re.compile(rf"\w,? \w++,? \w++,? \w|[{HAN}]{{4}}")
_CODE = re.compile(r"^(?!\.|scripts/).*\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|php|cs|swift)$")
_IMPORT = re.compile(r"\s*(?:from|import|use|using)\b")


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
    evidence: Evidence
    users: list[str]  # the files that use the new one
    is_only_rival: bool


def check(project: Project) -> Iterator[Fault]:
    documents = project.reviewed()
    for old in _members():
        spots = [
            (document, spot)
            for document in documents
            if any(name in document.text for name in old.names)
            for spot, _ in document.find(old.written)
        ]
        replacement = _replacement(project, old) if spots else None
        if not replacement:
            continue
        in_tests = old.signs and _is_used_by_tests(project, old)
        if in_tests and old.group != "database":
            continue  # a library may well have examples for each framework
        is_feature = not old.signs and _is_named_by_product(project, old)
        users = _likely_users(project, old, replacement)
        used_then = cache(partial(_was_used, project, old, users))
        for document, spot in spots:
            if in_tests and _ABOUT_TESTS.search(document.line(spot.line) + document.name):
                continue
            if is_feature and not (document.layer != "docs" and document.is_code(spot)):
                continue
            truth = project.when_true(document, spot, used_then)
            # The bare name is in too many places to date a reworded line.
            if truth and truth.is_certain:
                yield from _faults(project, document, spot, old, replacement, truth.age)


def _faults(
    project: Project,
    document: Document,
    spot: Spot,
    old: Member,
    replacement: Replacement,
    age: int,
) -> Iterator[Fault]:
    new, line = replacement.new, document.line(spot.line)
    sentence = " ".join([*document.sentence(spot), *document.headings(spot.line)[-1:]])
    rivals = [m for m in _members() if m.group == old.group and m is not old]
    if any(rival.written.search(sentence) for rival in rivals) or _LIKENESS.match(line[spot.end :]):
        return  # a comparison, or a list of choices
    block = document.code_block(spot.line)
    if _LOOKING_BACK.search(sentence) or (block and not is_shell(block)):
        return
    if not tone.is_claim(document, spot) or tone.is_hypothetical(document, spot):
        return
    # A guide that is about the old one, or about both, is not simply out of date.
    about = f"{document.filename} {' '.join(document.headings(spot.line)[:1])}".lower()
    if document.layer == "docs" and any(name.lower() in about for name in old.names):
        return
    if not document.is_front_page and new.written.search(document.text):
        return
    section = document.structure.section_at(spot.line - 1)
    around = old.written.sub(
        " ", "\n".join(document.lines[section.start : section.own_end])
    ).lower()
    rest = f"{line[: spot.start]} {line[spot.end :]}".lower()
    is_exact = (
        replacement.is_only_rival
        and document.is_front_page
        and not (document.is_code(spot) or _VERSION.match(line[spot.end :]))
        and not re.search("|".join([r"\.db\b|http|`", *map(re.escape, old.leftovers)]), rest)
        and not any(trace in around for trace in (*old.signs, *old.packages, new.name.lower()))
        and not _was_used(project, new, replacement.users, age)  # or it had another job
    )
    reason = _REPLACED.fill(old=old.name, new=new.name)
    fixes = (Replace(document, spot, new.name),) if is_exact else ()
    yield Fault(document, spot.line, spot.text, reason, (replacement.evidence,), fixes, old.name)


@cache
def _members() -> list[Member]:
    groups = tomllib.loads(files("revolved_rules.neat").joinpath("stack.toml").read_text("utf-8"))
    return [Member(name, **member) for name, group in groups.items() for member in group.values()]


def _uses(project: Project, member: Member) -> Iterator[tuple[str, str]]:
    """Each file that uses it today, with the line that shows so."""
    paths: Iterable[str] = project.sources
    if member.signs:
        texts = project.lowered_product.items()
        naming = {path for sign in member.signs for path, text in texts if sign in text}
        paths = sorted(path for path in naming if not _ONE_OFF.search(path))
    for path in paths:
        if line := member.line_using(path, project.sources[path]):
            yield path, line


def _is_used_by_tests(project: Project, member: Member) -> bool:
    aside = ((path, text) for path, text in project.sources.items() if is_aside(path))
    return any(member.line_using(path, text) for path, text in aside)


def _replacement(project: Project, old: Member) -> Replacement | None:
    """The rival that is in use, if `old` is not. An old driver usually stays installed."""
    if next(_uses(project, old), None):
        return None
    others = [member for member in _members() if member.group == old.group and member is not old]
    rivals = [(new, found) for new in others if (found := dict(_uses(project, new)))]
    if not rivals:
        return None
    new, found = max(rivals, key=lambda rival: len(rival[1]))
    path, line = next(iter(found.items()))
    return Replacement(
        new, Evidence(path, None, project.now, line[:200]), [*found], len(rivals) == 1
    )


def _was_used(project: Project, member: Member, paths: Iterable[str], age: int) -> bool:
    """Whether any of these files used it just after that commit, or listed it and has stopped."""
    history = project.history
    versions = {path: name for path in paths if (name := history.version(path, age))}
    history.load(versions.values())
    dropped = set(member.packages) - project.dependencies
    for path, name in versions.items():
        text = history.content(name)
        listed = manifests.dependencies_in(path, text)
        if member.line_using(path, text) or not dropped.isdisjoint(listed):
            return True
    return False


def _likely_users(project: Project, old: Member, replacement: Replacement) -> list[str]:
    """Where the old one would have shown: manifests, its own files, and its rival's users."""
    ever = (path for path in project.history.revisions if not is_aside(path))
    telling = (
        path
        for path in ever
        if name_of(path).startswith(tuple(old.files))
        or (
            path.count("/") < 3
            and (manifests.lists_dependencies(path) or manifests.runner_of(path))
        )
    )
    lately = (path for path, _, text in project.recently_replaced if old.line_using(path, text))
    return [
        path for path in (*telling, *replacement.users[:20], *lately) if not _ONE_OFF.search(path)
    ]


def _is_named_by_product(project: Project, tool: Member) -> bool:
    """A product may support a tool that its own development has left."""
    code = (text for path, text in project.lowered_product.items() if _CODE.search(path))
    return any(name in text and tool.run.search(text) for text in code for name in tool.packages)
