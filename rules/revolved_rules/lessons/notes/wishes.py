"""Finds the sentences of a note that say how its owner wants work done, and on what ground."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from revolved_rules.lessons.notes.genre import (
    Genre,
    genre_of,
    headings_of,
    is_own,
    labels_of,
    names_a_format,
    names_conventions,
    names_preferences,
    prose_of,
    title_of,
    titles_preferences,
)
from revolved_rules.lessons.notes.sentences import length_of, sentences_of, skimmed
from revolved_rules.lessons.notes.stance import (
    Stance,
    dangles,
    has_a_voice,
    insists,
    is_a_desire,
    is_a_step,
    is_imperative,
    may_be_an_order,
    opens_with_a_rule,
    stance_of,
    without_resolution,
)
from revolved_rules.lessons.notes.vocabulary import may_mention, mentions, subject_of
from revolved_rules.text.lexicon import fold
from revolved_store.values.phrase import language_of
from revolved_store.values.signals import Note, Passage

Ground = Literal["preferences", "stated", "conventions", "topic", "vague", "generated"]

_SHORTEST, _LONGEST, _LONGEST_IN_A_TOPIC = 2, 32, 22
_LONGEST_HEADING, _LONGEST_LABEL = 8, 3
_LONGEST_ITEM = 10
_RUNS_ON = re.compile(r"[,，、:：]$|\b(?:a|an|the|and|or|of|to|in|with|for)$")
_NO_STANDING_WISH = ("one_off", "unsure", "attributed")
_WORK_WORDS = ("technical", "tools", "household_tools", "manner")
# "If you are not sure" is no doubt of the writer's, and a report's part on "next week" is no date.
_ASIDE = re.compile(r"^(?:if|when) [^,]*,|不确定(?:的?时|的[话地内]|就)|:.*[,、].*[,、].*")
# A query, an assignment, a dated task, or a program's message to its user.
_NOT_PROSE = re.compile(r"\bwhere \w+ ?[<>=]|\w ?[=<>]= ?\w|^\d{1,4}[-/.]\d{1,2} |您|^\w+: ?请")
_MEASURE = re.compile(
    r"\d+ ?(?:characters|words|lines|sentences|bullets|slides|pages?|spaces|个?字|[行页句条])"
    r"|[两三五][行页句条]"
)
_CHOICE = re.compile(r"\bprefer .* (?:over|to) ")
_CODE = re.compile(r"`[^`]+`|[a-z]_")
_LABEL = re.compile(r"^[\w ]{1,20}[:：] ?")
_LABELLED_CHOICE = re.compile(r"[^:]{2,20}: ?(?:use|prefer|always|用)|no |.*(?:, not| over) ")
_REMARK = re.compile(r"\b(?:i|we|is|are|was|were|has|have)\b|[我是了]")
# Someone else's account of the owner, as an agent keeps.
_PORTRAIT = re.compile(
    r"\b(?:appreciates|likes|dislikes|hates|doesn['’]t (?:want|like))\b|^用户[喜偏希]"
)
_FIRM = re.compile(
    r"\b(?:always|never|don't|do not|avoid|instead of|prefer|only)\b"
    r"|一律|必须|务必|均[使采用要须不]|只[使用能在]|不要|禁止|统一[使采用]"
)
_CHINESE_DEMAND = re.compile("一律|统一[使采]?用|必须|务必|不要|禁止")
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
    lists_preferences: bool
    stands_out: bool = False  # it opens a list item, or is a paragraph by itself
    is_an_item: bool = False


def wishes_in(note: Note) -> Iterator[Wish]:
    genre = genre_of(note)
    if genre not in ("topic", "study", "research", "log"):
        return
    labels, title = labels_of(note), title_of(note)
    prose = prose_of(note)
    names = f"{labels} | {title} | {headings_of(note)}"
    if not (may_mention(names, "preferences", "conventions") or titles_preferences(title)):
        prose = [passage for passage in prose if _may_hold_a_wish(skimmed(passage.text), genre)]
    for headings, passages in groupby(filter(is_own, prose), lambda passage: passage.headings):
        items = [item for passage in passages for item in _as_items(passage)]
        for wish in _wishes_among(items, _setting_of(labels, title, headings)):
            if genre == "topic" or wish.ground in ("preferences", "stated"):
                yield wish


def _may_hold_a_wish(text: str, genre: Genre) -> bool:
    """Outside a list of rules, most passages need not be cut into sentences."""
    if has_a_voice(text):
        return True
    return genre == "topic" and (
        any(map(opens_with_a_rule, text.split("\n")))
        or (not text.isascii() and bool(_CHINESE_DEMAND.search(text)))
    )


def _as_items(passage: Passage) -> list[Passage]:
    """Short lines are a list without bullets. The lines of a wrapped paragraph are long."""
    lines = passage.text.split("\n")
    if len(lines) == 1 or not all(map(_is_an_item, lines)):
        return [passage]
    return [passage._replace(text=line, form="item") for line in lines]


def _is_an_item(line: str) -> bool:
    return length_of(line) <= _LONGEST_ITEM and not _RUNS_ON.search(line.strip())


def _wishes_among(passages: Sequence[Passage], section: _Setting) -> Iterator[Wish]:
    """No word list covers all work. In a list that is mostly about it, the other rules are too."""
    listed, others = 0, []
    for passage in passages:
        for sentence, stance, setting in _candidates(passage, section):
            if ground := _ground(sentence, stance, setting):
                listed += ground == "preferences"
                yield Wish(sentence, passage, ground, _strength(sentence))
            elif _is_a_listed_rule(sentence, stance, setting):
                others.append(Wish(sentence, passage, "preferences", _strength(sentence)))
    if listed >= max(2, len(passages) / 2):
        yield from others


def _is_a_listed_rule(sentence: str, stance: Stance, setting: _Setting) -> bool:
    return (
        (stance == "rule" or may_be_an_order(sentence))
        and setting.stands_out
        and setting.lists_preferences
        and _could_be_a_rule(sentence, setting)
        and not mentions(sentence, "among_people")
    )


def _candidates(passage: Passage, section: _Setting) -> Iterator[tuple[str, Stance, _Setting]]:
    sentences = sentences_of(passage.text)
    for position, (written, borrowed) in enumerate(sentences):
        sentence = without_resolution(written)
        stance = None if borrowed else stance_of(sentence)
        if stance in ("rule", "fragment") and sentence != written:
            stance = "resolved"  # "from now on" makes it a resolution of the writer's
        if stance and (stance != "fragment" or section.lists_preferences):
            is_an_item = passage.form == "item"
            stands_out = not position and (is_an_item or len(sentences) == 1)
            setting = section._replace(stands_out=stands_out, is_an_item=is_an_item)
            yield sentence.rstrip(".。!！;； "), stance, setting


def _setting_of(labels: str, title: str, headings: tuple[str, ...]) -> _Setting:
    names = " | ".join([title, *filter(_is_a_name, headings)])
    return _Setting(
        labels,
        title,
        names,
        (title, *headings)[-1],
        _lists_preferences(f"{labels} | {names}", title),
    )


@lru_cache(maxsize=64)
def _is_a_name(heading: str) -> bool:
    return length_of(heading) <= _LONGEST_HEADING


def _ground(sentence: str, stance: Stance, setting: _Setting) -> Ground | None:
    ground = _ground_if_a_rule(sentence, stance, setting)
    return ground if ground and _could_be_a_rule(sentence, setting) else None


def _ground_if_a_rule(sentence: str, stance: Stance, setting: _Setting) -> Ground | None:
    if setting.lists_preferences:
        return "preferences" if _belongs_in_the_list(sentence, stance, setting) else None
    is_about_work = bool(subject_of(sentence) or subject_of(setting.names))
    if stance == "addressed":
        # "Give me a CSV" may be what some user in the note says; "ask me first" is the owner.
        is_standing = bool(_STANDING.search(fold(f"{setting.names} {sentence}")))
        is_relevant = is_about_work or _particulars(sentence)
        # In a note on how agents work, "the agent must" describes one.
        is_described = fold(sentence).startswith(("the agent", "agent"))
        return "stated" if is_standing and is_relevant and not is_described else None
    if stance == "rule" and names_conventions(setting.names):
        is_checkable = _particulars(sentence) or subject_of(sentence) or _CODE.search(sentence)
        return "conventions" if is_checkable and not is_a_step(sentence) else None
    if stance == "resolved" and not mentions(sentence, "among_people"):
        return "stated" if is_about_work or _particulars(sentence) else None
    if mentions(sentence, "among_people") or not is_about_work:
        return None
    if stance == "personal":
        is_definite = _particulars(sentence) or (
            subject_of(sentence) and mentions(sentence, "manner")
        )
        is_standing = not is_a_desire(sentence) or bool(mentions(sentence, "deliverables"))
        return "stated" if is_definite and is_standing else "vague"
    return "topic" if _is_a_plain_rule(sentence, setting) else None


@lru_cache(maxsize=64)
def _lists_preferences(named: str, title: str) -> bool:
    is_named = names_preferences(named) or titles_preferences(title)
    return is_named and not mentions(named, "app_settings")


def _could_be_a_rule(sentence: str, setting: _Setting) -> bool:
    is_contrary = mentions(setting.names, "contrary") or mentions(setting.labels, "contrary")
    label, colon, _ = fold(sentence).partition(":")
    return (
        _SHORTEST <= length_of(sentence) <= _LONGEST
        and "://" not in sentence
        and not any(mentions(_ASIDE.sub("", fold(sentence)), kind) for kind in _NO_STANDING_WISH)
        and not mentions(sentence, "private_life")
        and not _NOT_PROSE.search(fold(sentence))
        and not _PORTRAIT.search(fold(sentence))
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
        is_definite = (
            _particulars(sentence)
            or (
                _speaks_of_work(sentence)
                and subject_of(sentence)
                and not _REMARK.search(fold(sentence))
            )
            or (_LABELLED_CHOICE.match(fold(sentence)) and _speaks_of_work(sentence))
            or (names_a_format(setting.title) and mentions(sentence, "deliverables"))
        )
        return bool(setting.stands_out and is_plain and is_definite)
    return bool(
        stance == "addressed"
        or _particulars(sentence)
        or subject_of(f"{sentence} | {setting.names}")
        or _speaks_of_work(sentence)
    )


def _speaks_of_work(sentence: str) -> bool:
    return any(mentions(sentence, kind) for kind in _WORK_WORDS) or bool(_CODE.search(sentence))


def _is_a_plain_rule(sentence: str, setting: _Setting) -> bool:
    if (
        not setting.stands_out
        or length_of(sentence) > _LONGEST_IN_A_TOPIC
        # Under a long parent item, it is a step in that item's argument.
        or length_of(setting.nearest) > _LONGEST_HEADING
        or mentions(setting.names, "how_to")
        or mentions(setting.title, "plans")
        or mentions(setting.nearest, "textbook_sections")
        or is_a_step(sentence)
        # Chinese has no imperative mood, so a plain verb there may only describe.
        or (language_of(sentence) == "zh" and not _CHINESE_DEMAND.search(fold(sentence)))
    ):
        return False
    said = _LABEL.sub("", _CODE.sub("code", sentence))
    # "Must" may tell what a language demands, and a bare verb what a product does.
    is_a_guideline = is_imperative(said) and (
        subject_of(setting.names) if setting.is_an_item else mentions(setting.title, "deliverables")
    )
    return bool(
        _particulars(said) and (insists(said) or mentions(said, "deliverables") or is_a_guideline)
    )


def _particulars(sentence: str) -> int:
    marks = [pattern for pattern in (_MEASURE, _CHOICE) if pattern.search(fold(sentence))]
    return len(mentions(sentence, "particular")) + len(marks)


def _strength(sentence: str) -> float:
    is_firm = bool(_FIRM.search(fold(sentence)))
    brevity = 1 - length_of(sentence) / _LONGEST
    return 0.4 * is_firm + 0.2 * min(_particulars(sentence), 2) + 0.2 * brevity
