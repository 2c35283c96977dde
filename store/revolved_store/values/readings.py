"""What a model has read, and what it saw there."""

from typing import Literal, NamedTuple

from revolved_store.values.edits import Category
from revolved_store.values.lessons import Tier

ReadingKind = Literal["turn", "failure", "passage"]


class Sighting(NamedTuple):
    """One lesson in one place. It has its own wording, so that it outlives its siblings."""

    topic: str  # the same for every sighting of one lesson
    text: str
    category: Category
    tier: Tier
    firm: bool  # enough alone; otherwise a hint, which must come up again
    quote: str


class Reading(NamedTuple):
    ref: str  # a turn's or a failed call's own; for a passage, a digest of its words
    kind: ReadingKind
    source: str  # a conversation's id, or a note's path
    time: float
    sightings: tuple[Sighting, ...] = ()
    judged: bool = True  # False if what the model said of it could not be used
    project: str | None = None  # its conversation's, when loaded
