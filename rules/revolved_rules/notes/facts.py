"""Finds in a passage the fact that its writer learned."""

import re
from typing import NamedTuple

from revolved_rules.notes.sentences import length_of, sentences_of
from revolved_rules.notes.stance import gives_an_order
from revolved_rules.notes.vocabulary import mentions
from revolved_rules.speech.lexicon import fold

_STAMP = r"(?:[\d:./-]{4,16}[ :,-]*)?"
_WHEN = _STAMP + r"(?:today,? |this week,? |今天|最近|这周|本周|刚刚?)?(?:i |we |我们?)?"
# What follows one of these is the fact.
_ANNOUNCEMENT = re.compile(
    _WHEN + r"(?:(?:til|(?:just )?(?:learn(?:ed|t)|discovered|reali[sz]ed|found out)|found(?= that)"
    r"|(?:it )?turns out|(?:takeaway|(?:key )?finding|gotcha|new (?:tool|concept|workflow))(?=:))"
    r"\b(?: today)?(?: that\b)?|才?(?:发现|学到|了解到|得知)了?|原来(?![的是])|踩坑"
    r"|新(?:工具|概念|知识|流程)(?=:))[ :,—-]*"
)
# These are part of the fact, and a name must follow.
_TRIAL = re.compile(
    _WHEN + r"(?P<verb>(?:tried(?: out)?|(?:switched|moved|migrated)(?: from \S+)? to|started using"
    r"|adopted|benchmarked) |(?:试用?了一?下?|改用了?|换成了?|开始用|实测了?) ?)(?!\w+ing )"
)
# Most passages hold no part of either, and need not be cut into sentences.
_CUES = (
    *("til", "learn", "discovered", "reali", "found", "finding", "turns out", "takeaway", "gotcha"),
    *("new ", "tried", "switched", "moved", "migrated", "started", "adopted", "benchmarked"),
    *("发现", "学到", "了解", "得知", "原来", "踩坑", "新", "试", "改用", "换成", "开始用", "实测"),
)

_CODE = r"`[^`]+`"
# A code span, a word with a capital or a digit in it, or a command's name such as pre-commit.
_NAME = rf"(?:{_CODE}|[a-z]*[A-Z\d][\w.+#/-]*|[a-z]+(?:[-_.][a-z]+)+)"
_CAPABLE = (
    r"(?:can|cannot|can['’]t|(?:now |only )?(?:let|allow|support|provide|replace|reduce|convert"
    r"|generate|read|run|use|cache|store|work|require|cut|handle|turn|give|keep|ignore|skip|ship"
    r"|combine|split|build|check|install|resolve|render|compile|find|make)s) "
)
_DEFINED = r"(?:(?:is|are) (?:an?|the \w+ (?:of \w+ing|where)|\S+ faster)|means|refers to) "
_DESCRIPTION = re.compile(
    rf"(?!`-|`[^`]*[(<])(?:{_NAME} ){{1,3}}(?:\([^()]{{1,50}}\) )?{_CAPABLE}"
    rf"|[a-z]+ {_CAPABLE}"  # a program that spells itself in lower case
    rf"|(?:[\w`.+#/-]+ ){{1,3}}(?:\([^()]{{1,50}}\) )?{_DEFINED}"
    rf"|{_NAME}(?: {_NAME})?(?::| [—–-]) an? "
)
_CHINESE_DESCRIPTION = re.compile(
    r"[`a-z][^,。]{1,24}?(?:可以|能够?|支持|支援|用于|用来|比[^,]{1,16}[快小省]|:一[个种款套])"
    r"|[^,。:]{2,24}?(?:是一[个种款套]|是指|指的是)"
)
_FINITE_VERB = re.compile(
    rf"(?:\S+ ){{1,7}}?(?:{_CAPABLE}|(?:is|are|has|have|does|do|needs|defaults|treats)(?:n['’]t)? )"
)
# A fact that speaks of its writer, or points at its surroundings, is a piece of a story.
_STORY = re.compile(
    r"\b(?:i|me|my|he|she|you|this|these|those|here|above|both|still|elsewhere|people|lol)\b"
    r"|^(?:it|its|that|they|we|there|what|how|why|but|and|so|also)\b"
    r"|^[它其该但也]|[我你他她]|这[个些样种里]"
)
_PLAN = re.compile(
    r"\b(?:will|going to|want to|need to|plan to|tomorrow|next week|todo|whether)\b"
    r"|明天|下周|打算|计划|试试|看看|能不能|是否|待"
)
_OUTCOME = re.compile(
    r"\b(?:fast|quick|slow|small|simpl|clean|cheap|better|worse|second|minute|half|twice|because"
    r"|handle|support|work|read|cut|save|instead|without|no longer)"
    r"|[快慢省好秒]|分钟|支持|可以|能|不用"
)
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[-_.+][A-Za-z0-9]+)*")
_SHORTEST, _LONGEST = 6, 42
_SUBJECT_LENGTH = 40  # characters


