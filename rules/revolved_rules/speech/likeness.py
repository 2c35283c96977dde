"""Compares two gists."""

from revolved_rules.speech.gist import Gist
from revolved_rules.speech.lexicon import lexicon
from revolved_rules.speech.practices import practice_in

# What a family's tools are for. "Use npm to install packages" says no more than "use npm".
_PURPOSES = {
    "javascript-packages": {
        "install",
        "dependency",
        "package manager",
        "manage",
        "manag",
        "script",
    },
    "python-packages": {
        "install",
        "dependency",
        "package manager",
        "manag",
        "python",
        "environment",
    },
    "javascript-tests": {"test", "runner", "framework", "框架"},
    "python-tests": {"test", "runner", "framework", "框架"},
    "javascript-linters": {"lint"},
    "python-linters": {"lint"},
    "type-checkers": {"typecheck"},
    "searchers": {"search"},
    "indentation": {"indent"},
    "language": {"language"},
}
_NEGLIGIBLE = 0.5  # the weight of two light words
_ASIDE = 2.0  # what a line may say besides a practice, and still be telling it
_KINDS_OF_CHINESE = frozenset({"simplified chinese", "traditional chinese"})


def alike(a: Gist, b: Gist) -> bool:
    if opposed(a, b):
        return False
    if (key := practice_key(a)) and key == practice_key(b):
        return True
    return (_covers(a, b, 0.8) and _covers(b, a, 0.5)) or (
        _covers(b, a, 0.8) and _covers(a, b, 0.5)
    )


def tells(line: Gist, lesson: Gist) -> bool:
    """Whether the line holds the lesson, though it may say more."""
    if opposed(line, lesson):
        return False
    if (key := practice_key(lesson)) and key == practice_key(line, _ASIDE):
        return True
    return _covers(line, lesson, 0.8) and _covers(lesson, line, 0.35)


def opposed(a: Gist, b: Gist) -> bool:
    return _refuses_all_of(a, b) or _refuses_all_of(b, a) or _choose_differently(a, b)


def index_terms(gist: Gist) -> set[str]:
    """Any gist that is alike or opposed shares some of these."""
    families = lexicon().families
    terms = {*gist.terms, *(f"family {families[name]}" for name in gist.names if name in families)}
    key = practice_key(gist, _ASIDE)
    return terms | {f"practice {key}"} if key else terms


def practice_key(gist: Gist, slack: float = _NEGLIGIBLE) -> str | None:
    match = practice_in(gist, slack)
    return match.key if match else None


def _covers(a: Gist, b: Gist, share: float) -> bool:
    """Whether `a` says at least this share of what `b` says."""
    usual = _purposes(a) & _purposes(b)
    wanted, refused = b.wanted - usual, b.refused - usual
    shared = (wanted & a.wanted) | (refused & a.refused)
    if not shared or _at_another_time(a, b):
        return False
    missing = (wanted | refused) - shared
    # "Use pnpm" and "use pnpm, not npm" imply each other, as long as no third tool is named.
    families = lexicon().families
    settled = {families[term] for term in shared & wanted if term in families}
    missing -= {term for term in refused if families.get(term) in settled}
    if share > 0.5 and missing & b.names:
        return False
    if missing & a.terms or (share <= 0.5 and b.weight(shared) < 2 and not shared & b.names):
        return b.weight(missing) <= _NEGLIGIBLE
    return b.weight(shared) >= share * b.weight(shared | missing)


def _at_another_time(a: Gist, b: Gist) -> bool:
    times = [gist.terms & {"before", "after"} for gist in (a, b)]
    return all(times) and times[0].isdisjoint(times[1])


def _purposes(gist: Gist) -> set[str]:
    families = lexicon().families
    return {term for name in gist.names for term in _PURPOSES.get(families.get(name, ""), ())}


def _refuses_all_of(refuser: Gist, other: Gist) -> bool:
    clash = refuser.refused & other.wanted
    if refuser.weight(clash) < 1:
        return False
    usual = _purposes(refuser)
    differences = (refuser.refused - other.wanted) | (other.wanted - refuser.terms)
    return _is_negligible(differences - usual, refuser, other)


def _choose_differently(a: Gist, b: Gist) -> bool:
    families = lexicon().families
    only_a, only_b = a.wanted - b.wanted, b.wanted - a.wanted
    for mine in only_a & families.keys():
        for theirs in only_b & families.keys():
            if families[mine] != families[theirs] or _one_includes_other(mine, theirs):
                continue
            differences = (only_a | only_b) - {mine, theirs} - _purposes(a)
            if _is_negligible(differences, a, b):
                return True
    return False


def _one_includes_other(one: str, other: str) -> bool:
    return "chinese" in (one, other) and bool({one, other} & _KINDS_OF_CHINESE)


def _is_negligible(terms: frozenset[str], a: Gist, b: Gist) -> bool:
    return max(a.weight(terms), b.weight(terms)) <= _NEGLIGIBLE
