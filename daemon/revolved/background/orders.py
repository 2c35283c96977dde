"""What passes between the daemon and its worker process."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from revolved.config import Config
from revolved_store.values.phrase import Phrase
from revolved_store.values.proposals import Proposal


@dataclass(frozen=True)
class Order:
    config: Config  # the daemon's last good one; the file may be broken by now
    skip: frozenset[str] = frozenset()
    approve: Proposal | None = None  # as a notification showed it; replaces the periodic steps


class Outcome(NamedTuple):
    step: str
    failure: Phrase | None = None
    notices: tuple[Phrase, ...] = ()
    traceback: str = ""
    store_is_damaged: bool = False

    @classmethod
    def from_json(cls, values: list[Any]) -> Self:
        step, failure, notices, *rest = values
        phrases = tuple(Phrase(*notice) for notice in notices)
        return cls(step, failure and Phrase(*failure), phrases, *rest)
