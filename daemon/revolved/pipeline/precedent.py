"""Finds the earlier proposals that a finding repeats, however it is worded."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from revolved_rules.meaning import contradicts, resembles, same_lesson
from revolved_store.values.proposals import OPEN, Proposal

_DECIDED = ("rejected", "undone", "applied")


class Precedents:
    def __init__(self, proposals: Iterable[Proposal], found: Collection[str] = ()) -> None:
        """`found` holds the keys of this run's findings: those are known to be other lessons."""
        self._found = found
        self._by_id: dict[int, Proposal] = {}
        self._by_key: dict[str, int] = {}
        self._by_ref: dict[str, set[int]] = defaultdict(set)
        for proposal in proposals:
            self.add(proposal)

    def add(self, proposal: Proposal) -> None:
        self._by_id[proposal.id] = proposal
        self._by_key[proposal.key] = proposal.id
        for evidence in proposal.evidence:
            self._by_ref[evidence.ref].add(proposal.id)

    def with_key(self, key: str) -> Proposal | None:
        found = self._by_id.get(self._by_key.get(key, 0))
        return found if found and found.key == key else None

    def of(self, candidate: Proposal) -> list[Proposal]:
        """The one with its key comes first. Upkeep is matched by key alone."""
        exact = self.with_key(candidate.key)
        found = [exact] if exact else []
        if not candidate.routed:
            return found
        citing = set().union(*(self._by_ref.get(e.ref, ()) for e in candidate.evidence))
        # One that is open already was compared with the other open ones when it was queued.
        is_queued = exact is not None and exact.status in OPEN
        for earlier in self._by_id.values():
            if is_queued and earlier.status in OPEN:
                continue
            if earlier is exact or not earlier.routed or earlier.status in ("near", "stale"):
                continue
            is_sibling = earlier.rule == candidate.rule and earlier.key in self._found
            # Asking again about what was decided costs more trust than a missed merge.
            repeats = resembles if earlier.status in _DECIDED else same_lesson
            if repeats(earlier.text, candidate.text) or (
                earlier.id in citing and not is_sibling and _rest_on_same_words(earlier, candidate)
            ):
                found.append(earlier)
        return found


def _rest_on_same_words(earlier: Proposal, candidate: Proposal) -> bool:
    if earlier.category != candidate.category or contradicts(earlier.text, candidate.text):
        return False
    if earlier.rule == candidate.rule == "error_recovery":
        return False  # one retry can fix two troubles
    quotes = {evidence.ref: evidence.quote for evidence in earlier.evidence}
    return any(
        ref in quotes and (quote in quotes[ref] or quotes[ref] in quote)
        for ref, _, _, quote in candidate.evidence
    )
