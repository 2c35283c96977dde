"""Separates what a person wrote from what they pasted or quoted."""

import re
from functools import lru_cache
from typing import Literal

_FENCES = ("```", "~~~", '"""')
_FENCED = re.compile(rf"({'|'.join(_FENCES)}).*?(?:\1|\Z)", re.S)
_OPENING_TAG = re.compile(r"<([A-Za-z][\w-]{1,40})(?: [^<>\n]{0,200})?>")
_ATTACHMENT = re.compile(r"\[(?:Image|Pasted text|code omitted)[^\]\n]{0,40}\]")
# A few words in quotation marks name something; more are somebody's speech.
_QUOTATION = re.compile(r'"[^"]{1,600}"|“[^“”]{1,600}”|「[^「」]{1,600}」|『[^『』]{1,600}』')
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
# These are looked for in the words before a colon.
_SOMEBODY_ELSE = (
    r"(?<!\bi )(?:says?|said|wrote|writes|reads|replied|suggests?|feedback|review|comments?|e-?mail"
    r"|article|text|prompt|plan|translate|summari[sz]e|proofread|rewrite)"
)
_SOMEBODY_ELSE_ZH = (
    r"(?<!我)[说說](?![过過了明])|[写寫]道|如下|反[馈饋]|[内內]容|翻[译譯]|[润潤]色|文章|[邮郵]件"
)
_INTRODUCES_TEXT = re.compile(rf"\b{_SOMEBODY_ELSE}\b|{_SOMEBODY_ELSE_ZH}")
_INTRODUCES_OUTPUT = re.compile(r"\b(?:output|errors?|logs?|message)\b|[报報][错錯]|提示")
_INTRODUCES_A_RULE = re.compile(
    r"from now on|going forward|remember|always|never|rules?\b|^for |^when "
    r"|以[后後]|今[后後]|[记記]住|[规規][则則]"
)
_COLON = re.compile(r"[:：](?:(?<=：)|(?=\s|[^\x00-\x7f]))")
_CLAUSE_END = re.compile(r"[\n。,，:：]|\. ")
_ROLE_PROMPT = re.compile(r"\W*(?:You are (?:an?|the) |Act as |你是一[个個位名]|你[将將]扮演)")
# "You are reviewing a change…" opens a program's prompt, unless it is short: "You are ignoring me".
_BRIEFING = re.compile(r"You are [a-z]+ing ")
_LONGEST_REPROACH = 1000


def own_words(text: str) -> str:
    """The text without code blocks, markup, logs, quotations and pasted documents."""
    if _ROLE_PROMPT.match(text) or (len(text) > _LONGEST_REPROACH and _BRIEFING.match(text)):
        return ""
    text = text.replace("\r\n", "\n").lstrip("\ufeff")
    if any(fence in text for fence in _FENCES):
        text = _FENCED.sub("\n", text)
    if "<" in text:
        text = _without_elements(text)
    text = "\n".join(
        line.strip() for line in text.split("\n") if not (line and _is_machine_line(line))
    )
    if document := _DOCUMENT_BEGINS.search(f"\n{text}"):
        text = text[: document.start()]
    text = _QUOTATION.sub(_name_or_gap, _ATTACHMENT.sub("", _without_introduced(text)))
    return "\n".join(line.strip() for line in text.split("\n") if line.strip())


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


def _without_introduced(text: str) -> str:
    """After "Bob wrote:" nothing is the person's. After "the error:", the next paragraph is."""
    kept, position = [], 0
    for colon in _COLON.finditer(text):
        if colon.start() < position:
            continue
        before = text[max(position, colon.start() - 50) : colon.start()]
        if introduced := _introduced_by(_CLAUSE_END.split(before)[-1].strip().lower()):
            kept.append(text[position : colon.end()])
            paragraph_end = -1 if introduced == "text" else text.find("\n\n", colon.end() + 2)
            position = len(text) if paragraph_end < 0 else paragraph_end
    return "".join([*kept, text[position:]])


@lru_cache(maxsize=1024)  # pasted data repeats its labels
def _introduced_by(lead: str) -> Literal["text", "output"] | None:
    is_text = _INTRODUCES_TEXT.search(lead)
    if not (is_text or _INTRODUCES_OUTPUT.search(lead)) or _INTRODUCES_A_RULE.search(lead):
        return None
    return "text" if is_text else "output"


def _name_or_gap(quotation: re.Match[str]) -> str:
    is_name = len(_NAME_PART.findall(quotation[0][1:-1])) <= _LONGEST_NAME
    return quotation[0] if is_name else "…"


def _is_machine_line(line: str) -> bool:
    if line.rstrip().endswith(("{", "}", ");")) or _MACHINE_LINE.match(line):
        return True
    return ("Error" in line or "Exception" in line) and bool(_EXCEPTION.match(line))
