"""What kind of note this is, and which of its passages are in the owner's own words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from revolved_rules.lessons.notes.vocabulary import may_mention, mentions, subject_of, without
from revolved_rules.text.lexicon import fold
from revolved_store.values.signals import Note, Passage

Genre = Literal[
    "borrowed", "form", "diary", "meeting", "log", "daily", "research", "study", "topic"
]

_LABEL_PROPERTIES = ("tags", "tag", "type", "category", "categories", "标签", "类型", "分类")
_SOURCE_PROPERTIES = ("source", "url", "link", "origin", "original", "来源", "链接", "原文")
_CLIPPER_PROPERTIES = ("clipped", "isbn", "doi", "citekey", "bookid", "date_saved", "ingredients")
_DATED_NAME = re.compile(
    r"\d{4}[-._年]?(?:\d\d?[-._月]?\d\d?日?|w\d\d)"
    r"(?:\W*(?:\w+day|[周星]\w+))?"
)
# Notes that follow a course or a book are numbered as its parts are.
_CHAPTER = re.compile(
    r"\d{1,3} ?[|｜丨]|第 ?[\d一二三四五六七八九十]+ ?[章讲课节]|(?:chapter|lesson)[ _-]?\d"
)
_NUMBERED = re.compile(r"^\d{1,3}[ ._-]|\bpart \d")
_AGENT_FILE = re.compile(
    r"(?i)(?:^|/)(?:skills|prompts?|提示词)/|(?:claude|agents?)/memory/"
    r"|\b(?:skill|prompt|hand-?off|handover)\.md$"
)
_SOURCE_LINE = re.compile(
    r"\W{0,4}(?:(?:source|original|url|author|from|by|来源|原文\w{0,2}|作者|出处)\W{0,2}:"
    r"|本文(?:转|由|来自)|转载|转自|摘自"
    r"|(?:clipped|copied|saved|reposted|originally \w+) (?:from|at|on))"
)
_SOURCE_WITHIN = 50  # characters
_WORK = re.compile(r"\b(?:work|logs?)\b|工作|日志")
_SAVED_PAGE = re.compile(r"\.(?:html?|pdf|docx?)$|[-_|] ?(?:csdn|知乎|掘金|博客园|简书|medium$)")
_TAG_LINE = re.compile(r"(?:#[\w/-]+\s*)+")
_PLACEHOLDER = re.compile(r"<%|\{\{|\[redacted\]|`\$?=|::(?<=\w::)\s")
_OTHERS_LEAD_IN = re.compile(r"https?://|(?:^from |[说讲]:$)|(?-i:\b[A-Z]\w+['’]s )", re.I)
_SIGNED = re.compile(
    r"[.!?。”\"] ?(?:[—–~]|--?)—? ?(?:[A-Z][\w.]*(?: [A-Z][\w.]*){0,3}|\w{2,4})\W?$"
)


def title_of(note: Note) -> str:
    return note.path.rpartition("/")[2][: -len(".md")]


@lru_cache(maxsize=1)  # each detector asks in turn
def labels_of(note: Note) -> str:
    """Its folders and tags: how the owner has filed it."""
    properties = {fold(key): value for key, value in note.properties.items()}
    tags = [p.text for p in note.passages[:2] + note.passages[-1:] if _TAG_LINE.fullmatch(p.text)]
    folders = note.path.rpartition("/")[0]
    return " | ".join([folders, *(properties.get(key, "") for key in _LABEL_PROPERTIES), *tags])


@lru_cache(maxsize=1)
def headings_of(note: Note) -> str:
    return " | ".join(sorted(_headings(note)))


@lru_cache(maxsize=1)
def genre_of(note: Note) -> Genre:
    title, labels = title_of(note), labels_of(note)
    named = f"{labels} | {title}"
    if mentions(labels, "borrowed") or _names_a_source(note) or _is_named_as(title, "borrowed"):
        return "borrowed"
    if mentions(named, "form") & {"template", "模板", "模版"} or _is_named_as(title, "form"):
        return "form"
    if _AGENT_FILE.search(note.path):
        return "form"  # written for or by an agent, which reads it when it needs to
    if mentions(named, "log") or (_DATED_NAME.match(fold(title)) and _WORK.search(fold(named))):
        return "log"
    if mentions(named, "diary"):
        return "diary"
    if mentions(named, "meeting") and not mentions(title, "preferences"):
        return "meeting"
    if mentions(labels, "daily") or _DATED_NAME.fullmatch(fold(title)):
        return "daily"
    if mentions(named, "research"):
        return "research"
    if {"author", "description"} <= note.properties.keys():
        return "study"  # with a byline and a blurb, its rules are for its readers
    return "study" if not names_conventions(named) and _retells(note, named) else "topic"


def _headings(note: Note) -> set[str]:
    return set().union(*[passage.headings for passage in note.passages])


def _retells(note: Note, named: str) -> bool:
    """Whether it has the build of a lesson: numbered, full of listings, or with a summary."""
    headings = (heading for heading in _headings(note) if len(heading) < 30)
    return bool(
        mentions(named, "study")
        or _NUMBERED.search(fold(title_of(note)))
        or sum(passage.form == "code" for passage in note.passages) >= 3
        or (
            may_mention(headings_of(note), "textbook_sections")
            and len(mentions(" | ".join(sorted(headings)), "textbook_sections")) >= 2
        )
    )


def prose_of(note: Note) -> list[Passage]:
    """Less quotations, tasks, code and tables."""
    return [p for p in note.passages if p.form in ("paragraph", "item") and p.text[:1] != "|"]


def is_own(prose: Passage) -> bool:
    """No query, blank to fill in or signed saying, nor under a lead-in to other people's words."""
    return not (
        _PLACEHOLDER.search(prose.text)
        or _SIGNED.search(prose.text[-60:])
        or any(map(_introduces_other_matter, prose.headings))
    )


