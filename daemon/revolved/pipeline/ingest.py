"""Transcripts to signals."""

import os
from collections.abc import Callable, Collection, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from revolved.messages import scan as messages
from revolved.pipeline import parallel
from revolved.pipeline.forget import Exclusions, enforce_exclusions
from revolved.sources.agents import AGENTS
from revolved.sources.history import history_among, history_files, history_folders
from revolved.sources.projects import pooled_worktrees, project_of
from revolved.workspace import Workspace
from revolved_store import cursors, signals, state
from revolved_store.values.batch import Batch, Cursor
from revolved_store.values.phrase import Phrase

Progress = Callable[[int, int], None]  # bytes done, bytes in all
_PARALLEL_FROM_BYTES = 48 << 20
_GROUP_BYTES = 8 << 20  # small files share a task and a transaction
_EXCLUDED = {"excluded": True}  # in place of a reader's state: this file is not read


class _Changed(NamedTuple):
    modified: float
    path: str
    agent: str
    size: int


class _Step(NamedTuple):
    agent: str
    cursor: Cursor
    batch: Batch | None = None
    error: OSError | None = None


def ingest(
    workspace: Workspace, only: Collection[Path] | None = None, progress: Progress | None = None
) -> list[Phrase]:
    """Read what is new, in the files of `only` if given. Returns notices for the person."""
    store, errors = workspace.store, list[OSError]()
    exclusions = enforce_exclusions(workspace)
    changed = sorted(_changed_files(workspace, only, errors))  # originals before their forks
    project_in = cache(lambda cwd: project_of(cwd, workspace.places.home))
    total, done = sum(file.size for file in changed), 0
    groups = list(_groups(changed))
    tasks = ([_Step(f.agent, cursors.get(store, f.path)) for f in group] for group in groups)
    large = only is None and total > _PARALLEL_FROM_BYTES
    for group, steps in zip(groups, parallel.each(_read_each, tasks, large), strict=True):
        while steps:
            errors += [step.error for step in steps if step.error]
            steps = _read_each(_save(workspace, steps, project_in, exclusions))
        done += sum(file.size for file in group)
        if progress:
            progress(done, total)
    if changed:
        for worktree, project in pooled_worktrees(signals.projects(store)).items():
            signals.move_project(store, worktree, project)
        state.put(store, "last_ingest", workspace.now())
    return [
        messages.UNREADABLE.fill(path=error.filename, cause=error.strerror)
        for error in errors
        if not isinstance(error, FileNotFoundError)
    ]


def _changed_files(
    workspace: Workspace, only: Collection[Path] | None, errors: list[OSError]
) -> Iterator[_Changed]:
    store = workspace.store
    stamps = cursors.stamps(store) if only is None else {}
    for folder in history_folders(workspace.places, workspace.config):
        if only is None:
            paths = list(history_files(folder, errors))
        else:
            paths = history_among(folder, only)
            stamps |= {path: cursors.get(store, path).stamp for path in paths}
        for path in paths:
            try:
                if folder.agent.stamp(path) != stamps.pop(path, None):
                    status = os.stat(path)
                    yield _Changed(status.st_mtime, path, folder.agent.name, status.st_size)
            except OSError as error:
                errors.append(error)
    # Signals outlive their transcript; only the cursor of a file that is gone is dropped.
    if stamps and not errors:
        with store.transaction():
            cursors.delete(store, list(stamps))


def _groups(files: list[_Changed]) -> Iterator[list[_Changed]]:
    group, size = [], 0
    for file in files:
        group.append(file)
        size += file.size + 4096
        if size >= _GROUP_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group


def _read_each(steps: list[_Step]) -> list[_Step]:
    return [_read(step) for step in steps]


def _read(step: _Step) -> _Step:
    agent, cursor = AGENTS[step.agent], step.cursor
    try:
        if cursor.state == _EXCLUDED:
            batch, cursor = Batch(), cursor._replace(stamp=agent.stamp(cursor.path))
        else:
            batch, cursor = agent.read_step(cursor)
    except OSError as error:
        return _Step(step.agent, step.cursor, error=error)
    return _Step(step.agent, cursor, batch)


def _save(
    workspace: Workspace,
    steps: list[_Step],
    project_in: Callable[[str], str | None],
    exclusions: Exclusions,
) -> list[_Step]:
    """Returns the next step of each file that has more to read."""
    unfinished = []
    with workspace.store.transaction():
        for agent, cursor, batch, _ in steps:
            if batch is None:
                continue
            for conversation in batch.conversations.values():
                conversation.project = project_in(conversation.cwd)
            outlines = batch.conversations.values()
            if excluded := {c.id for c in outlines if exclusions.cover(c.project, c.cwd)}:
                batch = batch.without(excluded)
                if not AGENTS[agent].shared_file(cursor.path):  # its reader's state holds words too
                    cursor = cursor._replace(state=_EXCLUDED)
            signals.save(workspace.store, agent, batch, cursor, workspace.now())
            if not cursor.stamp:
                unfinished.append(_Step(agent, cursor))
    return unfinished
