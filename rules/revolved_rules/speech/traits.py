"""What a statement's grammar allows it to be, before the classifier is asked."""

from itertools import dropwhile, takewhile

from revolved_rules.speech.form import Form
from revolved_rules.speech.plain import (
    SPECIFICATION,
    describes_the_person,
    is_about_the_product,
    is_for_the_moment,
    speaks_of_the_trade,
)
from revolved_rules.speech.statements import Statement
from revolved_rules.speech.words import CONTENT, TRADE

_MAKES_A_REMARK_MATTER = frozenset(
    {"remember", "reminder", "complaint", "scope", "lasting", "wish"}
)
_NOUNS = CONTENT - {"act", "task", "han"}
_KINDS_OF_TOOL = frozenset({"mcp", "skill", "command", "tool"})
_WARNINGS = frozenset({"don't", "never", "avoid", "stop", "stop doing", "i don't want"})


def could_matter(statement: Statement) -> bool:
    form = statement.form
    if form.directs or statement.announced or form.kinds & _MAKES_A_REMARK_MATTER:
        return True
    if leaves_it_to_the_person(form) or describes_the_person(form):
        return True
    if form.chinese:
        return "act" in form.kinds
    return "use" in form.terms and form.leads_with("we", "you")


def leaves_it_to_the_person(form: Form) -> bool:
    """Such as "I'll commit myself"."""
    return "myself" in form.terms or "already running" in form.terms


def could_be_a_habit(form: Form) -> bool:
    if not (form.directs or "reminder" in form.kinds) or is_about_the_product(form):
        return False
    opens_a_task = form.mood == "order" and form.body[0].kind == "task"
    return len(form.kinds & TRADE) >= (2 if opens_a_task else 1)


def could_last(statement: Statement) -> bool:
    """Whether one mention could be enough."""
    form = statement.form
    if not form.directs or statement.turn_length > SPECIFICATION or len(form.body) < 3:
        return False
    if is_for_the_moment(form) or is_about_the_product(form):
        return False
    if _is_about_this_case(form) or (form.mood == "order" and "@" in statement.sentence):
        return False
    asks_for_one_thing = form.mood == "order" and form.body[0].kind == "task" and "a" in form.terms
    points_back = form.mood == "norm" and not form.terms.isdisjoint(("this", "that", "it", "what"))
    return not (
        asks_for_one_thing or points_back or "hedge" in form.kinds or form.leads_with("wish")
    )


def _is_about_this_case(form: Form) -> bool:
    """Such as "don't use the helper", "no test required" or "I misspoke"."""
    if form.body[0].kind == "me" or (form.body[0].kind == "no" and "me" in form.kinds):
        return True
    if form.chinese and "because" in form.terms:
        return True
    said = [word for word in form.body if word.kind != "mark"]
    if form.body[0].kind == "no" and said[-1].term in ("requir", "need"):
        return True
    is_particular = "name" in form.kinds or bool(form.terms & {"the", "a"})
    return is_particular and not speaks_of_the_trade(form)


def insists(statement: Statement) -> bool:
    """A warning or reminder, which nobody repeats unless it is a standing one."""
    form = statement.form
    if statement.turn_length > SPECIFICATION and "reminder" not in form.kinds:
        return False  # a saved prompt repeats its warnings by itself
    warns = form.mood == "ban" and bool(form.terms & _WARNINGS) and "worry" not in form.terms
    reminds = form.directs and form.leads_with("don't forget", "note that", "complaint")
    urges = (
        form.mood == "order"
        and form.leads_with("make sure")
        and form.body[0].kind in ("act", "task", "small")
    )
    return (warns or reminds or urges) and not is_about_the_product(form)


def means_in(form: Form) -> str:
    """The tool that it asks the agent to use, such as "staging mcp", or ""."""
    offers = form.leads_with("you") and bool(form.body) and form.body[0].term == "is"  # "you can"
    if "use" not in form.terms or not (form.mood == "order" or offers):
        return ""
    if form.chinese and "a" in form.terms:  # 用 python 写一个…
        return ""
    rest = list(dropwhile(lambda word: word.term != "use", form.body))
    if not rest or any(
        word.kind in ("instead", "not", "without") for word in form.body[: -len(rest)]
    ):
        return ""
    past_articles = dropwhile(lambda word: word.term in ("a", "the", "we"), rest[1:])
    phrase = list(takewhile(lambda word: word.kind in _NOUNS, past_articles))
    terms = [word.term for word in phrase]
    for at, word in enumerate(phrase):
        if word.kind == "tool" or (at and word.term in _KINDS_OF_TOOL):
            return " ".join(terms[: at + 1])
    return ""