@lru_cache(maxsize=1024)
def _introduces_other_matter(heading: str) -> bool:
    return bool(
        _OTHERS_LEAD_IN.search(heading.replace("：", ":"))
        or mentions(heading, "attributed")
        or any(_is_named_as(heading, kind) for kind in ("borrowed", "form"))
    )


def _is_named_as(name: str, kind: str) -> bool:
    """ "Book highlights" holds highlights, but "Link checking" holds no links."""
    name = fold(name).strip(" :*")
    return any(
        not entry.isascii()
        or name.startswith((f"{entry} from", f"{entry}s from"))
        or name.removesuffix("s").endswith(entry.removesuffix("s"))
        for entry in mentions(name, kind)
    )


def _names_a_source(note: Note) -> bool:
    properties = {fold(key): value for key, value in note.properties.items()}
    author = properties.get("author") or properties.get("作者") or ""
    ends = {passage.text[:_SOURCE_WITHIN] for passage in note.passages[:3] + note.passages[-1:]}
    return bool(
        any("://" in properties.get(key, "") for key in (*_SOURCE_PROPERTIES, "description"))
        or any(key in properties for key in _CLIPPER_PROPERTIES)
        # Some people's templates put their own name on every note, but not as a link.
        or (author and ("[[" in author or "published" in properties or "source" in properties))
        or any(map(_CHAPTER.match, fold(note.path).split("/")))
        or _SAVED_PAGE.search(fold(title_of(note)))
        or any(map(_SOURCE_LINE.match, map(fold, ends)))
    )


_FIRST_PERSON = re.compile(r"\b(?:i|me|my)\b|我")
_WORD = re.compile(r"[^\W\d_]")


def names_preferences(names: str) -> bool:
    """Of several names, separated by "|" or "/". "Liquidity preference" is only a subject."""
    return any(map(_is_named_preferences, re.split(r"[|/,]", names)))


@lru_cache(maxsize=256)
def _is_named_preferences(name: str) -> bool:
    return bool(
        mentions(name, "preferences")
        and not mentions(name, "app_settings")
        and (_FIRST_PERSON.search(fold(name)) or _says_only(name, "preferences"))
    )


