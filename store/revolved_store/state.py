"""Small named JSON values: last-run times, notices already given, and the like."""

from typing import Any

import orjson

from revolved_store.database import Store


def get(store: Store, key: str, default: Any = None) -> Any:
    stored = store.value("SELECT value FROM state WHERE key = ?", [key])
    return default if stored is None else orjson.loads(stored)


def put(store: Store, key: str, value: object) -> None:
    store.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", [key, orjson.dumps(value)])


def keys(store: Store, prefix: str) -> list[str]:
    return store.column("SELECT key FROM state WHERE instr(key, ?) = 1", [prefix])


def delete(store: Store, key: str) -> None:
    store.execute("DELETE FROM state WHERE key = ?", [key])
