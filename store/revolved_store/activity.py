"""What has happened lately, for the daemon and for `doctor`."""

from typing import NamedTuple

from revolved_store.database import Store

_DECIDED = "FROM proposals WHERE status IN ('applied', 'rejected', 'undone')"


class Reading(NamedTuple):
    """How one agent's history has been read, lately and before that."""

    agent: str
    skipped_lately: int
    skipped_before: int
    signals_lately: int
    signals_before: int


def fingerprint(store: Store) -> list[object]:
    """Changes whenever there is something new to learn from, or the person has decided."""
    queries = (
        "SELECT count(*), total(revision) FROM conversations WHERE NOT headless",
        "SELECT count(*), max(revision) FROM notes",
        f"SELECT status, count(*), total(id) {_DECIDED} GROUP BY status",
    )
    return [store.execute(query).fetchall() for query in queries]


def last_decision(store: Store) -> float:
    decided = "json_extract(CAST(proposal AS TEXT), '$.decided')"
    return float(store.value(f"SELECT max({decided}) {_DECIDED}") or 0)


def proposal_ids(store: Store, status: str) -> set[int]:
    return set(store.column("SELECT id FROM proposals WHERE status = ?", [status]))


def readings(store: Store, since: float) -> list[Reading]:
    """For each agent with an unreadable line."""
    split = "SELECT count(*) FILTER (WHERE time >= ?1), count(*) FILTER (WHERE time < ?1)"
    signals = f"""{split} FROM (
        SELECT time, conversation FROM turns UNION ALL SELECT time, conversation FROM calls
    ) WHERE conversation IN (SELECT id FROM conversations WHERE agent = ?2)"""
    return [
        Reading(
            agent,
            *store.execute(
                f"{split} FROM skipped_lines WHERE agent = ?2", [since, agent]
            ).fetchone(),
            *store.execute(signals, [since, agent]).fetchone(),
        )
        for agent in store.column("SELECT DISTINCT agent FROM skipped_lines ORDER BY agent")
    ]
