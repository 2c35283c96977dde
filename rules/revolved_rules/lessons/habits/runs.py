"""Lists the checks, commits and tasks that a conversation ran, quickly enough for every call."""

import re
from functools import lru_cache
from typing import NamedTuple

from revolved_rules.safety.quotable import bypasses_a_check, is_lasting
from revolved_rules.shell import Command, commands
from revolved_rules.shell.tasks import EVERYDAY, Purpose, check_form, names, purpose_of

_EXAMINED = 600  # characters of a script
_QUOTED = re.compile(r"\"[^\"]*\"?|'[^']*'?")
_SKIPPED = EVERYDAY - {"env"} | names("rm mv cp gh curl kill for do done if then else fi #") | {""}
_HEAD = re.compile(r" *(?:\w+=\S* +){0,5}((?:[\w./:=@+-]{1,80}(?: +|$)){1,10})")
_NAMES_A_PACKAGE = names("--filter -F --workspace -w --manifest-path -project -workspace")
_STRICTER = names("--strict --all-targets --all-features --workspace -race --max-warnings=0")
_WITH_VALUE = names("-scheme -project -workspace --manifest-path --max-warnings")
_DENIES_WARNINGS = re.compile(r" -- -D ?warnings\b")
_PACKAGE_RUNNERS = names("pnpm bun")


class Run(NamedTuple):
    purpose: Purpose
    form: str  # `uv run pytest`
    command: Command


@lru_cache(maxsize=2048)
def runs_in(script: str) -> tuple[tuple[Run, str], ...]:
    """Each run with its unquoted text. Only its first words are parsed, and most are cached."""
    text = script[:_EXAMINED].partition("<<")[0].replace("\\\n", " ")
    if "'" in text or '"' in text:
        text = _QUOTED.sub("?", text)
    found = []
    for separator in ("&&", "\n", "(", ")"):
        text = text.replace(separator, ";")
    for step in text.split(";"):
        first, _, rest = step.lstrip().partition(" ")
        if first == "git":
            step = "git commit" if "commit" in rest.split(maxsplit=3)[:3] else ""
        elif first in _SKIPPED:
            continue
        head = _HEAD.match(step)
        if head and (run := _run(_shortened(head[1]))):
            found.append((run, step.partition("|")[0]))
    return tuple(found)


def _shortened(head: str) -> str:
    """Up to the first path among the arguments, which differs from run to run."""
    if "/" not in head:
        return head.rstrip()
    words = head.split()
    for place in range(1, len(words)):
        if words[place - 1] in _NAMES_A_PACKAGE:
            continue
        if "/" in words[place] and "=" not in words[place - 1] + words[place]:
            return " ".join(words[: place + words[place].endswith((".sh", ".py"))])
    return head.rstrip()


@lru_cache(maxsize=4096)
def _run(head: str) -> Run | None:
    command = next(iter(commands(head)), None)
    if not command or command.name in EVERYDAY:
        return None
    written = check_form(command)
    purpose = purpose_of(command)
    if not is_lasting(written) or (purpose != "other" and bypasses_a_check(written)):
        return None
    return Run(purpose, written, command)


def spelled_out(run: Run) -> str:
    """`cargo clippy --all-targets -- -D warnings`, where the form is `cargo clippy`."""
    command = run.command
    if command.name in _PACKAGE_RUNNERS and command.arguments[:1] == ("--filter",):
        # The root may have no such script, and the package differs from run to run.
        return run.form.replace(command.name, f"{command.name} --filter <package>", 1)
    words = [run.form]
    for word, value in zip(command.arguments, (*command.arguments[1:], ""), strict=False):
        if word in _STRICTER:
            words.append(word)
        elif word in _WITH_VALUE and value[:1].isalnum():
            words += (word, value)
    denies = _DENIES_WARNINGS.search(command.text)
    return " ".join(words) + (denies[0] if denies else "")
