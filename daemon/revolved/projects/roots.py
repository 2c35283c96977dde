"""Which project a folder belongs to: its main git repository, whatever the worktree."""

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from revolved.system import system

_SOMEONES_HOME = re.compile(
    r"/|/root|/tmp|[A-Za-z]:[\\/]?|(?:/home|/Users|(?i:[a-z]:[\\/]Users))[\\/][^\\/]+"
)
# Worktrees kept in or beside their repository: the first group is the repository.
_BESIDE_REPOSITORY = re.compile(
    r"(.+?)(?:[\\/]\.claude[\\/]worktrees|[\\/]\.worktrees|[\\/]\.conductor|[-._]+worktrees)[\\/]"
)
# Worktrees kept in a common pool: the first group ends with the repository's name.
_IN_POOL = re.compile(
    r"(.*[\\/](?:\.codex[\\/]worktrees[\\/][^\\/]+|(?<!\.codex[\\/])\.?worktrees|wt|conductor[\\/]workspaces)"
    r"[\\/][^\\/]+)(?:[\\/]|$)"
)
# Codex Desktop makes one for each conversation that has no project open.
_DATED_FOLDER = re.compile(r".*[\\/]Documents[\\/]Codex(?=[\\/]\d{4}-\d\d-\d\d)")
# A repository, an instruction file or a manifest.
_MARKER = re.compile(
    r"""\.(?:git|hg|svn|jj|ruler|rulesync|cursorrules)
    |(?:claude|agents|gemini)(?:\.local|\.override)?\.md
    |(?:package|composer|deno|project\.config)\.jsonc?|(?:pyproject|cargo|pixi|project)\.toml
    |setup\.(?:py|cfg)|requirements\.txt|(?:make|just|gem|pip|docker)file|go\.(?:mod|work)
    |pom\.xml|(?:build|settings)\.(?:gradle|gradle\.kts|sbt|zig)|cmakelists\.txt|meson\.build
    |(?:pubspec|environment|compose|docker-compose)\.ya?ml|mix\.exs|package\.swift|deps\.edn
    |flake\.nix|platformio\.ini|project\.godot
    |.+\.(?:sln|slnx|csproj|fsproj|xcodeproj|cabal|gemspec|rproj|uproject)""",
    re.I | re.X,
)
_ORIGIN = re.compile(rb'\[remote "origin"\][^\[]*?\burl *= *(\S.*?)(?:\.git)?/?\s*$', re.M)


def evident_project(cwd: str, home: Path) -> str | None:
    """None for an ordinary folder. One that cannot be looked into may well have been a project."""
    project = project_of(cwd, home)
    if project is None or os.path.exists(os.path.join(project, ".git")):
        return project
    dated = _DATED_FOLDER.match(project)
    if not (os.path.isabs(project) and os.access(project, os.R_OK)):
        return None if dated else project
    for folder in map(str, (project, *Path(project).parents)):
        if _is_home(folder, (str(home), os.path.realpath(home))) or (dated and folder == dated[0]):
            break
        if holds_project(folder):
            return folder
    return None


def holds_project(folder: str) -> bool:
    return bool(_markers(folder))


def is_marker(name: str) -> bool:
    return bool(_MARKER.fullmatch(name))


def _markers(folder: str) -> list[str]:
    try:
        names = list(filter(_MARKER.fullmatch, os.listdir(folder)))
    except (OSError, ValueError):
        return []
    inner = (".claude/CLAUDE.md", ".claude/rules", ".git/description")
    return names + [name for name in inner if os.path.exists(os.path.join(folder, name))]


def birthmarks(project: str) -> list[str]:
    """Digests, of which a project keeps some when it is renamed, moved or cloned anew."""
    names = _markers(project) if os.path.isabs(project) else []
    if not names:
        return []
    marks = [os.fsencode(project)]  # a clone of this folder has it for its origin
    with suppress(OSError):
        marks += _ORIGIN.findall(Path(project, ".git/config").read_bytes())
    for name in names:
        with suppress(OSError):
            # A freed inode is soon used again, so it is never a mark by itself.
            status = os.stat(os.path.join(project, name))
            marks.append(b"%d %d %d" % (os.stat(project).st_ino, status.st_ino, status.st_mtime_ns))
            if name == ".git/description":  # written once; its time survives a move to another disk
                marks.append(b"%d" % status.st_mtime_ns)
    return sorted(hashlib.sha256(mark).hexdigest()[:12] for mark in marks)


def project_of(cwd: str, home: Path) -> str | None:
    """What a person means who names this folder. None for a home folder."""
    cwd = system.native_path(cwd)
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
            return system.native_path(str(_main_repository(parent)))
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
