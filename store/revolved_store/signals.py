"""Saves and loads conversations, turns and calls. A record's `ref` makes it count once."""

from collections.abc import Callable, Iterable, Iterator
from itertools import starmap
from operator import attrgetter
from typing import NamedTuple

from revolved_store import cursors, state
from revolved_store.database import Store
from revolved_store.values.lessons import Evidence
from revolved_store.values.signals import (
    MOVED,
    Batch,
    Call,
    Conversation,
    Cursor,
    Result,
    Rewind,
    Turn,
)

_Row = tuple[str | float | None, ...]
_conversation_row = attrgetter(
    "id", "agent", "cwd", "project", "headless", "started", "ended", "home"
)
# The table also has `flagged` and `retry`, which nothing reads or writes.
CALL = "ref, conversation, time, position, kind, tool, subject, cwd, thread, outcome, output"
_call_row = attrgetter(*CALL.split(", "))
_CONVERSATION = "SELECT id, agent, cwd, project, headless, started, ended FROM conversations"

# A subagent's file may be read before its parent's, so the earliest record names the project.
_SAVE_CONVERSATION = """
    INSERT INTO conversations (id, agent, cwd, project, headless, started, ended, home)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
        cwd = iif(excluded.started < started, excluded.cwd, cwd),
        project = iif(excluded.started < started, excluded.project, project),
        headless = min(headless, excluded.headless),
        started = min(started, excluded.started),
        ended = max(ended, excluded.ended),
        home = iif(home = '', excluded.home, home),
        revision = revision + 1"""
# A rewritten file is read again, and its records may have moved.
_SAVE_TURN = """
    INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (ref) DO UPDATE SET
        position = excluded.position, after = iif(excluded.after = '', after, excluded.after)
    WHERE conversation = excluded.conversation"""
# Output that was dropped for its age comes back, so that new detectors find its lesson again.
_SAVE_CALL = f"""
    INSERT INTO calls ({CALL}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (ref) DO UPDATE SET
        position = iif(conversation = excluded.conversation, excluded.position, position),
        outcome = iif(outcome = 'unknown', excluded.outcome, outcome),
        output = iif(outcome = 'unknown' OR (outcome, output) = (excluded.outcome, ''),
            excluded.output, output)"""
_SAVE_RESULT = "UPDATE calls SET outcome = ?2, output = ?3 WHERE ref = ?1"
_MOVED_PARTS = f"SELECT id FROM conversations WHERE id > ?1 || '{MOVED}' AND id < ?1 || '{MOVED}g'"
_ALL_PARTS = f"SELECT ?1 UNION ALL {_MOVED_PARTS}"
_REWOUND = (
    f"conversation IN ({_ALL_PARTS}) AND time BETWEEN ?2 AND ?3 AND position BETWEEN ?4 AND ?5"
)
# A subagent has a file of its own, which does not say that its parent has moved.
_JOIN_MOVED_PART = """
    UPDATE calls SET conversation = ?2 WHERE conversation = ?1 AND thread != '' AND EXISTS (
        SELECT 1 FROM conversations AS part WHERE id = ?2 AND time >= started
        AND instr(calls.cwd || '/', part.cwd || '/') = 1)"""


class Rows(NamedTuple):
    """A batch that is ready to be written. Tuples pass between processes faster than objects."""

    agent: str
    cursor: Cursor
    conversations: list[_Row]
    turns: list[_Row]
    calls: list[_Row]
    results: list[Result]
    replies: dict[str, str]
    retracted: list[str]
    rewinds: list[Rewind]
    rewritten: dict[str, str]
    moved: dict[str, str]
    skipped: list[str]

    @property
    def size(self) -> int:
        return 1 + len(self.turns) + len(self.calls) + len(self.results) + len(self.skipped)


def rows_of(agent: str, batch: Batch, cursor: Cursor) -> Rows:
    return Rows(
        agent,
        cursor,
        list(map(_conversation_row, batch.conversations.values())),
        list(map(_turn_row, batch.turns.values())),
        list(map(_call_row, batch.calls.values())),
        batch.results,
        batch.replies,
        batch.retracted,
        batch.rewinds,
        batch.rewritten,
        batch.moved,
        batch.skipped,
    )


def _turn_row(turn: Turn) -> _Row:
    """In the order of the table's columns. sqlite3 is slow to bind a bool."""
    return (
        turn.ref, turn.conversation, turn.time, turn.position, turn.text, turn.kind,
        turn.before, turn.after, 1 if turn.interrupted else 0, turn.call,
    )  # fmt: skip


def save(store: Store, agent: str, batch: Batch, cursor: Cursor, now: float) -> None:
    save_rows(store, rows_of(agent, batch, cursor), now)


def save_rows(store: Store, rows: Rows, now: float) -> None:
    """The cursor commits with its signals, so a crash loses nothing and repeats nothing."""
    skipped = [(digest, rows.agent, now) for digest in rows.skipped]
    with store.transaction():
        for statement, values in (
            (_SAVE_CONVERSATION, rows.conversations),
            ("DELETE FROM turns WHERE ref = ? AND conversation = ?", rows.moved.items()),
            ("DELETE FROM calls WHERE ref = ? AND conversation = ?", rows.moved.items()),
            (_SAVE_TURN, rows.turns),
            (_SAVE_CALL, rows.calls),
            (_SAVE_RESULT, rows.results),
            ("UPDATE calls SET subject = ?2 WHERE ref = ?1", rows.rewritten.items()),
            ("UPDATE turns SET after = ?2 WHERE ref = ?1", rows.replies.items()),
            ("DELETE FROM turns WHERE ref = ?", [[ref] for ref in rows.retracted]),
            ("INSERT OR IGNORE INTO skipped_lines VALUES (?, ?, ?)", skipped),
        ):
            if values:
                store.connection.executemany(statement, values)
        for rewind in rows.rewinds:
            _rewind(store, rewind)
        for name in {str(row[0]).partition(MOVED)[0] for row in rows.conversations}:
            for stretch in state.get(store, f"rewinds:{name}", ()):
                _rewind(store, Rewind(*stretch)._replace(of_other_file=False))
            for part in store.column(_MOVED_PARTS, [name]):
                if store.execute(_JOIN_MOVED_PART, [name, part]).rowcount:
                    _touch(store, name)
        cursors.put(store, rows.cursor)


