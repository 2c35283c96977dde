"""Exchanges two files in one step, where the system can."""

import ctypes
import os
from pathlib import Path

_FROM_CWD, _RENAME_EXCHANGE = -100, 2


def swap(one: Path, other: Path) -> bool:
    """False, with nothing changed, outside Linux or on a file system that cannot."""
    rename = getattr(ctypes.CDLL(None), "renameat2", None)
    names = os.fsencode(one), os.fsencode(other)
    return bool(rename and rename(_FROM_CWD, names[0], _FROM_CWD, names[1], _RENAME_EXCHANGE) == 0)