@lru_cache(maxsize=256)
def titles_preferences(title: str) -> bool:
    """As a heading, these would belong to whatever the note is about."""
    is_general = mentions(title, "preferences_as_title")
    return bool(is_general and _says_only(title, "preferences_as_title")) or names_a_format(title)


def names_a_format(title: str) -> bool:
    """Such as "Weekly report format": the form of something that the owner hands in."""
    return bool(
        mentions(title, "formats")
        and mentions(title, "deliverables")
        and subject_of(title)
        and not _WORD.search(without(title, "formats", "deliverables", "qualifiers"))
    )


def names_conventions(names: str) -> bool:
    return bool(mentions(names, "conventions")) and not mentions(names, "others_conventions")


def _says_only(name: str, kind: str) -> bool:
    known = (kind, "qualifiers", "deliverables", "tools", "household_tools")
    return not _WORD.search(without(name, *known))


_MODEL = r"(?:ai|llm|claude|chatgpt|gpt|gemini|copilot|codex|deepseek|kimi|perplexity|豆包|助手)"
_MAKER_PROPERTY = re.compile(r"authors?|source|model|agent|\w+[ _-]by|作者|来源")
_MAKER = re.compile(rf"\W*{_MODEL}(?![a-z])")
_ADMISSION = re.compile(
    rf"(?:generated|written|drafted|compiled|maintained) (?:by|with) (?:an? |the )?{_MODEL}\b"
    rf"|由 ?{_MODEL}[^,。]{{0,10}}(?:生成|整理|撰写|维护)"
    # What is left of the conversation that it was copied from.
    r"|^(?:certainly|sure|absolutely|great question)[!,] |would you like me to|let me know if you"
    r"|^(?:好的|当然可以)[,!]|希望[^,。]{0,12}对[你您]有|[为帮给][你您](?:整理|梳理|总结)"
    r"|如果[你您][^。]{0,30}我可以|需要我[^。]{0,30}吗|contentreference|\[cite[:_]"
)
_BOLD_LABEL = re.compile(r"\*\*[^*]{2,60}(?:[:：.]\*\*|\*\* ?[:：—–(（-])")
_PICTOGRAPH = re.compile("[\U0001f300-\U0001faff\u2705\u274c\u26a0\u2b50\u2728]")
_OUTLINED = re.compile(r"(?:\d{1,2}\.|[一二三四五六七八九十]、|(?:part|phase|step) \d)", re.I)
_SHORTEST = 12  # passages; a shorter note shows no habits
_EDGE = 4  # passages at each end, where an admission stands


def seems_generated(note: Note) -> bool:
    """Whether a model wrote it. People have each of its habits too, so it takes two."""
    prose = [passage.text for passage in note.passages if passage.form != "code"]
    return _admits_it(note, prose) or (len(prose) >= _SHORTEST and _habits(note, prose) >= 2)


def _admits_it(note: Note, prose: Sequence[str]) -> bool:
    return any(
        _MAKER_PROPERTY.fullmatch(fold(key)) and _MAKER.match(fold(value))
        for key, value in note.properties.items()
    ) or any(_ADMISSION.search(fold(text)) for text in (*prose[:_EDGE], *prose[-_EDGE:]))


def _habits(note: Note, prose: Sequence[str]) -> int:
    headings = {name for name in _headings(note) if len(name) < 60}

    def is_frequent(count: int, share: float) -> bool:
        return count >= max(4, share * len(prose))

    return sum(
        (
            is_frequent(sum(bool(_BOLD_LABEL.match(text)) for text in prose), 0.1),
            is_frequent(sum("**" in text[2:].partition("**")[2] for text in prose), 0.08),
            is_frequent(sum("—" in text or "→" in text for text in prose), 0.1),
            is_frequent(sum(text.startswith("|") for text in prose), 0.1),
            sum(bool(_PICTOGRAPH.search(text[:4])) for text in (*headings, *prose)) >= 4,
            sum(bool(_OUTLINED.match(name)) for name in headings) >= 4,
            any(mentions(name, "stock_sections") for name in headings),
        )
    )
