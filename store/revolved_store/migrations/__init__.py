"""Numbered migrations: `mNNN_name.py`, each with a `migrate(db)`. A released one never changes.

`PRAGMA user_version` holds the highest number applied.
"""

import importlib
import os
import re
import sqlite3
from functools import cache


@cache
def _names() -> list[str]:
    return sorted(name[:-3] for name in os.listdir(__path__[0]) if re.fullmatch(r"m\d+.*py", name))


def latest() -> int:
    return int(_names()[-1][1:4])


def apply(connection: sqlite3.Connection) -> None:
    """Run what is pending, inside the caller's transaction."""
    from sqlite_utils import Database, Migrations

    steps = Migrations("revolved")
    for name in _names():
        steps(name=name)(importlib.import_module(f"{__name__}.{name}").migrate)
    steps.apply(Database(connection, execute_plugins=False))
    connection.execute(f"PRAGMA user_version = {latest()}")
