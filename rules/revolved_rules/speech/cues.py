"""A quick look that spares most sentences a close reading."""

import re
import string
import tomllib
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from revolved_rules.speech.lexicon import fold, lexicon, shipped
from revolved_rules.speech.words import TRADE

_PUNCTUATION = string.punctuation.replace("'", "").encode()
_TO_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))


class Cue(IntEnum):
    NONE = 0
    SOME = 1
    ANNOUNCING = 2


class _List(NamedTuple):
    words: frozenset[bytes]
    chinese: re.Pattern[str]

    def found(self, words: set[bytes], chinese: str) -> bool:
        return not self.words.isdisjoint(words) or bool(chinese and self.chinese.search(chinese))


class _Cues(NamedTuple):
    announcing: _List
    strong: _List
    weak: _List
    trade: _List
    phrases: re.Pattern[str]


def cue_in(text: str) -> Cue:
    cues = _cues()
    text = fold(text)
    words = set(text.encode("ascii", "replace").translate(_TO_SPACES).split())
    chinese = "" if text.isascii() else text
    if cues.announcing.found(words, chinese):
        return Cue.ANNOUNCING
    if cues.strong.found(words, chinese):
        return Cue.SOME
    if cues.weak.found(words, chinese) and cues.trade.found(words, chinese):
        return Cue.SOME
    return Cue.SOME if cues.phrases.search(text) else Cue.NONE


@cache
def _cues() -> _Cues:
    lists = tomllib.loads(shipped("cues.toml"))
    trade = [
        phrase.replace(" ", "")
        for phrase, sense in lexicon().senses.items()
        if sense.kind in TRADE
        and sense.term != "use"
        and (" " not in phrase or not phrase.isascii())
    ]
    announcing, strong, weak = (
        _list(lists[name].split()) for name in ("announcing", "strong", "weak")
    )
    return _Cues(announcing, strong, weak, _list(trade), _any_of(lists["phrases"]))


def _list(cues: list[str]) -> _List:
    english = frozenset(cue.encode() for cue in cues if cue.isascii())
    return _List(english, _any_of([cue for cue in cues if not cue.isascii()]))


def _any_of(texts: list[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, texts)))
