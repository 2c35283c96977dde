"""Reads the settings: YAML front matter in a file that the Revolve plugin shares."""

import codecs
import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from revolved.errors import UserError
from revolved.messages import config as messages
from revolved.places import Places
from revolved_store.values.edits import Placement
from revolved_store.values.phrase import Language, Phrase

DAY = 86_400
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": DAY, "w": 7 * DAY}
_UNSET = ("", "~", "null", "none")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_CLOCK_TIME = r"([01]?\d|2[0-4])(?:[:：]([0-5]\d))?"
ModelKind = Literal["off", "claude", "openai", "command"]


@dataclass(frozen=True)
class Config:
    vault_path: Path | None = None
    output_dir: str | None = None
    claude_md_path: Path | None = None
    default_language: Language | None = None
    placement: Placement = "auto"
    days: int = 7
    max_proposals: int = 10
    propose_every: float = 600  # seconds
    notify_every: float = DAY
    quiet_hours: tuple[int, int] | None = None  # minutes after midnight; may wrap past it
    exclude: tuple[str, ...] = ()
    history_folders: tuple[Path, ...] = ()
    memory_command: tuple[str, ...] = ()
    model: ModelKind = "off"
    model_name: str | None = None
    model_url: str | None = None
    model_key_variable: str | None = None
    model_command: tuple[str, ...] = ()
    model_timeout: float = 180
    model_daily_tokens: int = 200_000


class _ExpectedError(Exception):
    def __init__(self, what: Phrase) -> None:
        self.what = what


def load_config(places: Places) -> Config:
    readers = _readers(places)
    settings: dict[str, Any] = {}
    for key, value in read_settings(places.config_file).items():
        if key not in readers or (isinstance(value, str) and value.strip().lower() in _UNSET):
            continue
        try:
            settings[key] = readers[key](value)
        except _ExpectedError as error:
            raise UserError(
                messages.BAD_VALUE.fill(
                    path=places.config_file, key=key, value=value, expected=error.what
                )
            ) from None
    return Config(**settings)


def read_settings(path: Path) -> dict[str, Any]:
    """Every key of the front matter, ours or not, with its value as written."""
    try:
        raw = path.read_bytes()
        wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = re.sub(r"\r\n?", "\n", raw.decode("utf-16" if wide else "utf-8-sig"))
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise UserError(messages.UNREADABLE.fill(path=path, cause=error.strerror)) from None
    except UnicodeError:
        raise UserError(messages.NOT_UTF8.fill(path=path)) from None
    if front_matter := _FRONT_MATTER.match(text):
        return _parse(front_matter[1], path, text.count("\n", 0, front_matter.start(1)))
    # Ignoring `exclude` for want of its dashes would read what the person meant to keep out.
    if re.search(rf"^\s*({'|'.join(Config.__dataclass_fields__)})\s*[:：]", text, re.M | re.I):
        raise UserError(messages.NO_FRONT_MATTER.fill(path=path))
    return {}


def _parse(front_matter: str, path: Path, lines_before: int) -> dict[str, Any]:
    import yaml

    # A Chinese keyboard types a full-width colon; editors indent with tabs and no-break spaces.
    front_matter = re.sub(r"(?m)^([\w-]+)[ \t]*(?:：|:)[ \t\u00a0\u3000]*", r"\1: ", front_matter)
    front_matter = re.sub(r"(?m)^[\t\u00a0\u3000]+", lambda tabs: "  " * len(tabs[0]), front_matter)
    front_matter = re.sub(r"(?m)[ \t\u00a0]+$", "", front_matter)
    front_matter = re.sub(r"(?m)^([\w-]+: )(\{\{[^'\n]*)$", r"\1'\2'", front_matter)  # {{date}}
    try:
        # BaseLoader keeps strings: the others read `18:30` as 1110 and `off` as False.
        settings = yaml.load(front_matter, yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line = lines_before + 1 + (mark.line if mark else 0)
        raise UserError(messages.BAD_YAML.fill(path=path, line=line)) from None
    if not isinstance(settings, dict):
        raise UserError(messages.BAD_YAML.fill(path=path, line=lines_before + 1))
    return {key.strip().lower().replace("-", "_"): value for key, value in settings.items()}


def _readers(places: Places) -> dict[str, Callable[[Any], object]]:
    def path(value: Any) -> Path:
        # A folder dragged into a terminal arrives with its spaces escaped.
        return places.expand(re.sub(r"^\$(HOME\b|\{HOME\})", "~", _text(value)).replace("\\ ", " "))

    return {
        "vault_path": path,
        "output_dir": _text,
        "claude_md_path": path,
        "default_language": _language,
        "placement": _one_of("auto", "log", "section"),
        "days": _whole_number,
        "max_proposals": _whole_number,
        "propose_every": _duration,
        "notify_every": _duration,
        "quiet_hours": _hours,
        "exclude": _texts,
        "history_folders": lambda value: tuple(map(path, _texts(value))),
        "memory_command": _command,
        "model": _one_of("off", "claude", "openai", "command", no="off", false="off"),
        "model_name": _text,
        "model_url": _text,
        "model_key_variable": _text,
        "model_command": _command,
        "model_timeout": _duration,
        "model_daily_tokens": _whole_number,
    }


def _text(value: Any) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise _ExpectedError(messages.ONE_VALUE)
    return value.strip().strip("“”‘’")


def _texts(value: Any) -> tuple[str, ...]:
    values = value if isinstance(value, list) else re.split("[,，]", _text(value))
    return tuple(filter(None, map(_text, values)))


def _command(value: Any) -> tuple[str, ...]:
    try:
        return tuple(map(_text, value) if isinstance(value, list) else shlex.split(_text(value)))
    except ValueError:
        raise _ExpectedError(messages.A_COMMAND) from None


def _one_of(*choices: str, **aliases: str) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        word = _text(value).lower()
        if word not in choices and word not in aliases:
            raise _ExpectedError(messages.ONE_OF.fill(choices=", ".join(choices)))
        return aliases.get(word, word)

    return read


def _language(value: Any) -> str:
    read = _one_of("en", "zh", cn="zh", chinese="zh", english="en", 中文="zh")
    return read(re.split("[-_]", _text(value))[0])


def _whole_number(value: Any) -> int:
    digits = re.sub(r"[,_](?=\d{3}\b)", "", _text(value))
    if not re.fullmatch(r"\d{1,12}", digits) or int(digits) < 1:
        raise _ExpectedError(messages.A_NUMBER)
    return int(digits)


def _duration(value: Any) -> float:
    match = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([smhdw])", _text(value).lower())
    if not match:
        raise _ExpectedError(messages.A_DURATION)
    return float(match[1]) * _SECONDS[match[2]]


def _hours(value: Any) -> tuple[int, int]:
    match = re.fullmatch(rf"{_CLOCK_TIME}\s*[-–—~～]\s*{_CLOCK_TIME}", "-".join(_texts(value)))
    if not match:
        raise _ExpectedError(messages.A_TIME_RANGE)
    start_hour, start_minute, end_hour, end_minute = (int(part or 0) for part in match.groups())
    return start_hour * 60 + start_minute, end_hour * 60 + end_minute
