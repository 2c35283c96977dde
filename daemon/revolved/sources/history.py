"""Finds every agent's history files."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from revolved.config import Config
from revolved.places import Places
from revolved.sources.agent import Agent
from revolved.sources.agents import AGENTS

_UUID = "????????-????-????-????-????????????"
_YEAR = "[0-9][0-9][0-9][0-9]"
# How a folder in `history_folders` is recognised when it is not laid out like a home. The first
# agent to match takes it. Each entry is a pattern for something inside, and one for the folders
# that are then searched, followed by whether their subfolders are too.
_OWN_FOLDERS = {
    "openclaw": (
        ("agents/*/agent/openclaw-agent.sqlite", "agents/*/agent", False),
        ("agents/*/sessions", "agents/*/sessions", False),
        ("*/agent/openclaw-agent.sqlite", "*/agent", False),
        ("*/sessions/sessions.json", "*/sessions", False),
        ("openclaw-agent.sqlite", "", False),
        ("sessions.json", "", False),
    ),
    "codex": (
        (f"sessions/{_YEAR}/*/*/rollout-*", "sessions", True),
        ("sessions/rollout-*", "sessions", True),
        ("archived_sessions", "archived_sessions", True),
        (f"{_YEAR}/*/*/rollout-*", "", True),
        ("rollout-*", "", True),
    ),
    "opencode": (("opencode*.db", "", False), ("storage/session", "storage/session", True)),
    "gemini": (("tmp/*/chats", "tmp", True), ("*/chats/session-*", "", True)),
    "claude-code": (
        (f"projects/*/{_UUID}.jsonl", "projects", True),
        ("projects/-*/*.jsonl", "projects", True),
        (f"*/{_UUID}.jsonl", "", True),
        ("-*/*.jsonl", "", True),
        (f"{_UUID}.jsonl", "", True),
    ),
}


class HistoryFolder(NamedTuple):
    agent: Agent
    path: Path
    deep: bool = True  # whether its subfolders hold history too


def history_folders(places: Places, config: Config) -> list[HistoryFolder]:
    folders = _in_home(places)
    for folder in config.history_folders:
        as_home = _in_home(Places({"HOME": str(folder)}))
        is_home = any(os.path.exists(found.path) for found in as_home)
        folders += as_home if is_home else _in_own_folder(folder) or as_home
    return list(dict.fromkeys(folders))


def _in_home(places: Places) -> list[HistoryFolder]:
    return [
        HistoryFolder(agent, path, deep)
        for agent in AGENTS.values()
        for deep, paths in ((False, agent.flat_places(places)), (True, agent.folders(places)))
        for path in paths
    ]


def _in_own_folder(folder: Path) -> list[HistoryFolder]:
    for agent, layouts in _OWN_FOLDERS.items():
        found = [
            HistoryFolder(AGENTS[agent], path, deep)
            for sign, searched, deep in layouts
            if any(folder.glob(sign))
            for path in (sorted(folder.glob(searched)) if searched else [folder])
        ]
        if found:
            return found
    return []


def history_among(folder: HistoryFolder, changed: Iterable[Path]) -> list[str]:
    """The folder's history files that these paths stand for. A database changes by its log."""
    paths = {Path(str(path).removesuffix("-wal")) for path in changed}
    return [
        str(path)
        for path in paths
        if (path == folder.path and not folder.deep and path.is_file())
        or (
            (path.is_relative_to(folder.path) if folder.deep else path.parent == folder.path)
            and folder.agent.is_history(str(path))
        )
    ]


def history_files(folder: HistoryFolder, errors: list[OSError]) -> Iterator[str]:
    """Folders that exist but cannot be listed are added to `errors`."""
    if not folder.deep and os.path.isfile(folder.path):
        yield str(folder.path)
        return
    waiting, linked = [str(folder.path)], set()
    while waiting:
        for entry in _entries(waiting.pop(), errors):
            if entry.is_file():
                if folder.agent.is_history(entry.path):
                    yield entry.path
            elif not folder.deep:
                continue
            elif not entry.is_symlink():
                waiting.append(entry.path)
            elif (real := os.path.realpath(entry.path)) not in linked:
                linked.add(real)
                waiting.append(entry.path)


def _entries(folder: str, errors: list[OSError]) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as listing:
            return list(listing)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        errors.append(error)
        return []
