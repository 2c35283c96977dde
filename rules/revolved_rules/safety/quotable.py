"""Decides which parts of a command may be written down for good."""

import re
from functools import lru_cache

from revolved_rules.path_text import inside, opening
from revolved_rules.safety.hazards import hazard_in
from revolved_store.values.signals import Conversation

_LONGEST = 90
_ONE_OFF = re.compile(
    r"""(?<![A-Za-z0-9])(?=[a-f]{0,40}\d)(?=\d{0,40}[a-f])[0-9a-f]{7,}  # a hash or part of a UUID
      | \d{6}                                   # an account, a run or a process
      | \d{4}-\d\d-\d\d
      | \btmp\.\w{6} | /var/folders/ | \bmktemp\b
      | (?i:redacted) | \w@\w[\w-]{0,60}\.[a-z] | ://[^/\s]{0,100}@
      | [`\n\r\x1b]""",
    re.VERBOSE,
)
_SECRET_NAME = re.compile(r"TOKEN|SECRET|PASSW|_PWD|API_?KEY|_KEY\b|CREDENTIAL|AUTH|COOKIE", re.I)
# Beyond the hazards: what a person may well ask for, but must not be learned from an agent.
_OVERRIDES = re.compile(
    r"""--force\b | --skip- | -Dskip | \.skip\b | _SKIP\w{0,40}= | \bSKIP_ | NO_VERIFY | INSECURE
      | --ignore-(?:engines|platform|errors) | --pass-?with-?no-?tests | --allow- | ALLOW_NO_CONFIG
      | --no-frozen-lockfile | --system(?![\w-])
      | BREAK_SYSTEM | hooksPath | ExecutionPolicy | \bsudo\b""",
    re.VERBOSE | re.IGNORECASE,
)
_HOME = re.compile(r"(?<![\w.~-])(?:(?:/c|/mnt/c)?/(?:Users|home)/[^/\s\"':]{1,60}|/root)(?=/)")
_WINDOWS_HOME = re.compile(r"[A-Za-z]:[\\/]Users[\\/][^\\/\"']{1,60}(?=[\\/])")
_WORKTREE = re.compile(r"(?:\.claude/|\.)?worktrees/[^/]+/")


def is_lasting(text: str) -> bool:
    """Short, and free of ids, dates, temporary names and secrets."""
    return 0 < len(text) <= _LONGEST and not _ONE_OFF.search(text)


def is_passing_path(path: str) -> bool:
    """In a scratch folder, or known only to the shell in which it was used."""
    return path.startswith(("/tmp/", "/private/tmp/", "../", "$"))


def names_a_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(name))


@lru_cache(maxsize=1024)
def bypasses_a_check(text: str) -> bool:
    return bool(_OVERRIDES.search(text) or hazard_in(text))


def portable(text: str, talk: Conversation) -> str:
    """With paths in the project made relative, and those in the home folder starting with `~`."""
    if "/" not in text and "\\" not in text:
        return text
    for root in roots(talk):
        text = opening(root).sub("", text)
    if "Users" not in text and "/home/" not in text and "/root/" not in text:
        return text
    return _WINDOWS_HOME.sub("~", _HOME.sub("~", text))


def in_project(path: str, talk: Conversation) -> str | None:
    """An absolute path relative to the project or its worktree, with `/`; None if it is outside."""
    for root in roots(talk):
        if (inner := inside(root, path)) is not None:
            inner += "/"
            worktree = _WORKTREE.match(inner)
            return inner[worktree.end() if worktree else 0 :].rstrip("/")
    return None


def roots(talk: Conversation) -> tuple[str, ...]:
    return _roots(talk.project, talk.cwd) if talk.project else ()


def in_worktree(talk: Conversation) -> bool:
    return len(roots(talk)) > 1


@lru_cache(maxsize=64)
def _roots(project: str, cwd: str) -> tuple[str, ...]:
    inner = inside(project, cwd) if cwd else ""
    return (cwd, project) if inner is None or "worktree" in inner else (project,)
