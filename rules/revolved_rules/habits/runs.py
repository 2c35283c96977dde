"""Lists the checks, commits and tasks that a conversation ran, quickly enough for every call."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from revolved_rules.lasting import bypasses_a_check, is_lasting
from revolved_rules.shell import Command, commands
from revolved_rules.tasks import EVERYDAY, TASK_RUNNERS, form, is_interpreter, names, subcommands

Purpose = Literal["format", "lint", "types", "build", "test", "check", "commit", "other"]
CHECKS: tuple[Purpose, ...] = ("format", "lint", "types", "check", "build", "test")

_EXAMINED = 600  # characters of a script
_QUOTED = re.compile(r"\"[^\"]*\"?|'[^']*'?")
_SEPARATOR = re.compile(r"&&|[;\n(]")
_SKIPPED = EVERYDAY | names("rm mv cp gh curl kill for do done if then else fi #")
_HEAD = re.compile(r"(?:[\w./:=@+-]{1,60}(?: +|$)){1,8}")

_BY_PROGRAM: dict[str, Purpose] = {
    **dict.fromkeys(names("black isort prettier gofmt gofumpt goimports rustfmt pint"), "format"),
    **dict.fromkeys(names("clang-format swiftformat php-cs-fixer dprint shfmt stylua"), "format"),
    **dict.fromkeys(names("eslint flake8 pylint rubocop standardrb golangci-lint oxlint"), "lint"),
    **dict.fromkeys(names("staticcheck shellcheck swiftlint ktlint phpcs stylelint"), "lint"),
    **dict.fromkeys(names("mypy pyright basedpyright ty tsc vue-tsc phpstan srb"), "types"),
    **dict.fromkeys(names("pytest unittest jest vitest mocha rspec phpunit pest tox"), "test"),
    **dict.fromkeys(names("ctest bats nox"), "test"),
    **dict.fromkeys(names("pre-commit prek"), "check"),
}
_LINTERS_WITH_VERBS = names("ruff biome")
_TOOLCHAINS = (
    TASK_RUNNERS
    | _LINTERS_WITH_VERBS
    | names(
        "go cargo dotnet swift dart flutter zig rails terraform bazel sbt stack cabal xcodebuild"
    )
)
_BY_TASK: tuple[tuple[Purpose, re.Pattern[str]], ...] = (
    ("other", re.compile(r"watch|dev|serve|install|clean")),
    ("types", re.compile(r"type.?check|check.?types|\btypes\b|\btsc\b|dialyzer|mypy")),
    ("format", re.compile(r"fmt|format|prettier|spotless")),
    ("lint", re.compile(r"lint|clippy|credo|\bvet\b|analy[sz]e|rubocop|detekt")),
    ("test", re.compile(r"test|spec\b|e2e")),
    ("check", re.compile(r"check|verify|validate|pre.?commit|\bqa\b|run ci\b")),
    ("build", re.compile(r"build|compile")),
)
# Without these, the command is another check.
_DEFINING_OPTIONS = names("--noEmit --check --write --fix --all-files")


class Run(NamedTuple):
    purpose: Purpose
    form: str  # `uv run pytest`
    command: Command


@lru_cache(maxsize=2048)
def runs_in(script: str) -> tuple[Run, ...]:
    """Only the first words of each step are parsed. They repeat, so most come from the cache."""
    text = script[:_EXAMINED].partition("<<")[0]
    if "'" in text or '"' in text:
        text = _QUOTED.sub("?", text)
    found = []
    for step in _SEPARATOR.split(text):
        step = step.strip()
        first = step.partition(" ")[0]
        if first == "git":
            step = "git commit" if " commit" in step and "commit" in step.split()[:4] else ""
        elif first in _SKIPPED and first != "env":
            continue
        if (head := _HEAD.match(step)) and (run := _run(_shortened(head[0]))):
            found.append(run)
    return tuple(found)


def _shortened(head: str) -> str:
    """Up to the first path among the arguments, which differs from run to run."""
    words = head.split()
    for place in range(1, len(words)):
        if "/" in words[place] and "=" not in words[place - 1] + words[place]:
            return " ".join(words[: place + words[place].endswith((".sh", ".py"))])
    return head.rstrip()


@lru_cache(maxsize=4096)
def _run(head: str) -> Run | None:
    command = next(iter(commands(head)), None)
    if not command or command.name in EVERYDAY:
        return None
    options = [word for word in command.arguments if word in _DEFINING_OPTIONS]
    written = " ".join((form(command), *options))
    if not is_lasting(written) or bypasses_a_check(written):
        return None
    return Run(_purpose(command), written, command)


def _purpose(command: Command) -> Purpose:
    verbs = subcommands(command)
    if (command.name, *verbs)[-2:] == ("git", "commit"):
        return "commit"
    if {"--version", "--help", "version"} & set(command.arguments):
        return "other"
    if command.name in _BY_PROGRAM:
        return _BY_PROGRAM[command.name]
    if command.name in _LINTERS_WITH_VERBS and verbs == ("check",):
        return "lint"
    script = "/" in command.program or is_interpreter(command)
    if command.name not in _TOOLCHAINS and not script:
        return "other"
    said = " ".join(verbs) if command.name in _TOOLCHAINS else " ".join((command.name, *verbs))
    return next((purpose for purpose, words in _BY_TASK if words.search(said.lower())), "other")
