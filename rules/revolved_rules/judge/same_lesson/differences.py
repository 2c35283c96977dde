"""How two lines with many words in common are still two lessons, as when they pick rival tools."""

from functools import lru_cache, reduce

from revolved_rules.judge.same_lesson.claim import Claim
from revolved_rules.judge.same_lesson.gist import is_light
from revolved_rules.text.lexicon import lexicon

# What a family's tools are for. "Use npm to install packages" says no more than "use npm".
_PACKAGES = frozenset({"install", "dependency", "package manager", "manage"})
_TESTS = frozenset({"test", "runner", "framework"})
_PURPOSES = {
    "javascript-packages": _PACKAGES,
    "python-packages": _PACKAGES | {"python", "environment"},
    "javascript-tests": _TESTS,
    "python-tests": _TESTS,
    "javascript-linters": frozenset({"lint"}),
    "python-linters": frozenset({"lint"}),
    "javascript-formatters": frozenset({"format"}),
    "python-formatters": frozenset({"format"}),
    "type-checkers": frozenset({"typecheck"}),
    "searchers": frozenset({"search"}),
    "indentation": frozenset({"indent"}),
}
_SECOND_FAMILY = {"ruff": "python-formatters", "biome": "javascript-formatters"}
_KINDS_OF_CHINESE = frozenset({"simplified chinese", "traditional chinese"})


@lru_cache(maxsize=4096)
def families(terms: frozenset[str]) -> frozenset[str]:
    tables = lexicon().families, _SECOND_FAMILY
    return frozenset(table[term] for table in tables for term in terms if term in table)


@lru_cache(maxsize=4096)
def purposes(terms: frozenset[str]) -> frozenset[str]:
    """Of the families that they have in common."""
    its = filter(None, (families(frozenset({term})) for term in terms))
    common = reduce(frozenset.intersection, its, families(terms))
    return frozenset(term for family in common for term in _PURPOSES.get(family, ()))


def kin(terms: frozenset[str], of: frozenset[str]) -> frozenset[str]:
    """Those of the terms that share a family with one of the others."""
    if not (wanted := families(of)):
        return frozenset()
    return frozenset(term for term in terms if families(frozenset({term})) & wanted)


def rivals(a: Claim, b: Claim) -> frozenset[str]:
    """What `a` chooses where `b` chooses something else."""
    found = kin(a.wanted - b.wanted, of=b.wanted)
    if "chinese" in b.wanted:
        return found - _KINDS_OF_CHINESE
    return found - {"chinese"} if b.wanted & _KINDS_OF_CHINESE else found


# Too common to be a subject, yet "deleting files" is not "deleting branches".
_PLAIN_OBJECTS = frozenset({"file", "code", "command", "repo", "project"})
_PLAIN_VERBS = frozenset({"add", "create", "write", "keep", "run"})
_MOMENTS = frozenset({"before", "after"})


def weighty(terms: frozenset[str]) -> frozenset[str]:
    return frozenset(term for term in terms if not is_light(term))


def own_terms(claim: Claim, other: Claim) -> frozenset[str]:
    """What only `claim` says, less what is implied: to use pnpm is to not use npm."""
    shared = claim.terms & other.terms
    implied = kin(claim.refused, of=shared & claim.wanted)
    return claim.terms - shared - implied - purposes(shared)


def clash(refuser: Claim, other: Claim) -> frozenset[str]:
    """What one refuses and the other asks for."""
    return (refuser.targets & other.wanted) - other.refused - _jobs_left(refuser, other)


def _jobs_left(refuser: Claim, other: Claim) -> frozenset[str]:
    """To refuse "indent with spaces" leaves the indenting to whoever does it with tabs."""
    return purposes(refuser.refused - other.terms)


def pull_apart(a: Claim, b: Claim) -> bool:
    """One refuses something that the other speaks of without refusing."""
    if clash(a, b) or clash(b, a):
        return True
    if not (a.refused or b.refused) and "skip" in a.wanted ^ b.wanted:
        return True  # to skip or disable a thing is to refuse it
    disputed = ((a.refused - a.wanted) & b.terms) | ((b.refused - b.wanted) & a.terms)
    disputed -= _jobs_left(a, b) | _jobs_left(b, a)
    return bool(weighty(disputed)) and not weighty(a.refused & b.refused)


def differ_in_setting(a: Claim, b: Claim) -> bool:
    """They are about other paths, places or moments, or go in opposite directions."""
    pairs = (a.terms & _MOMENTS, b.terms & _MOMENTS), (a.sources, b.sources)
    if any(ours and theirs and ours.isdisjoint(theirs) for ours, theirs in pairs):
        return True
    is_crossed = a.occasion.isdisjoint(b.occasion) and a.occasion | b.occasion <= a.terms & b.terms
    if a.occasion and b.occasion and is_crossed and not (a.refused or b.refused):
        return True  # "test before you commit", "commit before you test"
    return bool((a.paths | a.places) - b.terms and (b.paths | b.places) - a.terms)


def swap_a_term(a: Claim, b: Claim) -> bool:
    """Each has something where the other has something else."""
    ours, theirs = own_terms(a, b), own_terms(b, a)
    if weighty(ours) and weighty(theirs):
        return True
    return _swaps_a_plain_word(ours, theirs, b) or _swaps_a_plain_word(theirs, ours, a)


def _swaps_a_plain_word(ours: frozenset[str], theirs: frozenset[str], other: Claim) -> bool:
    verbs = weighty(theirs) & other.verbs
    things = weighty(theirs) - other.names
    return bool((ours & _PLAIN_OBJECTS and things) or (ours & _PLAIN_VERBS and verbs))


def narrows(longer: Claim, shorter: Claim) -> bool:
    """It refuses in one place what the other refuses everywhere."""
    return bool(((longer.paths | longer.places) & longer.refused) - shorter.terms) and bool(
        longer.targets & shorter.refused
    )
