"""Whether two lines say the same thing, or opposite things."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from revolved_store.values.lessons import KnownLine

_TERM = re.compile(r"[a-z0-9][a-z0-9_+-]*|[\u3400-\u9fff]")
_CLAUSE_END = re.compile(r"[,;，。；]|\. |(?=instead of|rather than)")
_REFUSAL = re.compile(r"\b(?:not|never|don't|avoid|instead of|rather than)\b|不要|别|別|不用")
_FILLER = frozenset(re.findall(r"\S+", "a an the to of in for use always do please 用 的 都 使"))


@lru_cache(maxsize=4096)
def _stances(text: str) -> tuple[frozenset[str], frozenset[str]]:
    wanted: set[str] = set()
    refused: set[str] = set()
    for clause in _CLAUSE_END.split(text.lower()):
        side = refused if _REFUSAL.search(clause) else wanted
        side.update(_TERM.findall(_REFUSAL.sub(" ", clause)))
    return frozenset(wanted - _FILLER), frozenset(refused - _FILLER)


def same_lesson(a: str, b: str) -> bool:
    """One lesson, however it is worded."""
    sides = zip(_stances(a), _stances(b), strict=True)
    return any(x and len(x & y) >= 0.7 * len(x | y) for x, y in sides) and not contradicts(a, b)


def contradicts(a: str, b: str) -> bool:
    """One line asks for what the other refuses."""
    (a_wants, a_refuses), (b_wants, b_refuses) = _stances(a), _stances(b)
    return bool(a_wants and a_wants == b_refuses) or bool(b_wants and b_wants == a_refuses)


class Told:
    """What the agent is already told, indexed for many look-ups."""

    def __init__(self, lines: Sequence[KnownLine]) -> None:
        self._lines = lines
        self._index: defaultdict[str, list[int]] = defaultdict(list)
        for number, line in enumerate(lines):
            for term in frozenset.union(*_stances(line.text)):
                self._index[term].append(number)

    def saying(self, text: str, marks: Sequence[str] = ()) -> KnownLine | None:
        for line in self._lines if marks else ():
            if all(mark.lower() in line.text.lower() for mark in marks):
                return line
        return next((line for line in self._near(text) if same_lesson(text, line.text)), None)

    def contradicting(self, text: str) -> KnownLine | None:
        return next((line for line in self._near(text) if contradicts(text, line.text)), None)

    def _near(self, text: str) -> list[KnownLine]:
        terms = frozenset.union(*_stances(text))
        return [self._lines[n] for n in sorted({n for term in terms for n in self._index[term]})]
