"""Which folder here is the project that another machine's history speaks of."""

import os
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from revolved.projects.roots import evident_project, is_marker, name_of

_FILES_FOR_A_NAME = 3  # unrelated projects may well share an `index.js` or two


class Twin(NamedTuple):
    """The likely one. Its name is enough to keep history out, but not to join it."""

    root: str
    folder: str  # that stands for the one in which the other machine's conversations began
    files_needed: int


def below_another_home(project: str, home: Path) -> tuple[str, ...]:
    """Its path from a home folder that is not this one; empty if it is in none."""
    parts = PureWindowsPath(project).parts  # which takes either separator
    is_in_a_home = parts[1:2] in (("home",), ("Users",)) and not Path(project).is_relative_to(home)
    return parts[3:] if is_in_a_home else ()


def twin_of(project: str, home: Path, here: Iterable[str]) -> Twin | None:
    """The one at the same place in the home folder; else the only one of its name among `here`."""
    below = below_another_home(project, home)
    if below and os.path.isdir(same_place := str(home.joinpath(*below))):
        root = evident_project(same_place, home)
        return Twin(root, same_place, 0) if root else None
    # The conversation may have begun in a subfolder: the other machine's root cannot be seen.
    parts = PureWindowsPath(project).parts
    found = {
        root: Twin(root, folder, _FILES_FOR_A_NAME)
        for root in here
        for depth, part in enumerate(parts, 1)
        if part == name_of(root) and os.path.isdir(folder := os.path.join(root, *parts[depth:]))
    }
    return found.popitem()[1] if len(found) == 1 else None


def is_borne_out(twin: Twin, project: str, worked_on: Iterable[tuple[str, str]]) -> bool:
    """At least half of the files worked on there are here. Each is given as a folder and a path."""
    is_here: dict[PureWindowsPath, bool] = {}
    for cwd, name in worked_on:
        path = PureWindowsPath(cwd, name)
        if is_marker(path.name) or path.name.lower().startswith((".", "readme")):
            continue
        for top in filter(path.is_relative_to, (project, cwd)):  # the second may be a worktree
            here = os.path.join(twin.folder, *path.relative_to(top).parts)
            is_here[path] = is_here.get(path) or os.path.isfile(here)
    return sum(is_here.values()) >= max(twin.files_needed, len(is_here) / 2)
