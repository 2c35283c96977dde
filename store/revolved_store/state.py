"""Small named JSON values: last-run times, notices already given, and the like."""

from typing import Any

import orjson

from revolved_store.database import Store


def get(store: Store, key: str, default: Any = None) -> Any:
    stored = store.value("SELECT value FROM state WHERE key = ?", [key])
    return default if stored is None else orjson.loads(stored)


def put(store: Store, key: str, value: object) -> None:
    store.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", [key, orjson.dumps(value)])


def delete(store: Store, key: str) -> None:
    store.execute("DELETE FROM state WHERE key = ?", [key])
