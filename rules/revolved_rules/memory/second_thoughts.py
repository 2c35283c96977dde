"""Whether something that the person said later takes back what they said before."""

import re
from functools import lru_cache

from revolved_rules.judge.instruction import is_instruction
from revolved_rules.judge.instruction.own_words import own_words
from revolved_rules.judge.instruction.statement import Statement, statements
from revolved_rules.judge.instruction.traits import is_for_the_moment
from revolved_rules.judge.same_lesson.gist import gist_of_text
from revolved_rules.judge.same_lesson.likeness import at_odds, opposed
from revolved_rules.memory.search import keywords
from revolved_rules.text.sentences import sentences

WITHDRAWALS = (
    "forget what i said", "ignore what i said", "scratch that", "scrap that", "never mind",
    "take that back", "take it back", "take back what i said", "changed my mind",
    "当我没说", "我收回", "改主意", "不算数",
)  # fmt: skip
_WITHDRAWAL = re.compile("|".join(WITHDRAWALS), re.I)
_AROUND_IT = re.compile(
    r"\b(?:i|i've|please|actually|about|earlier|before)\b|(?:刚才|之前|前面|上次)(?:说的|的话)?|[我了吧]",
    re.I,
)
_CLAUSE_END = re.compile(r"[,;:，；：—]| - ")
_statements = lru_cache(maxsize=1024)(statements)


def taking_back(earlier: str, later: str, is_next: bool = False) -> str | None:
    """The sentence of `later` that does so. `is_next` if nothing was said between the two."""
    for old in _statements(earlier):
        for sentence in sentences(own_words(later)) if _WITHDRAWAL.search(later) else ():
            if _withdraws(sentence, old, is_next):
                return sentence
        for new in _statements(later):
            if _reverses(new, old):
                return new.sentence
    return None


def _withdraws(sentence: str, old: Statement, is_next: bool) -> bool:
    clause = next(filter(_WITHDRAWAL.search, _CLAUSE_END.split(sentence)), None)
    if clause is None:
        return False
    subject = set(keywords(_AROUND_IT.sub(" ", _WITHDRAWAL.sub(" ", clause))))
    shared = subject.intersection(keywords(old.sentence))
    is_meant = 2 * len(shared) > len(subject) if subject else is_next
    return is_meant or at_odds(gist_of_text(sentence.replace(clause, "")), gist_of_text(old.line))


def _reverses(new: Statement, old: Statement) -> bool:
    if new.asks or old.asks or is_for_the_moment(new):
        return False
    gists = gist_of_text(new.line), gist_of_text(old.line)
    # A passing request is an exception to a rule, not its end; with another number, another task.
    return at_odds(*gists) if _lasts(new) else not _lasts(old) and opposed(*gists)


def _lasts(said: Statement) -> bool:
    return is_instruction(said) not in (None, "request")
