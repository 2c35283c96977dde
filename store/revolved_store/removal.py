"""Takes data out of the store: whole conversations, old output, or words where they stand."""

from collections.abc import Callable, Sequence
from typing import Any

import orjson

from revolved_store import clues
from revolved_store.database import Store
from revolved_store.values.lessons import Sighting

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
    store.execute("DELETE FROM state WHERE key LIKE 'remedies%'")  # their files and words
    return gone


def prune_output(store: Store, before: float) -> int:
    """Drop old failures' output, unless a lesson may rest on it: clues are made again from it."""
    return store.execute(
        """UPDATE calls SET output = '' WHERE outcome = 'failed' AND time < ? AND output != ''
        AND conversation IN (SELECT id FROM conversations WHERE headless OR revision = observed)
        AND ref NOT IN (SELECT json_extract(cited.value, '$[0]')
            FROM clues, json_each(CAST(clue AS TEXT), '$[1]') AS cited
            WHERE rule IN ('error_recovery', 'failing_line'))""",
        [before],
    ).rowcount


def is_pruned(store: Store, ref: str) -> bool:
    query = "SELECT 1 FROM calls WHERE ref = ? AND outcome = 'failed' AND output = ''"
    return bool(store.value(query, [ref]))


Rewrite = Callable[[str], str]
# Evidence quotes the first columns of each, and not the rest.
_SIGNALS = (("turns", ("text",), ("before", "after")), ("calls", ("subject", "output"), ()))
_DOCUMENTS = (("cursors", "path", "state"), ("state", "key", "value"))


def any_stored(store: Store) -> bool:
    tables = ("conversations", "notes", "proposals", "state")
    return any(store.value(f"SELECT 1 FROM {table} LIMIT 1") for table in tables)


def rewrite_signals(store: Store, rewrite: Rewrite) -> dict[str, tuple[str, str]]:
    """Returns, by ref, what could be quoted of each changed signal before and after."""
    changed = {}
    for table, quoted, others in _SIGNALS:
        columns, updates = (*quoted, *others), []
        for ref, *old in store.execute(f"SELECT ref, {', '.join(columns)} FROM {table}"):
            if (new := list(map(rewrite, old))) != old:
                updates.append([*new, ref])
                changed[ref] = "\n".join(old[: len(quoted)]), "\n".join(new[: len(quoted)])
        settings = ", ".join(f"{column} = ?" for column in columns)
        store.connection.executemany(f"UPDATE {table} SET {settings} WHERE ref = ?", updates)
    return changed


def rewrite_states(store: Store, rewrite: Rewrite) -> None:
    for name, key, column in _DOCUMENTS:
        table = store.db.table(name)
        for row in list(table.rows):
            old = orjson.loads(row[column])
            if (new := _within(old, rewrite)) != old:
                table.update(row[key], {column: orjson.dumps(new)})


def _within(value: Any, rewrite: Rewrite) -> Any:
    if isinstance(value, dict):
        return {key: _within(part, rewrite) for key, part in value.items()}
    if isinstance(value, list):
        return [_within(part, rewrite) for part in value]
    return rewrite(value) if isinstance(value, str) else value


def drop_derived(store: Store) -> None:
    """What the next scan works out again from the signals."""
    clues.start_over(store)
    store.execute("UPDATE notes SET observed = 0")
    store.execute("DELETE FROM follow_ups")
    rebuild_index(store)


def rebuild_index(store: Store) -> None:
    """Until then, it holds the words of notes as they were."""
    store.execute("INSERT INTO note_terms (note_terms) VALUES ('rebuild')")


def replace_sightings(store: Store, ref: str, sightings: Sequence[Sighting]) -> None:
    encoded = orjson.dumps(sightings, default=list) if sightings else None
    store.execute("UPDATE readings SET sightings = ? WHERE ref = ?", [encoded, ref])


def sightings(store: Store) -> list[tuple[str, str, list[Sighting]]]:
    """With the ref and the source of each reading, even one whose turn was taken back."""
    rows = store.execute("SELECT ref, source, sightings FROM readings WHERE sightings NOT NULL")
    return [(ref, source, [Sighting(*s) for s in orjson.loads(seen)]) for ref, source, seen in rows]
