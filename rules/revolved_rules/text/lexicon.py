"""The shipped word lists: what kind of word each is, and which words mean the same."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from revolved_rules.data import shipped_lines

_UNIT = re.compile(r"[a-z0-9_.']+|\S")
_INFLECTING_KINDS = frozenset({"act", "task", "work", "product", "choice", "word"})
_VOWELS = "aeiou"


class Sense(NamedTuple):
    term: str  # shared by synonyms, in both languages
    kind: str
    inflected: bool = False  # "commits" or "committed", which cannot open an order


class Lexicon(NamedTuple):
    senses: dict[str, Sense]  # by phrase, with a space between its words or Han characters
    prefixes: frozenset[str]  # the beginnings of longer phrases
    families: dict[str, str]  # by term: alternatives, such as npm and pnpm, share a family


@lru_cache(maxsize=512)  # a sentence is asked many questions in turn
def fold(text: str) -> str:
    """Lower case and simplified characters, with every character left in its place."""
    if text.isascii():
        return text.lower()
    foldings = _foldings()
    return _foldable().sub(lambda char: foldings[char[0]], text).lower()


def is_traditional(text: str) -> bool:
    return any("\u3400" <= char <= "\u9fff" and char in _foldings() for char in text)


@cache
def _foldable() -> re.Pattern[str]:
    """Few characters change, so finding them is faster than translating each."""
    return re.compile(f"[{''.join(_foldings())}]")


@cache
def _foldings() -> dict[str, str]:
    pairs = " ".join(shipped_lines("traditional.txt")).split()
    pairs += ["’'", "İi", "，,", "：:", "；;", "？?", "！!", "（(", "）)"]
    return {pair[0]: pair[1] for pair in pairs}


@cache
def lexicon() -> Lexicon:
    senses: dict[str, Sense] = {}
    families: dict[str, str] = {}
    for phrase, sense, family in _entries():
        senses[" ".join(_UNIT.findall(phrase))] = sense
        if family:
            families[sense.term] = family
    for phrase, sense in list(senses.items()):
        if sense.kind in _INFLECTING_KINDS and phrase.isascii():
            inflected = Sense(sense.term, sense.kind, inflected=True)
            for form in _inflections(phrase, sense.kind):
                senses.setdefault(form, inflected)
    return Lexicon(senses, frozenset(_prefixes(senses)), families)


def _entries() -> Iterator[tuple[str, Sense, str]]:
    kind = family = term = ""
    for line in shipped_lines("grammar.txt") + shipped_lines("topics.txt"):
        if line.startswith("["):
            kind, _, family = line.strip("[]").partition(" ")
            continue
        if not line.startswith(" "):  # an indented line goes on with the term above
            term = line.partition(": ")[0] if ": " in line else ""
        for phrase in line.strip().replace(": ", ", ").split(", "):
            yield phrase, Sense(term or phrase, kind), family


def _inflections(phrase: str, kind: str) -> Iterator[str]:
    yield phrase + ("es" if phrase.endswith(("s", "x", "ch", "sh")) else "s")
    if kind not in ("act", "task", "product"):
        return
    yield from _verb_forms(phrase)
    verb, _, rest = phrase.partition(" ")
    if rest:  # "checking with me" as well as "force pushing"
        yield from (f"{form} {rest}" for form in _verb_forms(verb))


def _verb_forms(verb: str) -> list[str]:
    stem = verb.removesuffix("e")
    forms = [stem + "ed", stem + "ing"]
    if verb.endswith("y"):
        forms += [verb[:-1] + "ied", verb[:-1] + "ies"]
    elif len(verb) > 1 and verb[-1] not in _VOWELS and verb[-2] in _VOWELS:
        forms += [verb + verb[-1] + "ed", verb + verb[-1] + "ing"]
    return forms


def _prefixes(senses: dict[str, Sense]) -> Iterator[str]:
    for phrase in senses:
        while phrase := phrase.rpartition(" ")[0]:
            yield phrase
