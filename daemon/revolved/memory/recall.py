"""Searches the graph, every lesson that was approved, and what the person has said."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from revolved.files import read_if_possible
from revolved.memory.sync import read_and_send
from revolved.projects.roots import evident_project
from revolved.proposals.as_json import iso_time
from revolved.proposals.known_memory import TARGET, known_graph
from revolved.workspace import Workspace
from revolved_rules.markdown import plain_line
from revolved_rules.memory.search import keywords, passage_on, ranked
from revolved_rules.memory.second_thoughts import WITHDRAWALS, taking_back
from revolved_store import proposals, sayings
from revolved_store.database import Store
from revolved_store.sayings import Saying
from revolved_store.values.proposals import OPEN

SAID = "conversation"
_MOST_KEYWORDS = 40


class Recalled(NamedTuple):
    text: str
    entity: str | None  # its heading in the graph
    source: str  # "memory", "conversation", or the file that it was written to
    project: str | None = None
    score: float = 0.0
    time: str | None = None  # when it was last said
    agent: str | None = None  # to whom
    superseded_by: str | None = None  # the later words that take it back


def recall(workspace: Workspace, query: str, limit: int, caller: Path) -> list[Recalled]:
    """For an agent, which hears only what was said in the project of its own folder."""
    read_and_send(workspace)
    folder = str(caller)
    place = evident_project(folder, workspace.places.home) or folder
    return search_known(workspace, query, limit, place)


def search_known(
    workspace: Workspace, query: str, limit: int, place: str | None = None
) -> list[Recalled]:
    """Without asking the server. What was approved comes first, but leaves half the room."""
    kept = _best(query, _kept(workspace))
    said = _said(workspace, query, limit, place)
    kept = kept[: limit - min(len(said), limit // 2)]
    return [*kept, *said][:limit]


def _best(query: str, items: list[Recalled]) -> list[Recalled]:
    found = ranked(query, [f"{item.entity or ''} {item.text}" for item in items])
    return [items[at]._replace(score=round(score, 3)) for at, score in found]


def _said(workspace: Workspace, query: str, limit: int, place: str | None) -> list[Recalled]:
    """What was taken back comes last."""
    # A stem may end in a letter that its word lacks: "retri" of "retry", "hope" of "hoping".
    pieces = [word[:-1] if len(word) > 3 else word for word in keywords(query)[:_MOST_KEYWORDS]]
    store = workspace.store
    turns = sayings.holding(store, pieces, place)
    found: dict[tuple[str, str | None], Saying] = {}
    for turn in turns:
        if passage := passage_on(query, turn.text):
            found.setdefault((passage, turn.project), turn._replace(text=passage))
    passages = list(found.values())
    best = ranked(query, [passage.text for passage in passages])[:limit]
    if not best:
        return []
    words = [*turns, *sayings.holding(store, WITHDRAWALS, place), *_lessons_said(store)]
    words.sort(key=lambda each: -each.time)
    said = []
    for at, score in best:
        text, time, agent, project, ref = passages[at]
        since = (each.text for each in words if each.time > time and each.project == project)
        undone = taking_back(text, sayings.next_turn(store, ref), is_next=True)
        undone = undone or next(filter(None, (taking_back(text, each) for each in since)), None)
        when = iso_time(time)
        said.append(Recalled(text, None, SAID, project, round(score, 3), when, agent, undone))
    return sorted(said, key=lambda each: each.superseded_by is not None)


def _lessons_said(store: Store) -> list[Saying]:
    """A search for yarn does not find the "use bun" that reversed it."""
    return [
        Saying(each.quote, each.time, "", lesson.project, each.ref)
        for lesson in proposals.having(store, *OPEN, "applied")
        if lesson.rule == "correction" or lesson.origin == "person"
        for each in lesson.evidence[-1:]
    ]


def _kept(workspace: Workspace) -> list[Recalled]:
    observations = (fact for fact in known_graph(workspace) if fact.kind == "observation")
    known = [Recalled(fact.value, fact.entity, TARGET) for fact in dict.fromkeys(observations)]
    content_of = cache(read_if_possible)  # a line that was replaced or deleted no longer holds
    for lesson in proposals.having(workspace.store, "applied"):
        is_in_file = lesson.is_lesson and lesson.edits and lesson.rule != "memory_in_use"
        path = lesson.preview.target or ""
        if is_in_file and plain_line(lesson.text).rstrip(".。") in content_of(path):
            known.append(Recalled(lesson.text, None, path, lesson.project))
    return known
