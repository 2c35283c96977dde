"""Decides whether something said one or more times has earned a line, and in which words."""

from typing import NamedTuple

from revolved_rules.speech.lexicon import is_traditional
from revolved_rules.speech.practices import practice_named
from revolved_rules.speech.repeats import Repeats
from revolved_rules.speech.sayings import Saying
from revolved_store.values.phrase import Phrase, language_of

# On people left out of training, about three in four statements that pass both were lessons.
_LASTING_ONCE = 0.62
_LESSON_ONCE = 0.78
_LESSON_TWICE = 0.65
_LESSON_OFTEN = 0.45  # in three conversations or more
_LESSON_INSISTED = 0.25
_NEARLY = 0.65
_ROUTINE_OFTEN = 3  # conversations

_SIGNS = {
    "lasting": Phrase("You said it as a standing rule.", "你把它当作长期规则说过。"),
    "told before": Phrase("You had to remind the agent of it.", "你不得不再次提醒 AI 助手。"),
    "choice": Phrase("You corrected the agent's choice of tool.", "你纠正过 AI 助手选用的工具。"),
}
_SOUNDS_LASTING = Phrase("It reads as a rule for more than one task.", "这句话不只针对一个任务。")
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
    scoped: bool  # it was said of one project, and the text does not show that
    reason: Phrase
    confidence: float
    near: bool = False
    plain: bool = False  # the person's words leave no doubt


def verdict_on(group: Repeats) -> Verdict | None:
    said = [occasion.saying for occasion in group.occasions]
    best = max(said, key=_fitness)
    count = group.conversations
    stated = _is_stated(best)
    text = None if stated else _stock_wording(said, best)
    stands_alone = best.stands_alone or text is not None
    text = text or best.text
    scoped = (any if len(group.projects) == 1 else all)(saying.scoped for saying in said)
    repeated = _is_repeated(said, count) or _was_insisted_on(group)
    if stands_alone and (stated or repeated):
        confidence = min(0.95, (0.8 if best.sign else 0.6) + 0.07 * (count - 1))
        return Verdict(text, scoped, _reason(best, count), confidence, plain=bool(best.sign))
    if not best.stands_alone and (repeated or any(saying.sign for saying in said)):
        return Verdict(best.text, scoped, _NEEDS_CONTEXT, 0.4, near=True)
    if stands_alone and _is_close(best):
        reason = _SAID_TOO_SELDOM.fill(count=count)
        return Verdict(text, scoped, reason, max(best.lesson, _NEARLY) / 2, near=True)
    return None


def _fitness(saying: Saying) -> tuple[bool, bool, bool, float]:
    odds = saying.lesson + saying.lasting
    return saying.stands_alone, bool(saying.sign), _is_stated(saying), odds


def _is_stated(saying: Saying) -> bool:
    practice = practice_named(saying.practice)
    by_nature = practice is not None and practice.conversations == 1 and saying.only_the_practice
    sounds_lasting = saying.lasting >= _LASTING_ONCE and saying.lesson >= _LESSON_ONCE
    return saying.stands_alone and bool(saying.sign or by_nature or sounds_lasting)


def _is_repeated(said: list[Saying], conversations: int) -> bool:
    if conversations < 2:
        return False
    if all(saying.routine for saying in said):
        return conversations >= _ROUTINE_OFTEN or sum(saying.insists for saying in said) > 1
    practices = [practice for saying in said if (practice := practice_named(saying.practice))]
    lesson = sum(saying.lesson for saying in said) / len(said)
    insisted = 2 * sum(saying.insists or bool(saying.means) for saying in said) > len(said)
    if insisted and (lesson >= _LESSON_INSISTED or conversations > 2):
        return True
    if practices:
        return conversations >= min(practice.conversations for practice in practices)
    return lesson >= (_LESSON_TWICE if conversations == 2 else _LESSON_OFTEN)


def _was_insisted_on(group: Repeats) -> bool:
    """A common practice that the person asked for in several turns of one conversation."""
    practice = practice_named(group.occasions[0].saying.practice)
    if practice is None or practice.even_for_now or practice.conversations > 2:
        return False
    turns = {
        each.evidence.ref
        for each in group.occasions
        if each.saying.lesson >= _LESSON_OFTEN and not each.saying.routine
    }
    return len(turns) > 1


def _is_close(saying: Saying) -> bool:
    practice = practice_named(saying.practice)
    if practice and practice.conversations <= 2 and not saying.routine:
        return saying.lesson >= _LESSON_INSISTED
    if saying.means:
        return saying.lesson >= _LESSON_INSISTED
    return saying.lesson >= _NEARLY and (saying.lasting >= _NEARLY / 2 or saying.insists)


def _reason(best: Saying, conversations: int) -> Phrase:
    if conversations > 1:
        return _REPEATED.fill(count=conversations)
    return _SIGNS.get(best.sign, _SOUNDS_LASTING) if _is_stated(best) else _REPEATED_AT_ONCE


def _stock_wording(said: list[Saying], best: Saying) -> str | None:
    """For a habit whose every mention was worded for the task at hand."""
    practice = practice_named(best.practice)
    if practice is None:
        return None
    says_more = "`" in best.text and not (best.routine or practice.anywhere)  # a file or command
    if best.stands_alone and says_more:
        return None
    script: str = language_of(best.quote)
    if script == "zh" and any(is_traditional(saying.quote) for saying in said):
        script = "zh-hant"
    return practice.wordings.get(script)
