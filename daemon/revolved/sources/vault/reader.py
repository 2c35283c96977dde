"""Turns one file into a redacted note."""

import codecs
import os
import re
from datetime import datetime
from functools import cache
from pathlib import Path

from revolved.sources.redact import redact
from revolved.sources.secret_patterns import MARK
from revolved.sources.vault.front_matter import split_front_matter
from revolved.sources.vault.passages import Block, split_passages
from revolved.sources.vault.problems import MAX_NOTE_BYTES, RefusedNoteError, refuse_if_dataless
from revolved_store.values.signals import Note, Passage

_MAX_PASSAGE = 4000
_MAX_HEADING = 200
_DATE_PROPERTIES = (
    *("updated", "modified", "date modified", "last_modified", "lastmod", "更新时间", "更新時間"),
    *("date", "created", "date created", "日期", "创建时间", "建立時間"),
)
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:[-/._年](\d\d?)[-/._月](\d\d?)(?!\d)|(\d\d)(\d\d))")
_EMBEDDED_FILE = re.compile(r";base64,[\w+/=]+")
_CONTROLS = re.compile("\x1b\\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ufeff]")
_WIDE_SPACES = re.compile("[\u00a0\u202f\u3000]")


def read_note(vault: Path, path: str, now: float) -> tuple[Note, float]:
    """The note, with every passage dated as on first sight, and when the file was last saved."""
    if not path.isprintable() and re.search("[\ud800-\udfff]", path):
        raise RefusedNoteError("name")
    status = os.stat(vault / path)
    refuse_if_dataless(status)
    if status.st_size > MAX_NOTE_BYTES:
        raise RefusedNoteError("large")
    saved = min(status.st_mtime, now)
    return parse_note(path, (vault / path).read_bytes(), saved), saved


def parse_note(path: str, content: bytes, saved: float) -> Note:
    text = _decode(content).replace("\r\n", "\n").replace("\r", "\n")
    text = _EMBEDDED_FILE.sub("", _WIDE_SPACES.sub(" ", _CONTROLS.sub("", text)))
    if "PRIVATE KEY" in text:  # the one secret that can span passages
        text = redact(text)
    properties, body = split_front_matter(text)
    properties = {redact(key): _redact_under(key, value) for key, value in properties.items()}
    time = min(_own_date(path, properties) or saved, saved)
    heading = cache(lambda line: redact(line)[:_MAX_HEADING])
    passages = (
        Passage(_redacted(block), time, tuple(map(heading, block.headings)), block.form)
        for block in split_passages(body)
    )
    return Note(path, tuple(passages), properties)


def _redacted(block: Block) -> str:
    return _redact_under(block.headings[-1] if block.headings else "", block.text)


def _redact_under(label: str, text: str) -> str:
    """A lone word may be a secret by the property or heading that it stands under."""
    if label and len(text) < _MAX_PASSAGE and not re.search(r"\s", text):
        labelled = redact(f"{label[-40:].rstrip(':：* ')}: {text}")
        if labelled.endswith(f": {MARK}"):
            return MARK
    return redact(text)[:_MAX_PASSAGE]


def _decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    if content.rstrip(b"\0").count(b"\0") > max(1, len(content) // 500):  # a stray one is pasted
        raise RefusedNoteError("binary")
    text = content.decode("utf-8-sig", "replace")
    damaged = text.count("\ufffd")
    if not damaged or damaged * 2 < len(text) - len(text.encode("ascii", "ignore")):
        return text
    # Chinese has long runs of high bytes; an accented letter stands alone.
    is_chinese = re.search(rb"[\x81-\xfe]{4}|(?:[\xa4-\xc6][@-~]){3}", content)
    for encoding in ("utf-8", "gb2312", "cp950", "gb18030") if is_chinese else ("utf-8",):
        try:
            return content.decode(encoding)
        except UnicodeError:
            continue
    return content.decode("cp1252", "replace")


def _own_date(path: str, properties: dict[str, str]) -> float | None:
    """The end of the day that the note gives as its own, so that it is never older than meant."""
    for written in (*(properties.get(key, "") for key in _DATE_PROPERTIES), Path(path).name):
        if date := _DATE.search(written):
            year, month, day = (int(part) for part in date.groups() if part)
            try:
                return datetime(year, month, day, 23, 59, 59).timestamp()
            except ValueError:
                continue
    return None
