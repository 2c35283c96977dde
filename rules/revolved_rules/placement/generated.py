"""Finds the blocks that other tools write and will overwrite, by their pairs of markers."""

import re
from collections.abc import Iterable

_OPENING = frozenset({"begin", "begins", "start", "starts", "开始"})
_CLOSING = frozenset({"end", "ends", "stop", "结束"})
_FILLER = frozenset({"of", "the", "here"})
# Some generators mark the one part that they leave to people.
_FOR_PEOPLE = frozenset({"manual", "custom", "user"})
_WORD = re.compile(r"开始|结束|toc(?=stop)|[a-z]+|[\u3400-\u9fff]")
_COMMENT = re.compile(r"<!--(.*)|\[//\]: #(.*)")
# Tools name their tags like custom elements, with a hyphen; people's prompt tags seldom have one.
_TOOL_TAG = re.compile(r"<(/?)([a-z][a-z0-9_]*-[a-z0-9_-]+)(?: [^<>]*)?>$", re.IGNORECASE)
_LONGEST_MARKER = 300
_MOST_OPEN = 50


def generated_ranges(lines: Iterable[tuple[int, str]]) -> list[tuple[int, int]]:
    """Start and end of each block, markers included, given the numbered lines outside code."""
    ranges: list[tuple[int, int]] = []
    opened: list[tuple[int, frozenset[str], bool]] = []
    for index, line in lines:
        words = _marker_words(line.strip()[:_LONGEST_MARKER])
        name = words - _OPENING - _CLOSING - _FILLER
        if words & _CLOSING and not words & _OPENING:
            position = _opener(opened, name)
            if position is not None:
                if not _is_for_people(opened[position][1]):
                    ranges.append((opened[position][0], index + 1))
                del opened[position:]
        elif words:
            opened = [*opened[-_MOST_OPEN:], (index, name, bool(words & _OPENING))]
    return ranges


def _marker_words(line: str) -> frozenset[str]:
    if tag := _TOOL_TAG.match(line):
        return frozenset({f"<{tag[2].lower()}>", "end" if tag[1] else "begin"})
    if comment := _COMMENT.match(line):
        text = (comment[1] or comment[2] or "").strip().lower()
        return frozenset(_WORD.findall(text)) | ({"end"} if text.startswith("/") else set())
    return frozenset()


def _opener(opened: list[tuple[int, frozenset[str], bool]], name: frozenset[str]) -> int | None:
    """The latest marker of that name, preferring one that says it begins something."""
    newest_first = list(enumerate(opened))[::-1]
    declared = [position for position, (_, other, says) in newest_first if says and name <= other]
    named = [position for position, (_, other, _) in newest_first if name <= other]
    akin = [position for position, (_, other, says) in newest_first if says and name & other]
    return next(iter(declared + named + akin), None)


def _is_for_people(name: frozenset[str]) -> bool:
    return bool(name & _FOR_PEOPLE) and not name & {"generated", "auto", "not", "managed"}
