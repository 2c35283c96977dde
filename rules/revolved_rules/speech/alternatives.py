"""Things of which a person picks one, such as npm and pnpm."""

from functools import lru_cache

from revolved_rules.speech.claim import Claim
from revolved_rules.speech.lexicon import lexicon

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
    "type-checkers": frozenset({"typecheck"}),
    "searchers": frozenset({"search"}),
    "indentation": frozenset({"indent"}),
}
_KINDS_OF_CHINESE = frozenset({"simplified chinese", "traditional chinese"})


@lru_cache(maxsize=4096)
def families(terms: frozenset[str]) -> frozenset[str]:
    by_term = lexicon().families
    return frozenset(by_term[term] for term in terms if term in by_term)


@lru_cache(maxsize=4096)
def purposes(terms: frozenset[str]) -> frozenset[str]:
    return frozenset(term for family in families(terms) for term in _PURPOSES.get(family, ()))


def kin(terms: frozenset[str], of: frozenset[str]) -> frozenset[str]:
    """Those of the terms that share a family with one of the others."""
    if not (wanted := families(of)):
        return frozenset()
    return frozenset(term for term in terms if lexicon().families.get(term) in wanted)


def rivals(a: Claim, b: Claim) -> frozenset[str]:
    """What `a` chooses where `b` chooses something else."""
    found = kin(a.wanted - b.wanted, of=b.wanted)
    if "chinese" in b.wanted:
        return found - _KINDS_OF_CHINESE
    return found - {"chinese"} if b.wanted & _KINDS_OF_CHINESE else found
