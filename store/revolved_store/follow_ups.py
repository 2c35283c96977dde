"""When each rule was written, and what each conversation did about the rules."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import orjson

from revolved_store.database import Store
from revolved_store.signals import CALL
from revolved_store.values.signals import Call


class RuleDate(NamedTuple):
    rule: str  # a digest
    project: str | None
    seen: float  # it was in its file by then
    committed: float | None = None  # None until git has been asked; 0 if git does not know


class Kept(NamedTuple):
    conversation: str
    part: str
    stamp: str  # a digest of all that `found` was worked out from
    found: dict[str, Any]  # by rule


def rule_dates(store: Store) -> dict[str, RuleDate]:
    return {row[0]: RuleDate(*row) for row in store.execute("SELECT * FROM rule_dates")}


def kept(store: Store) -> dict[tuple[str, str], Kept]:
    return {
        (conversation, part): Kept(conversation, part, stamp, orjson.loads(found))
        for conversation, part, stamp, found in store.execute("SELECT * FROM follow_ups")
    }


def save(store: Store, dates: Iterable[RuleDate], results: Iterable[Kept]) -> None:
    rows = [(*result[:3], orjson.dumps(result.found, default=list)) for result in results]
    with store.transaction():
        store.connection.executemany("INSERT OR REPLACE INTO rule_dates VALUES (?,?,?,?)", dates)
        # A conversation may have been forgotten since it was read.
        store.connection.executemany(
            """INSERT OR REPLACE INTO follow_ups SELECT ?1, ?2, ?3, ?4
            WHERE EXISTS (SELECT 1 FROM conversations WHERE id = ?1)""",
            rows,
        )


def revisions(store: Store) -> dict[str, tuple[int, int]]:
    """For each conversation, its revision and the one that the rules last observed."""
    rows = store.execute("SELECT id, revision, observed FROM conversations WHERE NOT headless")
    return {conversation: (revision, observed) for conversation, revision, observed in rows}


def calls(store: Store, refs: Iterable[str]) -> list[Call]:
    query = f"SELECT {CALL} FROM calls WHERE ref = ?"
    rows = (store.execute(query, [ref]).fetchone() for ref in refs)
    return [Call(*row) for row in rows if row]
