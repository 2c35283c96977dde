"""Picks out of a turn the sentences that may be lessons."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from revolved_rules.judge.instruction import is_instruction
from revolved_rules.judge.instruction.context_free import stands_alone
from revolved_rules.judge.instruction.own_words import is_worked_on
from revolved_rules.judge.instruction.statement import Statement, clauses, statements
from revolved_rules.judge.instruction.traits import (
    directs,
    is_a_job,
    is_for_the_moment,
    is_of_the_product,
    means_in,
    warns,
)
from revolved_rules.judge.same_lesson.gist import gist_of
from revolved_rules.judge.same_lesson.practices import Match, practice_in
from revolved_rules.text.grammar import NEGATIONS, TRADE
from revolved_store.values.signals import Turn

_PRACTICE_SLACK = 1.25  # one word more than the practice itself
_TASK_SLACK = 2.0  # a habit asked for in passing also names its task
_NEGLIGIBLE = 0.5
_FEWEST_LISTED = 3
_SHORTEST_ECHO = 25  # characters
_LONGEST_REMEMBERED = 4000  # characters


class Saying(NamedTuple):
    """One time that the person said something. Stored as a clue's details."""

    text: str
    quote: str
    stands_alone: bool
    is_whole: bool  # a sentence, and not one of its clauses
    sign: str  # see `is_instruction`; "" if it only names a practice
    means: str  # the tool that it asks for, or ""
    practice: str  # the key of a common practice, or ""
    only_the_practice: bool
    routine: bool  # its words could also be an ordinary task
    reproach: bool  # "did you …?", "you forgot to …"
    turn_length: int

    @property
    def lasts(self) -> bool:
        return self.sign not in ("", "request")


def sayings(turn: Turn) -> Iterator[Saying]:
    read = _sayings_in if len(turn.text) > _LONGEST_REMEMBERED else _remembered
    for saying in read(turn.text):
        is_pasted_back = len(saying.quote) >= _SHORTEST_ECHO and saying.quote in turn.before
        if not is_pasted_back:
            yield saying


def _sayings_in(text: str) -> tuple[Saying, ...]:
    found = statements(text)
    lines = sum(bool(line.strip()) for line in text.split("\n"))
    if _FEWEST_LISTED <= lines == len(found) and is_instruction(found[0]) == "lasting":
        # One rule on each line: what the first says of itself holds for all.
        found[1:] = [each._replace(announced=each.announced or directs(each)) for each in found[1:]]
    said = (saying for at, each in enumerate(found) for saying in _of(each, at > 0))
    return tuple(saying for saying in said if not is_worked_on(saying.quote, text))


# A conversation is read again each time that it grows, and people reuse their prompts.
_remembered = lru_cache(maxsize=2048)(_sayings_in)


def _of(said: Statement, tacked_on: bool) -> Iterator[Saying]:
    """The sentence itself, and those of its clauses that may come again with other tasks."""
    if said.asks and "who asked you to" not in said.terms:
        return
    sign = is_instruction(said)
    lasts = sign not in (None, "request")
    match = _practice(said, tacked_on, loosely=not lasts)
    if match and not sign and match.extra > _NEGLIGIBLE and len(parts := clauses(said)) > 1:
        fits = (_practice(part, tacked_on, loosely=True) for part in parts)
        match = None if any(fit and fit.key == match.key for fit in fits) else match
    if match or sign:
        yield _saying(said, sign or "", match, is_whole=True)
    if lasts or match or not said.kinds & {*TRADE, "not"}:
        return
    parts = clauses(said)
    for at, part in enumerate(parts if len(parts) > 1 else ()):
        match = _practice(part, tacked_on or at > 0, loosely=True)
        if is_for_the_moment(said) and not (match and match.practice.even_for_now):
            continue
        if match:
            yield _saying(part, "", match, is_whole=False)
        elif warns(part) and not is_of_the_product(part):
            yield _saying(part, "request", None, is_whole=False)


def _saying(said: Statement, sign: str, match: Match | None, is_whole: bool) -> Saying:
    reproach = said.opens_with("complaint") or "who asked you to" in said.terms
    is_a_wish = bool(sign) or not (reproach or is_a_job(said) or is_for_the_moment(said))
    only_the_practice = match is not None and match.extra <= _NEGLIGIBLE
    return Saying(
        text=said.line,
        quote=said.sentence,
        stands_alone=is_a_wish and stands_alone(said.line, said.body),
        is_whole=is_whole,
        sign=sign,
        means=means_in(said),
        practice=match.key if match else "",
        only_the_practice=only_the_practice,
        routine=match is not None and match.routine,
        reproach=reproach,
        turn_length=said.turn_length,
    )


def _practice(said: Statement, tacked_on: bool, loosely: bool) -> Match | None:
    if not said.kinds & TRADE:
        return None
    is_wanted = directs(said) or said.opens_with("complaint") or "wish" in said.kinds
    if not (is_wanted or said.terms & {"myself", "already running"}):
        return None
    routines = tacked_on or said.opens_with("complaint", "reminder")
    complaint = [word for word in said.opening if word.term == "you keep"]
    # One more word narrows a ban: "don't edit the Vue code" is no "don't edit the code yet".
    loose_slack = _NEGLIGIBLE if said.head.kind in NEGATIONS else _TASK_SLACK
    slack = loose_slack if loosely else _PRACTICE_SLACK
    match = practice_in(gist_of([*complaint, *said.body]), slack, loosely, routines)
    if not match or (is_for_the_moment(said) and not match.practice.even_for_now):
        return None
    is_only_a_name = match.extra > _PRACTICE_SLACK and is_of_the_product(said)  # "the TDD page"
    return None if is_only_a_name else match
