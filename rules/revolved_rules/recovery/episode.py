"""The values that the search for a fix starts from and arrives at."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from revolved_rules.recovery.trouble import Trouble, trouble_of
from revolved_rules.shell import Command
from revolved_rules.tasks import SYSTEM_TOOLS, TASK_RUNNERS, is_interpreter
from revolved_store.values.signals import Call, Conversation

# Whom a lesson is true of. Only "project" lessons are kept apart by project.
Scope = Literal["project", "machine", "tool", "sandbox"]


@dataclass(frozen=True, slots=True)
class Fix:
    way: str  # names its sentence in wording.py
    target: str  # what failed: `pytest`, `gh pr view`, an MCP tool
    change: str = ""  # what made it work
    wrong: str = ""  # what was rejected
    scope: Scope = "project"
    needs: int = 1  # conversations that must show the trouble before it is proposed
    shown_by: tuple[Call, ...] = ()


@dataclass(frozen=True, slots=True)
class Episode:
    """A failed call and what its thread did next."""

    talk: Conversation
    failure: Call
    trouble: Trouble
    earlier: Sequence[Call]
    later: Sequence[Call]

    def got_past(self, call: Call) -> bool:
        """Whether a later shell call escaped the trouble. Its tests may still have failed."""
        if call.outcome == "ok":
            return True
        if self.trouble.kind in ("other", "timeout"):
            return False
        if call.outcome == "unknown":
            return True  # still running, where the failure came at once
        if call.outcome != "failed":
            return False
        kind = trouble_of(call).kind
        started = self.trouble.kind == "program" and "No module named" in call.output
        return started or (kind == "other" and call.output.count("\n") > 1)


def scope_of(command: Command) -> Scope:
    """Whom it concerns that the command's program takes other words than expected."""
    if command.name in SYSTEM_TOOLS:
        return "machine"
    own = command.name in TASK_RUNNERS or command.runner or command.program != command.name
    return "project" if own or is_interpreter(command) else "tool"
