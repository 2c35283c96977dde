"""Where a command in a document is meant to be run."""

import re

from revolved_rules.drift.document import Document, Spot
from revolved_rules.markdown import Block

_SHELLS = frozenset({"", "sh", "bash", "zsh", "fish", "shell", "console", "powershell", "cmd"})
_CD = re.compile(r"\b(?:cd|pushd) +([\w./-]+)")


def is_shell(block: Block) -> bool:
    return block.info.lower().partition(" ")[0] in _SHELLS


def folder_entered(document: Document, spot: Spot) -> str | None:
    """The folder of the last `cd` before the spot, within its section."""
    section = document.structure.section_at(spot.line - 1)
    first = max(section.start, spot.line - 40)
    before = [*document.lines[first : spot.line - 1], document.line(spot.line)[: spot.start]]
    entered: list[str] = _CD.findall("\n".join(before))
    return entered[-1].rstrip("/") if entered else None
