"""The part of a shell's environment that a service needs, since it inherits none of it."""

from collections.abc import Mapping

# Where things are, and in what language to speak. Never a key: a unit file is no place for one.
LOCATIONS = (
    "HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "CLAUDE_CONFIG_DIR",
    "CODEX_HOME",
    "GEMINI_CLI_HOME",
    "OPENCODE_DB",
    "OPENCLAW_CONFIG_PATH",
    "OPENCLAW_HOME",
    "OPENCLAW_PROFILE",
    "OPENCLAW_STATE_DIR",
    "OPENCLAW_WORKSPACE_DIR",
)
_PREFERENCES = ("PATH", "LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "TERMINAL", "EDITOR", "VISUAL")
_PROXIES = ("HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "https_proxy", "http_proxy", "no_proxy")


def carried(environment: Mapping[str, str]) -> dict[str, str]:
    without_password = (name for name in _PROXIES if "@" not in environment.get(name, ""))
    names = (*LOCATIONS, *_PREFERENCES, *without_password)
    return {name: environment[name] for name in names if environment.get(name)}
