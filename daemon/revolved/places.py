"""Where things are on this machine, from the environment alone."""

import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from revolved.system import system

# A scan asks for the same few places thousands of times, and a Path is slow to make.
_path = lru_cache(maxsize=8)(Path)


@lru_cache(maxsize=256)
def _expanded(home: Path, path: str) -> Path:
    parts = Path(path).parts
    return Path(os.path.normpath(home.joinpath(*parts[parts[:1] == ("~",) :])))


class Places(NamedTuple):
    environment: Mapping[str, str]

    @property
    def home(self) -> Path:
        given = self.environment
        named = given.get(system.HOME_VARIABLE) or given.get("HOME")
        return _path(named) if named else Path.home()

    def expand(self, path: str) -> Path:
        """`~` and relative paths start from the home folder, since a service has no other."""
        return _expanded(self.home, path)

    def folder(self, variable: str, default: str) -> Path:
        return self.expand(self.environment.get(variable) or default)

    def shorten(self, path: str | Path) -> str:
        """For display."""
        whole = Path(path)
        return str("~" / whole.relative_to(self.home)) if self.home in whole.parents else str(path)

    @property
    def config_home(self) -> Path:
        return self.folder("XDG_CONFIG_HOME", ".config")

    @property
    def data_home(self) -> Path:
        return self.folder("XDG_DATA_HOME", ".local/share")

    @property
    def config_file(self) -> Path:
        return self.config_home / "revolve/config.md"

    @property
    def data(self) -> Path:
        return self.data_home / "revolved"

    @property
    def store_file(self) -> Path:
        return self.data / "revolved.db"

    @property
    def claude(self) -> Path:
        return self.folder("CLAUDE_CONFIG_DIR", ".claude")
