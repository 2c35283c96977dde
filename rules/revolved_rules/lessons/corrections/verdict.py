"""Decides whether something said one or more times has earned a line, and in which words."""

from collections import Counter
from typing import NamedTuple

from revolved_rules.judge.same_lesson.practices import practice_named
from revolved_rules.lessons.corrections.repeats import Repeats
from revolved_rules.lessons.corrections.sayings import Saying
from revolved_rules.text.lexicon import is_traditional
from revolved_rules.text.negation import is_negated
from revolved_store.values.phrase import Phrase, language_of

_ROUTINE_OFTEN = 3  # conversations
_SAVED_PROMPT = 250  # characters

_SIGNS = {
    "lasting": Phrase("You said it as a standing rule.", "你把它当作长期规则说过。"),
    "told before": Phrase("You had to remind the agent of it.", "你不得不再次提醒 AI 助手。"),
    "choice": Phrase("You corrected the agent's choice of tool.", "你纠正过 AI 助手选用的工具。"),
}
_SOUNDS_LASTING = Phrase(
    "It reads as a rule for more than one task.", "这句话听起来不只针对一个任务。"
)
_REPEATED = Phrase("You said it in {count} conversations.", "你在 {count} 个会话里都说过。")
_REPEATED_AT_ONCE = Phrase(
    "You had to say it again in one conversation.", "你在同一个会话里说了不止一次。"
)
_SAID_TOO_SELDOM = Phrase(
    "Said in only {count:conversation/conversations}, with nothing to show that it should last.",
    "只在 {count} 个会话里说过，看不出是否长期适用。",
)
_NEEDS_CONTEXT = Phrase(
    "It points back into the conversation, so it needs rewording to stand alone.",
    "这句话依赖当时的上下文，需要改写才能单独成立。",
)


class Verdict(NamedTuple):
    text: str
    reason: Phrase
    confidence: float
    near: bool = False


def verdict_on(group: Repeats) -> Verdict | None:
    said, count = group.sayings, group.conversations
    times = Counter(saying.text for saying in said)
    best = max(said, key=lambda saying: _fitness(saying, times[saying.text]))
    line = _line(best, said)
    if not _has_earned_it(group, best):
        if line is None or best.routine or not (best.is_whole or best.practice):
            return None
        if line != best.text and not (best.only_the_practice or best.sign):
            return None  # one loose match is too little to put words in the person's mouth
        return Verdict(line, _SAID_TOO_SELDOM.fill(count=count), 0.3, near=True)
    if line is None:
        return Verdict(best.text, _NEEDS_CONTEXT, 0.4, near=True)
    confidence = min(0.95, 0.6 + 0.2 * (best.sign in _SIGNS) + 0.1 * min(count - 1, 3))
    if count > 1:
        return Verdict(line, _REPEATED.fill(count=count), confidence)
    otherwise = _REPEATED_AT_ONCE if len(group.refs) > 1 else _SOUNDS_LASTING
    return Verdict(line, _SIGNS.get(best.sign, otherwise), confidence)


def _fitness(saying: Saying, times: int) -> tuple[int, ...]:
    """Of equals the shortest, which has the least of its task in it."""
    how_plain = saying.stands_alone, saying.sign in _SIGNS, saying.lasts, saying.only_the_practice
    return *how_plain, times, saying.is_whole, -len(saying.text)


def _line(best: Saying, said: list[Saying]) -> str | None:
    """A common habit that was only ever worded for the task at hand has a fixed wording."""
    # A clause may lose its point with the rest, unless it is all of a practice or came back alone.
    is_complete = best.is_whole or best.only_the_practice or not best.practice
    own = best.text if best.stands_alone and is_complete else None
    practice = practice_named(best.practice)
    if practice is None or (own and (best.lasts or ("`" in own and best.only_the_practice))):
        return own
    script: str = language_of(best.quote)
    if script == "zh" and any(is_traditional(saying.quote) for saying in said):
        script = "zh-hant"
    return practice.wordings.get(script, own)


def _has_earned_it(group: Repeats, best: Saying) -> bool:
    said, count = group.sayings, group.conversations
    if best.lasts and (best.stands_alone or not best.practice):
        return True
    lengths = {saying.turn_length for saying in said}
    if count > 1 and len(lengths) == 1 and min(lengths) > _SAVED_PROMPT:
        return False  # one request, sent again
    if not best.practice and min(lengths) > _SAVED_PROMPT:
        return False  # briefs for like jobs repeat their terms
    if all(saying.routine for saying in said):
        return count >= _ROUTINE_OFTEN or (count > 1 and sum(s.reproach for s in said) > 1)
    practices = [practice for saying in said if (practice := practice_named(saying.practice))]
    needed = min((practice.conversations for practice in practices), default=2)
    if count == 1 and needed == 1:
        return best.only_the_practice and (best.stands_alone or bool(practices[0].wordings))
    insists = (
        len(group.refs) > 1 and len(lengths) > 1 and any(s.sign or is_negated(s.text) for s in said)
    )
    return count >= needed or (needed == 2 and bool(practices) and insists)
