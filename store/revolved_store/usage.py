"""Figures for the report, over the conversations that had a person in them."""

from collections.abc import Iterator
from typing import NamedTuple

from revolved_store.database import Store
from revolved_store.values.signals import Call

_CALLS = "FROM calls JOIN conversations ON id = conversation WHERE NOT headless"
_OUTCOMES = "count(*), total(outcome = 'ok'), total(outcome = 'failed')"


class Use(NamedTuple):
    name: str
    calls: int
    succeeded: int
    failed: int


def tools(store: Store) -> list[Use]:
    return _uses(store, f"SELECT tool, {_OUTCOMES} {_CALLS} GROUP BY 1")


def skills(store: Store) -> list[Use]:
    return _uses(store, f"SELECT subject, {_OUTCOMES} {_CALLS} AND kind = 'skill' GROUP BY 1")


def _uses(store: Store, query: str) -> list[Use]:
    return [Use(name, *map(int, figures)) for name, *figures in store.execute(query)]


def edits(store: Store) -> list[tuple[str | None, str, str, int]]:
    """Project, the conversation's folder, path and the number of edits that went through."""
    return store.execute(
        f"""SELECT project, conversations.cwd, subject, count(*) {_CALLS}
        AND kind = 'edit' AND outcome = 'ok' AND subject != '' GROUP BY 1, 2, 3"""
    ).fetchall()


def failed_calls(store: Store) -> Iterator[Call]:
    return (Call(*row) for row in store.execute(f"SELECT calls.* {_CALLS} AND outcome = 'failed'"))


def interruptions(store: Store) -> list[tuple[str, str]]:
    """The conversation and ref of each turn typed after stopping the agent or refusing a call."""
    return store.execute(
        "SELECT conversation, ref FROM turns WHERE interrupted OR kind = 'rejection'"
    ).fetchall()
