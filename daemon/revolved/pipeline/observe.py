"""Shows each new or changed conversation and note to the rules, and stores their clues."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import revolved_rules
from revolved.pipeline import parallel
from revolved.workspace import Workspace
from revolved_rules.lessons import all_rules
from revolved_store import clues, notes, signals, state
from revolved_store.database import Store
from revolved_store.values.lessons import Clue

_PER_TASK = 25
_PARALLEL_FROM = 300  # conversations
_Observed = tuple[str, int, list[tuple[str, Clue]]]


def observe(workspace: Workspace) -> None:
    store = workspace.store
    _start_over_if_rules_changed(store)
    waiting = clues.unobserved_conversations(store)
    tasks = [waiting[start : start + _PER_TASK] for start in range(0, len(waiting), _PER_TASK)]
    large = len(waiting) >= _PARALLEL_FROM
    if large:
        workspace.close()  # a SQLite connection must not cross a fork
    for observed in parallel.each(partial(_observe, workspace.places.store_file), tasks, large):
        with workspace.store.transaction():
            for conversation, revision, found in observed:
                clues.replace(workspace.store, conversation, found)
                clues.mark_observed(workspace.store, conversation, revision)
    _observe_notes(workspace.store)


def _observe(store_file: Path, waiting: Sequence[tuple[str, int]]) -> list[_Observed]:
    rules, observed = all_rules(), []
    with closing(Store.open(store_file)) as store:
        for conversation_id, revision in waiting:
            if conversation := signals.load(store, conversation_id):
                found = [(r.name, clue) for r in rules for clue in r.observe(conversation)]
                observed.append((conversation_id, revision, found))
    return observed


def _observe_notes(store: Store) -> None:
    rules = all_rules()
    with store.transaction():
        for note, revision in notes.unobserved(store):
            found = [(rule.name, clue) for rule in rules for clue in rule.observe_note(note)]
            clues.replace(store, note.path, found)
            notes.mark_observed(store, note.path, revision)


def _start_over_if_rules_changed(store: Store) -> None:
    """Clues are the rules' own, so those of another release are made again."""
    digest = hashlib.sha256()
    for folder, subfolders, names in os.walk(revolved_rules.__path__[0]):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for name in sorted(names):
            digest.update(Path(folder, name).read_bytes())
    if state.get(store, "rules") != digest.hexdigest():
        with store.transaction():
            clues.start_over(store)
            notes.mark_all_unobserved(store)
            state.put(store, "rules", digest.hexdigest())
