"""Shows each new or changed conversation and note to the rules, and stores their clues."""

import hashlib
import os
from collections.abc import Callable
from contextlib import closing
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import revolved_rules
from revolved.ingest import parallel
from revolved.ingest.progress import Progress
from revolved.messages.vault import STUDYING
from revolved.workspace import Workspace
from revolved_rules.lessons import all_detectors
from revolved_store import clues, notes, signals, state
from revolved_store.database import Store

_CONVERSATIONS_PER_TASK, _NOTES_PER_TASK = 50, 200
_TASKS_PER_COMMIT = 4  # each commit writes the same pages again
_PARALLEL_FROM_TASKS = 4
FOR_REMEDIES = 300  # the newest conversations show what is costly now; remedies parse every call
_Source = tuple[str, int]  # a conversation's id or a note's path, and its revision


class _Kind(NamedTuple):
    waiting: Callable[[Store], list[_Source]]
    clues_in: Callable[[Store, str], list[clues.Row]]
    mark_observed: Callable[[Store, str, int], None]


def observe(workspace: Workspace, progress: Progress | None = None) -> None:
    """The rules run outside any transaction, so other processes wait only for the writing."""
    _start_over_if_rules_changed(workspace.store)
    in_conversation = partial(
        _in_conversation, clues.start_of_newest(workspace.store, FOR_REMEDIES)
    )
    conversations = _Kind(clues.unobserved_conversations, in_conversation, clues.mark_observed)
    vault = _Kind(clues.unobserved_notes, _in_note, notes.mark_observed)
    for kind, size in ((conversations, _CONVERSATIONS_PER_TASK), (vault, _NOTES_PER_TASK)):
        waiting = kind.waiting(workspace.store)
        tasks = [waiting[start : start + size] for start in range(0, len(waiting), size)]
        if large := len(tasks) >= _PARALLEL_FROM_TASKS:
            workspace.close()  # a SQLite connection must not cross a fork
        results = parallel.each(partial(_task, workspace.places.store_file, kind), tasks, large)
        done = 0
        while gathered := list(islice(results, _TASKS_PER_COMMIT)):
            with workspace.store.transaction():
                for (source, revision), found in chain.from_iterable(gathered):
                    clues.replace(workspace.store, source, found)
                    kind.mark_observed(workspace.store, source, revision)
            done += sum(map(len, gathered))
            if progress and kind is vault:
                progress(done, len(waiting), STUDYING)


def _task(path: Path, kind: _Kind, sources: list[_Source]) -> list[tuple[_Source, list[clues.Row]]]:
    with closing(Store.open(path, keeps_spare=False)) as store:
        return [(source, kind.clues_in(store, source[0])) for source in sources]


def _in_conversation(recent_from: float, store: Store, name: str) -> list[clues.Row]:
    from revolved_rules.remedies import all_remedies

    if not (talk := signals.load(store, name)):
        return []
    observers = [(r.name, r.observe) for r in all_detectors()]
    observers += [(r.name, r.observe) for r in all_remedies() if talk.ended >= recent_from]
    return [clues.row_of(rule, clue) for rule, observe in observers for clue in observe(talk)]


def _in_note(store: Store, path: str) -> list[clues.Row]:
    note = notes.load(store, path)
    return [clues.row_of(r.name, c) for r in all_detectors() if note for c in r.observe_note(note)]


def _start_over_if_rules_changed(store: Store) -> None:
    """Clues are the rules' own, so those of another release are made again."""
    if state.get(store, "rules") != _rules_digest():
        with store.transaction():
            clues.start_over(store)
            notes.mark_all_unobserved(store)
            state.put(store, "rules", _rules_digest())


@cache
def _rules_digest() -> str:
    digest = hashlib.sha256()
    for folder, subfolders, names in os.walk(revolved_rules.__path__[0]):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for name in sorted(names):
            digest.update(Path(folder, name).read_bytes())
    return digest.hexdigest()
