"""Walks from a failed shell call to the retry that worked, and keeps only what changed."""

from collections.abc import Sequence
from dataclasses import replace

from revolved_rules.lasting import bypasses_a_check
from revolved_rules.launchers import program_name
from revolved_rules.recovery.arguments import (
    asks_for_help,
    changed_arguments,
    operands,
    other_program,
    scope_of,
    stand_ins,
)
from revolved_rules.recovery.episode import Episode, Fix
from revolved_rules.recovery.quirks import known_cure, outside_sandbox
from revolved_rules.recovery.steps import MAY_PREPARE, earlier_step
from revolved_rules.recovery.surroundings import changed_surroundings
from revolved_rules.recovery.trouble import NAMING, culprit_in, suspects
from revolved_rules.shell import Command, commands
from revolved_rules.tasks import SYSTEM_TOOLS, subcommands, task
from revolved_store.values.signals import Call

_WINDOW = 20  # calls after a failure in which its fix is looked for
_CURED_BY_RULE = ("glob", "reserved", "dialect", "ignored", "lock", "refused")
# Fixes that claim the old form cannot work, which a later success of that form disproves.
_PERMANENT = (
    "runner",
    "path",
    "substitute",
    "prefer",
    "option",
    "no_option",
    "subcommand",
    "absent",
)
_ADOPTABLE = ("runner", "variable", "path", "step", "prefer")


def shell_fix(episode: Episode) -> Fix | None:
    if (fix := known_cure(episode)) or episode.trouble.kind in _CURED_BY_RULE:
        return fix
    window = _window(episode)
    if episode.trouble.kind == "other" and not _worth_parsing(episode.failure, window):
        return None
    for failed in suspects(episode.failure, episode.trouble):
        fix = _first_fix(episode, failed, window) or _without_retry(episode, failed)
        if fix:
            return None if _disproved(episode, failed, fix) else _weighed(episode, fix)
    return None


def _window(episode: Episode) -> list[Call]:
    """The shell calls that may hold the fix. An edit ends it, if an edit could be the cure."""
    window = []
    for call in episode.later[:_WINDOW]:
        if call.kind == "edit" and episode.trouble.kind not in NAMING:
            break
        if call.kind == "shell" and episode.got_past(call):
            window.append(call)
    return window


def _worth_parsing(failure: Call, window: Sequence[Call]) -> bool:
    """Most failures are of the code. Those matter only if the same words soon pass."""
    words = failure.subject[:200].partition("|")[0].replace("2>&1", "").split()
    ending = " ".join(words[-2:])
    for place, call in enumerate(window):
        if ending and ending in call.subject:
            changed = call.subject[:200].partition("|")[0].replace("2>&1", "").split() != words
            if changed or any(MAY_PREPARE.search(c.subject[:300]) for c in window[:place]):
                return True
    return False


def _first_fix(episode: Episode, failed: Command, window: Sequence[Call]) -> Fix | None:
    clues = (failed.name, *stand_ins(failed.name), *failed.arguments[:1])
    weak: Fix | None = None
    for place, call in enumerate(window):
        if not any(clue in call.subject for clue in clues):
            continue
        for tried in commands(call.subject):
            if asks_for_help(tried) and not asks_for_help(failed):
                continue
            fix = _compare(episode, failed, tried, call, window[:place])
            if fix and _is_sound(episode, fix, tried, call):
                fix = replace(fix, shown_by=tuple(_distinct((*fix.shown_by, call))))
                if fix.way != "no_option":
                    return fix
                weak = weak or fix  # the right option may come a call later
            elif tried.words == failed.words and call.outcome == "ok":
                return weak  # it passed as it was
    return weak


def _distinct(calls: Sequence[Call]) -> list[Call]:
    return list({call.ref: call for call in calls}.values())


