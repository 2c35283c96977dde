"""Writes the page where only its owner can read it."""

import os
import tempfile
from pathlib import Path

from revolved.errors import UserError
from revolved.messages import report as messages
from revolved.report.page import SIGNATURE


def save_page(path: Path, page: str) -> None:
    """It replaces an earlier report or an empty file, and nothing else."""
    real = Path(os.path.realpath(path))
    if not real.parent.is_dir():
        raise UserError(messages.NO_FOLDER.fill(folder=path.parent))
    if real.exists() and not _is_replaceable(real):
        raise UserError(messages.NOT_A_REPORT.fill(path=path))
    descriptor, draft = tempfile.mkstemp(prefix=f".{real.name}.", dir=real.parent)  # mode 0600
    try:
        with open(descriptor, "w", encoding="utf-8", errors="replace", newline="") as file:
            file.write(page)
        os.replace(draft, real)
    finally:
        Path(draft).unlink(missing_ok=True)


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with open(path, "rb") as file:
        opening = file.read(500)
    return not opening or SIGNATURE.encode() in opening
