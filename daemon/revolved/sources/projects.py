"""Which project a folder belongs to: its main git repository, whatever the worktree."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

_SOMEONES_HOME = re.compile(r"/|/root|/tmp|(?:/home|/Users|[A-Za-z]:[\\/]Users)[\\/][^\\/]+")
# Worktrees kept in or beside their repository: the first group is the repository.
_BESIDE_REPOSITORY = re.compile(
    r"(.+?)(?:[\\/]\.claude[\\/]worktrees|[\\/]\.worktrees|[\\/]\.conductor|[-._]+worktrees)[\\/]"
)
# Worktrees kept in a common pool: the first group ends with the repository's name.
_IN_POOL = re.compile(
    r"(.*[\\/](?:\.codex[\\/]worktrees[\\/][^\\/]+|(?<!\.codex[\\/])\.?worktrees|wt|conductor[\\/]workspaces)"
    r"[\\/][^\\/]+)(?:[\\/]|$)"
)


def project_of(cwd: str, home: Path) -> str | None:
    """None for a home folder, which is no project."""
    folder, homes = cwd.rstrip("/\\") or cwd, (str(home), os.path.realpath(home))
    if not folder or _is_home(folder, homes):
        return None
    if not os.path.isdir(folder):
        folder = _repository_of_lost_worktree(folder, homes)
    if not os.path.isabs(folder):  # such as a Windows path in history synced from elsewhere
        return folder
    real = Path(os.path.realpath(folder) if os.path.isdir(folder) else folder)
    for parent in (real, *real.parents):
        if _is_home(str(parent), homes):
            break
        if os.path.exists(parent / ".git"):
            return str(_main_repository(parent))
    return str(real)


def _is_home(folder: str, homes: tuple[str, ...]) -> bool:
    return folder in homes or bool(_SOMEONES_HOME.fullmatch(folder))


def _repository_of_lost_worktree(folder: str, homes: tuple[str, ...]) -> str:
    beside = _BESIDE_REPOSITORY.match(folder)
    if beside and not _is_home(beside[1].rstrip("/\\"), homes):
        return beside[1]
    pooled = _IN_POOL.match(folder)
    return pooled[1] if pooled else folder


def git_common_folder(root: Path) -> Path:
    """A worktree's `.git` is a file that leads to the folder which all worktrees share."""
    try:
        pointer = (root / ".git").read_text("utf-8").removeprefix("gitdir:").strip()
    except (OSError, ValueError):
        return root / ".git"
    own = root / pointer
    try:
        return (own / (own / "commondir").read_text("utf-8").strip()).resolve()
    except (OSError, ValueError):
        return own


def _main_repository(root: Path) -> Path:
    common = git_common_folder(root)
    return common.parent if common.name == ".git" else root  # a submodule is its own project


def name_of(project: str) -> str:
    return re.split(r"[\\/]", project)[-1]


def pooled_worktrees(projects: Iterable[str]) -> dict[str, str]:
    """Maps each lost worktree that is known by name alone to the one project of that name."""
    lost, by_name = [], dict[str, list[str]]()
    for project in projects:
        pooled = _IN_POOL.match(project)
        if pooled and pooled[1] == project and not os.path.exists(os.path.join(project, ".git")):
            lost.append(project)
        else:
            by_name.setdefault(name_of(project), []).append(project)
    namesakes = {project: by_name.get(name_of(project), []) for project in lost}
    return {project: found[0] for project, found in namesakes.items() if len(found) == 1}
