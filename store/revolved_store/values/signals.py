"""Redacted facts from a source, the same for every agent. Times are Unix seconds."""

from dataclasses import dataclass, field
from typing import Literal

TurnKind = Literal["typed", "rejection", "approval", "queued", "command", "answer"]
CallKind = Literal["shell", "edit", "read", "skill", "mcp", "other"]
# Only "failed" says that the call itself went wrong. "denied" is a hook or a permission rule.
Outcome = Literal["unknown", "ok", "failed", "rejected", "interrupted", "cancelled", "denied"]


@dataclass(slots=True)
class Turn:
    """Words that a person typed."""

    ref: str
    conversation: str
    time: float
    position: int  # orders turns and calls together; timestamps can step backwards
    text: str
    kind: TurnKind = "typed"
    before: str = ""  # the end of what the agent last said
    after: str = ""  # the start of its reply
    interrupted: bool = False  # the person had just stopped the agent or refused a call
    call: str = ""  # the call that was rejected, approved or interrupted


@dataclass(slots=True)
class Call:
    """A tool call and how it ended."""

    ref: str
    conversation: str
    time: float
    position: int
    kind: CallKind
    tool: str  # the agent's name for it; `mcp__server__tool` for MCP
    subject: str  # the command, the path, the skill's name, or an MCP call's arguments as JSON
    cwd: str = ""
    thread: str = ""  # the subagent that made it, or "" for the main agent
    outcome: Outcome = "unknown"
    flagged: bool = False  # the agent marked the failure; otherwise we read it from the output
    output: str = ""  # both ends of the output, kept only when the call failed or was denied
    retry: bool = False  # the same tool's previous call in this thread had failed


@dataclass(slots=True)
class Conversation:
    id: str
    agent: str
    cwd: str  # where it began
    project: str | None = None
    headless: bool = False
    started: float = 0.0
    ended: float = 0.0
    turns: list[Turn] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph or list item of a note, with the time at which it first appeared."""

    text: str
    time: float
    headings: tuple[str, ...] = ()
    form: Literal["paragraph", "item", "task", "quote", "code"] = "paragraph"


@dataclass(frozen=True, slots=True)
class Note:
    path: str  # relative to the vault
    passages: tuple[Passage, ...]
    properties: dict[str, str] = field(default_factory=dict)  # front matter, flattened
