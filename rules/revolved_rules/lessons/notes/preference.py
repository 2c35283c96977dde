"""Work preferences: how the vault's owner wants work done, in their own words.

A sentence is proposed when it says how to do work that an agent does (a format, a method, a
convention) and there is reason to take it for the owner's standing wish:

- it stands in a note or section of preferences or conventions;
- it speaks to an agent, or says what the writer prefers; or
- it is a plain, checkable rule in one of their topic notes. Only the best few of these are
  proposed, since a handbook can hold thousands.

"Must", "should" and "I want" also tell what a language demands or what one task needs. Outside a
list of preferences or conventions, they count only of something handed in, such as a report.

A rule that does not name its subject takes it from the heading above. Clippings, course notes,
quotations, templates, tasks, meeting notes, recipes and diaries yield nothing, and neither do
the steps of a how-to, a textbook's rules, or advice on life or business. A note that reads as if
a model wrote it gives only near misses, unless you filed it as your preferences.

Samples:
    note Work/Preferences.md: Put the conclusion first in every report.
    => Put the conclusion first in every report

    note Charts.md: Always start the y-axis at zero.
    => Charts: always start the y-axis at zero

    note Vendors.md: I prefer comparisons as a table, not as prose.
    => I prefer comparisons as a table, not as prose

    note 工作习惯.md: 做数据分析时先看缺失值，再算指标。
    => 做数据分析时先看缺失值，再算指标

    note 寫作.md: 我習慣報告一律用繁體中文。
    => 我習慣報告一律用繁體中文

    note 周报格式.md: 每条不超过两行。
    => 周报格式：每条不超过两行

Near misses:
    note Time preference.md: Use last year's prices as the baseline.

    note Clippings/Better reports.md: I prefer reports in Markdown.

    note Diary/Monday.md: I prefer reports in Markdown.

    note Preferences.md: I prefer my coffee at the kitchen table.

    note Leadership.md: Always give people the benefit of the doubt.

    note Charts.md: "Always start the y-axis at zero," says the style desk.

    note Reports.md: Put the sales table in the report by Friday.

    note Docs site.md: Run `make html` to turn the Markdown into pages.

    note Python basics.md: Always use type hints in functions.

    note 菜谱/红烧肉.md: 我通常先焯水，再放两勺糖。

    note 数据库课/03｜索引.md: 索引字段一律不允许为 null。
"""

import re
from collections.abc import Iterator, Sequence

from revolved_rules.lessons.detector import Context, Detector
from revolved_rules.lessons.notes.genre import (
    names_a_format,
    names_conventions,
    names_preferences,
    seems_generated,
    title_of,
    titles_preferences,
)
from revolved_rules.lessons.notes.sentences import length_of, plain
from revolved_rules.lessons.notes.shortlist import (
    SEEMS_GENERATED,
    evidence_of,
    merged,
    shortlist,
    subject_key,
)
from revolved_rules.lessons.notes.vocabulary import mentions, subject_of
from revolved_rules.lessons.notes.wishes import Ground, wishes_in
from revolved_rules.text.lexicon import fold
from revolved_store.values.lessons import Clue, Finding
from revolved_store.values.phrase import Phrase, language_of
from revolved_store.values.signals import Note

_REASONS: dict[Ground, Phrase] = {
    "preferences": Phrase(
        "you list it among your preferences in {note}", "你在 {note} 中把它列为自己的偏好"
    ),
    "stated": Phrase("you wrote in {note} that you want it so", "你在 {note} 中写明了这个要求"),
    "conventions": Phrase(
        "it is one of your conventions in {note}", "这是你在 {note} 中定下的规范"
    ),
    "topic": Phrase(
        "it is a plain rule in your own note {note}", "这是你自己的笔记 {note} 中的一条明确规则"
    ),
    "vague": Phrase(
        "in {note} it may be a general remark, or meant only for the task at hand",
        "它在 {note} 中可能只是泛泛而谈，或只针对当时的任务",
    ),
    "generated": SEEMS_GENERATED,
}
_SCORES = {
    "preferences": 0.8,
    "stated": 0.7,
    "conventions": 0.6,
    "topic": 0.45,
    "vague": 0.25,
    "generated": 0.2,
}
# How many may come from one note, and from the whole vault, for each day's writing.
_LIMITS = {"preferences": (20, 30), "stated": (8, 15), "conventions": (5, 10), "topic": (2, 6)}


