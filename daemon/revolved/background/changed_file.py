"""Notices that a file was replaced or saved, once whoever wrote it has finished."""

import os
import time
from pathlib import Path


class ChangedFile:
    def __init__(self, path: Path, settle_seconds: float) -> None:
        self._path = path
        self._settle_seconds = settle_seconds
        self._taken = self._seen = self._stamp()
        self._seen_at = 0.0

    def _stamp(self) -> tuple[int, ...] | None:
        try:
            status = os.stat(self._path)
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode

    @property
    def settling(self) -> bool:
        return self._seen != self._taken

    def take_change(self) -> bool:
        """True once for each change. A file caught half-saved must not be believed."""
        if (stamp := self._stamp()) != self._seen:
            self._seen, self._seen_at = stamp, time.monotonic()
        if not self.settling or time.monotonic() - self._seen_at < self._settle_seconds:
            return False
        self._taken = self._seen
        return True
