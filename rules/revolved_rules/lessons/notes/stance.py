"""How a sentence speaks: to an agent, of its writer's taste, as a rule, or as none of these.

The patterns read folded text: lower case, simplified characters and narrow punctuation.
"""

import re
from typing import Literal

from revolved_rules.text.lexicon import fold

Stance = Literal["addressed", "personal", "resolved", "rule", "fragment"]


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_AGENT_NAME = "claude(?: code)?|codex|gemini|(?:the |my )?(?:ai|assistant|agents?)"
_AGENT = f"(?:{_AGENT_NAME}|助手|智能体)"
_CONDITION = r"(?:(?:when|whenever|before|after|for|in|if|on) [^,]{3,60}, )?"
_INSISTS = r"(?:always|never|don't|do not|only)"
# Verbs that say how work is done. "Fix" and "send" say which work, and belong to a to-do list.
_MANNER_VERBS = (
    "use|prefer|favou?r|avoid|keep|limit|start|begin|lead|end|put|include|show|state|write|format"
    "|round|cite|label|name|sort|separate|wrap|capitali[sz]e|spell|report|express|present|list"
    "|quote|flag|compare|verify|validate|explain|answer|reply|respond|summari[sz]e|define|default"
    "|stick|skip|omit|cut|leave|split|group|break|pair|ask|store|treat|pin|squash|rebase|be|match"
    "|say|tell|admit|push back|wait|suggest|follow|provide"
    "|number|highlight|draft|segment|measure|document|attach|convert|propose|offer|plot|indent"
)
# These may open a rule, but more often one step of a procedure.
_STEP_VERBS = "(?:re)?run|add|update|open|save|export|look at|give|place|note|check|make sure|mark"

# These open a task as often as a rule, so they count only in a list of preferences.
_ANY_ORDER = re.compile(
    r"(?:no|edit|test|commit|read|make|work|think|try|act|do|go|fix|plan|stop) "
)

_ORDER = re.compile(
    rf"{_CONDITION}(?:please )?(?:{_INSISTS} [\w-]+|{_MANNER_VERBS}|{_STEP_VERBS})"
    r"(?: (?!(?:is|are|of)\b)|[.!]?$)"
)
_INSISTENCE = _any_of(
    rf"{_CONDITION}(?:please )?(?:{_INSISTS}|avoid|prefer) ",
    r"不要|禁止|.*(?:一律|统一[使采]?用)",
)
_RULE = _any_of(
    _ORDER.pattern,
    r"(?:[\w`/-]+ ){1,6}(?:should|must)\b",
    r"(?:every|each|all) (?:\w+ ){1,3}(?:needs?|gets?) ",
)
_CHINESE_RULE = _any_of(
    r"一律|统一[使采]?用|必须|务必|均(?:[使采]?用|[要须不])|优先|默认用|预设用|尽量|始终|永远|总是",
    r"禁止|不要|不准|不允许|不得|不使用|(?:^|,)(?:别|不用|不写|不加)|^避免",
    r"[都只要][用要写放给附加带]|只[使在保]|每[次个份张][^,]{0,12}[都要]",
    r"先[^。]{1,30}(?:再|后)",
    r"(?:时|时候|的话),?[^,]{0,4}(?:直接|先|就)|要(?:简[洁短]|具体|注明|标[注明])|不超过",
    # The topic comes first, then the verb: 金额保留两位小数.
    r"^[^,]{0,14}(?:使用|采用|保留|注明|标注|标明|附上|放在|控制在|不超过|先[写给看列说查])",
    r"^[^,]{0,10}(?<![可作应调引复适通费常])用(?![户途法])",
)
# What happens or is possible, which the same verbs also tell.
_EXPLAINS = re.compile(r"(?<![不开体机社学])会(?![议话])|(?<!不)可以|用于|表示")
_CHINESE_DEMAND = re.compile(r"一律|必须|务必|禁止|不要|不准|不允许|不得|统一|尽量|优先")
# A law of mathematics or of a language says "must" too.
_THEOREM = re.compile(r"满足|收敛|意味|must (?:satisfy|equal|sum|converge)|\$[^$]+\$")
_ADDRESSED = _any_of(
    rf"{_CONDITION}{_AGENT} (?:should|must|needs? to)",
    rf"{_CONDITION}i (?:want|need|like|expect) {_AGENT} to",
    rf"{_CONDITION}(?:please |{_INSISTS} )?(?:ask|tell|show|give|warn|remind|send|check with) me\b",
    rf"[^,]{{0,6}}(?:希望|要求) ?{_AGENT}",
    rf"{_AGENT} ?[^,]{{0,10}}(?:必须|应该|不要|一律|要先)",
    r".*(?:先问我|先给我|先告诉我|[跟和向]我确认)",
)
_I = rf"{_CONDITION}(?:personally,? )?i(?:'d| would)? (?:(?:really|much|strongly|generally) )?"
_CHINESE_TASTE = (
    r"我(?:个人|一般|通常|比较|更|还是|都){0,3}"
    r"(?:不?喜欢|偏好|偏爱|习惯|倾向|希望|要求|讨厌|坚持|一律|总是|从不|一般|通常)"
)
_PERSONAL = _any_of(
    rf"{_I}(?:prefer|rather|expect|hate|dislike|insist|like (?!how|that|the|this))",
    rf"{_I}(?:don't like|(?:don't )?want (?!to\b))",
    rf"{_I}(?:always|never|usually) (?!forget|get|struggle|thought|\w+ed\b)",
    r"(?:when|whenever|before|for) [^,]{3,50} i (?:always|never|usually|prefer) ",
    r"my (?:preference|default|rule)\b",
    rf"(?:[^,]{{0,14}},?)?{_CHINESE_TASTE}",
)
_DESIRE = re.compile(r"\bi(?:'d| would)(?! rather)|\bi (?:\S+ )?(?:want|expect) |我希望")
_STEP = _any_of(
    rf"(?:{_STEP_VERBS}) ",
    r".*` .*\bto \w",
    r".*: `[^`]+`$",
    r"若要|使用 ?`[^`]+` ?(?:语句|命令|指令)",
)
_OBLIGATION = _any_of(
    r"\b(?:should|must|ought to|have to|be sure|remember to|please)\b",
    rf"\b{_AGENT} (?:is|are) to\b",
    r"必须|务必|一律|禁止|不要|应该|应当|记得|请(?!求)|以后|一定要",
)
_RESOLUTION = re.compile(
    r"(?:from now on|going forward|note to self|以后|今后|从现在起|记住(?=:))[,: ]*"
)
_DANGLING = _any_of(
    r"(?:also|and|but|or|so|then|instead|otherwise|if not)\b",
    r"(?!keep it )(?:\S+ ){0,3}(?:it|its|this|them|they|their|here|there)\b",
    r"(?:\S+ ){0,2}that\b",
    r".*\b(?:these|those|the above|the same|the latter)\b",
    r"[或但而并则也还再它这那该此]|其[中他它]|否则|所以|因此|然后|接着|当然",
    r".*(?:这[个些样种里]|那[个些样种]|上[述面]|如[上下图]|下[面图])",
)


