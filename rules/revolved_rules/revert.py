"""Undoes one change to a file, whatever has happened to its other lines since."""

from collections.abc import Sequence
from dataclasses import dataclass

from revolved_rules.placement.lines import (
    BOM,
    bare,
    ending_near,
    ending_of,
    split_bom,
    split_lines,
)
from revolved_rules.placement.locate import find_added, find_gap, own_lines
from revolved_rules.placement.scaffold import clear_scaffold, restore_last_ending
from revolved_store.values.changes import Change


@dataclass(frozen=True)
class Reverted:
    after: str | None  # None removes a file that we created and that holds nothing else


def revert(content: str | None, change: Change, others: Sequence[Change]) -> Reverted | None:
    """None if our lines were edited or are gone.

    `others` are all our other changes to this file, applied or undone, oldest first.
    """
    if change.removed_file:
        return None if content else Reverted("".join(change.removed))
    if content is None:
        return None
    if not change.added and not change.removed:
        return Reverted(None if change.created_file and not content else content)

    bom, text = split_bom(content)
    if change.added and change.added[0].startswith(BOM):
        bom, text = "", content
    lines = split_lines(text)
    for piece in reversed([change, *(Change(**fields) for fields in change.further)]):
        if not _undo(lines, piece, others):
            return None
    text = "".join(lines)
    if not text and _is_our_file(change, others):
        return Reverted(None)
    return Reverted(text if text.startswith(BOM) and change.removed else bom + text)


def _undo(lines: list[str], change: Change, others: Sequence[Change]) -> bool:
    added = own_lines(change)
    start = find_added(lines, change) if added else find_gap(lines, change, others)
    if start is None:
        return False
    end = start + len(added)
    ending = ending_near(lines, start + 1 if added else start)
    restored = list(change.removed)
    if added and ending_of(added[0]) not in ("", ending):  # the file's endings were converted
        restored = [bare(line) + ending if ending_of(line) else line for line in restored]
    lines[start:end] = restored
    end = start + len(restored)
    for index in (start - 1, end - 1):
        if 0 <= index < len(lines) - 1 and not ending_of(lines[index]):
            lines[index] += ending
    if not restored:
        end = clear_scaffold(lines, start, change, others)
    if end == len(lines):
        restore_last_ending(lines, change, others)
    return True


def _is_our_file(change: Change, others: Sequence[Change]) -> bool:
    """Whether the latest change that found the file without text also found it missing."""
    for earlier in (change, *reversed(others)):
        if not (earlier.above or earlier.below or earlier.removed):
            return earlier.created_file
    return False
