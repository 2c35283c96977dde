"""Chooses the passages of a note that are the owner's own, and may be sent."""

from collections.abc import Iterator
from hashlib import sha256

from revolved_rules.lessons.notes.genre import genre_of, is_own, prose_of
from revolved_rules.prompts.item import Item, one_line, opening
from revolved_store.values.signals import Note

_SHORTEST, _LONGEST, _HEADING = 15, 1200, 80  # bytes
_NEVER_SENT = ("borrowed", "form", "diary", "meeting")


def passage_ref(text: str) -> str:
    """From the words alone, so that a passage is not read again when its note is renamed."""
    return "passage:" + sha256(one_line(text).encode(errors="replace")).hexdigest()[:20]


def passage_items(note: Note) -> Iterator[Item]:
    if genre_of(note) in _NEVER_SENT:
        return
    for passage in filter(is_own, prose_of(note)):
        if len(passage.text.encode(errors="replace")) >= _SHORTEST:
            words = opening(passage.text, _LONGEST)
            heading = opening(" > ".join(passage.headings[-2:]), _HEADING)
            ref = passage_ref(passage.text)
            yield Item(ref, "passage", note.path, passage.time, words, heading)
