"""Redacted facts from a source, the same for every agent. Times are Unix seconds."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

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
    output: str = ""  # both ends of the output, kept only when the call failed or was denied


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
    home: str = ""  # its agent's configuration folder, for one that may have several


class Passage(NamedTuple):
    """A paragraph or list item of a note, with the time at which it first appeared."""

    text: str
    time: float
    headings: tuple[str, ...] = ()
    form: Literal["paragraph", "item", "task", "quote", "code"] = "paragraph"


@dataclass(frozen=True, slots=True)
class Note:
    path: str  # relative to the vault
    passages: tuple[Passage, ...] = field(hash=False)
    properties: dict[str, str] = field(default_factory=dict, hash=False)  # front matter, flattened


# A conversation that goes on in another project is stored as ID + MOVED + a digest of the project.
MOVED = "@"


class Cursor(NamedTuple):
    path: str
    stamp: str = ""  # changes whenever the file does; "" while more is left to read
    offset: int = 0
    fingerprint: str = ""  # of the bytes already read, to notice a rewrite
    state: dict[str, Any] | None = None  # the reader's own, as redacted JSON


class Result(NamedTuple):
    """How a call from an earlier batch ended."""

    ref: str
    outcome: Outcome
    output: str


class Rewind(NamedTuple):
    """A stretch that the conversation went on without. Both its times and positions must fit."""

    conversation: str
    since: float
    until: float
    first: int = 0
    last: int = 1 << 62
    of_other_file: bool = False  # which may be read later, or again


@dataclass(slots=True)
class Batch:
    conversations: dict[str, Conversation] = field(default_factory=dict)  # without their signals
    turns: dict[str, Turn] = field(default_factory=dict)
    calls: dict[str, Call] = field(default_factory=dict)
    results: list[Result] = field(default_factory=list)
    replies: dict[str, str] = field(default_factory=dict)  # `after` of an earlier batch's turn
    retracted: list[str] = field(default_factory=list)  # turns that came again under their own id
    rewinds: list[Rewind] = field(default_factory=list)
    rewritten: dict[str, str] = field(default_factory=dict)  # by call, the command that really ran
    # Signals from after a move, and the conversation under which they may have been stored.
    moved: dict[str, str] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)  # digests of unreadable lines

    def without(self, conversations: set[str]) -> "Batch":
        return replace(
            self,
            conversations={k: c for k, c in self.conversations.items() if k not in conversations},
            turns={k: t for k, t in self.turns.items() if t.conversation not in conversations},
            calls={k: c for k, c in self.calls.items() if c.conversation not in conversations},
        )
