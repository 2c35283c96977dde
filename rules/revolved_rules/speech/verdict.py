"""Decides whether something said one or more times has earned a line, and in which words."""

from typing import NamedTuple

from revolved_rules.speech.lexicon import is_traditional
from revolved_rules.speech.practices import practice_named
from revolved_rules.speech.repeats import Repeats
from revolved_rules.speech.sayings import Saying
from revolved_store.values.phrase import Phrase, language_of

_LASTING_ONCE = 0.65
_LESSON_TWICE = 0.65
_LESSON_OFTEN = 0.45  # in three conversations or more
_NEARLY = 0.65

_SIGNS = {
    "lasting": Phrase("You said it as a standing rule.", "你把它当作长期规则说过。"),
    "told before": Phrase("You had to remind the agent of it.", "你不得不再次提醒 agent。"),
    "choice": Phrase("You corrected the agent's choice of tool.", "你纠正过 agent 选用的工具。"),
}
_SOUNDS_LASTING = Phrase("It reads as a rule for more than one task.", "这句话不只针对一个任务。")
_REPEATED = Phrase("You said it in {count} conversations.", "你在 {count} 个会话里都说过。")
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
    scoped: bool
    reason: Phrase
    confidence: float
    near: bool = False
    stated: bool = False  # one saying was enough


def verdict_on(group: Repeats) -> Verdict | None:
    said = [occasion.saying for occasion in group.occasions]
    best = max(said, key=_fitness)
    count = group.conversations
    stated = _is_stated(best)
    text = best.text if stated else _usual_wording(said, best) or best.text
    stands_alone = best.stands_alone or text != best.text
    scoped = (
        any(saying.scoped for saying in said)
        and len(group.projects) == 1
        or best.scoped
        and all(s.scoped for s in said)
    )
    if stands_alone and (stated or _is_repeated(said, count)):
        reason = (
            _REPEATED.fill(count=count) if count > 1 else _SIGNS.get(best.sign, _SOUNDS_LASTING)
        )
        confidence = min(0.95, (0.8 if best.sign else 0.6) + 0.07 * (count - 1))
        return Verdict(text, scoped, reason, confidence, stated=stated)
    if not stands_alone and (any(saying.sign for saying in said) or _is_repeated(said, count)):
        return Verdict(text, scoped, _NEEDS_CONTEXT, 0.4, near=True)
    if stands_alone and best.lesson >= _NEARLY:
        return Verdict(text, scoped, _SAID_TOO_SELDOM.fill(count=count), best.lesson / 2, near=True)
    return None


def _fitness(saying: Saying) -> tuple[bool, bool, bool, float]:
    return (
        saying.stands_alone,
        bool(saying.sign),
        _is_stated(saying),
        saying.lesson + saying.lasting,
    )


def _is_stated(saying: Saying) -> bool:
    practice = practice_named(saying.practice)
    by_nature = practice is not None and practice.conversations == 1 and saying.only_the_practice
    return saying.stands_alone and (
        bool(saying.sign) or by_nature or saying.lasting >= _LASTING_ONCE
    )


def _is_repeated(said: list[Saying], conversations: int) -> bool:
    if conversations < 2:
        return False
    practices = (practice_named(saying.practice) for saying in said)
    if any(practice and conversations >= practice.conversations for practice in practices):
        return True
    if 2 * sum(saying.insists for saying in said) > len(said):
        return True
    lesson = sum(saying.lesson for saying in said) / len(said)
    return lesson >= (_LESSON_TWICE if conversations == 2 else _LESSON_OFTEN)


def _usual_wording(said: list[Saying], best: Saying) -> str | None:
    """For a habit whose every mention was worded for the task at hand."""
    practice = practice_named(best.practice)
    if practice is None or (best.stands_alone and not best.only_the_practice):
        return None
    quotes = " ".join(saying.quote for saying in said[-5:])
    script = language_of(best.text)
    return practice.wordings.get("zh-hant" if script == "zh" and is_traditional(quotes) else script)
