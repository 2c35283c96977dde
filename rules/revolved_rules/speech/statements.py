"""Finds the clauses of a turn that could be instructions."""

from collections.abc import Iterator
from typing import NamedTuple

from revolved_rules.speech.clauses import clauses, sentences
from revolved_rules.speech.cues import Cue, cue_in
from revolved_rules.speech.form import Form, form_of
from revolved_rules.speech.gist import Gist, gist_of
from revolved_rules.speech.own_words import own_words
from revolved_rules.speech.words import CONTENT, words

# The middle of a long turn is a specification or a paste; a person's asides are at its ends.
_HEAD, _TAIL = 900, 400
_LONGEST_SENTENCE = 400
_ANNOUNCES = frozenset({"lasting", "remember"})
_LONGEST_HEADING = 3  # content words


class Statement(NamedTuple):
    sentence: str
    form: Form
    announced: bool  # it stands under "From now on:", or beside "Remember that."
    turn_length: int  # of the person's own words

    @property
    def gist(self) -> Gist:
        complaint = [word for word in self.form.lead if word.term == "you keep"]
        return gist_of([*complaint, *self.form.body])


def statements(text: str, skim: bool = True) -> list[Statement]:
    """With `skim`, only those of the sentences that have some cue of a lesson."""
    cue = cue_in(text) if skim and len(text) <= _HEAD + _TAIL else Cue.SOME
    if not cue:
        return []
    own = own_words(text)
    ends = _ends(own)
    skim = skim and cue != Cue.ANNOUNCING
    found: list[Statement] = []
    under_heading = announced = False
    for sentence, listed, form in _forms(ends, skim):
        if _only_announces(form):
            under_heading = announced = (":" in form.terms or not found) and form.mood != "ban"
            if found and not announced and _is_what_was_meant(found[-1].form, form):
                found[-1] = found[-1]._replace(announced=True)
        elif form.mood != "question" and form.kinds & CONTENT:
            found.append(
                Statement(sentence, form, announced or (under_heading and listed), len(own))
            )
            announced = False
    return found


def _forms(text: str, skim: bool) -> Iterator[tuple[str, bool, Form]]:
    for sentence, listed in sentences(text):
        if len(sentence) <= _LONGEST_SENTENCE and (not skim or cue_in(sentence)):
            for clause in clauses(sentence, words(sentence)):
                yield sentence, listed, form_of(sentence, clause)


def _ends(text: str) -> str:
    if len(text) <= _HEAD + _TAIL:
        return text
    # Cut at the ends of lines or sentences, since half a sentence can mean its opposite.
    stops = ("\n", ". ", "。")
    head = max(text.rfind(stop, 0, _HEAD) for stop in stops)
    tail = min(
        (at for stop in stops if (at := text.find(stop, len(text) - _TAIL)) > 0), default=len(text)
    )
    return f"{text[: head + 1]}\n{text[tail + 1 :]}"


def _is_what_was_meant(earlier: Form, announcement: Form) -> bool:
    """A bare "from now on don't" confirms a refusal, but not the mistake that it follows."""
    if announcement.mood == "ban":
        return earlier.mood == "ban"
    return earlier.directs or "remember" in announcement.kinds


def _only_announces(form: Form) -> bool:
    """Such as "Rules from now on:", "add this to CLAUDE.md:" or "记住了"."""
    names_the_rules = "instructions" in form.terms and bool(
        form.terms & {"add", "put", "write", "new"}
    )
    if not (form.kinds & _ANNOUNCES or names_the_rules) or form.mood == "question":
        return False
    subjects = [word for word in form.body if word.kind in CONTENT and word.term != "instructions"]
    if (form.body or form.lead)[-1].term == ":":
        return len(subjects) <= _LONGEST_HEADING and "wish" not in form.kinds
    return all(word.term in ("add", "put", "write", "do", "use") for word in subjects)
