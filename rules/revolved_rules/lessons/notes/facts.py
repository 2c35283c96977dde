"""Finds in a note the facts that its writer learned."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from revolved_rules.lessons.notes.descriptions import (
    able_in,
    defined_in,
    discovery_in,
    is_a_clause,
    may_report_a_discovery,
    with_subject,
)
from revolved_rules.lessons.notes.genre import (
    Genre,
    genre_of,
    headings_of,
    is_own,
    labels_of,
    prose_of,
    title_of,
)
from revolved_rules.lessons.notes.sentences import length_of, plain, sentences_of
from revolved_rules.lessons.notes.stance import gives_an_order
from revolved_rules.lessons.notes.vocabulary import may_mention, mentions, without
from revolved_rules.text.lexicon import fold
from revolved_store.values.signals import Note, Passage

_CODE = re.compile(r"`[^`]+`")
_ANYONE = re.compile(r"(?:lets|if|when|unless|gives) you\b|you can|for you\b|[让帮]你")
# A fact that speaks of its writer, or points at its surroundings, is a piece of a story.
_STORY = re.compile(
    r"\b(?:i|me|my|he|she|you|this|these|those|here|above|below|both|still|elsewhere|people|lol)\b"
    r"|^(?:it|its|that|they|we|there|what|how|why|but|and|so|also)\b"
    r"|^[它其该但也这那此]|[我你他她]|这[个些样种里]|如[上下]|以[上下]|[上下][面述图]"
    r"|(?<![不行够就省])了$|\b(?:is|are) (?:moving|leaving|joining|working|going|getting)\b"
)
_PLAN = re.compile(
    r"\b(?:will|going to|want to|plan to|tomorrow|next week|todo|whether)\b|(?<!no )\bneed to\b"
    r"|明天|下周|打算|(?<!执行)计划|试试|看看|能不能|是否|(?<!等)待"
)
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[-_.+][A-Za-z0-9]+)*")
_PROPER_NAME = re.compile(r"`?[A-Za-z][\w.+-]*(?: [A-Z]\w+){0,2}`?", re.ASCII)
_ONE_NAME = re.compile(r"[A-Za-z][\w.+-]*(?: [A-Z]\w+)?", re.ASCII)
_INQUIRIES = ("research", "log")
_SHORTEST, _LONGEST = 5, 36
_SUBJECT_LENGTH = 40  # characters
_MOST_FIGURES = 4  # more make it the record of one experiment
_LONGEST_TIL, _LONGEST_RESEARCH = 12, 80  # passages


class Fact(NamedTuple):
    text: str
    passage: Passage
    names: list[str]  # in lower case: the words of its subject that could name a program
    bearing: int  # how many signs it shows of bearing on technical work
    announced: bool  # the writer calls it a discovery


class _Setting(NamedTuple):
    genre: Genre  # a daily note's section on work counts as a log
    is_learned: bool  # it stands in a list of things learned
    title: str
    subject: str  # the one thing that the note is about, if any
    is_textbook: bool


def facts_in(note: Note) -> Iterator[Fact]:
    genre = genre_of(note)
    if genre in ("borrowed", "form", "diary", "meeting"):
        return
    title = title_of(note)
    named = f"{labels_of(note)} | {title}"
    if mentions(note.path.rpartition("/")[0], "retired"):
        return
    subject = _subject_of(title) if genre == "research" else ""
    is_til = len(note.passages) <= _LONGEST_TIL and mentions(named, "til")
    is_textbook = bool(mentions(named, "study")) or (
        genre == "research" and len(note.passages) > _LONGEST_RESEARCH
    )
    prose = prose_of(note)
    if not (genre in (*_INQUIRIES, "daily") or is_til or may_mention(headings_of(note), "log")):
        prose = [passage for passage in prose if may_report_a_discovery(passage.text)]
    for position, passage in enumerate(filter(is_own, prose)):
        section = " | ".join(passage.headings[-2:])
        is_listed = genre in ("log", "daily") and _lists_things_learned(passage)
        is_logged = genre != "research" and (is_listed or mentions(section, "log"))
        may_tell = is_logged or genre in _INQUIRIES or may_report_a_discovery(passage.text)
        if not may_tell or mentions(section, "contrary"):
            continue
        setting = _Setting(
            "log" if is_logged else genre,
            is_listed or bool(is_til and (not position or passage.form == "item")),
            title,
            subject if subject and _is_about(subject, passage) else "",
            is_textbook,
        )
        if fact := _fact_in(passage, setting):
            yield fact


def _lists_things_learned(passage: Passage) -> bool:
    nearest = passage.headings[-1] if passage.headings else ""
    return length_of(nearest) <= 5 and bool(mentions(nearest, "learned"))


def _subject_of(title: str) -> str:
    kept = without(title, "research", "about").split()
    name = " ".join(word for word in _WORD.findall(title) if word.lower() in kept)
    return name if len(kept) == len(name.split()) and _ONE_NAME.fullmatch(name) else ""


def _is_about(subject: str, passage: Passage) -> bool:
    """Under any other heading, "it" may be a rival or a part."""
    return all(
        without(plain(heading), "research", "about").strip(" :?") in ("", subject.lower())
        for heading in passage.headings
    )


def _fact_in(passage: Passage, setting: _Setting) -> Fact | None:
    is_inquiry = setting.genre in _INQUIRIES
    sentences = [text for text, borrowed in sentences_of(passage.text) if not borrowed]
    for position, sentence in enumerate(sentences):
        following = " ".join(sentences[position + 1 : position + 2])
        text = discovery_in(sentence, following, is_inquiry or setting.genre == "daily")
        if not text and setting.is_learned and not position and is_a_clause(sentence):
            text = sentence
        name = ""
        if not text and is_inquiry:
            text = (
                with_subject(sentence, setting.subject)
                if setting.subject and not position
                else sentence
            )
            name = defined_in(text) or able_in(text, by_any_verb=setting.genre == "research")
            if not name or _is_household(name):
                continue
        if _is_a_fact(text := text.rstrip(".。!！;； ")):
            bearing = _bearing(text) + is_inquiry
            if name and not _is_studied(name, text, passage, setting):
                bearing = 1  # too little, unless the person's agents run it
            return Fact(text, passage, _names(name or text), bearing, announced=not name)
    return None


def _is_studied(name: str, text: str, passage: Passage, setting: _Setting) -> bool:
    """Whether the thing described is what the writer looked into, and not one of its parts."""
    if setting.is_textbook:
        return False
    above = fold(" | ".join([setting.title, *passage.headings[-1:]]))
    is_named_above = re.search(rf"(?<![a-z]){re.escape(fold(name).strip('`'))}(?![a-z])", above)
    is_introduced = defined_in(text) and _PROPER_NAME.fullmatch(name) and " is the " not in text
    # Among sentences that open with capitals, only a program keeps its lower case.
    is_a_program = passage.form == "paragraph" and re.fullmatch(r"[a-z][a-z-]+", text[: len(name)])
    is_a_tool = not without(name, "tools").strip(" `")
    is_its_subject = setting.subject and text.startswith(setting.subject)
    return bool(is_its_subject or is_named_above or is_introduced or is_a_program or is_a_tool)


def _is_a_fact(text: str) -> bool:
    if not text or not _SHORTEST <= length_of(text) <= _LONGEST:
        return False
    prose = _ANYONE.sub("", fold(_CODE.sub("code", text)))
    return not (
        prose.endswith(("?", ":"))
        or "://" in text
        or len(re.findall(r"\d[\d.,]*", prose)) > _MOST_FIGURES
        or any(mentions(text, kind) for kind in ("private_life", "unsure", "attributed"))
        or mentions(prose, "incident")
        or _STORY.search(prose)
        or _PLAN.search(prose)
        or gives_an_order(text)
        or _is_household(defined_in(text))
    )


def _is_household(name: str) -> bool:
    """No agent needs telling what Docker is."""
    return bool(name) and not without(name, "household_tools").strip(" `")


def _bearing(text: str) -> int:
    kinds = ("technical", "tools", "household_tools")
    return sum(len(mentions(text, kind)) for kind in kinds) + bool(_CODE.search(text))


def _names(text: str) -> list[str]:
    words = dict.fromkeys(word.lower() for word in _WORD.findall(text[:_SUBJECT_LENGTH]))
    return [word for word in words if word not in mentions(word, "common_programs")]
