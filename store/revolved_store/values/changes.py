"""What an applied edit did to a file: enough to undo it, and no more of the file than that."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Change:
    """Stored as JSON in a receipt, so every field is a plain JSON value."""

    line: int  # where it begins, from 1
    removed: list[str]  # whole lines, with their endings
    added: list[str]
    scaffold: list[int] = field(default_factory=list)  # which of `added` are headings or spacing
    created_file: bool = False
    removed_file: bool = False
