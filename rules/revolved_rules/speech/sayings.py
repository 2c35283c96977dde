"""Picks out of a turn what may be a lesson, worded and scored."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import dropwhile, takewhile
from typing import NamedTuple

from revolved_rules.speech.classifier import odds_of
from revolved_rules.speech.form import Form
from revolved_rules.speech.gist import Gist
from revolved_rules.speech.plain import (
    SPECIFICATION,
    describes_the_person,
    is_about_the_product,
    is_for_the_moment,
    plain_sign,
)
from revolved_rules.speech.practices import Match, practice_in
from revolved_rules.speech.statements import Statement, statements
from revolved_rules.speech.wording import wording_of
from revolved_rules.speech.words import CONTENT, TRADE
from revolved_store.values.signals import Turn

_WORTH_KEEPING = 0.4
_PRACTICE_SLACK = 1.25  # one word more than the practice itself
_NUDGE = 0.7
_MAKES_A_REMARK_MATTER = frozenset({"remember", "reminder", "complaint", "scope", "lasting"})

_PROMISE = re.compile(
    r"from now on|going forward|i(?:'ll| will) (?:remember|always|never|keep (?:that|this) in mind)"
    r"|won't (?:do (?:that|it)|happen) again|(?:saved?|add(?:ed|ing)?) (?:\w+ ){0,2}to (?:my )?memory"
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
    insists: bool  # a warning or reminder, which nobody repeats unless it is a standing one
    means: str  # the tool that it asks for, or ""
    practice: str  # the key of a common practice, or ""
    only_the_practice: bool


def sayings(turn: Turn) -> Iterator[Saying]:
    found = _candidates(turn.text)
    nudge = _nudge(turn) if found else 0.0
    return filter(None, (_saying(statement, nudge) for statement in found))


@lru_cache(maxsize=512)  # people send the same prompt again and again
def _candidates(text: str) -> list[Statement]:
    return [statement for statement in statements(text) if _matters(statement)]


def _matters(statement: Statement) -> bool:
    form = statement.form
    if form.directs or statement.announced or form.kinds & _MAKES_A_REMARK_MATTER:
        return True
    return (
        "myself" in form.terms
        or describes_the_person(form)
        or form.leads_with("we")
        and "use" in form.terms
    )


def _saying(statement: Statement, nudge: float) -> Saying | None:
    form, gist = statement.form, statement.gist
    match = _practice(form, gist)
    if not match and is_for_the_moment(form):
        return None
    sign = plain_sign(statement, gist)
    insists, means = _insists(form), "" if sign else _means(form)
    has_own_claim = sign or match or insists or means
    if not (has_own_claim or _could_be_a_habit(statement)):
        return None
    odds = odds_of(statement, nudge)
    if not (has_own_claim or odds.lesson >= _WORTH_KEEPING):
        return None
    wording = wording_of(statement.sentence, form)
    if not (wording.stands_alone or sign or match or odds.lesson >= _WORTH_KEEPING):
        return None
    return Saying(
        text=wording.text,
        quote=statement.sentence,
        stands_alone=wording.stands_alone,
        scoped=wording.scoped,
        sign=sign or "",
        lesson=odds.lesson,
        lasting=odds.lasting if _could_last(statement) else 0.0,
        insists=insists,
        means=means,
        practice=match.key if match else "",
        only_the_practice=match is not None and match.extra <= 0.5,
    )


def _practice(form: Form, gist: Gist) -> Match | None:
    match = practice_in(gist, _PRACTICE_SLACK)
    if not match or (is_for_the_moment(form) and not match.practice.even_for_now):
        return None
    return match if form.directs or "myself" in form.terms else None


def _could_be_a_habit(statement: Statement) -> bool:
    """The classifier is not asked about what it would refuse anyway."""
    form = statement.form
    is_a_bare_task = (
        form.mood == "order" and form.body[0].kind == "task" and len(form.kinds & TRADE) < 2
    )
    return bool(form.kinds & TRADE) and not is_a_bare_task and not is_about_the_product(form)


def _could_last(statement: Statement) -> bool:
    form = statement.form
    if not form.directs or statement.turn_length > SPECIFICATION or is_for_the_moment(form):
        return False
    asks_for_one_thing = form.mood == "order" and form.body[0].kind == "task" and "a" in form.terms
    points_back = form.mood == "norm" and "pointer" in form.kinds
    if asks_for_one_thing or points_back or len(form.body) < 3:
        return False
    return not ("hedge" in form.kinds or form.leads_with("wish") or is_about_the_product(form))


def _insists(form: Form) -> bool:
    warns = form.mood == "ban" and not form.terms.isdisjoint(("don't", "never", "avoid", "stop"))
    reminds = form.directs and form.leads_with("don't forget", "note that", "complaint")
    return (warns or reminds) and not is_about_the_product(form)


def _means(form: Form) -> str:
    """The object of "use", if it is a tool: "staging mcp"."""
    if form.mood != "order" or form.body[0].term != "use":
        return ""
    rest = dropwhile(lambda word: word.term in ("a", "the"), form.body[1:])
    phrase = list(
        takewhile(
            lambda word: word.kind in CONTENT and word.kind not in ("act", "task", "han"), rest
        )
    )
    is_a_tool = any(
        word.kind == "tool" or word.term in ("mcp", "skill", "command", "tool") for word in phrase
    )
    return " ".join(word.term for word in phrase) if is_a_tool else ""


def _nudge(turn: Turn) -> float:
    """Stopping the agent, and its promise to remember, each make a lesson likelier."""
    stopped = turn.interrupted or turn.kind == "rejection"
    return _NUDGE * (stopped + bool(_PROMISE.search(turn.after[:200].lower())))
