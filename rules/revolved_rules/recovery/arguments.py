"""Finds fixes that change a command's own words: its program, subcommand, options or fields."""

import re
from difflib import SequenceMatcher

from revolved_rules.lasting import is_lasting, names_a_secret, portable
from revolved_rules.launchers import program_name
from revolved_rules.recovery.episode import Episode, Fix, Scope
from revolved_rules.recovery.trouble import culprit_in
from revolved_rules.shell import Command
from revolved_rules.tasks import (
    EVERYDAY,
    PACKAGE_MANAGERS,
    SYSTEM_TOOLS,
    TASK_RUNNERS,
    is_interpreter,
    names,
    subcommands,
    task,
)

# Programs that can stand in for one another.
_FAMILIES = tuple(
    names(family)
    for family in (
        "python python3 py", "pip pip3 uv", "npm pnpm yarn bun", "node bun deno tsx", "npx bunx",
        "docker-compose docker podman podman-compose", "gradle gradlew", "mvn mvnw", "rg grep",
        "fd find fdfind", "tree find", "wget curl", "md5sum md5", "sha256sum shasum", "tac tail",
        "netstat ss lsof", "pwsh powershell", "magick convert sips", "poetry uv", "sed gsed",
        "grep Select-String findstr", "head Select-Object", "tail Select-Object", "open xdg-open",
        "which where Get-Command", "make gmake mingw32-make", "terraform tofu", "ts-node tsx",
    )
)  # fmt: skip
# They change what a run prints or how much of it runs, and cure nothing.
_DIAGNOSTIC_OPTION = re.compile(
    r"-[vqxskthun]+|-run|-count|--?(?:help|version|verbose|quiet|silent|debug|json|tb|no-pager)"
    r"|--(?:grep|reporter|update\S*|dry-run|list|stacktrace|info|fix|write|deselect|ignore|)"
)
_IDENTIFIER = re.compile(r"[A-Za-z_]\w*")
_MOST_WORDS = 60


def stand_ins(name: str) -> frozenset[str]:
    return frozenset().union(*(family for family in _FAMILIES if name in family)) - {name}


def asks_for_help(command: Command) -> bool:
    return "--help" in command.arguments or command.arguments[-1:] in (("-h",), ("help",))


def operands(command: Command) -> list[str]:
    own = command.arguments[len(subcommands(command)) : _MOST_WORDS]
    return [word for word in own if not word.startswith("-")]


def other_program(episode: Episode, failed: Command, tried: Command) -> Fix | None:
    """`tried` runs another program than `failed`, to the same end."""
    kind = episode.trouble.kind
    size = len(failed.arguments)
    if kind in ("subcommand", "option", "program") and _drops_prefix(failed, tried):
        return Fix("no_prefix", tried.name, wrong=failed.name, scope="machine")
    if kind == "program" and not failed.runs(program_name(episode.trouble.culprit)):
        return None
    same_words = size > 0 and tried.arguments[-size:] == failed.arguments
    lead = tried.arguments[:-size] if same_words else ()
    related = tried.name in stand_ins(failed.name) or _is_versioned(failed.name, tried.name)
    if lead[-1:] == (failed.program,) and tried.name not in EVERYDAY:
        prefix = portable(" ".join((*tried.runner, tried.program, *lead[:-1])), episode.talk)
        return Fix("runner", failed.program, prefix, needs=1 + (kind == "other"))
    if kind == "option" and tried.piped and failed.piped and failed.name in SYSTEM_TOOLS:
        return None
    if not related or len(lead) > 1 or not _same_work(failed, tried, kind == "program"):
        return None
    if not lead and tried.name in ("uv", "docker", "podman") and not same_words:
        lead = tried.arguments[:1]
    used = portable(" ".join((*tried.runner, tried.program, *lead)), episode.talk)
    if kind == "program":
        local = "/" in used and not used.startswith(("/", "~"))
        scope: Scope = "project" if local or tried.name in PACKAGE_MANAGERS else "machine"
        return Fix("substitute", failed.name, used, scope=scope, needs=1 + (failed.name == "tree"))
    if failed.name in SYSTEM_TOOLS or kind == "option":
        return None
    return Fix("prefer", failed.name, used, needs=1 + (kind == "other"))


