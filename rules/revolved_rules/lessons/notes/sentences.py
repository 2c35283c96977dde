"""Cuts a passage into sentences with no markup, noting which are taken from elsewhere.

Every passage of a vault comes through here. A pattern whose every branch opens with a fixed
character is searched for many times faster, so a look behind comes after that character.
"""

import re
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from revolved_rules.text.lexicon import fold

_EMBED = re.compile(
    r"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\)|\[\^\w+\]| \^[\w-]+$|#(?<!\S#)[^\W\d]\S*"
)
_WIKILINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_LINK = re.compile(r"\[([^\[\]]*)\]\((?:[^()]|\([^()]*\))*\)")
_EMPHASIS = re.compile(
    r"\*\*|"
    + "|".join(
        rf"{mark}(?<![\w*=]{mark})([^\s*_=][^*_=]*){mark}(?![\w*])" for mark in (r"\*", "_", "==")
    )
)
_NUMBERING = re.compile(r"^[（(]\d{1,2}[）)] ?")
_CODE = re.compile(r"(`[^`]+`)")
_HAN_BREAK = re.compile(r"\n(?<=[^\x00-\x7f]\n)(?=[^\x00-\x7f])")
# Link text is bracketed by two control characters, which no stored note holds.
_OPEN, _CLOSE = "\x02", "\x03"
_STOP = r'(?<!\be\.g.)(?<!\bi\.e.)(?<!\bvs.)[\x03"”]*(?=\s|$)'
_END = re.compile(
    rf"""(?x) `[^`]+` | \([^()]*\) | （[^（）]*）           # no sentence ends inside these
    | \.{_STOP} | !{_STOP} | \?{_STOP} | 。[\x03”」]* | ！[\x03”」]* | ？[\x03”」]* | \n(?=[A-Z])"""
)
_QUOTED = re.compile(r"\"[^\"]*\"?|“[^“”]*”?|「[^「」]*」?|『[^『』]*』?|~~[^~]*~~")
_LINKED = re.compile(f"{_OPEN}[^{_CLOSE}]*")
_WORD, _HAN = re.compile(r"[A-Za-z0-9]\S*"), re.compile("[\u3400-\u9fff]")
_LONGEST_PASSAGE = 1500  # beyond this it is an essay, or pasted


class Sentence(NamedTuple):
    text: str
    borrowed: bool  # mostly inside quotation marks, or the text of a link to its source


def plain(text: str) -> str:
    return _unmarked(text).replace(_OPEN, "").replace(_CLOSE, "").strip()


@lru_cache(maxsize=512)  # two rules read each note
def skimmed(passage: str) -> str:
    """Folded and with no markup: enough to tell that it need not be cut into sentences."""
    return fold(plain(passage))


@lru_cache(maxsize=512)
def sentences_of(passage: str) -> list[Sentence]:
    if len(passage) > _LONGEST_PASSAGE:
        return []
    text = _unmarked(_HAN_BREAK.sub("", _NUMBERING.sub("", passage)))
    foreign = [match.span() for match in (*_QUOTED.finditer(text), *_LINKED.finditer(text))]
    ends = [match.end() for match in _END.finditer(text) if match[0][0] not in "`(（"]
    found, start = [], 0
    for end in (*ends, len(text)):
        if words := " ".join(text[start:end].replace(_OPEN, "").replace(_CLOSE, "").split()):
            taken = foreign and sum(max(0, min(end, to) - max(start, at)) for at, to in foreign)
            found.append(Sentence(words, (taken or 0) > 0.6 * len(words)))
        start = end
    return found


def length_of(text: str) -> float:
    """In English words; two Han characters say about as much as one."""
    return len(_WORD.findall(text)) + len(_HAN.findall(text)) / 2


def _unmarked(text: str) -> str:
    if "![" in text or "#" in text or "^" in text:
        text = _EMBED.sub("", text)
    if "[[" in text:
        text = _WIKILINK.sub(itemgetter(1), text)
    if "](" in text:
        text = _LINK.sub(lambda link: _OPEN + link[1] + _CLOSE, text)
    if "*" not in text and "_" not in text and "==" not in text:
        return text
    parts = _CODE.split(text)
    parts[::2] = [_EMPHASIS.sub(_emphasised, prose) for prose in parts[::2]]
    return "".join(parts)


def _emphasised(found: re.Match[str]) -> str:
    return found[found.lastindex] if found.lastindex else ""
