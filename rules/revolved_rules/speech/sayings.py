"""Picks out of a turn what may be a lesson, worded and scored."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from revolved_rules.speech import traits
from revolved_rules.speech.classifier import odds_of
from revolved_rules.speech.form import Form
from revolved_rules.speech.gist import Gist
from revolved_rules.speech.plain import asks_what_happened, is_for_the_moment, plain_sign
from revolved_rules.speech.practices import Match, practice_in
from revolved_rules.speech.statements import Statement, statements
from revolved_rules.speech.wording import wording_of
from revolved_store.values.signals import Turn

_WORTH_KEEPING = 0.4
_PRACTICE_SLACK = 1.25  # one word more than the practice itself
_NEGLIGIBLE = 0.5
_NUDGE = 0.7
_SHORTEST_ECHO = 25  # characters
_LONGEST_ASIDE = 80  # characters
_LONGEST_REMEMBERED = 4000  # characters

_PROMISE = re.compile(
    r"from now on|going forward"
    r"|i(?:'ll| will) (?:remember|always|never|keep (?:that|this) in mind)"
    r"|won't (?:do (?:that|it)|happen) again"
    r"|(?:saved?|add(?:ed|ing)?) (?:\w+ ){0,2}to (?:my )?memory"
    r"|[记記]住了|我[会會][记記]住|(?:以|今)[后後]我?都?[会會]"
)


class Saying(NamedTuple):
    """One time that the person said something. Stored as a clue's details."""

    text: str
    quote: str
    stands_alone: bool
    scoped: bool
    sign: str  # what plainly shows that it should last, or ""
    lesson: float
    lasting: float
    insists: bool  # it is a warning or a reminder
    means: str  # the tool that it asks for, or ""
    practice: str  # the key of a common practice, or ""
    only_the_practice: bool
    routine: bool  # it names the practice only as a task might


def sayings(turn: Turn) -> Iterator[Saying]:
    read = _sayings_in if len(turn.text) > _LONGEST_REMEMBERED else _remembered
    stopped = turn.interrupted or turn.kind == "rejection"
    # What comes with the opening request is mostly a part of that request.
    briefs = not (stopped or turn.before) and len(turn.text) > _LONGEST_ASIDE
    nudge = _NUDGE * (stopped - briefs)
    found = read(turn.text, nudge)
    # Stopping the agent, and its promise to remember, each make a lesson likelier.
    if found and _PROMISE.search(turn.after[:200].lower()):
        found = read(turn.text, nudge + _NUDGE)
    return (saying for saying in found if not _echoes(saying, turn))


def _sayings_in(text: str, nudge: float) -> tuple[Saying, ...]:
    found = (_saying(each, nudge) for each in statements(text) if traits.could_matter(each))
    return tuple(filter(None, found))


# A conversation is read again each time that it grows, and people reuse their prompts.
_remembered = lru_cache(maxsize=2048)(_sayings_in)


def _saying(statement: Statement, nudge: float) -> Saying | None:
    form, gist = statement.form, statement.gist
    sign = plain_sign(statement, gist)
    match = _practice(statement, gist, loosely=not sign)
    if not match and (is_for_the_moment(form) or asks_what_happened(form)):
        return None
    insists = traits.insists(statement)
    means = "" if sign else traits.means_in(form)
    has_own_claim = sign or match or insists or means
    if not (has_own_claim or traits.could_be_a_habit(form)):
        return None
    odds = odds_of(statement, nudge + _NUDGE * traits.shouts(statement))
    if not (has_own_claim or odds.lesson >= _WORTH_KEEPING):
        return None
    wording = wording_of(statement.sentence, form)
    if not (wording.stands_alone or sign or match or means or odds.lesson >= _WORTH_KEEPING):
        return None
    # "Don't commit" sounds like a rule, but once is only for now.
    could_last = traits.could_last(statement) and not (match and _is_often_passing(match, form))
    return Saying(
        text=wording.text,
        quote=statement.sentence,
        stands_alone=wording.stands_alone
        and not asks_what_happened(form)
        and not is_for_the_moment(form),
        scoped=wording.scoped,
        sign=sign or "",
        lesson=odds.lesson,
        lasting=odds.lasting if could_last else 0.0,
        insists=insists,
        means=means,
        practice=match.key if match else "",
        only_the_practice=match is not None and match.extra <= _NEGLIGIBLE,
        routine=match is not None and match.routine,
    )


def _practice(statement: Statement, gist: Gist, loosely: bool) -> Match | None:
    form = statement.form
    routines = statement.tacked_on or form.leads_with("complaint", "reminder")
    match = practice_in(gist, _PRACTICE_SLACK, loosely, routines)
    if match and form.leads_with("did you") and not match.routine:
        return None
    if not match or (is_for_the_moment(form) and not match.practice.even_for_now):
        return None
    if form.directs or traits.leaves_it_to_the_person(form):
        return match
    wanted = form.leads_with("wish", "polite") or (form.chinese and match.practice.anywhere)
    return match if wanted and not form.kinds & {"denial", "trouble", "hedge"} else None


def _is_often_passing(match: Match, form: Form) -> bool:
    return (match.routine or match.practice.even_for_now) and not form.kinds & {
        "when",
        "without",
        "must",
    }


def _echoes(saying: Saying, turn: Turn) -> bool:
    """Whether the person only pasted back what the agent had said."""
    return len(saying.quote) >= _SHORTEST_ECHO and saying.quote in turn.before
