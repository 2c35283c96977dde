"""Reads conversations out of another tool's SQLite database, which may be in use.

Only conversations that changed are read, each from the start of its latest exchange. The cursor
notes where those exchanges begin, and keeps no words.
"""

import errno
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from revolved.transcripts import database_stamp, tail
from revolved_store.values.signals import Batch, Cursor

_REMEMBERED = 100  # conversations; one that has been still for longer is read from its top
_WORDLESS = ("position", "interrupted", "stopped_call")  # of a recorder's state


class Row(NamedTuple):
    key: int  # grows through a conversation
    size: int
    record: Any  # None if it cannot be read
    opens_exchange: bool


class Layout(NamedTuple):
    """How one agent keeps its conversations."""

    tables: tuple[str, ...]  # no other is ever read
    mark: Callable[[sqlite3.Connection], list[int]]  # how far the database has got
    # The time and id of each conversation that has changed since a mark.
    changed: Callable[[sqlite3.Connection, list[int]], list[tuple[int, str]]]
    rows: Callable[[sqlite3.Connection, str, int], Iterator[Row]]  # of one, from a key on
    new_reader: tail.ReaderFactory


def read_step(layout: Layout, cursor: Cursor) -> tuple[Batch, Cursor]:
    before, identity = database_stamp(cursor.path), str(os.stat(cursor.path).st_ino)
    state = dict(cursor.state or {}) if identity == cursor.fingerprint else {}
    in_use = _is_in_use(cursor.path)
    try:
        with closing(_connect(cursor.path, layout.tables, in_use)) as connection:
            state.setdefault("stamp", before)
            batch, finished = _read_changes(layout, connection, cursor.path, state)
    except sqlite3.Error as error:
        if in_use or database_stamp(cursor.path) == before:
            raise OSError(errno.EIO, str(error), cursor.path) from None
        return Batch(), cursor._replace(stamp="")
    if not in_use and database_stamp(cursor.path) != before:  # its owner opened it meanwhile
        return Batch(), cursor._replace(stamp="")
    reached = state.pop("stamp") if finished else ""
    return batch, Cursor(cursor.path, reached, 0, identity, state)


def first_value(path: str, table: str, query: str, *values: str) -> Any:
    """None if there is no such database, table or row."""
    with suppress(sqlite3.Error), closing(_connect(path, (table,), _is_in_use(path))) as connection:
        return (connection.execute(query, values).fetchone() or [None])[0]
    return None


def _is_in_use(path: str) -> bool:
    """Opening a closed database in the usual way would leave a log and an index beside it."""
    return all(os.path.exists(f"{path}-{suffix}") for suffix in ("wal", "shm"))


def _connect(path: str, tables: tuple[str, ...], in_use: bool) -> sqlite3.Connection:
    def permit(action: int, table: str | None, *_: object) -> int:
        return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_READ and table not in tables else 0

    address = f"{Path(path).as_uri()}?mode=ro{'' if in_use else '&immutable=1'}"
    connection = sqlite3.connect(address, uri=True, timeout=2)
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    connection.set_authorizer(permit)
    return connection


def _read_changes(
    layout: Layout, connection: sqlite3.Connection, path: str, state: dict[str, Any]
) -> tuple[Batch, bool]:
    """Brings `state` up to date. Returns whether this round of changes has been read whole."""
    batch, room = Batch(), tail.STEP_BYTES
    if "until" not in state:
        state["until"] = layout.mark(connection)
    places = dict(state.get("places", {}))
    finished = True
    for conversation in sorted(layout.changed(connection, state.get("since", []))):
        if "done" in state and list(conversation) <= state["done"]:
            continue
        name = conversation[1]
        key, saved = places.pop(name, (0, None))
        reader = layout.new_reader(path, saved)
        places[name], read, finished = _read_rows(
            reader, layout.rows(connection, name, key), [key, saved], room
        )
        _merge(batch, reader.batch)
        room -= read
        if not finished:
            break
        state["done"] = list(conversation)
    state["places"] = dict(list(places.items())[-_REMEMBERED:])
    if finished:
        state["since"] = state.pop("until")
        state.pop("done", None)
    return batch, finished


def _read_rows(
    reader: tail.Reader, rows: Iterator[Row], place: list[Any], room: int
) -> tuple[list[Any], int, bool]:
    """Returns where to go on from, the bytes read, and whether the rows are at an end."""
    read, first_key = 0, place[0]
    for row in rows:
        if row.opens_exchange:
            place = [row.key, _without_words(reader.state())]
        # The row is read even if it is the last, since its context will be gone the next time.
        feed(reader, row.record, f"{row.key} {row.size}")
        read += row.size
        if row.opens_exchange and read > room and row.key > first_key:
            return place, read, False
    return place, read, True


def feed(reader: tail.Reader, record: Any, name: str) -> None:
    """A record that cannot be understood is counted, once for its name, and skipped."""
    try:
        reader.read(record)
    except tail.UNKNOWN_SHAPE:
        reader.batch.skipped.append(tail.digest(name.encode(errors="replace")))


def _without_words(state: dict[str, Any]) -> dict[str, Any]:
    return state | {"recorder": {name: state["recorder"][name] for name in _WORDLESS}}


def _merge(batch: Batch, other: Batch) -> None:
    for name, new in other.conversations.items():
        known = batch.conversations.setdefault(name, new)
        known.headless, known.ended = known.headless and new.headless, max(known.ended, new.ended)
    # What a fork repeats stays with the conversation in which it happened.
    for ref, turn in other.turns.items():
        batch.turns.setdefault(ref, turn)
    for ref, call in other.calls.items():
        batch.calls.setdefault(ref, call)
    batch.results += other.results
    batch.replies |= other.replies
    batch.rewinds += other.rewinds
    batch.skipped += other.skipped
