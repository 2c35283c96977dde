"""Looks words up in what the person typed."""

from collections.abc import Sequence
from typing import NamedTuple

from revolved_store.database import Store

_MOST = 300


class Saying(NamedTuple):
    text: str
    time: float
    agent: str
    project: str | None
    ref: str


def holding(store: Store, pieces: Sequence[str], place: str | None = None) -> list[Saying]:
    """Those with the most pieces, then the latest. `place` is a project, or a folder of none."""
    held = " + ".join(["0", *["(text LIKE '%' || ? || '%')"] * len(pieces)])
    rows = store.execute(
        f"""SELECT text, time, agent, project, ref, {held} AS held
        FROM turns JOIN conversations ON id = conversation
        WHERE NOT headless AND (? IS NULL OR coalesce(project, cwd) = ?) AND held
        ORDER BY held DESC, time DESC LIMIT {_MOST}""",
        [*pieces, place, place],
    )
    return [Saying(*row[:-1]) for row in rows]


def next_turn(store: Store, ref: str) -> str:
    query = """SELECT later.text FROM turns JOIN turns AS later USING (conversation)
        WHERE turns.ref = ? AND later.position > turns.position ORDER BY later.position LIMIT 1"""
    return str(store.value(query, [ref]) or "")
