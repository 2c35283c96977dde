"""A rule that is followed up, and how it has fared."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from revolved_rules.report.check import Check, Kind
from revolved_store.values.lessons import Evidence, KnownLine

# "without": it was written, but not in this conversation's worktree. "unknown": that one is gone.
Side = Literal["before", "after", "without", "unknown"]
ENOUGH_CHANCES = 5
ENOUGH_CONVERSATIONS = 2


class Dated(NamedTuple):
    time: float
    source: Literal["approval", "git", "first_seen"]  # with the last, it may be much older


@dataclass(frozen=True)
class TrackedRule:
    text: str
    project: str | None  # None for the user's own
    checks: tuple[Check, ...]
    lines: tuple[KnownLine, ...] = ()  # one in each file that holds it; none for the Memory graph
    agents: frozenset[str] | None = None  # those that are told; None for all
    proposal: int | None = None
    approved: float | None = None
    in_memory: bool = False  # it is looked up when needed, and not read in every conversation

    @cached_property
    def key(self) -> str:
        return digest(self.project, bare(self.text))

    @property
    def kind(self) -> Kind | None:
        return self.checks[0].kind if self.checks else None

    def applies_to(self, project: str | None, agent: str) -> bool:
        return self.project in (None, project) and (self.agents is None or agent in self.agents)


@dataclass
class Tally:
    followed: int = 0
    stops: list[float] = field(default_factory=list)  # when a breach was refused
    breaches: list[Evidence] = field(default_factory=list)
    repeats: list[Evidence] = field(default_factory=list)  # the person said the rule
    reversals: list[Evidence] = field(default_factory=list)  # the person said its opposite
    conversations: set[str] = field(default_factory=set)  # those with a chance

    @property
    def stopped(self) -> int:
        return len(self.stops)

    @property
    def broken(self) -> int:
        return len(self.breaches)

    @property
    def chances(self) -> int:
        return self.followed + self.broken

    @property
    def is_enough(self) -> bool:
        return self.chances >= ENOUGH_CHANCES and len(self.conversations) >= ENOUGH_CONVERSATIONS


@dataclass
class Record:
    rule: TrackedRule
    written: Dated | None  # None for a rule that is only proposed
    before: Tally = field(default_factory=Tally)
    after: Tally = field(default_factory=Tally)
    left_out: Tally = field(default_factory=Tally)
    agents: dict[str | None, str] = field(default_factory=dict)  # by conversation

    def tally(self, side: Side) -> Tally:
        return {"before": self.before, "after": self.after}.get(side, self.left_out)

    @property
    def reversal(self) -> Evidence | None:
        """The person's last word on the rule, if that was against it."""
        tallies = (self.before, self.after, self.left_out)
        said = [evidence.time for tally in tallies for evidence in tally.repeats]
        since = max([self.written.time if self.written else 0.0, *said])
        later = (e for tally in tallies for e in tally.reversals if e.time > since)
        return max(later, key=lambda evidence: evidence.time, default=None)


def bare(text: str) -> str:
    """The same for a line whatever its emphasis, escapes, wrapping and full stop."""
    return " ".join(text.translate(_MARKUP).lower().split()).rstrip(".。")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode("utf-8", "replace")).hexdigest()[:16]


_MARKUP = str.maketrans("", "", "`*\\")
