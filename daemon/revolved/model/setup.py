"""Turns the model's settings into a program or an address. Sends nothing and runs nothing."""

import os
import shutil
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import urlsplit

from revolved.config import Config, ModelKind
from revolved.messages import model as messages
from revolved.model.exchange import SetupError
from revolved.workspace import Workspace
from revolved_store.values.phrase import Phrase

# Where Claude Code's installers put it. A service's PATH often lacks these.
_CLAUDE_FOLDERS = (".local/bin", ".claude/local")
_ROUTE = "/chat/completions"


class Endpoint(NamedTuple):
    url: str
    key: str | None

    @property
    def is_local(self) -> bool:
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")

    @property
    def shown(self) -> str:
        """Without its query, which may hold a key."""
        return self.url.partition("?")[0]


def with_model(config: Config, kind: ModelKind | None = None) -> Config:
    """The settings for using `kind` once. By default that is the configured one, else Claude."""
    chosen = kind or ("claude" if config.model == "off" else config.model)
    for_another = config.model not in ("off", chosen) or (chosen == "claude" and config.model_url)
    if chosen != config.model and for_another:
        return replace(config, model=chosen, model_name=None)
    return replace(config, model=chosen)


def check_setup(workspace: Workspace) -> None:
    if workspace.config.model == "off":
        raise _error(workspace, messages.OFF)
    checks = {"claude": claude_program, "openai": endpoint, "command": command_line}
    checks[workspace.config.model](workspace)


def claude_program(workspace: Workspace) -> str:
    homes = [str(workspace.places.home / folder) for folder in _CLAUDE_FOLDERS]
    if found := shutil.which("claude", path=os.pathsep.join([*_search_path(workspace), *homes])):
        return found
    raise _error(workspace, messages.NO_CLAUDE)


def command_line(workspace: Workspace) -> list[str]:
    if not workspace.config.model_command:
        raise _error(workspace, messages.NO_COMMAND)
    expand = workspace.places.expand
    program, *arguments = workspace.config.model_command
    named = str(expand(program)) if "/" in program else program
    if found := shutil.which(named, path=os.pathsep.join(_search_path(workspace))):
        return [found, *(str(expand(a)) if a.startswith("~/") else a for a in arguments)]
    raise _error(workspace, messages.NO_PROGRAM, program=program)


def endpoint(workspace: Workspace) -> Endpoint:
    """`model_url` may be the server alone, its API's root, or the whole route."""
    if not workspace.config.model_url:
        raise _error(workspace, messages.NO_URL)
    try:
        parts = urlsplit(workspace.config.model_url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or "@" in parts.netloc or not _is_one_word(parts.geturl()):
        raise _error(workspace, messages.BAD_URL)
    root = parts.path.rstrip("/").removesuffix(_ROUTE) if parts.path.strip("/") else "/v1"
    return Endpoint(parts._replace(path=root + _ROUTE, fragment="").geturl(), _key(workspace))


def _key(workspace: Workspace) -> str | None:
    if not (variable := workspace.config.model_key_variable):
        return None
    key = workspace.places.environment.get(variable.removeprefix("$"), "").strip()
    if not _is_one_word(key):
        # The variable is not named, since people put the key itself in this setting.
        raise _error(workspace, messages.NO_KEY)
    return key


def _is_one_word(text: str) -> bool:
    return bool(text) and all("!" <= character <= "~" for character in text)


def _search_path(workspace: Workspace) -> list[str]:
    """A relative entry would find a program in whatever project the person is in."""
    folders = workspace.places.environment.get("PATH", os.defpath).split(os.pathsep)
    return [folder for folder in folders if os.path.isabs(folder)]


def _error(workspace: Workspace, phrase: Phrase, **values: object) -> SetupError:
    places = workspace.places
    return SetupError(phrase.fill(config=places.shorten(places.config_file), **values))
