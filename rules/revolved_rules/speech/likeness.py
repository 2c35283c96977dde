"""Compares two gists."""

from functools import lru_cache

from revolved_rules.speech.gist import Gist
from revolved_rules.speech.lexicon import lexicon
from revolved_rules.speech.practices import practice_in, practice_worded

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
_ONE_LIGHT_WORD = 0.25
_NEGLIGIBLE = 0.5
_ASIDE = 1.25  # what a line may say besides a practice, and still be telling it
_MOST, _AKIN, _HALF = 0.8, 0.7, 0.5
_KINDS_OF_CHINESE = frozenset({"simplified chinese", "traditional chinese"})


def alike(a: Gist, b: Gist) -> bool:
    if _same_practice(a, b):
        return True
    return (_holds(a, b) or _holds(b, a)) and not opposed(a, b)


def akin(a: Gist, b: Gist) -> bool:
    """Less than alike, but enough for two warnings from one person to be the same warning."""
    shared = (a.wanted & b.wanted) | (a.refused & b.refused)
    weight, lighter = a.weight(shared), min(a.weight(a.terms), b.weight(b.terms))
    differ_in_names = a.names - b.names and b.names - a.names
    return weight >= 2 and weight >= _AKIN * lighter and not differ_in_names and not opposed(a, b)


def tells(line: Gist, lesson: Gist) -> bool:
    """Whether the line holds the lesson, though it may say more."""
    if lesson.directs and not (line.directs or lesson.names):
        return False  # a heading, or an entry in a list of files
    if not (_same_practice(lesson, line, _ASIDE) or _holds(line, lesson)):
        return False
    return not _rivals(line, lesson) and not opposed(line, lesson)


def opposed(a: Gist, b: Gist) -> bool:
    """One asks for what the other refuses, and they have no other subject."""
    if not (a.directs and b.directs) or _same_practice(a, b):
        return False
    return _refuses_all_of(a, b) or _refuses_all_of(b, a) or _choose_differently(a, b)


def index_terms(gist: Gist) -> set[str]:
    """Any gist that is alike or opposed shares some of these."""
    terms = {*gist.terms, *(f"family {family}" for family in _families(gist.names))}
    key = _practice_key(gist, _ASIDE)
    return terms | {f"practice {key}"} if key else terms


def _same_practice(a: Gist, b: Gist, slack_in_b: float = _NEGLIGIBLE) -> bool:
    key = _practice_key(a, _NEGLIGIBLE)
    return key is not None and key == _practice_key(b, slack_in_b)


@lru_cache(maxsize=16384)
def _practice_key(gist: Gist, slack: float) -> str | None:
    if stock := practice_worded(gist):
        return stock.name
    match = practice_in(gist, slack)
    return match.key if match else None


def _holds(longer: Gist, shorter: Gist) -> bool:
    """Whether `longer` says nearly all that `shorter` says, and not much else."""
    shared = (longer.wanted & shorter.wanted) | (longer.refused & shorter.refused)
    if not shared or _at_another_time(longer, shorter):
        return False
    lacking = _besides(shared, shorter)
    weight = shorter.weight(shared)
    if lacking & (shorter.names | longer.terms) or weight < _MOST * (
        weight + shorter.weight(lacking)
    ):
        return False
    extra = _besides(shared, longer)
    if weight < 2 and not shared & shorter.names:  # "don't commit" is not "don't commit secrets"
        return weight >= 1 and longer.weight(extra) <= _NEGLIGIBLE
    return weight >= _HALF * (weight + longer.weight(extra))


def _besides(shared: frozenset[str], gist: Gist) -> frozenset[str]:
    """The gist's other terms, less those implied: to use pnpm is to not use npm."""
    families = lexicon().families
    settled = _families(shared & gist.wanted)
    implied = {term for term in gist.refused if families.get(term) in settled}
    return gist.terms - shared - implied - _purposes(shared)


def _at_another_time(a: Gist, b: Gist) -> bool:
    times = [gist.terms & {"before", "after"} for gist in (a, b)]
    return all(times) and times[0].isdisjoint(times[1])


@lru_cache(maxsize=4096)
def _families(terms: frozenset[str]) -> frozenset[str]:
    families = lexicon().families
    return frozenset(families[term] for term in terms if term in families)


@lru_cache(maxsize=4096)
def _purposes(terms: frozenset[str]) -> frozenset[str]:
    return frozenset(term for family in _families(terms) for term in _PURPOSES.get(family, ()))


def _refuses_all_of(refuser: Gist, other: Gist) -> bool:
    clash = refuser.refused & other.wanted
    if refuser.weight(clash) < 1:
        return False
    families = lexicon().families
    # The refuser may offer another thing, and either may rule out further members of the family.
    kin = {
        term for term in refuser.refused | other.refused if families.get(term) in _families(clash)
    }
    offered = refuser.wanted & refuser.names
    differences = (refuser.terms ^ other.terms) - kin - offered - _purposes(clash)
    return _weight(differences, refuser, other) <= _ONE_LIGHT_WORD


def _choose_differently(a: Gist, b: Gist) -> bool:
    rivals = _rivals(a, b) | _rivals(b, a)
    if len(rivals) != 2 or rivals <= a.wanted or rivals <= b.wanted:
        return False
    families = lexicon().families
    kin = {term for term in a.refused | b.refused if families.get(term) in _families(rivals)}
    differences = (a.terms ^ b.terms) - rivals - kin - _purposes(rivals)
    return _weight(differences, a, b) <= _NEGLIGIBLE


def _rivals(a: Gist, b: Gist) -> frozenset[str]:
    """What `a` chooses where `b` chooses something else."""
    families = lexicon().families
    chosen = _families(b.wanted)
    rivals = frozenset(term for term in a.wanted - b.wanted if families.get(term) in chosen)
    if "chinese" in b.wanted:
        return rivals - _KINDS_OF_CHINESE
    return rivals - {"chinese"} if b.wanted & _KINDS_OF_CHINESE else rivals


def _weight(terms: frozenset[str], a: Gist, b: Gist) -> float:
    return max(a.weight(terms), b.weight(terms))