# Whatever is addressed, personal or resolved holds one of these.
_VOICE = re.compile(rf"(?a)[ \n。!?](?:i|me|my|{_AGENT_NAME}|now on|going forward|to self)\b")
_CHINESE_VOICE = re.compile(
    rf"{_CHINESE_TASTE}|[问给诉跟和向]我|助手|智能体|希望{_AGENT}|要求{_AGENT}|以后|今后|从现在起|记住"
)


def has_a_voice(text: str) -> bool:
    """Given a folded passage. False if none of its sentences can be more than a plain rule."""
    return bool(_VOICE.search(f" {text}") or (not text.isascii() and _CHINESE_VOICE.search(text)))


def opens_with_a_rule(line: str) -> bool:
    """Given folded English."""
    return bool(_RULE.match(line))


def is_imperative(sentence: str) -> bool:
    """In English."""
    return bool(_ORDER.match(fold(sentence)))


def insists(sentence: str) -> bool:
    """Whether it is worded as only a decision can be. "Must" also states a language's laws."""
    return bool(_INSISTENCE.match(fold(sentence)))


def is_a_desire(sentence: str) -> bool:
    """Unlike "I prefer", "I want" and "I'd like" are mostly said of the task at hand."""
    return bool(_DESIRE.search(fold(sentence)))


def stance_of(sentence: str) -> Stance | None:
    """A fragment, such as "Dates: ISO 8601", is a rule only in a list of preferences."""
    text = fold(sentence)
    if text.endswith(("?", ":", "吗", "呢")):
        return None
    if _ADDRESSED.match(text):
        return "addressed"
    if _PERSONAL.match(text):
        return "personal"
    if _RULE.match(text) or (not text.isascii() and _CHINESE_RULE.search(text)):
        only_explains = _EXPLAINS.search(text) and not _CHINESE_DEMAND.search(text)
        return None if only_explains or _THEOREM.search(text) else "rule"
    return "fragment"


def gives_an_order(sentence: str) -> bool:
    """Whether any of its clauses tells the reader what to do."""
    text = fold(sentence)
    clauses = re.split(r"[,;:] |\. | so | - |—", text)
    return bool(_OBLIGATION.search(text)) or any(map(_ORDER.match, clauses))


def may_be_an_order(sentence: str) -> bool:
    return bool(_ANY_ORDER.match(fold(sentence)))


def without_resolution(sentence: str) -> str:
    """Less an opening "from now on", which a line in an instruction file does not need."""
    opening = _RESOLUTION.match(fold(sentence))
    return sentence[opening.end() :] if opening else sentence


def is_a_step(sentence: str) -> bool:
    """Whether it reads as one step of a procedure, rather than a way of doing things."""
    return bool(_STEP.match(fold(sentence)))


def dangles(sentence: str) -> bool:
    """Whether it leans on the words around it."""
    return bool(_DANGLING.match(fold(sentence)))