def _compare(
    episode: Episode, failed: Command, tried: Command, call: Call, between: Sequence[Call]
) -> Fix | None:
    trouble = episode.trouble
    if tried.name != failed.name:
        return other_program(episode, failed, tried)
    missing = program_name(trouble.culprit) if trouble.kind == "program" else ""
    if missing in failed.wrappers:
        return _without_wrapper(missing, tried)
    if trouble.kind in NAMING and not missing:
        if fix := changed_arguments(episode, failed, tried):
            return fix
        if not culprit_in(tried, trouble):
            return None
    if not missing and not _same_job(episode, failed, tried):
        return None
    fix = changed_surroundings(episode, failed, tried, call)
    if not fix and trouble.kind not in NAMING:
        fix = changed_arguments(episode, failed, tried)
    if fix or (trouble.kind == "other" and tried.arguments[:2] != failed.arguments[:2]):
        return fix
    fix = earlier_step(episode, failed, tried, call, between)
    return fix or (outside_sandbox(episode, failed) if tried.words == failed.words else None)


def _without_wrapper(missing: str, tried: Command) -> Fix | None:
    if missing in tried.wrappers:
        return None
    if "g" + missing in tried.wrappers:
        return Fix("substitute", missing, "g" + missing, scope="machine")
    return Fix("no_wrapper", missing, scope="machine")


def _same_job(episode: Episode, failed: Command, tried: Command) -> bool:
    """A narrower run that passes shows nothing, unless the failure was in starting at all."""
    if episode.trouble.kind in ("other", "timeout"):
        return set(failed.arguments) <= set(tried.arguments) and (
            not operands(tried) or bool(operands(failed)) or tried.arguments == failed.arguments
        )
    if set(failed.arguments) <= set(tried.arguments):
        return True
    return subcommands(failed) == subcommands(tried) and "-c" not in failed.arguments


def _is_sound(episode: Episode, fix: Fix, tried: Command, call: Call) -> bool:
    before = episode.failure.subject
    if bypasses_a_check(fix.change) or bypasses_a_check(" ".join(tried.wrappers)):
        return False
    if bypasses_a_check(tried.text[:300]) and not bypasses_a_check(before[:2000]):
        return False
    # A filter that was not there before may only be hiding the same failure.
    hidden = any(mask in call.subject and mask not in before for mask in ("| grep", "|| true"))
    return not (hidden and episode.trouble.kind == "other")


def _without_retry(episode: Episode, failed: Command) -> Fix | None:
    """What the failure shows by itself. It takes repetition to be worth a line."""
    trouble = episode.trouble
    if "||" in episode.failure.subject or asks_for_help(failed):
        return None
    if trouble.kind == "program" and trouble.culprit == program_name(trouble.culprit):
        if any(word in ("--version", "version", "-v") for word in failed.arguments):
            return None  # it was only looking
        return Fix("absent", trouble.culprit, scope="machine", needs=2)
    if trouble.kind == "option":
        system = failed.name in SYSTEM_TOOLS
        wrong = culprit_in(failed, trouble)
        wrong = f"-{trouble.culprit}" if system and len(trouble.culprit) == 1 else wrong
        return Fix("no_option", task(failed), "", wrong, scope_of(failed), 1 if system else 2)
    if trouble.kind == "subcommand":
        words = failed.arguments[: failed.arguments.index(trouble.culprit) + 1]
        wrong = " ".join((failed.program, *words))
        return Fix("no_subcommand", wrong, scope=scope_of(failed), needs=2)
    return None


def _disproved(episode: Episode, failed: Command, fix: Fix) -> bool:
    if fix.way not in _PERMANENT:
        return False
    text = failed.name + " " if fix.way == "absent" else failed.text
    for call in episode.later:
        if call.outcome != "ok" or call.kind != "shell" or text not in call.subject:
            continue
        if fix.way == "absent" and "install" in call.subject:
            return True
        plainly = call.subject.startswith(text) and "2>/dev/null" not in call.subject
        if (
            plainly
            and "||" not in call.subject
            and (not fix.change or fix.change not in call.subject)
        ):
            return True
    return False


def _weighed(episode: Episode, fix: Fix) -> Fix:
    """A change that the agent goes on using has proved itself as well as a repeat would."""
    if fix.needs == 2 and fix.way in _ADOPTABLE:
        change = fix.change.partition("\t")[0]
        uses = sum(change in c.subject and fix.target in c.subject for c in episode.later)
        if uses >= 4:
            return replace(fix, needs=1)
    return fix
