"""Finds the earlier proposals that a finding repeats, however it is worded."""

from collections.abc import Collection, Iterable, Iterator

from revolved_rules.meaning import contradicts, resembles, same_lesson
from revolved_store.values.proposals import OPEN, Proposal, Status

DECIDED: tuple[Status, ...] = ("rejected", "undone", "applied")
UNDECIDED: tuple[Status, ...] = (*OPEN, "near", "stale")
_ANY = DECIDED + UNDECIDED


class Precedents:
    def __init__(self, proposals: Iterable[Proposal], found: Collection[str] = ()) -> None:
        """`found` holds the keys of this run's findings: those are known to be other lessons."""
        self._found = found
        self._by_id: dict[int, Proposal] = {}
        self._by_key: dict[str, int] = {}
        for proposal in proposals:
            self.add(proposal)

    def add(self, proposal: Proposal) -> None:
        self._by_id[proposal.id] = proposal
        self._by_key[proposal.key] = proposal.id

    def with_key(self, key: str) -> Proposal | None:
        found = self._by_id.get(self._by_key.get(key, 0))
        return found if found and found.key == key else None

    def of(self, candidate: Proposal, among: Collection[Status] = _ANY) -> Iterator[Proposal]:
        """The one with its key comes first. Upkeep is matched by key alone.

        Comparing is slow, so take no more than is needed.
        """
        exact = self.with_key(candidate.key)
        if exact and exact.status in among:
            yield exact
        if not candidate.routed:
            return
        compared = set(among) - {"near", "stale"}
        for earlier in self._by_id.values():
            is_other = earlier.status in compared and earlier.routed and earlier is not exact
            if is_other and self._is_repeated(earlier, candidate):
                yield earlier

    def _is_repeated(self, earlier: Proposal, candidate: Proposal) -> bool:
        # Asking again about what was decided costs more trust than a missed merge.
        repeats = resembles if earlier.status in DECIDED else same_lesson
        if repeats(earlier.text, candidate.text):
            return True
        is_sibling = earlier.rule == candidate.rule and earlier.key in self._found
        return not is_sibling and _rest_on_same_words(earlier, candidate)


def _rest_on_same_words(earlier: Proposal, candidate: Proposal) -> bool:
    if earlier.category != candidate.category:
        return False
    if earlier.rule == candidate.rule == "error_recovery":
        return False  # one retry can fix two troubles
    quotes = {evidence.ref: evidence.quote for evidence in earlier.evidence}
    return any(
        ref in quotes and (quote in quotes[ref] or quotes[ref] in quote)
        for ref, _, _, quote in candidate.evidence
    ) and not contradicts(earlier.text, candidate.text)
