"""Finds the sentences of a note that say how its owner wants work done, and on what ground."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from revolved_rules.notes.genre import genre_of, labels_of, own_passages, title_of
from revolved_rules.notes.sentences import length_of, sentences_of
from revolved_rules.notes.stance import Stance, dangles, is_a_step, stance_of, without_resolution
from revolved_rules.notes.vocabulary import mentions, subject_of
from revolved_rules.speech.lexicon import fold
from revolved_store.values.phrase import language_of
from revolved_store.values.signals import Note, Passage

Ground = Literal["preferences", "stated", "conventions", "topic", "vague"]

_SHORTEST, _LONGEST, _LONGEST_IN_A_TOPIC = 2, 32, 22
_LONGEST_HEADING, _LONGEST_LABEL = 8, 3
_NO_STANDING_WISH = ("private_life", "one_off", "unsure", "attributed")
_MEASURE = re.compile(
    r"\d+ ?(?:characters|words|lines|sentences|bullets|slides|pages?|spaces|个?字|[行页句条])"
)
_CHOICE = re.compile(r"\bprefer .* (?:over|to) ")
_CODE = re.compile(r"`[^`]+`|[a-z]_")
_LABEL = re.compile(r"^\w{1,12}[:：]")
_FIRM = re.compile(
    r"\b(?:always|never|don't|do not|avoid|instead of|prefer|only)\b"
    r"|一律|必须|务必|均[使采用要须不]|只[使用能在]|不要|禁止|统一[使采用]"
)
_BAN = re.compile(r"(?:never|don't|do not|avoid|no|i) |[不别我]|禁止|避免")
_STANDING = re.compile(
    r"\b(?:always|never|before|when|claude|codex|gemini|ai|agents?|assistant)\b|先|助手"
)


class Wish(NamedTuple):
    sentence: str
    passage: Passage
    ground: Ground
    strength: float  # 0 to 1: how firm, checkable and short it is


class _Setting(NamedTuple):
    """Where a sentence stands."""

    labels: str  # the note's folders and tags
    title: str
    names: str  # its title, and the headings above
    nearest: str
    stands_out: bool  # it opens a list item, or is a paragraph by itself


def wishes_in(note: Note) -> Iterator[Wish]:
    genre = genre_of(note)
    if genre not in ("topic", "study", "research", "log"):
        return
    labels, title = labels_of(note), title_of(note)
    for passage in own_passages(note):
        for sentence, stance, setting in _candidates(passage, labels, title):
            ground = _ground(sentence, stance, setting)
            if ground and (genre == "topic" or ground in ("preferences", "stated")):
                yield Wish(sentence, passage, ground, _strength(sentence))


def _candidates(
    passage: Passage, labels: str, title: str
) -> Iterator[tuple[str, Stance, _Setting]]:
    nearest = passage.headings[-1] if passage.headings else title
    names = _names(title, passage.headings)
    sentences = sentences_of(passage.text)
    for position, (written, borrowed) in enumerate(sentences):
        sentence = without_resolution(written)
        stance = None if borrowed else stance_of(sentence)
        if stance == "rule" and sentence != written:
            stance = "personal"  # "from now on" makes it a resolution of the writer's
        stands_out = not position and (passage.form == "item" or len(sentences) == 1)
        if stance:
            setting = _Setting(labels, title, names, nearest, stands_out)
            yield sentence.rstrip(".。!！;； "), stance, setting


@lru_cache(maxsize=64)
def _names(title: str, headings: tuple[str, ...]) -> str:
    return " | ".join([title, *(name for name in headings if length_of(name) <= _LONGEST_HEADING)])


def _ground(sentence: str, stance: Stance, setting: _Setting) -> Ground | None:
    is_listed = _lists_preferences(setting)
    if (stance == "fragment" and not is_listed) or not _could_be_a_rule(sentence, setting):
        return None
    if is_listed:
        return "preferences" if _belongs_in_the_list(sentence, stance, setting) else None
    is_about_work = bool(subject_of(sentence) or subject_of(setting.names))
    if stance == "addressed":
        # "Give me a CSV" may be what some user in the note says; "ask me first" is the owner.
        is_standing = _STANDING.search(fold(f"{setting.names} {sentence}"))
        is_relevant = is_about_work or _particulars(sentence)
        # In a note on how agents work, "the agent must" describes one.
        is_described = fold(sentence).startswith(("the agent", "agent"))
        return "stated" if is_standing and is_relevant and not is_described else None
    if stance == "rule" and mentions(setting.names, "conventions"):
        is_checkable = _particulars(sentence) or subject_of(sentence) or _CODE.search(sentence)
        return "conventions" if is_checkable else None
    if mentions(sentence, "among_people") or not is_about_work:
        return None
    if stance == "personal":
        return "stated" if _particulars(sentence) else "vague"
    return _ground_in_a_topic(sentence, setting)


@lru_cache(maxsize=64)
def _lists_preferences(setting: _Setting) -> bool:
    named = f"{setting.labels} | {setting.names}"
    return bool(
        mentions(named, "preferences") or mentions(setting.title, "preferences_as_title")
    ) and not mentions(named, "app_settings")


def _could_be_a_rule(sentence: str, setting: _Setting) -> bool:
    is_contrary = mentions(setting.names, "contrary") or mentions(setting.labels, "contrary")
    label, colon, _ = fold(sentence).partition(":")
    return (
        _SHORTEST <= length_of(sentence) <= _LONGEST
        and "://" not in sentence
        and not any(mentions(sentence, kind) for kind in _NO_STANDING_WISH)
        and not dangles(sentence)
        and not (is_contrary and not _BAN.match(fold(sentence)))
        and not (colon and length_of(label) <= 1 and mentions(label + colon, "contrary"))
    )


def _belongs_in_the_list(sentence: str, stance: Stance, setting: _Setting) -> bool:
    """A list of preferences may also hold remarks, and tastes that have nothing to do with work."""
    if stance == "fragment":
        # It says nothing of whether it is wanted, so only a plain label may stand over it.
        nearest = setting.nearest
        is_plain = length_of(nearest) <= _LONGEST_LABEL or mentions(nearest, "preferences")
        return bool(setting.stands_out and is_plain and _particulars(sentence))
    return bool(
        stance == "addressed"
        or _particulars(sentence)
        or subject_of(f"{sentence} | {setting.names}")
        or mentions(sentence, "technical")
        or _CODE.search(sentence)
    )


def _ground_in_a_topic(sentence: str, setting: _Setting) -> Ground | None:
    is_firm = _FIRM.search(fold(sentence))
    if (
        not setting.stands_out
        or length_of(sentence) > _LONGEST_IN_A_TOPIC
        # Under a long parent item, it is a step in that item's argument.
        or length_of(setting.nearest) > _LONGEST_HEADING
        or mentions(setting.names, "how_to")
        or mentions(setting.nearest, "textbook_sections")
        or is_a_step(sentence)
        # Chinese has no imperative mood, so a plain verb there may only describe.
        or (language_of(sentence) == "zh" and not is_firm)
    ):
        return None
    if _particulars(_LABEL.sub("", _CODE.sub("", sentence))):
        return "topic"
    return "vague" if is_firm and subject_of(sentence) and subject_of(setting.names) else None


def _particulars(sentence: str) -> int:
    marks = [pattern for pattern in (_MEASURE, _CHOICE) if pattern.search(fold(sentence))]
    return len(mentions(sentence, "particular")) + len(marks)


def _strength(sentence: str) -> float:
    is_firm = bool(_FIRM.search(fold(sentence)))
    brevity = 1 - length_of(sentence) / _LONGEST
    return 0.4 * is_firm + 0.2 * min(_particulars(sentence), 2) + 0.2 * brevity
