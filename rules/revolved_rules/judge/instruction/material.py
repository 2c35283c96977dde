"""Leaves out what a lead-in hands over: output to fix, a title to use, a text to work on.

After any other colon ("Git: never rebase", "two things:") the person goes on speaking.
"""

import re
from functools import lru_cache
from typing import Literal

from revolved_rules.text.lexicon import fold

BLOCK = "```"  # stands for a fenced block, which shows by itself where the material ends

# What follows: output that they report, material to work on, or somebody's prose, whose end
# cannot be told.
_Handed = Literal["output", "material", "prose"]

# A colon inside a name or an aside introduces nothing.
_ENCLOSED = r"`[^`\n]*`|\"[^\"\n]{0,80}\"|“[^“”\n]{0,80}”|[(（][^()（）\n]{0,80}[)）]"
_JOINT = re.compile(rf"{_ENCLOSED}|(：|:(?=\s|[^\x00-\x7f]))")
_SENTENCE_END = re.compile(r"[\n。！？]|[.!?] ")
LIST_ITEM = re.compile(r"[-*•] |\(?\d{1,2}[.)）、]")
_LONGEST_LEAD = 200

OWN_POINTS = re.compile(
    r"^\W*(?:always|never|don't|do not|when|whenever|before|after|from now on|以后|今后|不要|每次)"
    r"|(?:\b(?:rule|request|thing|preference|convention|habit|instruction)s?(?: for you)?"
    r"|\b(?:remember|note|do|avoid)(?: this| these| that| the following)?|(?:claude|agents)\.md"
    r"|\b(?:in mind|now on|going forward|memory|i said|i told you)"
    r"|(?:规则|规矩|要求|习惯|约定|偏好|记住|注意)(?:如下|以下.{0,4}|这.{1,2})?|件事|[一两二三几]点|时)$"
)
_PROSE = re.compile(
    r"(?<!\bi )\b(?:says?|said|wrote|writes|reads|replied|suggest(?:s|ed)|feedback|according to"
    r"|translate|summari[sz]e|proofread|rewrite|polish"
    r"|(?:the|this|an?|his|her|their|following) (?:\w+ )?"
    r"(?:review|comments?|e-?mail|article|text|prompt|plan|post|docs|guide))\b[^,;]{0,40}$"
    r"|(?:(?<!我)说(?![过了明])|写道|反馈|翻译|润色|改写|原文|[这该下].{0,3}(?:文章|邮件|内容))[^,;]{0,20}$"
)
_OUTPUT = re.compile(
    r"\b(?:error|warning|output|log|traceback|console|i (?:get|got|see)|getting|shows|prints)\b"
    r"[^,;]{0,30}$|(?:报错|错误|日志|输出|提示|警告|显示)[^,;]{0,8}$"
)
_POINTS = re.compile(r"\b(?:this|these|here|following|below)\b|如下|以下|下面|这[个些段篇句是]")
_A_WORDING = re.compile(
    r"(?:\b(?:(?:sub)?title|headline|slogan|tagline|caption|label|topic|theme|quote|text|message)"
    r"(?: (?:is|to|should be))?|\bwrite an? [^,;]*"
    r"|(?:标题|主题|题目|文案|口号|内容|文字)[是为]?|[改换写][成为]|写一[^,;]*)$"
)
# A program's "please" gives advice; it asks for no answer.
_TURNS_TO_THE_AGENT = re.compile(
    r"(?:also|and|btw|by the way|oh|p\.?s|one more thing|i told you"
    r"|can you|could you|please (?:explain|tell|help))\b|另外|还有|对了|顺便|请你|帮我"
)
_FROM_NOW_ON = ("from now on", "going forward", "以后", "今后")


def without_material(text: str) -> str:
    """The lead-in itself stays, and so does an ending that is plainly the person's."""
    kept, position = [], 0
    for joint in _JOINT.finditer(text):
        if not joint[1] or joint.start() < position:
            continue
        before = text[max(position, joint.start() - _LONGEST_LEAD) : joint.start()]
        if not (handed := _handed_over(_SENTENCE_END.split(before)[-1])):
            continue
        rest = text[joint.end() :]
        if rest.lstrip().startswith(BLOCK):
            continue
        kept.append(text[position : joint.end()])
        rest_of_line = rest.partition("\n")[0]
        if not (rest_of_line and LIST_ITEM.match(before.rpartition("\n")[2])):
            return "".join([*kept, _resumed(rest, handed)])
        position = joint.end() + len(rest_of_line)
    first, _, rest = text.partition("\n")
    if handed := _pointed_at(first, rest.strip()):
        return first + _resumed(rest, handed)
    return "".join([*kept, text[position:]])


@lru_cache(maxsize=1024)  # pasted data repeats its labels
def _handed_over(lead_in: str) -> _Handed | None:
    lead = fold(lead_in).strip(" *")
    if OWN_POINTS.search(lead):
        return None
    if _PROSE.search(lead):
        return "prose"
    if _OUTPUT.search(lead) and not lead.startswith("fix"):
        return "output"
    return "material" if _POINTS.search(lead[-40:]) or _A_WORDING.search(lead) else None


def _pointed_at(first: str, rest: str) -> _Handed | None:
    """With no colon: a short line about "this", above a block."""
    if not rest or rest.startswith(BLOCK) or "@" in first or "://" in first:  # it names its object
        return None
    if len(first) > _LONGEST_LEAD // 2 or _SENTENCE_END.search(first[:-1]):
        return None
    if not _POINTS.search(fold(first), 1):  # "this is wrong" judges what came before
        return None
    handed = _handed_over(first.rstrip(":："))
    return handed if handed == "prose" or "\n" in rest else None


def _resumed(material: str, handed: _Handed) -> str:
    """A report of output has yet to ask for anything, so its last paragraph is the request."""
    if handed == "prose":
        return ""
    *paragraphs, last = material.strip().split("\n\n")
    asks = handed == "output" and len(paragraphs) == 1
    if asks or (paragraphs and fold(last).startswith(_FROM_NOW_ON)):
        return f"\n{last}"
    ends = [last] * bool(paragraphs) + last.split("\n")[1:][-1:]
    return next((f"\n{end}" for end in ends if _TURNS_TO_THE_AGENT.match(fold(end))), "")
