"""Takes data out of the store."""

from collections.abc import Callable

from revolved_store.database import Store

_BY_CONVERSATION = (
    "DELETE FROM turns WHERE conversation = ?",
    "DELETE FROM calls WHERE conversation = ?",
    "DELETE FROM clues WHERE source = ?",
    "DELETE FROM readings WHERE source = ?",
    "DELETE FROM follow_ups WHERE conversation = ?",
    "DELETE FROM conversations WHERE id = ?",
)


def remove_conversations(store: Store, covered: Callable[[str | None, str], bool]) -> set[str]:
    """Those whose project and folder are `covered`. Returns their ids."""
    rows = store.execute("SELECT id, project, cwd FROM conversations").fetchall()
    gone = {conversation for conversation, project, cwd in rows if covered(project, cwd)}
    for statement in _BY_CONVERSATION:
        store.connection.executemany(statement, [[conversation] for conversation in gone])
    for project in store.column("SELECT DISTINCT project FROM rule_dates WHERE project NOT NULL"):
        if covered(project, ""):
            store.execute("DELETE FROM rule_dates WHERE project = ?", [project])
    return gone


def prune_output(store: Store, before: float) -> int:
    """Drop old failures' output. Their ids, commands and outcomes stay, as does all evidence."""
    return store.execute(
        """UPDATE calls SET output = '' WHERE outcome = 'failed' AND time < ? AND output != ''
        AND conversation IN (SELECT id FROM conversations WHERE headless OR revision = observed)""",
        [before],
    ).rowcount
