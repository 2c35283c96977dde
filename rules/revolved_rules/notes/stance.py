"""How a sentence speaks: to an agent, of its writer's taste, as a rule, or as none of these."""

import re
from typing import Literal

from revolved_rules.speech.lexicon import fold

Stance = Literal["addressed", "personal", "rule", "fragment"]

_AGENT = r"(?:claude(?: code)?|codex|gemini|(?:the |my )?(?:ai|assistant|agents?)|助手|智能体)"
# Verbs that say how work is done. "Fix" and "send" say which work, and belong to a to-do list.
_MANNER_VERB = r"""(?:use|prefer|favou?r|avoid|keep|limit|start|begin|lead|open|end|put|place|include
    |show|state|give|write|format|round|cite|label|name|sort|separate|wrap|capitali[sz]e|spell|report
    |express|present|list|quote|flag|mark|note|check|compare|verify|validate|explain|answer|reply
    |respond|summari[sz]e|define|default|stick|skip|omit|cut|leave|split|group|break|pair|(?:re)?run|ask
    |save|export|store|treat|link|pin|squash|rebase|be|make\ sure|look\ at|match|add|number|update)"""
_INSISTS = r"(?:always|never|don't|do\ not|only)"
_CONDITION = r"(?:(?:when|whenever|before|after|for|in|if|on)\ [^,]{3,60},\ )?"
_ORDER = re.compile(
    rf"(?x){_CONDITION}(?:please\ )?(?:{_INSISTS}\ \w+|{_MANNER_VERB})\ (?!is\b|are\b|of\b)"
)
_NORM = re.compile(
    r"(?:[\w`/-]+ ){1,6}(?:should|must)\b|(?:every|each|all) (?:\w+ ){1,3}(?:needs?|gets?) "
)
_CHINESE_RULE = re.compile(
    r"一律|统一[使采]?用|必须|务必|禁止|不要|不准|不允许|不得|不使用|(?:^|,)[别不]用?|均(?:[使采]?用|[要须不])|[都只要][用要写放给附加带]|只[使在保]"
    r"|先[^。]{1,30}(?:再|然后|后)|优先|默认用|预设用|尽量|始终|永远|总是|每[次个份张][^,]{0,12}[都要]"
    r"|^[^,]{0,14}(?:使用|采用|保留|注明|标注|标明|附上|放在|控制在|不超过|先[写给看列说查])|^[^,]{0,10}(?<![可作应调引复适通费常])用"
)
_ADDRESSED = re.compile(
    rf"(?x){_CONDITION}(?:{_AGENT}\ (?:should|must|needs?\ to)|i\ (?:want|need|like|expect)\ {_AGENT}\ to"
    rf"|(?:please\ |always\ |never\ |don't\ )?(?:ask|tell|show|give|warn|send)\ me\b)"
    rf"|[^,]{{0,6}}(?:希望|要求)\ ?{_AGENT}|{_AGENT}\ ?[^,]{{0,10}}(?:必须|应该|不要|一律|要先)"
    r"|.*(?:先问我|先给我|[跟和向]我确认)"
)
_PERSONAL = re.compile(
    rf"(?x){_CONDITION}(?:personally,?\ )?(?:i(?:'d|\ would)?\ (?:(?:really|much|strongly|generally)\ )?"
    r"(?:prefer|rather|like\ (?!how|that|the|this)|want\ (?!to\b)|expect|hate|dislike|insist"
    r"|don't\ (?:like|want\ (?!to\b))|(?:always|never|usually)\ (?!forget|\w+ed\b|get|struggle|thought))"
    r"|my\ (?:preference|default|rule)\b)"
    r"|(?:[^,]{0,14},?)?我(?:个人|一般|通常|比较|更|还是|都)*"
    r"(?:不?喜欢|偏好|偏爱|习惯|倾向|希望|要求|讨厌|坚持|一律|总是|从不|一般|通常)"
)
_STEP = re.compile(
    r"(?:(?:re)?run|add|update|open|save|export|look|give|place|note|check|make sure|mark|link) "
    r"|.*`.* to \w"
)
_OBLIGATION = re.compile(
    rf"\b(?:should|must|ought to|have to|be sure|remember to|please)\b|\b{_AGENT} (?:is|are) to\b"
    r"|必须|务必|一律|禁止|不要|应该|应当|记得|请(?!求)|以后|一定要"
)
_LASTING = re.compile(
    r"(?:from now on|going forward|note to self|以后|今后|从今以后|从现在起)[,: ]*"
)
_DANGLING = re.compile(
    r"(?:also|and|but|or|so|then|instead|otherwise|if not)\b|.*\b(?:these|those|above|the same|the latter)\b"
    r"|(?:\S+ ){0,3}(?:it|its|this|that|them|they|their|here|there)\b"
    r"|[或但而并则也还再它]|其[中他它]|否则|所以|因此|然后|接着|当然|.*(?:这[个些样种里]|那[个些样种]|上[述面]|如[上下图]|以[上下]|下[面图])"
)


def stance_of(sentence: str) -> Stance | None:
    """A fragment, such as "Dates: ISO 8601", is a rule only in a list of preferences."""
    text = fold(sentence)
    if text.endswith(("?", ":", "吗", "呢")):
        return None
    if _ADDRESSED.match(text):
        return "addressed"
    if _PERSONAL.match(text):
        return "personal"
    if (
        _ORDER.match(text)
        or _NORM.match(text)
        or (not text.isascii() and _CHINESE_RULE.search(text))
    ):
        return "rule"
    return "fragment"


def gives_an_order(sentence: str) -> bool:
    """Whether any of its clauses tells the reader what to do."""
    text = fold(sentence)
    clauses = re.split(r"[,;:] |\. | so | - |—", text)
    return bool(_OBLIGATION.search(text)) or any(map(_ORDER.match, clauses))


def without_resolution(sentence: str) -> str:
    """Less an opening "from now on", which a line in an instruction file does not need."""
    opening = _LASTING.match(fold(sentence))
    return sentence[opening.end() :] if opening else sentence


def is_a_step(sentence: str) -> bool:
    """Whether it reads as one step of a procedure, rather than a way of doing things."""
    return bool(_STEP.match(fold(sentence)))


def dangles(sentence: str) -> bool:
    """Whether it leans on the words around it."""
    return bool(_DANGLING.match(fold(sentence)))
