"""Finds the shipped word lists' entries in text of either language and either script."""

import re
import tomllib
from functools import cache, lru_cache
from importlib import resources

from revolved_rules.text.lexicon import fold
from revolved_store.values.phrase import Phrase

_UNIT = re.compile(r"[a-z0-9]+|\S")
_NONE = frozenset[str]()


def mentions(text: str, name: str) -> frozenset[str]:
    """The entries of one list that the text holds."""
    return _mentions(text).get(name, _NONE)


def may_mention(text: str, *names: str) -> bool:
    """False only if it holds no entry of these lists. Far quicker than `mentions`."""
    return bool(_any_entry(names).search(fold(text)))


def without(text: str, *names: str) -> str:
    """The text, folded, less the entries of these lists."""
    rest = fold(text).replace("_", " ")
    entries = {entry for name in names for entry in mentions(text, name)}
    for entry in sorted(entries, key=lambda entry: (-len(entry), entry)):
        written = " ?".join(map(re.escape, _UNIT.findall(entry)))
        rest = re.sub(rf"\b{written}s?\b" if entry.isascii() else written, " ", rest, flags=re.A)
    return rest


def subject_of(text: str) -> Phrase | None:
    """The kind of work that the text names; of several, the first listed."""
    found = _mentions(text)
    return next((Phrase(*name.split("|")) for name in _tables()["subjects"] if name in found), None)


@cache
def _any_entry(names: tuple[str, ...]) -> re.Pattern[str]:
    entries = {entry for found in _index()[0].values() for name, entry in found if name in names}
    units = (map(re.escape, _UNIT.findall(entry)) for entry in sorted(entries))
    return re.compile("|".join(map(r"\s*".join, units)))


@cache
def _tables() -> dict[str, dict[str, str]]:
    file = resources.files("revolved_rules.lessons.notes") / "vocabulary.toml"
    return tomllib.loads(file.read_text("utf-8"))


@cache
def _index() -> tuple[dict[str, list[tuple[str, str]]], frozenset[str]]:
    """Each way of writing an entry, with its lists; and the beginnings of longer entries."""
    forms: dict[str, list[tuple[str, str]]] = {}
    beginnings: set[str] = set()
    for table in _tables().values():
        for name, entries in table.items():
            for entry in re.split(r",\s+", entries.strip()):
                units = _UNIT.findall(entry)
                beginnings.update(" ".join(units[:length]) for length in range(1, len(units)))
                for ending in ("", "s"):
                    forms.setdefault(" ".join(units) + ending, []).append((name, entry))
    return forms, frozenset(beginnings)


@lru_cache(maxsize=2048)
def _mentions(text: str) -> dict[str, frozenset[str]]:
    forms, beginnings = _index()
    units = _UNIT.findall(fold(text))
    found: dict[str, frozenset[str]] = {}
    for start, phrase in enumerate(units):
        if phrase not in beginnings and phrase not in forms:
            continue
        end = start + 1
        while True:
            for name, entry in forms.get(phrase, ()):
                found[name] = found.get(name, _NONE) | {entry}
            if phrase not in beginnings or end == len(units):
                break
            phrase, end = f"{phrase} {units[end]}", end + 1
    return found