def _drops_prefix(failed: Command, tried: Command) -> bool:
    words = (*tried.runner, tried.program, *tried.arguments)
    return len(words) > 1 and failed.arguments[:2] == words[:2]


def _is_versioned(name: str, other: str) -> bool:
    """As `python3.12` and `gtimeout` are to `python3` and `timeout`."""
    return other == "g" + name or other.rstrip("0123456789.-") == name.rstrip("0123456789.-")


def _same_work(failed: Command, tried: Command, loosely: bool) -> bool:
    mine, theirs = set(failed.arguments) - {"run"}, set(tried.arguments) - {"run"}
    if loosely:
        return bool(mine & theirs) or _is_versioned(failed.name, tried.name)
    return bool(mine) and mine <= theirs


def changed_arguments(episode: Episode, failed: Command, tried: Command) -> Fix | None:
    """`tried` runs the same program as `failed`."""
    kind = episode.trouble.kind
    if kind == "option":
        return _other_option(episode, failed, tried)
    if kind == "subcommand":
        return _other_subcommand(episode, failed, tried)
    if kind in ("field", "column"):
        return _other_name(episode, failed, tried)
    if kind == "in_place":
        return _in_place(failed, tried)
    return _added_option(episode, failed, tried) or _conflicting_option(episode, failed, tried)


def scope_of(command: Command) -> Scope:
    if command.name in SYSTEM_TOOLS:
        return "machine"
    own = command.name in TASK_RUNNERS or command.runner or command.program != command.name
    return "project" if own or is_interpreter(command) else "tool"


def _options(command: Command) -> list[str]:
    return [word.partition("=")[0] for word in command.arguments[:_MOST_WORDS] if word[:1] == "-"]


def _other_option(episode: Episode, failed: Command, tried: Command) -> Fix | None:
    wrong = culprit_in(failed, episode.trouble)
    leading = failed.arguments[0] == wrong
    if culprit_in(tried, episode.trouble) or asks_for_help(failed):
        return None
    if subcommands(failed) != subcommands(tried) and not leading:
        return None
    added = [option for option in _options(tried) if option not in _options(failed)]
    system = failed.name in SYSTEM_TOOLS
    letter = episode.trouble.culprit.lstrip("-")
    if system and len(letter) == 1 and len(wrong) > 2 and wrong[1] != "-":
        rest, wrong = set(wrong[1:]) - {letter}, f"-{letter}"
        added = ["-" + "".join(c for c in option[1:] if c not in rest) for option in added]
    added = [option for option in added if option.strip("-")]
    target = portable(task(failed), episode.talk)
    mine = operands(failed)
    same_input = not mine or failed.piped or bool(set(mine) & set(operands(tried)))
    if len(added) == 1 and same_input and not (leading and subcommands(tried)):
        return Fix("option", target, added[0], wrong, scope_of(failed))
    return Fix("no_option", target, "", wrong, scope_of(failed), needs=1 if system else 2)


def _other_subcommand(episode: Episode, failed: Command, tried: Command) -> Fix | None:
    culprit = episode.trouble.culprit
    place = failed.arguments.index(culprit)
    rest = failed.arguments[place + 1 :]
    # A lone plain word, such as `list`, follows many a subcommand.
    telling = len(rest) > 1 or any(not word.isalpha() for word in rest)
    if telling and tried.arguments[-len(rest) :] == rest and len(tried.arguments) > len(rest):
        used, alike = tried.arguments[: -len(rest)], True
    else:
        used = tried.arguments[: max(place + 1, len(subcommands(tried)))]
        alike = any(_resembles(culprit, word) for word in used)
    if not alike or not 0 < len(used) <= place + 3 or used == failed.arguments[: place + 1]:
        return None
    wrong = " ".join((failed.program, *failed.arguments[: place + 1]))
    change = " ".join((tried.program, *used))
    return Fix(
        "subcommand",
        portable(wrong, episode.talk),
        portable(change, episode.talk),
        scope=scope_of(failed),
        needs=1 + asks_for_help(failed),
    )


