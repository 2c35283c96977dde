"""Copies what can still be read of a damaged store into a new one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import orjson

from revolved_store.database import Store

# The rest is made again from the transcripts and the vault.
TABLES = (
    "proposals",
    "receipts",
    "memory_outbox",
    "state",
    "readings",
    "conversations",
    "turns",
    "calls",
    "skipped_lines",
)
_JSON_COLUMNS = {"proposals": "proposal", "memory_outbox": "change", "state": "value"}
_IDS_SKIPPED = 1000  # so that an id read before the damage cannot name a different proposal


def is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def is_whole(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as connection:
            return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def salvage(damaged: Path, fresh: Store) -> list[str]:
    """Returns the tables that could not be read whole."""
    with closing(sqlite3.connect(damaged)) as old, fresh.transaction():
        with suppress(sqlite3.DatabaseError):
            old.execute("PRAGMA writable_schema = ON")  # or a truncated file is refused outright
        partial = [table for table in TABLES if not _copy(old, fresh, table)]
        fresh.execute("UPDATE conversations SET observed = 0")
        fresh.execute("DELETE FROM state WHERE key = 'rules'")
        if "proposals" in partial:
            last = fresh.value("SELECT coalesce(max(id), 0) FROM proposals")
            fresh.execute("DELETE FROM sqlite_sequence WHERE name = 'proposals'")
            fresh.execute(
                "INSERT INTO sqlite_sequence VALUES ('proposals', ?)", [last + _IDS_SKIPPED]
            )
    return partial


def _copy(old: sqlite3.Connection, fresh: Store, table: str) -> bool:
    columns = fresh.column("SELECT name FROM pragma_table_info(?)", [table])
    names = ", ".join(f'"{column}"' for column in columns)
    insert = f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({', '.join('?' * len(columns))})"
    json_at = columns.index(_JSON_COLUMNS[table]) if table in _JSON_COLUMNS else None
    whole = True
    for row in _readable_rows(old, f"SELECT {names} FROM {table} NOT INDEXED"):
        if row is None or (json_at is not None and not _is_json(row[json_at])):
            whole = False
        else:
            fresh.execute(insert, row)
    return whole


def _readable_rows(old: sqlite3.Connection, select: str) -> Iterator[Any]:
    """From the first row up to the damage, which gives None, and then back from the last."""
    for order in ("", " ORDER BY rowid DESC"):
        try:
            yield from old.execute(select + order)
            return
        except (sqlite3.DatabaseError, UnicodeError):
            yield None


def _is_json(stored: Any) -> bool:
    try:
        orjson.loads(stored)
    except orjson.JSONDecodeError:
        return False
    return True
