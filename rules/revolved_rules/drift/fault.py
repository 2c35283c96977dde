"""What an upkeep rule finds, and how it would be put right."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from revolved_rules.drift.document import Document, Spot
from revolved_store.values.edits import Addition
from revolved_store.values.lessons import Evidence
from revolved_store.values.phrase import Phrase

# Bullets, table bars, tree branches, emphasis and emoji: all that may open an entry.
# Not a number, since a step cannot just be left out.
_OPENING = re.compile(r"[\W_]*(?:\*\*[^*]{1,40}\*\*[^\w|]*)?")


class Replace(NamedTuple):
    document: Document
    spot: Spot
    text: str


class Delete(NamedTuple):
    document: Document
    first: int  # lines, from 1
    last: int


class Insert(NamedTuple):
    document: Document
    after: int
    lines: tuple[str, ...]


class RemoveFile(NamedTuple):
    document: Document


Fix = Replace | Delete | Insert | RemoveFile | Addition


@dataclass(frozen=True, slots=True)
class Fault:
    document: Document
    line: int
    mention: str  # the words at fault, as written
    reason: Phrase  # one line that stands alone
    evidence: tuple[Evidence, ...] = ()
    fixes: tuple[Fix, ...] = ()  # none when no exact fix is certain
    cause: str = ""  # a document's faults with one cause are decided together; default: `mention`
    summary: Phrase | None = None  # describes all the faults of that cause; default: `reason`
    drafted: bool = False  # a model worded the fix
    kind: str = ""  # the rule's name, filled in by the registry


def _is_listed(document: Document, spot: Spot) -> bool:
    """A line of a catalogue or a tree can go. A step of a procedure cannot just be left out."""
    line, block = document.line(spot.line), document.code_block(spot.line)
    if block is None or block.end - block.start < 4 or spot.line == 1:
        return False
    remark, above = line[spot.end :].strip(), document.line(spot.line - 1).strip()
    if above.endswith(("\\", "&&", "|")) or (above.startswith("#") and not remark):
        return False
    is_entry = "─" in line[: spot.start] or "=" in line[spot.start : spot.end]
    return remark.startswith(("#", "//", "←", "<-", "- ", "—")) if remark else is_entry


def delete_entry(document: Document, spot: Spot) -> tuple[Fix, ...]:
    """Delete the list item, table row or line of code, if it is about these words and no more."""
    line = document.line(spot.line)
    if not _OPENING.fullmatch(line[: spot.start]):
        return ()
    if document.code_block(spot.line):
        return (Delete(document, spot.line, spot.line),) if _is_listed(document, spot) else ()
    entry = document.block_at(spot.line, "item", "row")
    if entry is None or entry.start != spot.line - 1:
        return ()
    rest = "\n".join([line[spot.end :], *document.lines[spot.line : entry.end]])
    says_more = rest.count("`") > 1 or rest.count("](") > 1 or "http" in rest or len(rest) > 160
    table = document.block_at(spot.line, "table")
    is_header = table is not None and table.start == entry.start
    if says_more or is_header or document.block_at(entry.end, "item", "row") is not entry:
        return ()
    return (Delete(document, spot.line, entry.end),)
