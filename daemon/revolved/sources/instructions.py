"""Which instruction and memory files each agent reads."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

from revolved.places import Places
from revolved.targets.files import read_if_possible
from revolved_rules import markdown

CLAUDE = "claude-code"
_IMPORT_HOPS = 4
_FOLLOW_IMPORTS = (CLAUDE, "gemini")
_CLAUDE_FILES = (".claude/CLAUDE.md", "CLAUDE.md")
_PROJECT_FILES = {  # the first that exists is read; the first that may be created is the default
    "codex": ("AGENTS.override.md", "AGENTS.md"),
    "opencode": ("AGENTS.md", "CLAUDE.md", "CONTEXT.md"),
    "openclaw": ("AGENTS.md",),
    "gemini": ("GEMINI.md",),
}
LOCAL_FILE = "CLAUDE.local.md"


def _first_existing(paths: Iterable[Path]) -> Path | None:
    return next(filter(os.path.isfile, paths), None)


def user_file(agent: str, places: Places, claude_md_path: Path | None = None) -> Path:
    """The file that `agent` reads in every conversation. It may not exist yet."""
    claude = claude_md_path or places.claude / "CLAUDE.md"
    choices = {
        "codex": [places.codex / "AGENTS.override.md", places.codex / "AGENTS.md"],
        "opencode": [places.opencode_config / "AGENTS.md", claude],
        "openclaw": [places.openclaw_workspace / "AGENTS.md"],
        "gemini": [places.gemini / "GEMINI.md"],
    }.get(agent, [claude])
    return _first_existing(choices) or choices[-1]


def project_file(agent: str, root: Path, places: Places) -> Path:
    """The file that `agent` reads in this project, or the one to create for it."""
    if agent in _PROJECT_FILES:
        default = "GEMINI.md" if agent == "gemini" else "AGENTS.md"
        return _first_existing(root / name for name in _PROJECT_FILES[agent]) or root / default
    if claude_reads_agents_md(root, places):
        return root / "AGENTS.md"  # creating CLAUDE.md would hide it
    return _first_existing(root / name for name in _CLAUDE_FILES) or root / "CLAUDE.md"


def _claude_files(root: Path, places: Places) -> list[Path]:
    names = (*_CLAUDE_FILES, LOCAL_FILE)
    candidates = (folder / name for folder in (root, *root.parents) for name in names)
    users = (places.claude / "CLAUDE.md", places.home / ".claude/CLAUDE.md")
    return [path for path in candidates if path not in users and os.path.isfile(path)]


def claude_reads_agents_md(root: Path, places: Places) -> bool:
    """Any CLAUDE.md with content, here or above, hides AGENTS.md."""
    return os.path.isfile(root / "AGENTS.md") and not any(
        read_if_possible(path).strip() for path in _claude_files(root, places)
    )


def memory_folder(root: str, places: Places) -> Path:
    """Where Claude Code keeps its own memory of a project: MEMORY.md and topic files."""
    try:
        settings = json.loads(read_if_possible(places.claude / "settings.json").lstrip("\ufeff"))
        return places.expand(settings["autoMemoryDirectory"])
    except (ValueError, LookupError, TypeError, AttributeError):
        return places.claude / "projects" / re.sub(r"[^A-Za-z0-9]", "-", root) / "memory"


def files_read(agent: str, project: str | None, places: Places) -> list[Path]:
    """Everything that `agent` is told in a project, or outside any, imports included."""
    files = [user_file(agent, places)]
    root = Path(project) if project and os.path.isabs(project) else None
    if root:
        files.append(project_file(agent, root, places))
    if agent == "openclaw":
        files += [places.openclaw_workspace / name for name in ("SOUL.md", "USER.md", "MEMORY.md")]
    if agent == CLAUDE:
        files += sorted((places.claude / "rules").rglob("*.md"))
        if root:
            files += [*_claude_files(root, places), *sorted((root / ".claude/rules").rglob("*.md"))]
        if project:
            files += sorted(memory_folder(project, places).glob("*.md"))
    return reached_by(agent, filter(os.path.isfile, files), places)


def reached_by(agent: str, files: Iterable[Path], places: Places) -> list[Path]:
    """These files and, if the agent follows imports, all that they import; links resolved."""
    newest = list(files)
    found = dict.fromkeys(map(_real, newest))
    for _ in range(_IMPORT_HOPS if agent in _FOLLOW_IMPORTS else 0):
        imported = (path for file in newest for path in _imports(file, places))
        newest = [path for path in imported if _real(path) not in found and os.path.isfile(path)]
        found |= dict.fromkeys(map(_real, newest))
    return list(found)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _imports(file: Path, places: Places) -> list[Path]:
    content = read_if_possible(file)
    written = markdown.imports(content) if "@" in content else []
    return [places.expand(path) if path[0] == "~" else file.parent / path for path in written]


def is_markdown(path: Path) -> bool:
    return path.suffix.lower() in (".md", ".markdown", ".mdx", ".mdc")


def real_file(path: Path, places: Places) -> Path:
    """Follow a symlink, and a file that holds nothing but an import of Markdown."""
    for _ in range(_IMPORT_HOPS):
        imported = _imports(path, places)
        if not imported or not markdown.is_import_stub(read_if_possible(path)):
            break
        if not (is_markdown(_real(imported[0])) and os.path.isfile(imported[0])):
            break
        path = imported[0]
    return _real(path)