class Fact(NamedTuple):
    text: str
    names: list[str]  # in lower case: the words of its subject that could name a program
    technical: int  # how many signs it shows of being about technical work
    announced: bool  # the writer calls it a discovery


def fact_in(passage: str, is_inquiry: bool) -> Fact | None:
    """In research and work logs, a description counts as well as a discovery."""
    if not is_inquiry and not any(map(fold(passage).__contains__, _CUES)):
        return None
    sentences = [text for text, borrowed in sentences_of(passage) if not borrowed]
    for position, sentence in enumerate(sentences):
        following = " ".join(sentences[position + 1 : position + 2])
        discovery = _discovery(sentence, following)
        text = discovery or (sentence if is_inquiry and _describes(sentence) else "")
        if _is_a_fact(text := text.rstrip(".。!！;； ")):
            technical = len(mentions(text, "technical")) + bool(re.search(_CODE, text))
            return Fact(text, _names(text), technical, bool(discovery))
    return None


def _discovery(sentence: str, following: str) -> str:
    folded = fold(sentence)
    if announcement := _ANNOUNCEMENT.match(folded):
        fact = sentence[announcement.end() :]
        is_a_clause = _FINITE_VERB.match(fact) or not fact.isascii() or _describes(fact)
        return fact if is_a_clause else ""
    trial = _TRIAL.match(folded)
    if not trial or not re.match(r"`|(?!(?:an?|the|to|it|some) )[a-z]", folded[trial.end() :]):
        return ""
    # That a tool was tried is no knowledge without what came of it.
    fact = sentence[trial.start("verb") :]
    if not _OUTCOME.search(folded, trial.end()):
        gap = " " if fact[-1].isascii() else ""
        return f"{fact}{gap}{following}" if _OUTCOME.search(fold(following)) else ""
    return fact


def _describes(sentence: str) -> bool:
    if re.match(r"(?:The|An?) |\w+ can be ", sentence):
        return False  # a part of the thing, which means little away from its note
    return bool(_DESCRIPTION.match(sentence) or _CHINESE_DESCRIPTION.match(fold(sentence)))


def _is_a_fact(text: str) -> bool:
    if not text or not _SHORTEST <= length_of(text) <= _LONGEST:
        return False
    prose = fold(re.sub(_CODE, "code", text)).replace("lets you", "").replace("you can", "")
    return not (
        prose.endswith(("?", ":"))
        or "://" in text
        or any(mentions(text, kind) for kind in ("private_life", "unsure", "attributed"))
        or _STORY.search(prose)
        or _PLAN.search(prose)
        or gives_an_order(text)
    )


def _names(text: str) -> list[str]:
    words = dict.fromkeys(word.lower() for word in _WORD.findall(text[:_SUBJECT_LENGTH]))
    return [word for word in words if word not in mentions(word, "common_programs")]
