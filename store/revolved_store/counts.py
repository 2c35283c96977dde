"""Totals and figures over the signals."""

from collections.abc import Iterator
from typing import NamedTuple

from revolved_store.database import Store
from revolved_store.signals import CALL
from revolved_store.values.signals import Call


class Totals(NamedTuple):
    conversations: int
    human_turns: int
    tool_calls: int
    failures: int
    skipped_lines: int


def totals(store: Store) -> Totals:
    tables = ("conversations", "turns", "calls", "calls WHERE outcome = 'failed'", "skipped_lines")
    return Totals(*(store.value(f"SELECT count(*) FROM {table}") for table in tables))


def totals_since(store: Store, since: float) -> Totals:
    tables = ("turns", "calls", "(SELECT * FROM calls WHERE outcome = 'failed')", "skipped_lines")
    counted = (store.value(f"SELECT count(*) FROM {t} WHERE time >= ?", [since]) for t in tables)
    return Totals(conversations_since(store, since), *counted)


def conversations_since(store: Store, since: float) -> int:
    return int(store.value("SELECT count(*) FROM conversations WHERE ended >= ?", [since]))


def conversations_by_project(store: Store, since: float = 0.0) -> dict[str | None, int]:
    return dict(
        store.execute(
            """SELECT project, count(*) FROM conversations
            WHERE NOT headless AND ended >= ? GROUP BY project""",
            [since],
        )
    )


def folders(store: Store) -> list[tuple[str | None, str]]:
    """Each project, with each folder in which one of its conversations began."""
    return store.execute("SELECT DISTINCT project, cwd FROM conversations").fetchall()


def newest_call(store: Store) -> int:
    """A number that rises with each call that is stored."""
    return int(store.value("SELECT max(rowid) FROM calls") or 0)


def programs(store: Store) -> frozenset[str]:
    """The first word of every shell command."""
    return frozenset(
        store.column(
            """SELECT DISTINCT substr(subject, 1, instr(subject || ' ', ' ') - 1)
            FROM calls WHERE kind = 'shell'"""
        )
    )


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
    failed = f"SELECT calls.* {_CALLS} AND outcome = 'failed'"
    return (Call(*row) for row in store.execute(f"SELECT {CALL} FROM ({failed})"))


def commands_that_worked(store: Store, project: str | None, since: float, word: str) -> list[str]:
    return store.column(
        f"""SELECT DISTINCT subject {_CALLS} AND project IS ?1 AND ended > ?2 AND time > ?2
        AND kind = 'shell' AND outcome = 'ok' AND instr(subject, ?3)""",
        [project, since, word],
    )


def interruptions(store: Store) -> list[tuple[str, str]]:
    """The conversation and ref of each turn typed after stopping the agent or refusing a call."""
    return store.execute(
        "SELECT conversation, ref FROM turns WHERE interrupted OR kind = 'rejection'"
    ).fetchall()


def files_worked_on(store: Store, project: str) -> list[tuple[str, str]]:
    """Each one's folder and path, also from conversations that began there and were moved."""
    return store.execute(
        r"""SELECT DISTINCT cwd, subject FROM calls
        WHERE kind IN ('read', 'edit') AND outcome = 'ok' AND conversation IN (
            SELECT id FROM conversations WHERE ?1 IN (project, cwd)
            OR instr(cwd, ?1 || '/') = 1 OR instr(cwd, ?1 || '\') = 1)""",
        [project],
    ).fetchall()