def _observe(note: Note) -> Iterator[Clue]:
    wishes = list(wishes_in(note))
    is_generated = bool(wishes) and seems_generated(note)
    for sentence, passage, ground, strength in wishes:
        # Whoever drafted a list of the owner's preferences, the owner filed it as theirs.
        if is_generated and ground != "preferences":
            ground = "generated"
        details = {
            "text": scoped(sentence, title_of(note), passage.headings),
            "ground": ground,
            "score": round(_SCORES[ground] + 0.1 * strength, 3),
        }
        yield Clue(subject_key(sentence), evidence_of(note, passage, sentence), details=details)


def _conclude(clues: Sequence[Clue], _context: Context) -> Iterator[Finding]:
    by_ground: dict[str, list[Finding]] = {ground: [] for ground in _LIMITS}
    for clue in merged(clues):
        ground = clue.details["ground"]
        finding = Finding(
            key=f"preference:{clue.subject}",
            rule="preference",
            category="preference",
            text=clue.details["text"],
            reason=_REASONS[ground].fill(note=clue.evidence[0].ref),
            evidence=clue.evidence,
            confidence=clue.details["score"],
            near=ground not in _LIMITS,
        )
        by_ground["topic" if finding.near else ground].append(finding)
    for ground, findings in by_ground.items():
        yield from shortlist(findings, *_LIMITS[ground])


DETECTOR = Detector("preference", _conclude, observe_note=_observe)


_CONDITION = re.compile(r"(?i)(?:when|whenever|before|after|for|in|if) .*|.*(?:[时時]|之[前后後])")
# The first letter of an ordinary word, and not of "I" or "PRs".
_PLAIN_OPENING = re.compile(r"^(?!I\b|Claude|Codex|Gemini)[A-Za-z](?=[a-z'’]*[ :,])")
_OUTPUT = re.compile(r"(?i)output|[输輸]出")  # all that an agent makes, so no scope
_AFTER_THE_NAME = re.compile(r"(?<=规范|規範|约定|約定).+|一些")
_NAME = re.compile(r"(?<![a-z])[A-Z][A-Za-z0-9.+#]+")


def scoped(sentence: str, title: str, headings: Sequence[str]) -> str:
    scope = _scope(sentence, title, [plain(h).replace("`", "").strip(".:： ") for h in headings])
    is_chinese = language_of(sentence) == "zh"
    if not scope:
        return (
            sentence if is_chinese else _PLAIN_OPENING.sub(lambda first: first[0].upper(), sentence)
        )
    has_label = bool(re.match(r"[^:：`]{1,20}[:：]", sentence))
    if is_chinese:
        return f"{scope}{'，' if has_label else '：'}{sentence}"
    sentence = _PLAIN_OPENING.sub(lambda first: first[0].lower(), sentence)
    return f"{scope}{',' if has_label else ':'} {sentence}"


def _scope(sentence: str, title: str, headings: Sequence[str]) -> str:
    above = [name for name in (title, *headings) if length_of(name) <= 8]
    if headings and headings[-1] in above and _CONDITION.fullmatch(headings[-1]):
        return headings[-1]
    if conventions := [name for name in above if names_conventions(name)]:
        return _with_owner(conventions[-1], re.sub(r"[-_]+", " ", title))
    if names_a_format(title) and not mentions(sentence, "deliverables"):
        return title
    if tool := _tool_above(sentence, above):
        return tool
    if subject_of(sentence):
        return ""
    # What the writer says of their own taste may reach beyond the note that it came up in.
    is_personal = sentence.startswith(("I ", "我"))
    for name in reversed(above):
        if name == title and (is_personal or titles_preferences(title) or _OUTPUT.match(title)):
            break
        if subject := subject_of(name):
            # A bare label keeps the owner's own word and script.
            is_a_label = length_of(name) <= 1 and name.isalpha()
            return name if is_a_label else subject.to(language_of(sentence))
    return ""


def _tool_above(sentence: str, above: Sequence[str]) -> str:
    """Preferences under "Python" are for Python alone."""
    if any(map(names_preferences, above)):
        for name in reversed(above):
            tools = mentions(name, "tools") | mentions(name, "household_tools")
            if len(tools) == 1 and (start := fold(name).find(tool := min(tools))) >= 0:
                return "" if tool in fold(sentence) else name[start : start + len(tool)]
    return ""


def _with_owner(heading: str, title: str) -> str:
    """Conventions belong to the language or project that their note is about."""
    if title.isascii():
        scope = title if mentions(title, "conventions") else f"{title}, {heading.lower()}"
        return scope[:1].upper() + scope[1:]
    heading = _AFTER_THE_NAME.sub("", heading)
    name = _NAME.search(title)
    if name:
        return heading if name[0] in heading else f"{name[0]} {heading}"
    subject = None if subject_of(heading) or names_conventions(title) else subject_of(title)
    return f"{subject.to('zh')}{heading}" if subject else heading
