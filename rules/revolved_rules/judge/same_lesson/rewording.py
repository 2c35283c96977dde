"""Whether one lesson is probably another in other words. A guess: never drop a lesson on it."""

from functools import lru_cache
from itertools import groupby, takewhile
from operator import eq
from typing import NamedTuple

from revolved_rules.judge.same_lesson import contradicts
from revolved_rules.judge.same_lesson.claim import Claim, claim_of
from revolved_rules.judge.same_lesson.differences import (
    differ_in_setting,
    own_terms,
    rivals,
    swap_a_term,
    weighty,
)
from revolved_rules.judge.same_lesson.exact_words import exact_words
from revolved_rules.judge.same_lesson.gist import is_said, weight_of
from revolved_rules.judge.section.vectors import Vector, blend, closeness, terms, vector_of
from revolved_rules.text.lexicon import fold

_CLOSE = 0.6
_MARGIN = 2  # by which what they share must outweigh the rest
_TAKES_AWAY = frozenset({"delete", "skip", "clean"})
_EMPHASIS = frozenset({"mark", "always", "must", "lasting"})


class _Meaning(NamedTuple):
    weight: float
    vector: Vector
    is_listed: bool  # the word lists know its synonyms, and better than a vector does


def reworded(a: str, b: str) -> bool:
    x, y = claim_of(a), claim_of(b)
    if not weighty(x.terms & y.terms) or _are_two(x, y) or _fill_one_frame(a, b):
        return False
    return _balance(a, b) + _balance(b, a) > _MARGIN and not contradicts(a, b)


def _are_two(x: Claim, y: Claim) -> bool:
    ours, theirs = own_terms(x, y), own_terms(y, x)
    return bool(
        _is_against(x, y) != _is_against(y, x)
        or (x.targets & y.wanted and y.targets & x.wanted)
        or "ask" in ours | theirs
        or ours & x.names
        or theirs & y.names
        or (swap_a_term(x, y) and not (weighty(ours) and weighty(theirs)))  # "files", "branches"
        or (x.occasion and y.occasion and not (x.occasion & y.terms or y.occasion & x.terms))
        or rivals(x, y)
        or differ_in_setting(x, y)
    )


def _is_against(claim: Claim, other: Claim) -> bool:
    """Both "never leave X" and "always remove X" are against X."""
    refuses = weighty(claim.refused - claim.wanted) & other.terms
    return bool(refuses) != bool(_TAKES_AWAY & claim.terms)


def _fill_one_frame(a: str, b: str) -> bool:
    """They begin and end alike, so the part that was changed is the point."""
    x, y = _written(a), _written(b)
    kept = sum(sum(takewhile(bool, map(eq, x[::step], y[::step]))) for step in (1, -1))
    return 2 * kept >= min(len(x), len(y))


def _written(text: str) -> list[str]:
    folded = fold(text)
    return [folded[w.start : w.end] for w in exact_words(text) if w.kind not in _EMPHASIS]


def _balance(text: str, other: str) -> float:
    """The weight of its words that the other has too, less that of the rest."""
    ours, theirs = _meanings(text), _meanings(other)
    spare = [meaning for term, meaning in theirs.items() if term not in ours]
    x, y = claim_of(text), claim_of(other)
    implied = x.terms - y.terms - own_terms(x, y)
    balance = 0.0
    for term, meaning in ours.items():
        if term in theirs or any(_stands_for(meaning, each) for each in spare):
            balance += meaning.weight
        elif term not in implied:
            balance -= meaning.weight
    return balance


def _stands_for(a: _Meaning, b: _Meaning) -> bool:
    return not (a.is_listed and b.is_listed) and closeness(a.vector, b.vector) >= _CLOSE


@lru_cache(maxsize=4096)
def _meanings(text: str) -> dict[str, _Meaning]:
    folded, found = fold(text), {}
    for is_han, run in groupby(exact_words(text), lambda word: word.kind == "han"):
        said = [(word, folded[word.start : word.end]) for word in run if is_said(word)]
        if is_han:  # single characters, which the vectors' vocabulary joins into words
            for term in terms("".join(written for _, written in said)):
                found[term] = _Meaning(min(1, weight_of(term, frozenset())), vector_of(term), False)
            continue
        for word, written in said:
            vector = blend((vector_of(term), 1) for term in terms(written))
            weight = weight_of([word.term], frozenset())
            found[word.term] = _Meaning(weight, vector, word.kind != "word")
    return found
