"""Turns one file into a redacted note."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from pathlib import Path

from bs4.dammit import UnicodeDammit
from chardet.registry import REGISTRY

from revolved.ingest.vault.passages import Block, split_passages
from revolved.ingest.vault.problems import MAX_NESTING, MAX_NOTE_BYTES, RefusedNoteError
from revolved.projects.reach import refuse_if_dataless
from revolved_rules.safety.redact import redact, redact_under, without_private
from revolved_rules.text.lines import normal, split_front_matter
from revolved_store.values.signals import Note, Passage

_MAX_PASSAGE = 4000
_MAX_HEADING = 200
# A short note fits nearly any code page. With these ruled out, Windows-1252 is what is left.
_CODE_PAGES = {
    name.lower()
    for encoding in REGISTRY.values()
    if not encoding.is_multibyte_cjk and not encoding.name.startswith(("utf", "cp1252"))
    for name in (encoding.name, *encoding.aliases)
}
_NEVER_TYPED = re.compile("[\x00-\x08]")
_DATE_PROPERTIES = (
    *("updated", "modified", "date modified", "last_modified", "lastmod", "更新时间", "更新時間"),
    *("date", "created", "date created", "日期", "创建时间", "建立時間"),
)
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:[-/._年](\d\d?)[-/._月](\d\d?)(?!\d)|(\d\d)(\d\d))")
_EMBEDDED_FILE = re.compile(r";base64,[\w+/=]+")
_CONTROLS = re.compile("\x1b\\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ufeff]")
_WIDE_SPACES = re.compile("[\u00a0\u202f\u3000]")
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # or it prints a warning for a bad byte


def read_note(vault: Path, path: str, now: float) -> tuple[Note, float]:
    """The note, with every passage dated as on first sight, and when the file was last saved."""
    if not path.isprintable() and re.search("[\ud800-\udfff]", path):
        raise RefusedNoteError("name")
    file = vault / path
    status = file.stat()
    refuse_if_dataless(status)
    if status.st_size > MAX_NOTE_BYTES:
        raise RefusedNoteError("large")
    saved = min(status.st_mtime, now)
    return parse_note(path, file.read_bytes(), saved), saved


def parse_note(path: str, content: bytes, saved: float) -> Note:
    decoded = UnicodeDammit(content, user_encodings=["utf-8"], exclude_encodings=_CODE_PAGES)
    text = normal(decoded.unicode_markup or "")
    if not text.replace("\n", "").replace("\t", "").isprintable():  # far quicker than the patterns
        if len(_NEVER_TYPED.findall(text)) > max(1, len(text) // 100):
            raise RefusedNoteError("binary")
        text = _WIDE_SPACES.sub(" ", _CONTROLS.sub("", text))
    properties, body = _split_properties(without_private(_EMBEDDED_FILE.sub("", text)))
    properties = {
        redact(key): redact_under(key, value)[:_MAX_PASSAGE] for key, value in properties.items()
    }
    time = min(_own_date(path, properties) or saved, saved)
    heading = cache(lambda line: redact(line)[:_MAX_HEADING])
    passages = (
        Passage(_redacted(block), time, tuple(map(heading, block.headings)), block.form)
        for block in split_passages(redact(body))  # a key or a table spans passages
    )
    return Note(path, tuple(passages), properties)


def _redacted(block: Block) -> str:
    return redact_under(block.headings[-1] if block.headings else "", block.text)[:_MAX_PASSAGE]


def _own_date(path: str, properties: dict[str, str]) -> float | None:
    """The end of the day that the note gives as its own, so that it is never older than meant."""
    for written in (*filter(None, map(properties.get, _DATE_PROPERTIES)), path.rpartition("/")[2]):
        if date := _DATE.search(written):
            year, month, day = (int(part) for part in date.groups() if part)
            try:
                return datetime(year, month, day, 23, 59, 59).timestamp()
            except ValueError:
                continue
    return None


_PROPERTY = re.compile(r"[\"']?(\w[\w -]{0,60}?)[\"']?[ \t]?(?::(?!//)|：)(.*)")


def _split_properties(text: str) -> tuple[dict[str, str], str]:
    """The properties, with keys in lower case and lists joined by commas, and the body."""
    block, body = split_front_matter(text) if text.lstrip().startswith("---") else (None, text)
    if block is None:
        return {}, text
    if block.strip() and not any(map(_PROPERTY.match, block.split("\n"))):
        return {}, text  # two horizontal rules with prose between them
    values = defaultdict(list)
    for key, value in _by_yaml(block) or _by_lines(block):
        if value := " ".join(value.split()):
            values[key.strip().lower()].append(value)
    return {key: ", ".join(parts) for key, parts in values.items()}, body


def _by_yaml(block: str) -> list[tuple[str, str]]:
    """Reads events, so that aliases are not expanded and no depth can exhaust the stack."""
    import yaml

    pairs = []
    depth, key = 0, None
    try:
        for event in yaml.parse(block, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:
                raise RefusedNoteError("deep")
            if isinstance(event, yaml.ScalarEvent):
                if depth == 1 and key is None:
                    key = event.value
                    continue
                if key is not None:
                    pairs.append((key, event.value))
            if depth == 1:
                key = None
    except (yaml.YAMLError, ValueError):
        return []
    return pairs


def _by_lines(block: str) -> Iterator[tuple[str, str]]:
    key = None
    for line in block.split("\n"):
        if named := _PROPERTY.match(line):
            key, line = named.groups()
        if key:
            yield key, line.strip().removeprefix("- ").strip("\"' ")
