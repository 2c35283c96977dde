"""Merges recovery clues into lessons, and chooses between rival fixes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from revolved_rules.tasks import names
from revolved_store.values.lessons import Clue

# One such change cures several commands, and is then one lesson.
_SHARED = names("runner variable step install trust folder clear tool_first sandbox subcommand")
# Of two such changes for one trouble, at most one is right.
_EXCLUSIVE = ("folder", "moved", "path", "value", "column")


@dataclass
class Lesson:
    key: str
    best: Clue  # shows the fix that is proposed
    clues: list[Clue]
    targets: list[str]
    contradicted: bool

    @property
    def conversations(self) -> int:
        return _conversations(self.clues)


def lessons_in(clues: Sequence[Clue]) -> Iterable[Lesson]:
    troubles: dict[str, list[Clue]] = defaultdict(list)
    for clue in sorted(clues, key=lambda clue: (clue.evidence[0].time, clue.evidence[0].ref)):
        troubles[clue.subject].append(clue)
    lessons = [lesson for same in troubles.values() for lesson in _by_place(same)]
    lessons.sort(key=lambda lesson: lesson.clues[0].evidence[0].time)
    return _merged(lessons)


def _conversations(clues: Iterable[Clue]) -> int:
    return len({clue.evidence[0].conversation for clue in clues})


def _place(clue: Clue) -> str:
    scope = clue.details["scope"]
    return (clue.project if scope == "project" else clue.agent if scope == "sandbox" else "") or ""


def _by_place(clues: list[Clue]) -> Iterator[Lesson]:
    """One trouble gives a lesson for each project that has its own cure, and one for the rest."""
    cured = {clue.project for clue in clues if clue.details["scope"] == "project"}
    places: dict[str, list[Clue]] = defaultdict(list)
    for clue in clues:
        places[(clue.project or "") if clue.project in cured else _place(clue)].append(clue)
    for place, own in places.items():
        yield _lesson(f"error_recovery:{place}:{own[0].subject}", own)


def _lesson(key: str, clues: list[Clue]) -> Lesson:
    rivals: dict[tuple[str, str], list[Clue]] = defaultdict(list)
    for clue in clues:
        rivals[clue.details["way"], clue.details["change"]].append(clue)

    winner = max(rivals.values(), key=_merit)
    best = min(winner, key=lambda clue: clue.details["needs"])
    way = best.details["way"]
    alike = sum(_conversations(same) for (other, _), same in rivals.items() if other == way)
    contradicted = way in _EXCLUSIVE and 3 * _conversations(winner) <= 2 * alike
    targets = list(dict.fromkeys(clue.details["target"] for clue in winner))
    # Where the output did not explain the failure, only the same cure shows the same trouble.
    support = winner if best.details["trouble"] == "other" else clues
    return Lesson(key, best, support, targets, contradicted)


def _merit(same: list[Clue]) -> tuple[bool, int, int, float]:
    """A cure beats a bare warning; then the surer, the more frequent and the later wins."""
    needs = min(clue.details["needs"] for clue in same)
    return bool(same[0].details["change"]), -needs, _conversations(same), same[-1].evidence[0].time


def _merged(lessons: list[Lesson]) -> Iterable[Lesson]:
    """The earliest lesson absorbs the others with its cure, so that its key stays."""
    kept: dict[object, Lesson] = {}
    for lesson in lessons:
        details = lesson.best.details
        shared = details["way"] in _SHARED and not lesson.contradicted
        cure = (_place(lesson.best), gist(lesson.best)) if shared else lesson.key
        first = kept.setdefault(cure, lesson)
        if first is not lesson:
            first.clues += lesson.clues
            first.targets = list(dict.fromkeys(first.targets + lesson.targets))
            first.best = min(first.best, lesson.best, key=lambda clue: clue.details["needs"])
    return kept.values()


def gist(clue: Clue) -> str:
    """A variable is the same cure whichever cache folder or port it was given."""
    change: str = clue.details["change"]
    return change.partition("=")[0] if clue.details["way"] == "variable" else change
