"""A Markdown file under review. It is parsed only once a rule suspects one of its lines."""

import re
from bisect import bisect_right
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from revolved_rules import markdown
from revolved_rules.neat.paths import Layer
from revolved_rules.path_text import is_absolute, with_slashes
from revolved_rules.text.sentences import sentence_spans
from revolved_store.values.lessons import KnownLine
from revolved_store.values.phrase import Language, Phrase, language_of

_DAY = re.compile(r"20\d\d-\d\d-\d\d")
_EXEMPT = "<!-- neat: ignore -->"
_LONGEST_LINE = 5000  # anything longer is data


class Limit(NamedTuple):
    """How much of a file the agent takes in."""

    agent: str
    lines: int | None = None
    bytes: int | None = None
    characters: int | None = None
    shared_characters: int = 0  # for all the files that have this limit
    cuts_off: bool = True  # False when the limit is only the maker's advice


class Spot(NamedTuple):
    """Some words on one line."""

    line: int  # from 1
    start: int
    end: int
    text: str


@dataclass(eq=False)
class Document:
    path: str  # absolute
    name: str  # relative to its project; absolute for a file outside it
    text: str  # with "\n" endings and no BOM
    layer: Layer
    project: str
    left_alone: Phrase | None = None
    limit: Limit | None = None
    frozen: Phrase | None = None  # why it gets advice and never an edit
    in_vault: bool = False
    saved: float = 0.0
    size: int = 0  # in bytes
    # The file names that a wikilink may mean, in the project or the vault; see `links.folded`.
    linkable: Callable[[], Container[str]] = frozenset

    @cached_property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n") if self.text else []

    @cached_property
    def structure(self) -> markdown.Document:
        return markdown.parse(self.text)

    @cached_property
    def known_lines(self) -> list[KnownLine]:
        return markdown.known_lines(self.path, self.text)

    @cached_property
    def language(self) -> Language:
        return language_of(self.text[:4000])

    @property
    def is_outside(self) -> bool:
        """Of its project, and so named by its whole path."""
        return is_absolute(self.name)

    @property
    def whole_name(self) -> str:
        return with_slashes(self.path)

    @property
    def folder(self) -> str:
        return "" if self.is_outside else self.name.rpartition("/")[0]

    @property
    def is_front_page(self) -> bool:
        """One that everybody reads, and that describes the project as it is."""
        return self.layer != "docs" or self.name.lower() in ("readme.md", "contributing.md")

    @property
    def is_diary(self) -> bool:
        """A day's memory, which is true of that day."""
        return self.layer == "memory" and bool(_DAY.match(self.filename))

    @property
    def filename(self) -> str:
        return self.name.rpartition("/")[2]

    def line(self, number: int) -> str:
        return self.lines[number - 1]

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[Spot, re.Match[str]]]:
        """Each match, or its group `it`, that lies within one line."""
        group = "it" if "it" in pattern.groupindex else 0
        for match in pattern.finditer(self.text):
            if match[group] and (spot := self.spot(*match.span(group))):
                yield spot, match

    def spot(self, start: int, end: int) -> Spot | None:
        index = bisect_right(self._line_starts, start) - 1
        offset, text = self._line_starts[index], self.text[start:end]
        if "\n" in text or len(self.lines[index]) > _LONGEST_LINE:
            return None
        return Spot(index + 1, start - offset, end - offset, text)

    def blocks_at(self, number: int) -> list[markdown.Block]:
        """Outermost first."""
        return self._blocks_by_line[number - 1]

    def block_at(self, number: int, *kinds: str) -> markdown.Block | None:
        """The innermost block of one of these kinds."""
        return next((b for b in reversed(self.blocks_at(number)) if b.kind in kinds), None)

    def is_unread(self, number: int) -> bool:
        """Comments and front matter say nothing to the reader; generated lines are a tool's."""
        return self.block_at(number, "comment", "generated", "front_matter") is not None

    def is_exempt(self, number: int) -> bool:
        """By a comment on the line, or alone on the line above it or above its block."""
        if _EXEMPT not in self.text:
            return False
        firsts = {number, *(block.start + 1 for block in self.blocks_at(number))}
        above = (self.line(first - 1).strip() for first in firsts if first > 1)
        return _EXEMPT in self.line(number) or _EXEMPT in above

    def code_block(self, number: int) -> markdown.Block | None:
        return self.block_at(number, "fence", "code")

    def code_span(self, spot: Spot) -> str | None:
        """What is between the backticks around the spot."""
        position = 0
        for part, is_code in markdown.code_spans(self.line(spot.line)):
            position += len(part)
            if spot.start < position:
                return part.strip("`").strip() if is_code else None
        return None

    def is_code(self, spot: Spot) -> bool:
        return bool(self.code_block(spot.line) or self.code_span(spot))

    def headings(self, number: int) -> tuple[str, ...]:
        return self.structure.section_at(number - 1).path

    def sentence(self, spot: Spot) -> tuple[str, str]:
        """The sentence before and after the spot, across the line breaks of a paragraph."""
        line = self.line(spot.line)
        before, after = line[: spot.start], line[spot.end :]
        if paragraph := self.block_at(spot.line, "paragraph"):
            first, last = max(paragraph.start, spot.line - 4), min(paragraph.end, spot.line + 3)
            before = " ".join([*self.lines[first : spot.line - 1], before])
            after = " ".join([after, *self.lines[spot.line : last]])
        text, end = before + spot.text + after, len(before) + len(spot.text)
        spans = [(a, z) for a, z in sentence_spans(text, True) if a < end and z > len(before)]
        return before[spans[0][0] :], text[end : spans[-1][1]]

    def lead_in(self, number: int) -> str:
        """The line that introduces the list, table or code to which this line belongs."""
        items = [block for block in self.blocks_at(number) if block.kind == "item"]
        parent = items[-2].text if len(items) > 1 else ""
        holder = self.block_at(number, "fence", "code", "table", "list")
        above = reversed(self.lines[max(0, holder.start - 2) : holder.start]) if holder else ()
        return f"{parent} {next((line for line in above if line.strip()), '')}".strip()

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.lines)]

    @cached_property
    def _blocks_by_line(self) -> list[list[markdown.Block]]:
        by_line: list[list[markdown.Block]] = [[] for _ in range(len(self.lines) + 1)]
        for block in self.structure.blocks:
            for index in range(block.start, block.end):
                by_line[index].append(block)
        return by_line
