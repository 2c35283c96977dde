"""Finds every agent's history files."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from revolved.config import Config
from revolved.places import Places
from revolved.sources.agent import Agent
from revolved.sources.agents import AGENTS


class HistoryFolder(NamedTuple):
    agent: Agent
    path: Path


def history_folders(places: Places, config: Config) -> list[HistoryFolder]:
    homes = [places, *(Places({"HOME": str(folder)}) for folder in config.history_folders)]
    return [
        HistoryFolder(agent, folder)
        for home in homes
        for agent in AGENTS.values()
        for folder in agent.folders(home)
    ]


def history_files(folder: HistoryFolder, errors: list[OSError]) -> Iterator[str]:
    """Folders that exist but cannot be listed are added to `errors`."""
    waiting, linked = [str(folder.path)], set()
    while waiting:
        try:
            with os.scandir(waiting.pop()) as listing:
                entries = list(listing)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            errors.append(error)
            continue
        for entry in entries:
            if entry.is_file():
                if folder.agent.is_history(entry.path):
                    yield entry.path
            elif not entry.is_symlink():
                waiting.append(entry.path)
            elif (real := os.path.realpath(entry.path)) not in linked:
                linked.add(real)
                waiting.append(entry.path)