def _rewind(store: Store, rewind: Rewind) -> None:
    key = f"rewinds:{rewind.conversation}"
    if rewind.of_other_file and list(rewind) not in (kept := state.get(store, key, [])):
        state.put(store, key, [*kept, list(rewind)])
    if store.execute(f"DELETE FROM turns WHERE {_REWOUND}", rewind[:5]).rowcount:
        store.execute(f"DELETE FROM calls WHERE {_REWOUND} AND thread = ''", rewind[:5])
        _touch(store, rewind.conversation)


def _touch(store: Store, conversation: str) -> None:
    query = f"UPDATE conversations SET revision = revision + 1 WHERE id IN ({_ALL_PARTS})"
    store.execute(query, [conversation])


def keep_turns(store: Store, is_kept: Callable[[str], object]) -> None:
    """Deletes the others, by their text."""
    for ref, name, text in store.execute("SELECT ref, conversation, text FROM turns").fetchall():
        if not is_kept(text):
            store.execute("DELETE FROM turns WHERE ref = ?", [ref])
            _touch(store, name)


def load(store: Store, conversation_id: str) -> Conversation | None:
    """The whole conversation: the main thread's calls in order, then each subagent's."""
    row = store.execute(f"{_CONVERSATION} WHERE id = ?", [conversation_id]).fetchone()
    if row is None:
        return None
    conversation = Conversation(*row)
    # Rows come nearly in order, and SQLite would copy each of them to sort them.
    turns = store.execute("SELECT * FROM turns WHERE conversation = ?", [conversation_id])
    conversation.turns = sorted(starmap(Turn, turns), key=attrgetter("position"))
    calls = store.execute(f"SELECT {CALL} FROM calls WHERE conversation = ?", [conversation_id])
    conversation.calls = sorted(starmap(Call, calls), key=attrgetter("thread", "position"))
    return conversation


def conversations(
    store: Store, project: str | None = None, since: float = 0.0
) -> list[Conversation]:
    """Those with a person in them, oldest first, without their signals."""
    rows = store.execute(
        f"""{_CONVERSATION} WHERE NOT headless AND ended >= ?1 AND (?2 IS NULL OR project = ?2)
        ORDER BY ended""",
        [since, project],
    )
    return [Conversation(*row) for row in rows]


def each_loaded(
    store: Store, project: str | None = None, since: float = 0.0
) -> Iterator[Conversation]:
    """Like `conversations`, but whole, and only one in memory at a time."""
    for outline in conversations(store, project, since):
        if conversation := load(store, outline.id):
            yield conversation


def latest_words(store: Store, turns: int = 200) -> list[str]:
    """The openings of the most recently stored turns, less the very short ones."""
    return store.column(
        """SELECT substr(text, 1, 200) FROM turns WHERE length(CAST(text AS BLOB)) > 11
        ORDER BY rowid DESC LIMIT ?""",
        [turns],
    )


def projects(store: Store) -> list[str]:
    return store.column("SELECT DISTINCT project FROM conversations WHERE project IS NOT NULL")


def active_folders(store: Store) -> list[tuple[str, str | None]]:
    """The folder and project of each conversation in which the rules have not yet seen all."""
    query = "SELECT DISTINCT cwd, project FROM conversations WHERE revision > observed"
    return store.execute(f"{query} AND NOT headless").fetchall()


def set_project(store: Store, cwd: str, project: str) -> None:
    """For the conversations in a folder that was no project when they were read."""
    query = "UPDATE conversations SET project = ?, revision = revision + 1"
    store.execute(f"{query} WHERE cwd = ? AND project IS NULL", [project, cwd])


def move_project(store: Store, old: str, new: str | None) -> None:
    store.execute(
        "UPDATE conversations SET project = ?, revision = revision + 1 WHERE project = ?",
        [new, old],
    )


def agents(store: Store, project: str | None = None) -> list[str]:
    """The agents that the person has talked to in a project, or anywhere."""
    # Two conditions, since one that allowed for both could not use the index.
    where = "?1 IS NULL" if project is None else "project = ?1"
    query = f"SELECT DISTINCT agent FROM conversations WHERE NOT headless AND {where}"
    return sorted(store.column(query, [project]))


def homes(store: Store, agent: str, evidence: Iterable[Evidence]) -> list[str]:
    """The agent's configuration folders in which this was said. "" stands for the usual one."""
    query = "SELECT home FROM conversations WHERE id = ? AND agent = ?"
    names = {each.conversation for each in evidence if each.conversation}
    return sorted({home for name in names for home in store.column(query, [name, agent])})


def turn_text(store: Store, ref: str) -> str | None:
    text: str | None = store.value("SELECT text FROM turns WHERE ref = ?", [ref])
    return text


def is_taken_back(store: Store, evidence: Evidence) -> bool:
    """Its conversation is known, and no longer holds it."""
    query = """SELECT 1 FROM conversations WHERE id = ?2
        AND NOT EXISTS (SELECT 1 FROM turns WHERE ref = ?1)
        AND NOT EXISTS (SELECT 1 FROM calls WHERE ref = ?1)"""
    return bool(store.value(query, [evidence.ref, evidence.conversation]))
