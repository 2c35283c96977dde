"""Finds the earlier proposals that a finding repeats, however it is worded."""

from collections.abc import Callable, Collection, Iterator

from revolved_rules.judge.instruction.sources import sources_of
from revolved_rules.judge.same_lesson import contradicts, resembles, same_lesson
from revolved_store import proposals
from revolved_store.database import Store
from revolved_store.signals import turn_text
from revolved_store.values.lessons import Evidence
from revolved_store.values.proposals import OPEN, Proposal, Status

_REFUSED: tuple[Status, ...] = ("rejected", "undone")
DECIDED: tuple[Status, ...] = (*_REFUSED, "applied")
UNDECIDED: tuple[Status, ...] = (*OPEN, "near", "stale")
_ANY = DECIDED + UNDECIDED
REMOVAL = "remove_rule"  # the person asked for it; its one mark is the rule's text
# Quotes are slow to read, and a long history gives a lesson dozens. A decision is worth more care.
_QUOTES_READ, _DECIDED_QUOTES_READ = 3, 50
_IN_OWN_WORDS = {"correction", "preference"}  # the rest are filled-in forms, all much alike
_FREE_READERS = {"model", "agent"}  # they choose their own quotes and categories


class Precedents:
    def __init__(self, store: Store, found: Collection[str] = ()) -> None:
        """`found` holds the keys of this run's findings: those are known to be other lessons."""
        self._store, self._found = store, found
        self._sources: dict[tuple[str, ...], set[str]] = {}
        self._by_id = {proposal.id: proposal for proposal in proposals.everything(store)}
        self._by_key = {proposal.key: proposal.id for proposal in self._by_id.values()}

    def save(self, proposal: Proposal) -> Proposal:
        if proposal != self.with_key(proposal.key):  # most stay as they are from scan to scan
            proposal = proposals.save(self._store, proposal)
            self._by_id[proposal.id], self._by_key[proposal.key] = proposal, proposal.id
        return proposal

    def retire(self, proposal: Proposal) -> None:
        self._by_id[proposal.id] = proposals.retire(self._store, proposal)

    def with_key(self, key: str) -> Proposal | None:
        found = self._by_id.get(self._by_key.get(key, 0))
        return found if found and found.key == key else None

    def of(
        self,
        candidate: Proposal,
        among: Collection[Status] = _ANY,
        matters: Callable[[Proposal], bool] = bool,
    ) -> Iterator[Proposal]:
        """The one with its key comes first. Upkeep is matched by its key or its edit.

        Comparing is slow, so take no more than is needed. Only a lesson that `matters` is compared.
        """
        exact = self.with_key(candidate.key)
        if exact and exact.status in among:
            yield exact
        if not candidate.is_learnt:
            refused = set(_REFUSED).intersection(among)
            others = (p for p in self._by_id.values() if p.status in refused)
            yield from (p for p in others if _is_same_edit(p, candidate))
            decided = set(DECIDED).intersection(among)
            others = (p for p in self._by_id.values() if p.status in decided)
            yield from (p for p in others if _is_same_request(p, candidate))
            return
        compared = set(among) - {"near", "stale"}
        for earlier in self._by_id.values():
            if earlier.status in compared and earlier is not exact and matters(earlier):
                holds = self._is_repeated if earlier.is_learnt else _is_removed_by
                if holds(earlier, candidate):
                    yield earlier

    def refusal_like(
        self, candidate: Proposal, matters: Callable[[Proposal], bool]
    ) -> Proposal | None:
        """A lesson that was turned down, and that this one is probably a rewording of."""
        for earlier in self._by_id.values():
            both = earlier, candidate
            if earlier.status not in _REFUSED or not matters(earlier):
                continue
            if all(p.is_lesson and p.category in _IN_OWN_WORDS for p in both):
                from revolved_rules.judge.same_lesson.rewording import reworded  # seldom needed

                if reworded(earlier.text, candidate.text):
                    return earlier
        return None

    def _is_repeated(self, earlier: Proposal, candidate: Proposal) -> bool:
        # Asking again about what was decided costs more trust than a missed merge.
        repeats = resembles if earlier.status in DECIDED else same_lesson
        if repeats(earlier.text, candidate.text):
            return True
        shared = {e.ref for e in earlier.evidence} & {e.ref for e in candidate.evidence}
        if shared and earlier.rule == candidate.rule and earlier.key in self._found:
            return False  # one reader drew both from the same place
        theirs, ours = self._words_behind(earlier, shared), self._words_behind(candidate, shared)
        if theirs or ours:
            same = not theirs.isdisjoint(ours)
        else:
            same = bool(shared) and _read_calls_alike(earlier, candidate)
        return same and not contradicts(earlier.text, candidate.text)

    def _words_behind(self, proposal: Proposal, shared: Collection[str]) -> set[str]:
        """The clauses that it was drawn from: of its latest quotes, and of those at `shared`."""
        most = _DECIDED_QUOTES_READ if proposal.status in DECIDED else _QUOTES_READ
        in_both = [each for each in proposal.evidence if each.ref in shared] if shared else []
        quotes = (*proposal.evidence[-most:], *in_both[-_QUOTES_READ:])
        return set().union(*(self._clauses(proposal, each) for each in quotes))

    def _clauses(self, proposal: Proposal, evidence: Evidence) -> set[str]:
        ref, conversation, _, quote = evidence
        if (key := (proposal.category, proposal.text, ref, quote)) not in self._sources:
            message = turn_text(self._store, ref)
            is_written = not conversation and proposal.category != "error_recovery"
            is_said = message or is_written or proposal.category == "correction"
            self._sources[key] = (
                sources_of(proposal.text, quote, ref, message) if is_said else set()
            )
        return self._sources[key]


def _is_removed_by(earlier: Proposal, lesson: Proposal) -> bool:
    if (earlier.rule, earlier.status) != (REMOVAL, "applied"):
        return False
    rule, is_its_place = earlier.marks[0], earlier.project in (None, lesson.project)
    return is_its_place and resembles(rule, lesson.text) and not contradicts(rule, lesson.text)


def _is_same_edit(one: Proposal, other: Proposal) -> bool:
    """An edit's key changes when its project is renamed."""
    mine, theirs = ((p.rule, p.text, p.destinations, p.replaced_lines) for p in (one, other))
    return bool(one.edits) and mine == theirs


def _is_same_request(one: Proposal, other: Proposal) -> bool:
    """The turns that are counted as one request change as more are typed."""
    if one.rule != other.rule or not (other.cost and other.cost.repeated_turns):
        return False
    return not {e.ref for e in one.evidence}.isdisjoint(e.ref for e in other.evidence)


def _read_calls_alike(earlier: Proposal, candidate: Proposal) -> bool:
    """One call can show several habits, and one retry can fix two troubles."""
    rules = {earlier.rule, candidate.rule}
    if earlier.status in DECIDED and rules & _FREE_READERS:
        return True
    if earlier.status not in DECIDED and rules == {"error_recovery"}:
        return False
    return earlier.category == candidate.category
