"""What an upkeep rule finds, and how it would be put right."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from revolved_rules.drift.document import Document, Spot
from revolved_store.values.edits import Addition
from revolved_store.values.lessons import Evidence
from revolved_store.values.phrase import Phrase

# Bullets, numbers, table bars, tree branches, emphasis and emoji: all that may open an entry.
_OPENING = re.compile(r"[\W\d_]*(?:\*\*[^*]{1,40}\*\*[\W_]*)?")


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
    kind: str = ""  # the rule's name, filled in by the registry


def delete_entry(document: Document, spot: Spot) -> tuple[Fix, ...]:
    """Delete the list item, table row or line of code, if it is about these words and no more."""
    line = document.line(spot.line)
    if not _OPENING.fullmatch(line[: spot.start]):
        return ()
    if document.code_block(spot.line):
        remark = line[spot.end :].strip()
        alone = not remark or remark.startswith(("#", "//", "←", "<-", "- ", "—"))
        continued = document.line(spot.line - 1).rstrip().endswith(("\\", "&&", "|"))
        return (Delete(document, spot.line, spot.line),) if alone and not continued else ()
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
