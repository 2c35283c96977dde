"""The vault's notes, as they last were.

When a passage first appeared is kept by its digest, apart from any note. So a note that is renamed,
split, or deleted and restored by a sync tool holds no news.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from hashlib import blake2b
from itertools import islice
from typing import Any, NamedTuple

import orjson

from revolved_store import clues
from revolved_store.database import Store
from revolved_store.values.signals import Note, Passage

_MOST_HOLDING = 50
_WIKILINK = re.compile(r"\[\[[^\[\]]*\]\]")
_NOT_WORDS = re.compile(r"[\W_]+")
_ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
_ONLY_ASCII_WORDS = bytes(code if bytes([code]).isalnum() else ord(" ") for code in range(256))
_IN_LIST = "IN (SELECT value FROM json_each(?))"


class Row(NamedTuple):
    """A note that is ready to be written. Tuples pass between processes faster than objects."""

    path: str
    passages: list[tuple[Any, ...]]
    properties: dict[str, str]
    digests: list[int]
    terms: str
    saved: float  # when its file last was


def count(store: Store, since: float | None = None) -> int:
    """All notes, or those with a passage that appeared since then."""
    if since is None:
        return int(store.value("SELECT count(*) FROM notes"))
    return int(store.value("SELECT count(*) FROM notes WHERE newest >= ?", [since]))


def stamps(store: Store, paths: Collection[str] | None = None) -> dict[str, int]:
    if paths is None:
        return dict(store.execute("SELECT path, stamp FROM notes"))
    query = f"SELECT path, stamp FROM notes WHERE path {_IN_LIST}"
    return dict(store.execute(query, [_as_list(paths)]))


def load(store: Store, path: str) -> Note | None:
    content = store.value("SELECT content FROM notes WHERE path = ?", [path])
    return None if content is None else _decode(path, content)


def since(store: Store, time: float) -> Iterator[Note]:
    """The notes with a passage that appeared since then, newest first."""
    for path in store.column(
        "SELECT path FROM notes WHERE newest >= ? ORDER BY newest DESC", [time]
    ):
        if note := load(store, path):
            yield note


def row_of(note: Note, saved: float) -> Row:
    passages = list(map(tuple, note.passages))
    digests = [_digest(passage.text) for passage in note.passages]
    terms = " ".join(_terms("\n".join([passage.text for passage in note.passages])))
    return Row(note.path, passages, note.properties, digests, terms, saved)


def save(store: Store, note: Note, stamp: int, saved: float) -> None:
    save_row(store, row_of(note, saved), stamp)


def save_row(store: Store, note: Row, stamp: int) -> None:
    """A passage seen before keeps its time. One added to a known note is as old as `saved`."""
    with store.transaction():
        before = store.value("SELECT content FROM notes WHERE path = ?", [note.path])
        times = [passage[1] for passage in note.passages]
        if before is not None:
            earlier = {p.text: p.time for p in _decode(note.path, before).passages}
            times = [earlier.get(passage[0], note.saved) for passage in note.passages]
        times = _first_seen(store, note.digests, times)
        rows = [(p[0], time, p[2], p[3]) for p, time in zip(note.passages, times, strict=True)]
        content = orjson.dumps([rows, note.properties])
        if content == before:
            store.execute("UPDATE notes SET stamp = ? WHERE path = ?", [stamp, note.path])
            return
        if before is not None:
            _delete(store, note.path)
        revision = store.execute(
            "INSERT INTO notes (path, stamp, newest, content) VALUES (?, ?, ?, ?)",
            [note.path, stamp, max(times, default=0.0), content],
        ).lastrowid
        store.execute("INSERT INTO note_terms (rowid, terms) VALUES (?, ?)", [revision, note.terms])


def remove(store: Store, paths: Collection[str]) -> None:
    """For notes that are gone, and may come back under another name."""
    if paths:
        with store.transaction():
            for path in paths:
                _delete(store, path)
                clues.replace(store, path, [])


def erase(store: Store, paths: Collection[str]) -> None:
    """For notes that the person keeps out: nothing of them stays, in the index or on disk."""
    if not paths:
        return
    with store.transaction():
        for note in filter(None, (load(store, path) for path in paths)):
            digests = _as_list([_digest(passage.text) for passage in note.passages])
            store.execute(f"DELETE FROM passage_times WHERE digest {_IN_LIST}", [digests])
        remove(store, paths)
        store.execute("INSERT INTO note_terms (note_terms) VALUES ('rebuild')")
    store.scrub()


def mark_observed(store: Store, path: str, revision: int) -> None:
    """Call this after storing the note's clues."""
    marked = store.execute("UPDATE notes SET observed = 1 WHERE revision = ?", [revision]).rowcount
    if not marked and not stamps(store, [path]):
        clues.replace(store, path, [])  # it was removed while the rules were reading it


