"""What an applied edit did to a file: enough to undo it, and no more of the file than that."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Change:
    """Stored as JSON in a receipt, so every field is a plain JSON value."""

    line: int  # where it begins, from 1
    removed: list[str]  # whole lines, with their endings
    added: list[str]
    scaffold: list[int] = field(default_factory=list)  # which of `added` are headings or spacing
    created_file: bool = False
    removed_file: bool = False
    # How the scaffold before the new line divides, as [line count, heading level] for each part.
    # A part goes when nothing is left under it. Level 0 encloses the rest of the file.
    parts: list[list[int]] = field(default_factory=list)
    above: list[str] = field(default_factory=list)  # hashes of the neighbours, nearest first
    below: list[str] = field(default_factory=list)
    following: int = 0  # how many lines came after it
    copies: int = 0  # how often the same lines stood elsewhere in the file
    ended_line: bool = False  # the line above had no ending, and was given one
    further: list[dict[str, Any]] = field(default_factory=list)  # Changes lower in the same file
