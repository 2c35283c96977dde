"""The check for a lesson that was learned from failures: the same failure should not recur."""

from collections.abc import Iterable

from revolved_rules.compliance.check import Check
from revolved_rules.launchers import program_name
from revolved_rules.recovery.trouble import culprit_in, failure_signature, suspects, trouble_of
from revolved_rules.tasks import task
from revolved_store.values.signals import Call

_SHELL_TROUBLES = ("glob", "reserved", "trap")


def recurrence_check(text: str, cited: Iterable[Call]) -> Check | None:
    """None if the failures have nothing that tells them from any other, such as a failing test."""
    failures: set[tuple[str, str]] = set()
    tasks: set[str] = set()
    refused: set[str] = set()
    for call in cited:
        signature = failure_signature(call) if call.outcome == "failed" else None
        if signature is None or signature.error in ("", "failed"):
            continue
        failures.add((signature.program, signature.error))
        if call.kind != "shell":
            tasks.update([call.tool] if call.kind == "mcp" else [])
            continue
        trouble = trouble_of(call)
        if trouble.kind == "program":
            if f"`{program_name(trouble.culprit)}` is not" in text or "这台机器上没有" in text:
                refused.add(program_name(trouble.culprit))
        elif trouble.kind not in _SHELL_TROUBLES:
            for command in suspects(call, trouble)[:1]:
                if trouble.kind == "option":
                    refused.add(f"{task(command)} {culprit_in(command, trouble)}")
                tasks.add(command.name if trouble.kind == "subcommand" else task(command))
    if not failures:
        return None
    return Check(
        "failure", tuple(sorted(refused)), tuple(sorted(tasks)), (), tuple(sorted(failures))
    )