def mark_all_unobserved(store: Store) -> None:
    store.execute("UPDATE notes SET observed = 0 WHERE observed = 1")


def holding(store: Store, words: Sequence[str]) -> list[Note]:
    """The newest notes whose passages hold all the words, in any case. One must be in ASCII."""
    wanted = [word.lower() for word in words]
    query = " ".join(f'"{term}"*' for term in _terms(" ".join(wanted)))
    if not query:
        return []
    candidates = store.column(
        """SELECT path FROM note_terms JOIN notes ON revision = note_terms.rowid
        WHERE note_terms MATCH ? ORDER BY newest DESC, path LIMIT ?""",
        [query, _MOST_HOLDING * 10],
    )
    loaded = filter(None, (load(store, path) for path in candidates))
    found = (note for note in loaded if _holds(note, wanted))
    return list(islice(found, _MOST_HOLDING))


def _delete(store: Store, path: str) -> None:
    if revision := store.value("SELECT revision FROM notes WHERE path = ?", [path]):
        store.execute("DELETE FROM notes WHERE revision = ?", [revision])
        store.execute("DELETE FROM note_terms WHERE rowid = ?", [revision])


def _first_seen(store: Store, digests: list[int], times: list[float]) -> list[float]:
    query = f"SELECT digest, time FROM passage_times WHERE digest {_IN_LIST}"
    known = dict(store.execute(query, [_as_list(digests)]))
    new = {digest: time for digest, time in zip(digests, times, strict=True) if digest not in known}
    store.connection.executemany("INSERT INTO passage_times VALUES (?, ?)", new.items())
    known.update(new)
    return [known[digest] for digest in digests]


def _digest(text: str) -> int:
    """The same after reformatting, and after a rename elsewhere has rewritten its links."""
    words = _letters(_WIKILINK.sub("", text) if "[[" in text else text)
    if len(words) < 16 and "[[" in text:  # with so little else, the link is what it says
        words = _letters(text)
    return int.from_bytes(blake2b(words.lower().encode(), digest_size=8).digest(), signed=True)


def _letters(text: str) -> str:
    text = text.encode().translate(None, _ASCII_MARKS).decode()  # far quicker than the pattern
    return text if text.isalnum() else _NOT_WORDS.sub("", text)


def _holds(note: Note, words: list[str]) -> bool:
    text = "\n".join(passage.text for passage in note.passages).lower()
    return all(word in text for word in words)


def _terms(text: str) -> set[str]:
    """Notes are looked up by a program's name, so only ASCII words are indexed."""
    words = text.encode("ascii", "replace").translate(_ONLY_ASCII_WORDS).lower()
    return set(words.decode().split())


def _as_list(values: Collection[str] | Collection[int]) -> str:
    return orjson.dumps(list(values)).decode()


def _decode(path: str, content: bytes) -> Note:
    rows, properties = orjson.loads(content)
    passages = (Passage(text, time, tuple(headings), form) for text, time, headings, form in rows)
    return Note(path, tuple(passages), properties)
