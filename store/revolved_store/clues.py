"""What the rules noticed in each source: a conversation's id, or a note's path."""

from collections.abc import Iterable

import orjson

from revolved_store import conclusions
from revolved_store.database import Store
from revolved_store.values.lessons import Clue, Evidence

Row = tuple[str, bytes]  # a rule's name and its clue: quick to pass between processes


def row_of(rule: str, clue: Clue) -> Row:
    evidence = list(map(tuple, clue.evidence))
    fields = (clue.subject, evidence, clue.project, clue.agent, clue.details)
    return rule, orjson.dumps(fields, default=list)


def replace(store: Store, source: str, rows: Iterable[Row]) -> None:
    with store.transaction():
        conclusions.drop(store)
        store.execute("DELETE FROM clues WHERE source = ?", [source])
        store.connection.executemany(
            "INSERT INTO clues VALUES (?, ?, ?)", [(source, *row) for row in rows]
        )


def of_rule(store: Store, rule: str) -> list[Clue]:
    """Oldest first, whatever the order in which they were read."""
    stored = store.column("SELECT clue FROM clues WHERE rule = ? ORDER BY source, rowid", [rule])
    return sorted(
        map(_decode, stored), key=lambda clue: clue.evidence[0].time if clue.evidence else 0
    )


def _decode(stored: bytes) -> Clue:
    subject, evidence, project, agent, details = orjson.loads(stored)
    return Clue(subject, tuple(map(Evidence._make, evidence)), project, agent, details)


def unobserved_conversations(store: Store) -> list[tuple[str, int]]:
    """Ids and revisions. A headless run is never evidence, so no rule sees it.

    A project's come together: they run the same commands, which are then parsed once.
    """
    return store.execute(
        """SELECT id, revision FROM conversations WHERE revision > observed AND NOT headless
        ORDER BY project, ended"""
    ).fetchall()


def unobserved_notes(store: Store) -> list[tuple[str, int]]:
    """Paths and revisions."""
    return store.execute("SELECT path, revision FROM notes WHERE observed = 0").fetchall()


def start_of_newest(store: Store, count: int) -> float:
    """When the oldest of so many newest conversations with a person ended; 0 if there are fewer."""
    query = (
        "SELECT ended FROM conversations WHERE NOT headless ORDER BY ended DESC LIMIT 1 OFFSET ?"
    )
    return float(store.value(query, [count - 1]) or 0)


def mark_observed(store: Store, conversation: str, revision: int) -> None:
    store.execute("UPDATE conversations SET observed = ? WHERE id = ?", [revision, conversation])


def start_over(store: Store) -> None:
    conclusions.drop(store)
    store.execute("DELETE FROM clues")
    store.execute("UPDATE conversations SET observed = 0")