def _resembles(word: str, other: str) -> bool:
    word, other = word.lower()[:40], other.lower()[:40]
    return SequenceMatcher(None, word, other).find_longest_match().size >= min(4, len(word))


def _other_name(episode: Episode, failed: Command, tried: Command) -> Fix | None:
    wrong = episode.trouble.culprit
    before = _IDENTIFIER.findall(culprit_in(failed, episode.trouble))[:_MOST_WORDS]
    after = _IDENTIFIER.findall(" ".join(tried.arguments))[:_MOST_WORDS]
    if wrong in after or subcommands(failed) != subcommands(tried) or not set(before) & set(after):
        return None
    alike = [name for name in after if _resembles(wrong, name)]
    best = max(alike, key=lambda name: SequenceMatcher(None, wrong, name).ratio(), default="")
    if episode.trouble.kind == "column":
        fresh = best and best not in before
        return Fix("column", failed.name, best, wrong, needs=2) if fresh else None
    if best and (best not in before or best.startswith(wrong)):
        return Fix("field", task(failed), best, wrong, scope_of(failed))
    return Fix("no_field", task(failed), "", wrong, scope_of(failed))


def _in_place(failed: Command, tried: Command) -> Fix | None:
    if "-i" not in failed.arguments or "-i" not in tried.arguments:
        return None
    was_bsd, is_bsd = "" in failed.arguments, "" in tried.arguments
    if was_bsd == is_bsd:
        return None
    change = next((text for text in ("-i ''", '-i ""') if text in tried.text), "-i")
    return Fix("bsd_sed" if is_bsd else "gnu_sed", "sed", change, scope="machine")


def _added_option(episode: Episode, failed: Command, tried: Command) -> Fix | None:
    if not set(failed.arguments) <= set(tried.arguments) or failed.name in SYSTEM_TOOLS:
        return None
    added = [
        _with_value(episode, tried, option)
        for option in _options(tried)
        if option not in _options(failed) and not _DIAGNOSTIC_OPTION.fullmatch(option)
    ]
    if not 0 < len(added) <= 2:
        return None
    kind = episode.trouble.kind
    doubtful = (
        kind in ("other", "usage", "timeout", "network", "permission") or failed.name == "git"
    )
    demanded = kind == "usage" and added[0].split()[0] in episode.trouble.line
    needs = 2 if doubtful and not demanded else 1
    scope = scope_of(failed) if kind in ("usage", "terminal") else "project"
    target = portable(task(failed), episode.talk)
    return Fix("add_option", target, "\t".join(added), "", scope, needs)


def _with_value(episode: Episode, command: Command, option: str) -> str:
    """The option, with its value unless that is a secret or belongs to one occasion."""
    words = command.arguments
    place = next(at for at, word in enumerate(words) if word.partition("=")[0] == option)
    written = words[place]
    following = words[place + 1] if place + 1 < len(words) else "-"
    if (
        written == option
        and not following.startswith("-")
        and following not in episode.failure.subject
    ):
        written = f"{option} {following}"
    written = portable(written, episode.talk)
    general = is_lasting(written) and written.count(" ") < 2 and episode.trouble.kind != "usage"
    return written if general and not names_a_secret(option) else option


def _conflicting_option(episode: Episode, failed: Command, tried: Command) -> Fix | None:
    dropped = [option for option in _options(failed) if option not in _options(tried)]
    if episode.trouble.kind != "usage" or len(dropped) != 1:
        return None
    if dropped[0] not in episode.trouble.line or episode.trouble.phrase == "usage:":
        return None
    kept = [option for option in _options(tried) if option in episode.trouble.line.split("'")]
    if not kept:
        return None
    return Fix("conflict", task(failed), kept[0], dropped[0], scope_of(failed))
