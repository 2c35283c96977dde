"""Transcripts to signals."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from revolved.agents import AGENTS
from revolved.agents.history import history_among, history_files, history_folders, unreadable
from revolved.ingest import parallel
from revolved.ingest.forget import Exclusions, enforce_exclusions, note_matches
from revolved.ingest.moves import follow_projects, reread_if_outdated
from revolved.ingest.progress import Progress
from revolved.messages import scan as messages
from revolved.projects.roots import evident_project
from revolved.workspace import Workspace
from revolved_store import cursors, read_ahead, signals, state
from revolved_store.signals import Rows
from revolved_store.values.phrase import Phrase
from revolved_store.values.signals import Batch, Cursor

T = TypeVar("T")
NEWEST_BYTES = 100 << 20  # a second or two
_PARALLEL_FROM_BYTES = 32 << 20
_GROUP_BYTES = 8 << 20  # small files share a task
_FILE_BYTES = 64 << 10  # opening a file and saving its cursor take as long as reading this much
# Ids are random, so each commit rewrites much of their index: a few large ones are far quicker.
_ROWS_PER_COMMIT = 16_000
_EXCLUDED = {"excluded": True}  # in place of a reader's state: this file is not read
_UNSTORABLE = (UnicodeError, OverflowError, TypeError)  # a value that SQLite cannot hold
_Source = tuple[str, Cursor]  # an agent's name, and where to go on from


class _Changed(NamedTuple):
    modified: float
    path: str
    agent: str
    size: int


class _Read(NamedTuple):
    rows: list[Rows]
    errors: list[OSError]
    unfinished: list[_Source]  # left for later, to bound what is held in memory
    matched: set[str]  # the patterns of `exclude` that kept something out


class _Projects(dict[str, str | None]):
    """By folder. Each is looked up once in a run, by each worker."""

    def __init__(self, home: Path) -> None:
        self._home = home

    def __missing__(self, cwd: str) -> str | None:
        return self.setdefault(cwd, evident_project(cwd, self._home))


def ingest(
    workspace: Workspace,
    only: Collection[Path] | None = None,
    progress: Progress | None = None,
    newest_only: bool = False,
    meanwhile: parallel.Chore = None,
) -> list[Phrase]:
    """Read what is new, in the files of `only` if given. Returns notices for the person."""
    reread_if_outdated(workspace)
    reading = _Reading(workspace, enforce_exclusions(workspace), meanwhile)
    store = workspace.store
    changed = sorted(_changed_files(workspace, only, reading.errors))  # originals before forks
    changed, left = _newest_and_rest(changed) if newest_only else (changed, [])
    if changed:
        reading.take_in(changed, left, progress, may_fork=only is None)
        follow_projects(workspace)
        state.put(store, "last_ingest", workspace.now())
    has_read_all = only is None and not left
    if has_read_all and read_ahead.unread_until(store) is not None:
        read_ahead.end(store)
    note_matches(workspace, reading.matched, has_read_all)
    return [
        messages.UNREADABLE.fill(
            path=workspace.places.shorten(error.filename), cause=error.strerror
        )
        for error in reading.errors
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
            except Exception as error:
                errors.append(unreadable(path, error))
    # Signals outlive their transcript; only the cursor of a file that is gone is dropped.
    if stamps and not errors:
        with store.transaction():
            cursors.delete(store, list(stamps))


def _newest_and_rest(changed: list[_Changed]) -> tuple[list[_Changed], list[_Changed]]:
    """Both oldest first. A file that alone would take too long is passed over, if others can be."""
    quick = [file for file in changed if file.size <= NEWEST_BYTES] or changed
    newest = set(next(_batches(reversed(quick), _weight, NEWEST_BYTES), ()))
    return sorted(newest), [file for file in changed if file not in newest]


def _weight(file: _Changed) -> int:
    return file.size + _FILE_BYTES


def _batches(items: Iterable[T], size_of: Callable[[T], int], full: int) -> Iterator[list[T]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= full:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class _Reading:
    def __init__(
        self, workspace: Workspace, exclusions: Exclusions, meanwhile: parallel.Chore
    ) -> None:
        self.errors, self.matched = list[OSError](), set[str]()
        self._workspace, self._meanwhile = workspace, meanwhile
        self._work = partial(_read_group, _Projects(workspace.places.home), exclusions)

    def take_in(
        self, files: list[_Changed], left: list[_Changed], progress: Progress | None, may_fork: bool
    ) -> None:
        """Rows are gathered first, so that the store is never locked while a file is being read."""
        store = self._workspace.store
        until = read_ahead.unread_until(store)
        older = {file.path for file in files if until is not None and file.modified <= until}
        held = read_ahead.holders(store) if older else {}
        read = self._read(list(_batches(files, _weight, _GROUP_BYTES)), progress, may_fork)
        for gathered in _batches(read, lambda rows: rows.size, _ROWS_PER_COMMIT):
            with store.bulk_transaction():
                for rows in gathered:
                    try:
                        if rows.cursor.path in older:
                            read_ahead.hand_back(store, held, rows)
                        signals.save_rows(store, rows, self._workspace.now())
                    except _UNSTORABLE as error:
                        self.errors.append(unreadable(rows.cursor.path, error))
                if left:
                    read_ahead.note(store, left[-1].modified, gathered)
            gathered.clear()  # or it would be held while the next is read

    def _read(
        self, groups: list[list[_Changed]], progress: Progress | None, may_fork: bool
    ) -> Iterator[Rows]:
        store = self._workspace.store
        tasks = [[(file.agent, cursors.get(store, file.path)) for file in g] for g in groups]
        total, done = sum(file.size for group in groups for file in group), 0
        unread = total - sum(cursor.offset for task in tasks for _, cursor in task)
        large = may_fork and unread > _PARALLEL_FROM_BYTES
        results = parallel.each(self._work, tasks, large, self._meanwhile)
        for group, read in zip(groups, results, strict=True):
            while True:
                self.errors += read.errors
                self.matched |= read.matched
                yield from read.rows
                if not read.unfinished:
                    break
                read = self._work(read.unfinished)
            done += sum(file.size for file in group)
            if progress:
                progress(done, total)


def _read_group(projects: _Projects, exclusions: Exclusions, sources: list[_Source]) -> _Read:
    """All that needs no store, so that a worker can do it."""
    read, waiting, size = _Read([], [], [], set()), sources[::-1], 0
    while waiting and size < _ROWS_PER_COMMIT:
        agent, cursor = waiting.pop()
        try:
            rows = _read_step(agent, cursor, projects, exclusions, read.matched)
        except Exception as error:  # whatever is wrong with one file, the others are read
            read.errors.append(unreadable(cursor.path, error))
            continue
        read.rows.append(rows)
        size += rows.size
        if not rows.cursor.stamp:
            waiting.append((agent, rows.cursor))
    return read._replace(unfinished=waiting[::-1])


def _read_step(
    name: str, cursor: Cursor, projects: _Projects, exclusions: Exclusions, matched: set[str]
) -> Rows:
    agent = AGENTS[name]
    if cursor.state == _EXCLUDED:
        return signals.rows_of(name, Batch(), cursor._replace(stamp=agent.stamp(cursor.path)))
    batch, cursor = agent.read_step(cursor)
    outlines = batch.conversations.values()
    for conversation in outlines:
        conversation.project = projects[conversation.cwd]
    if excluded := {c.id for c in outlines if exclusions.cover(c.project, c.cwd)}:
        matched.update(*(exclusions.matching(c.project, c.cwd) for c in outlines))
        batch = batch.without(excluded)
        if not agent.shared_file(cursor.path):  # its reader's state holds words too
            cursor = cursor._replace(state=_EXCLUDED)
    return signals.rows_of(name, batch, cursor)
