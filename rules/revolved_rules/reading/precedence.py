"""Whose word stands where the model and the offline rules have read the same thing."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from revolved_rules.reading.passages import passage_ref
from revolved_store.values.lessons import Clue, Evidence, Finding

# The rules that judge words. Those that count calls, or look at the disk, know more than it does.
_OUTRANKED_RULES = ("correction", "preference", "new_knowledge")
_COMPARED = 400  # characters of a quote


def unjudged(rule: str, clues: Sequence[Clue], judged: Collection[str]) -> Sequence[Clue]:
    """The clues that the rule may still draw on."""
    if not judged or rule not in _OUTRANKED_RULES:
        return clues
    return [clue for clue in clues if not any(_ref(e) in judged for e in clue.evidence)]


def without_covered(findings: Iterable[Finding], covered: Iterable[Evidence]) -> Iterator[Finding]:
    """Leaves out those that rest on evidence which another proposal has used."""
    quotes: dict[str, list[str]] = {}
    for evidence in covered:
        quotes.setdefault(evidence.ref, []).append(evidence.quote)
    for finding in findings:
        is_call = finding.category == "error_recovery"
        if not any(
            is_call or _overlap(evidence.quote[:_COMPARED], quote[:_COMPARED])
            for evidence in finding.evidence
            for quote in quotes.get(evidence.ref, ())
        ):
            yield finding


def _ref(evidence: Evidence) -> str:
    return evidence.ref if evidence.conversation else passage_ref(evidence.quote)


def _overlap(a: str, b: str) -> bool:
    shared = SequenceMatcher(None, a, b, autojunk=False).find_longest_match().size
    return 2 * shared > min(len(a), len(b))
