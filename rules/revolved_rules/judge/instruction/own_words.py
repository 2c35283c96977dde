"""Separates what a person wrote from what they pasted or quoted."""

import re
from functools import lru_cache

from revolved_rules.judge.instruction.material import BLOCK, without_material
from revolved_rules.judge.instruction.text_work import without_worked_text

_GAP = "…"
_FENCES = ("```", "~~~", '"""')
_FENCED = re.compile(rf"({'|'.join(_FENCES)}).*?(?:\1|\Z)", re.S)
_OPENING_TAG = re.compile(r"<([A-Za-z][\w-]{1,40})(?: [^<>\n]{0,200})?>")
_ATTACHMENT = re.compile(r"\[(?:Image|Pasted text|code omitted)[^\]\n]{0,40}\]")
# A few words in quotation marks name something; more are somebody's speech.
_MARKS = ('""', "“”", "「」", "『』", "《》")
_QUOTATION = re.compile("|".join(f"{a}[^{a}{b}]{{1,600}}{b}" for a, b in map(list, _MARKS)))
_LONGEST_NAME = 4  # words; two Han characters count as one
_NAME_PART = re.compile(r"[!-~]+|[^\W!-~]{1,2}")

_PROMPT = r"[>❯➜$%⏺⎿│┃|+@]\s|>|PS [A-Z]:|\(\w+\) \S+[@ ]|\w+@[\w.-]+[: ]"
_LOG = r"\[?\d{2,4}[-:/]\d\d|\[[\w:. -]{1,30}\][ :]|(?i:error|warning|fatal|hint|npm \w+!?):"
_TRACE = r"at \S+ \(|File \"|Traceback"
_SOURCE = r"//|/\*|[{}<]|(?:def|const|func|import|from) \S+(?: =|\(| import| from)"
_DIAGNOSTIC = r"(?:Line )?\d+:\d+:?\s|[\w./\\-]{1,200}+(?::\d+:\d+|:\d+:|\(\d+,\d+\):)"
_MACHINE_LINE = re.compile(rf"\s*(?:{_PROMPT}|{_LOG}|{_TRACE}|{_SOURCE}|{_DIAGNOSTIC})")
_EXCEPTION = re.compile(r"\s*(?:\w+ )?[\w.]+(?:Error|Exception)[:\s]")

# From one of these on, the rest of the turn is a document or somebody else's words.
_HEADING = r"#{1,4} \S[^\n]*\n"
_DIALOGUE = r"(?:User|Human|Assistant|Agent|System|用户|助手)[:：]"
_DOCUMENT_BEGINS = re.compile(rf"\n(?:{_HEADING}|{_DIALOGUE})")
_ROLE_PROMPT = re.compile(r"\W*(?:You are (?:an?|the) |Act as |你是一[个個位名]|你[将將]扮演)")
# "You are reviewing a change…" opens a program's prompt, unless it is short: "You are ignoring me".
_BRIEFING = re.compile(r"You are [a-z]+ing ")
_LONGEST_REPROACH = 1000


def own_words(text: str) -> str:
    """The text without code blocks, markup, logs, quotations and pasted documents."""
    if _ROLE_PROMPT.match(text) or (len(text) > _LONGEST_REPROACH and _BRIEFING.match(text)):
        return ""
    text = _typed(text)
    if document := _DOCUMENT_BEGINS.search(f"\n{text}"):
        text = text[: document.start()]
    return _without_quotations(without_material(text))


def is_own(quote: str, text: str) -> bool:
    """Whether the person wrote all of the quote themselves, to the agent. It may have gaps."""
    return _holds(own_words(text), quote) and not is_worked_on(quote, text)


def is_worked_on(quote: str, text: str) -> bool:
    """Whether it is part of a text to translate or the like. Slow, so asked of lessons only."""
    rest = _beside_worked_text(text)
    return rest is not None and not _holds(rest, quote)


@lru_cache(maxsize=16)
def _beside_worked_text(text: str) -> str | None:
    rest = without_worked_text(_typed(text))
    return rest and _without_quotations(rest)


def _holds(text: str, quote: str) -> bool:
    whole = "".join(text.split())
    pieces = _QUOTATION.sub(_name_or_gap, quote).split(_GAP)
    return any(map(str.strip, pieces)) and all("".join(each.split()) in whole for each in pieces)


def _typed(text: str) -> str:
    text = text.replace("\r\n", "\n").lstrip("\ufeff")
    if any(fence in text for fence in _FENCES):
        text = _FENCED.sub(f"\n{BLOCK}\n", text)
    if "<" in text:
        text = _without_elements(text)
    # A gap stays, so that a lead-in is still seen to have handed something over.
    text = "\n".join(_GAP if _is_machine_line(line) else line.strip() for line in text.split("\n"))
    return text


def _without_quotations(text: str) -> str:
    text = _QUOTATION.sub(_name_or_gap, _ATTACHMENT.sub("", text))
    return "\n".join(
        line.strip() for line in text.split("\n") if line.strip() not in ("", _GAP, BLOCK)
    )


def _without_elements(text: str) -> str:
    kept, position = [], 0
    unclosed: set[str] = set()
    for tag in _OPENING_TAG.finditer(text):
        if tag.start() < position or tag[1] in unclosed:
            continue
        closing = f"</{tag[1]}>"
        end = text.find(closing, tag.end())
        if end >= 0:
            kept.append(text[position : tag.start()])
            position = end + len(closing)
        elif len(unclosed) < 20:  # each of these costs a search to the end
            unclosed.add(tag[1])
        else:
            return "\n".join(kept)
    return "\n".join([*kept, text[position:]])


def _name_or_gap(quotation: re.Match[str]) -> str:
    is_name = len(_NAME_PART.findall(quotation[0][1:-1])) <= _LONGEST_NAME
    return quotation[0] if is_name else _GAP


def _is_machine_line(line: str) -> bool:
    if line.rstrip().endswith(("{", "}", ");")) or _MACHINE_LINE.match(line):
        return True
    return ("Error" in line or "Exception" in line) and bool(_EXCEPTION.match(line))
