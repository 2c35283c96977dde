"""What one step of reading a source hands to the store."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from revolved_store.values.signals import Call, Conversation, Outcome, Turn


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
    flagged: bool
    output: str


@dataclass(slots=True)
class Batch:
    conversations: dict[str, Conversation] = field(default_factory=dict)  # without their signals
    turns: dict[str, Turn] = field(default_factory=dict)
    calls: dict[str, Call] = field(default_factory=dict)
    results: list[Result] = field(default_factory=list)
    replies: dict[str, str] = field(default_factory=dict)  # `after` of an earlier batch's turn
    retracted: list[str] = field(default_factory=list)  # turns that came again under their own id
    skipped: list[str] = field(default_factory=list)  # digests of unreadable lines

    def without(self, conversations: set[str]) -> "Batch":
        return replace(
            self,
            conversations={k: c for k, c in self.conversations.items() if k not in conversations},
            turns={k: t for k, t in self.turns.items() if t.conversation not in conversations},
            calls={k: c for k, c in self.calls.items() if c.conversation not in conversations},
        )
