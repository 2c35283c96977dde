"""Splits the body of a note into paragraphs, list items, quotations and code.

This reads lines rather than CommonMark: Obsidian nests lists by any indent and has comments of its
own, and a first scan reads tens of thousands of notes.
"""

import re
from operator import itemgetter
from typing import Literal, NamedTuple

from revolved.ingest.vault.problems import MAX_NESTING, RefusedNoteError

Form = Literal["paragraph", "item", "task", "quote", "code"]

_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_BULLET = re.compile(r"(?:[-*+•]\s+|\d{1,3}(?:[.)]\s+|[、．）]\s*))(\[.\]\s+)?")
_FENCE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}|\$\$$")
_RULE = re.compile(r"[-*_=][-*_= ]{2,}+|[|][-:| ]++")
_BOLD_LINE = re.compile(r"\*\*[^*]{1,60}\*\*")
_COMMENT_OR_CODE = re.compile(r"`[^`\n]*+`|%%|<!--|<blockquote")
_title = itemgetter(1)
_CLOSERS = {"%%": "%%", "<!--": "-->", "<blockquote": "</blockquote>"}


class Block(NamedTuple):
    text: str
    headings: tuple[str, ...]  # then the line that leads into its list, then its parent items
    form: Form


def split_passages(body: str) -> list[Block]:
    splitter = _Splitter()
    for line in body.split("\n"):
        splitter.read(line.expandtabs(4).rstrip())
    splitter.finish()
    return splitter.blocks


def _leads_in(text: str) -> bool:
    return text.rstrip("* ").endswith((":", "：")) or bool(_BOLD_LINE.fullmatch(text))


class _Splitter:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._headings: list[tuple[int, str]] = []  # with their levels
        self._lead_in: tuple[str, ...] = ()
        self._parents: list[tuple[int, str]] = []  # with their indents
        self._lines: list[str] = []
        self._form: Form = "paragraph"
        self._indent = 0
        self._fence = ""
        self._comment_closer = ""

    def read(self, line: str) -> None:
        if self._fence:
            self._read_code(line)
            return
        if self._comment_closer or "%%" in line or "<" in line:
            line = self._without_comments(line)
        text = line.lstrip()
        if not text:
            self.finish()
        elif not self._read_structure(text, len(line) - len(text)):
            self._read_prose(text, len(line) - len(text))

    def finish(self) -> None:
        """End the passage that is being read."""
        if not self._lines:
            return
        text = "\n".join(self._lines).strip()
        self._lines = []
        is_prose = self._form == "paragraph" and not self._parents
        if is_prose and not self._awaits_its_subject():
            self._lead_in = ()
        if text:
            above = (*map(_title, self._headings), *self._lead_in, *map(_title, self._parents))
            self.blocks.append(Block(text, above, self._form))
        if self._form in ("item", "task"):
            self._parents.append((self._indent, text))
        elif is_prose:
            self._lead_in = (text,) if _leads_in(text) else ()

    def _awaits_its_subject(self) -> bool:
        return bool(self._lead_in) and (self.blocks[-1].text,) == self._lead_in

    def _start(self, form: Form, indent: int, *lines: str) -> None:
        self.finish()
        while self._parents and self._parents[-1][0] >= indent:
            self._parents.pop()
        if len(self._parents) >= MAX_NESTING:
            raise RefusedNoteError("deep")
        self._form, self._indent, self._lines = form, indent, list(lines)

    def _read_code(self, line: str) -> None:
        text = line.strip()
        if text.startswith(self._fence) and not text.strip(self._fence[0]):
            self._fence = ""
            self.finish()
        else:
            self._lines.append(line)

    def _read_structure(self, text: str, indent: int) -> bool:
        if _RULE.fullmatch(text):
            if len(self._lines) == 1 and self._form == "paragraph" and text[0] in "=-":
                self._open_section(1 if text[0] == "=" else 2, self._lines.pop())
            self.finish()
        elif heading := _HEADING.match(text):
            self._open_section(len(heading[1]), heading[2].rstrip("#").strip() or heading[2])
        elif fence := _FENCE.match(text):
            self._start("code", indent)
            self._fence = fence[0]
        elif bullet := _BULLET.match(text):
            rest = text[bullet.end() :]
            if rest.startswith(">") or _FENCE.match(rest) or _HEADING.match(rest):
                self.finish()
                self.read(" " * (indent + 1) + rest)
            else:
                self._start("task" if bullet[1] else "item", indent, rest)
        else:
            return False
        return True

    def _open_section(self, level: int, title: str) -> None:
        self._start("paragraph", 0)
        self._headings = [*(above for above in self._headings if above[0] < level), (level, title)]
        self._lead_in = ()

    def _read_prose(self, text: str, indent: int) -> None:
        if text.startswith(">"):
            if self._form != "quote" or not self._lines:
                self._start("quote", indent)
            self._lines.append(text.lstrip("> "))
        elif text.startswith("|"):
            self._start("paragraph", indent, text)
        elif self._lines and not self._ends_list(text, indent):
            self._lines.append(text)
        else:
            self._start("code" if indent >= 4 and not self._parents else "paragraph", indent, text)

    def _ends_list(self, text: str, indent: int) -> bool:
        """People start the next list's lead-in straight after an item, with no blank line."""
        return self._form == "item" and not indent and _leads_in(text)

    def _without_comments(self, line: str) -> str:
        kept: list[str] = []
        position = 0
        while True:
            if self._comment_closer:
                end = line.find(self._comment_closer, position)
                if end < 0:
                    return "".join(kept).rstrip()
                position, self._comment_closer = end + len(self._comment_closer), ""
            mark = _COMMENT_OR_CODE.search(line, position)
            if not mark:
                return "".join([*kept, line[position:]]).rstrip()
            self._comment_closer = _CLOSERS.get(mark[0], "")
            kept.append(line[position : mark.start() if self._comment_closer else mark.end()])
            position = mark.end()
