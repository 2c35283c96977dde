"""Takes out of a store the secrets and private text that an earlier release let in."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from sqlite3 import OperationalError

from revolved_rules.placement.receipt import sealed, sealed_graph
from revolved_rules.safety.credentials import credential_values, is_distinctive
from revolved_rules.safety.redact import redact, redact_under, without_private
from revolved_rules.safety.secret_patterns import MARK
from revolved_store import clues, journal, memory, notes, proposals, removal
from revolved_store.database import Store
from revolved_store.values.edits import Addition
from revolved_store.values.lessons import Evidence
from revolved_store.values.phrase import Phrase
from revolved_store.values.proposals import FileEdits, Lesson, Proposal
from revolved_store.values.signals import Note, Passage

_WORD = re.compile(r"(?=([^\W\x00-\u2e7f]{2}))|([^\W_\u2e80-\uffff]+)")  # or a pair of characters


def clean(store: Store) -> None:
    with store.transaction():
        before = store.connection.total_changes
        _Cleaning(store).run()
        if found := store.connection.total_changes > before:
            removal.drop_derived(store)
    with suppress(OperationalError):  # no room for it; deleted rows were overwritten anyway
        store.execute("VACUUM")
    if found:
        store.scrub()


def clean_of_note(store: Store, old: Note, new: Note) -> None:
    """For a note of which the person has made a part private since it was read."""
    with store.transaction():
        cleaning = _Cleaning(store)
        cleaning.note_became(old, new)
        cleaning.clean_lessons()
        clues.replace(store, new.path, [])
        removal.rebuild_index(store)
    store.scrub()


def _words(text: str) -> set[str]:
    return {pair or word for pair, word in _WORD.findall(text.lower())}


def _outside_private(passages: Sequence[Passage]) -> Iterator[Passage]:
    """A private part may span passages, and hold the headings of those that follow it."""
    whole = "".join(f"\0{n}\0{passage.text}" for n, passage in enumerate(passages))
    numbered = without_private(whole).split("\0")[1:]
    hidden = False
    for n, text in zip(numbered[::2], numbered[1::2], strict=True):
        passage = passages[int(n)]
        hidden = hidden or text != passage.text
        yield passage._replace(text=text, headings=() if hidden else passage.headings)


class _Cleaning:
    """A lesson drawn from private text has no tags, so it is known by the words that it shares."""

    def __init__(self, store: Store) -> None:
        self._store, self._proposals = store, proposals.everything(store)
        lessons = "\n".join(proposal.text for proposal in self._proposals if proposal.is_learnt)
        self._values = sorted(filter(is_distinctive, credential_values(lessons)), key=len)[::-1]
        self._gone: dict[str, set[str]] = {}  # the words that each source has lost

    def run(self) -> None:
        store = self._store
        for ref, (old, new) in removal.rewrite_signals(store, self._cleaned).items():
            self._gone[ref] = _words(old) - _words(new)
        removal.rewrite_states(store, self._cleaned)
        for note in filter(None, map(partial(notes.load, store), notes.stamps(store))):
            self._clean_note(note)
        self.clean_lessons()

    def note_became(self, old: Note, new: Note) -> None:
        before, after = ("\n".join(p.text for p in note.passages) for note in (old, new))
        self._gone[new.path] = _words(before) - _words(after)

    def clean_lessons(self) -> None:
        store = self._store
        for ref, source, seen in removal.sightings(store):
            cited = ref if ref in self._gone else source
            kept = [
                sighting._replace(quote=self._quote(evidence))
                for sighting in seen
                for evidence in [Evidence(cited, None, 0, sighting.quote)]
                if not self._secret_words(sighting.text, [evidence])
            ]
            if kept != seen:
                removal.replace_sightings(store, ref, kept)
        for proposal in self._proposals:
            self._clean_proposal(proposal)

    def _cleaned(self, text: str) -> str:
        for value in self._values:
            text = text.replace(value, MARK)
        return redact(text)

    def _clean_note(self, note: Note) -> None:
        properties = {k: redact_under(k, self._cleaned(v)) for k, v in note.properties.items()}
        cleaned = Note(note.path, tuple(self._passages(note)), properties)
        if cleaned != note:
            self.note_became(note, cleaned)
            # With no stamp, the next scan reads the file again.
            notes.save(self._store, cleaned, 0, min((p.time for p in note.passages), default=0))

    def _passages(self, note: Note) -> Iterator[Passage]:
        table = ""  # the headings of the table that a row is in
        for passage in _outside_private(note.passages):
            above = table if passage.text.startswith("|") else ""
            headings = tuple(map(self._cleaned, passage.headings))
            text = self._cleaned(above + passage.text).split("\n", above.count("\n"))[-1]
            table = above or (f"{text}\n|-|\n" if text.startswith("|") else "")
            text = redact_under(headings[-1] if headings else "", text)
            yield passage._replace(text=text, headings=headings)

    def _quote(self, evidence: Evidence) -> str:
        quote, gone = self._cleaned(evidence.quote), self._gone.get(evidence.ref)
        return MARK if gone and gone & _words(quote) else quote

    def _secret_words(self, text: str, evidence: Sequence[Evidence]) -> set[str]:
        secret = _words(text) - _words(self._cleaned(text))
        secret |= _words(" ".join(credential_values(text)))
        for item in evidence:
            if (quote := self._quote(item)) != item.quote:
                lost = _words(item.quote) - _words(quote)
                # Wording that rests on private text alone is private, whatever its words.
                is_all = quote == MARK and len(evidence) == 1
                secret |= (
                    _words(text) if is_all else _words(text) & lost & self._gone.get(item.ref, lost)
                )
        return secret

    def _clean_proposal(self, old: Proposal) -> None:
        """A decision stays on record. Upkeep's edits are the person's own lines, and stay too."""
        is_lesson = old.is_lesson or old.category != "upkeep"
        secret = self._secret_words(old.text, old.evidence) if is_lesson else set()
        if secret and not old.decided:
            proposals.delete(self._store, old.id)
            return
        diff = "".join(map(self._cleaned, old.preview.diff.splitlines(keepends=True)))
        new = replace(
            old,
            text=self._cleaned(old.text),
            reason=Phrase(*map(self._cleaned, old.reason)),
            evidence=tuple(item._replace(quote=self._quote(item)) for item in old.evidence),
            marks=tuple(map(self._cleaned, old.marks)),
            preview=replace(old.preview, diff=diff),
        )
        if secret:
            new = self._without_lesson(new, old.text, lambda text: bool(secret & _words(text)))
        if new != old:
            proposals.save(self._store, new)

    def _without_lesson(
        self, proposal: Proposal, text: str, tells: Callable[[str], bool]
    ) -> Proposal:
        store, action = self._store, proposal.action
        for receipt in journal.of_proposal(store, proposal.id):
            journal.save(store, replace(receipt, change=sealed(receipt.change, tells)))
        if isinstance(action, Lesson) and action.graph:
            memory.cancel(store, proposal.id)
            action = replace(action, graph=sealed_graph(action.graph, tells))
        shown = MARK if tells(proposal.text) else proposal.text
        if isinstance(action, Lesson | FileEdits):
            edits = (replace(e, text=shown) if isinstance(e, Addition) else e for e in action.edits)
            action = replace(action, edits=tuple(edits))
        return replace(
            proposal,
            key=f"{proposal.rule}:{sha256(proposal.key.encode()).hexdigest()[:16]}"
            if tells(proposal.key)
            else proposal.key,
            text=shown,
            reason=Phrase(*(MARK if text in said else said for said in proposal.reason)),
            marks=(),
            action=action,
            preview=replace(proposal.preview, diff="", cautions=()),
        )
