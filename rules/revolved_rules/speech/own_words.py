"""Separates what a person wrote from what they pasted or quoted."""

import re

_FENCED = re.compile(r"(```|~~~|\"\"\").*?(?:\1|\Z)", re.S)
_OPENING_TAG = re.compile(r"<([A-Za-z][\w-]{1,40})(?: [^<>\n]{0,200})?>")
_ATTACHMENT = re.compile(r"\[(?:Image|Pasted text|code omitted)[^\]\n]{0,40}\]")
# A few words in quotation marks name something; more are somebody's speech.
_QUOTATION = re.compile(r'"[^"]{1,600}"|“[^“”]{1,600}”|「[^「」]{1,600}」|『[^『』]{1,600}』')
_LONGEST_NAME = 4  # words; two Han characters count as one
_NAME_PART = re.compile(r"[!-~]+|[^\W!-~]{1,2}")

_PROMPT = r"[>❯➜$%⏺⎿│┃|+@]\s|>|PS [A-Z]:|\(\w+\) \S+[@ ]|\w+@[\w.-]+[: ]"
_LOG = r"\[?\d{2,4}[-:/]\d\d|\[[\w:. -]{1,30}\][ :]|(?i:error|warning|fatal|hint|npm \w+!?):"
_TRACE = r"at \S+ \(|File \"|Traceback|(?:\w+ )?[\w.]+(?:Error|Exception)[:\s]"
_SOURCE = r"//|/\*|[{}<]|(?:def|const|func|import|from) \S+(?: =|\(| import| from)"
_MACHINE_LINE = re.compile(rf"\s*(?:{_PROMPT}|{_LOG}|{_TRACE}|{_SOURCE})")

# From one of these on, the rest of the turn is a document or somebody else's words.
_HEADING = r"^\s{0,3}#{1,4} \S[^\n]*\n"
_DIALOGUE = r"^(?:User|Human|Assistant|Agent|System|用户|助手)[:：]"
_SOURCE_OF_TEXT = (
    r"says?|said|wrote|writes|reads|replied|suggests?|feedback|review|comments?|output|errors?"
    r"|logs?|message|e-?mail|article|text|prompt|plan|translate|summari[sz]e|proofread|rewrite"
    r"|[说說]|写道|寫道|如下|[报報][错錯]|提示|反[馈饋]|[内內]容|翻[译譯]|[润潤]色|文章|[邮郵]件"
)
_INTRODUCTION = (
    rf"(?<![a-z])(?<!i )(?<!我)(?:{_SOURCE_OF_TEXT})(?![a-z])[^:：\n.。,，]{{0,24}}[:：](?!/)"
)
_PASTE_BEGINS = re.compile(f"{_HEADING}|{_DIALOGUE}|(?P<introduction>{_INTRODUCTION})", re.I | re.M)
# A person who opens with one of these introduces their own rule, whatever it is about.
_OWN_RULE = re.compile(
    r"from now on|going forward|remember|always|never|\bfor |\bwhen |以[后後]|今[后後]|[记記]住",
    re.I,
)
_ROLE_PROMPT = re.compile(r"\W*(?:You are (?:an?|the) |Act as |你是一[个個位名]|你[将將]扮演)")


def own_words(text: str) -> str:
    """The text without code blocks, markup, logs, quotations and pasted documents."""
    if _ROLE_PROMPT.match(text):
        return ""
    text = _FENCED.sub("\n", text.replace("\r\n", "\n").lstrip("\ufeff"))
    if "<" in text:
        text = _without_elements(text)
    if ":" in text or "：" in text or "#" in text:
        text = _before_paste(text)
    text = _QUOTATION.sub(_name_or_gap, _ATTACHMENT.sub("", text))
    lines = (line.strip() for line in text.split("\n") if not _is_machine_line(line))
    return "\n".join(line for line in lines if line)


def _without_elements(text: str) -> str:
    kept, position, unclosed = [], 0, set()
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


def _before_paste(text: str) -> str:
    for start in _PASTE_BEGINS.finditer(text):
        if not start["introduction"]:
            return text[: start.start()]
        lead = text[max(0, start.start() - 30) : start.start()].rpartition("\n")[2]
        if not _OWN_RULE.search(lead):
            return text[: start.end()]
    return text


def _name_or_gap(quotation: re.Match[str]) -> str:
    is_name = len(_NAME_PART.findall(quotation[0][1:-1])) <= _LONGEST_NAME
    return quotation[0] if is_name else "…"


def _is_machine_line(line: str) -> bool:
    return bool(_MACHINE_LINE.match(line)) or line.rstrip().endswith(("{", "}", ");"))
