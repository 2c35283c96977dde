"""Reads a growing JSON Lines file from where the last reading stopped."""

import hashlib
import io
import json
import os
import re
from collections.abc import Callable, Iterable
from typing import Any, BinaryIO, Protocol

import orjson

from revolved.transcripts import stamp_of
from revolved_store.values.signals import Batch, Cursor

MAX_LINE_BYTES = 16 << 20  # real lines reach 2 MB
STEP_BYTES = 32 << 20  # one step's signals are held in memory and committed together
_BLOCK_BYTES = 1 << 18
_FINGERPRINT_BYTES = 512
_SURROGATE = re.compile("[\ud800-\udfff]")
# What a reader raises on a record of a shape that it does not know.
UNKNOWN_SHAPE = (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError)


class Reader(Protocol):
    batch: Batch

    def read(self, record: Any) -> None: ...

    def state(self) -> dict[str, Any]: ...


ReaderFactory = Callable[[str, dict[str, Any] | None], Reader]
# A reader's own quick way from a line to a record. It raises ValueError to ask for a full parse.
Decoder = Callable[[bytes], Any]


def read_step(
    new_reader: ReaderFactory, cursor: Cursor, decode: Decoder = orjson.loads
) -> tuple[Batch, Cursor]:
    """Read on from `cursor`, or from the top if the file is no longer the one that was read."""
    with open(cursor.path, "rb") as file:
        status = os.fstat(file.fileno())
        if not _continues(file, status, cursor):
            cursor = Cursor(cursor.path)
        reader = new_reader(cursor.path, cursor.state)
        stop = min(status.st_size, cursor.offset + STEP_BYTES)
        offset = _read_lines(file, reader, cursor.offset, stop, decode)
        stamp = "" if stop <= offset < status.st_size else stamp_of(status)
        fingerprint = _fingerprint(file, status, offset)
    return reader.batch, Cursor(cursor.path, stamp, offset, fingerprint, reader.state())


def read_packed(new_reader: ReaderFactory, cursor: Cursor) -> tuple[Batch, Cursor]:
    """Like `read_step`, for a Zstandard file, written once. Offsets count unpacked bytes."""
    import zstandard

    with open(cursor.path, "rb") as file:
        stamp = stamp_of(os.fstat(file.fileno()))
        if stamp != cursor.fingerprint:
            cursor = Cursor(cursor.path)
        reader, offset = new_reader(cursor.path, cursor.state), cursor.offset
        stop = offset + STEP_BYTES
        unpacked = zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True)
        try:
            unpacked.seek(offset)
            lines = io.BufferedReader(unpacked)
            while offset < stop and (line := lines.readline(MAX_LINE_BYTES)):
                feed(reader, [line])
                offset += len(line)
        except zstandard.ZstdError:
            reader.batch.skipped.append(digest(cursor.path.encode(errors="replace")))
    return reader.batch, Cursor(
        cursor.path, "" if offset >= stop else stamp, offset, stamp, reader.state()
    )


def unpack(data: bytes) -> bytes:
    """One compressed record, cut at the longest line's length. Damaged data comes back as it is."""
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(data).read(MAX_LINE_BYTES)
    except zstandard.ZstdError:
        return data


def _continues(file: BinaryIO, status: os.stat_result, cursor: Cursor) -> bool:
    # A file that changed without growing was rewritten, even if both its ends look the same.
    grew = status.st_size > cursor.offset or stamp_of(status) == cursor.stamp
    return grew and _fingerprint(file, status, cursor.offset) == cursor.fingerprint


def _fingerprint(file: BinaryIO, status: os.stat_result, offset: int) -> str:
    length = min(offset, _FINGERPRINT_BYTES)
    ends = b""
    for start in (0, offset - length):
        file.seek(start)
        ends += file.read(length)
    return f"{status.st_ino}:{digest(ends)}"


def digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=12).hexdigest()


def _read_lines(file: BinaryIO, reader: Reader, offset: int, stop: int, decode: Decoder) -> int:
    """Feed the reader every whole line that begins before `stop`. Returns the new offset."""
    file.seek(offset)
    while offset < stop and (block := file.read(min(_BLOCK_BYTES, stop - offset))):
        *lines, last = io.BytesIO(block)
        feed(reader, lines, decode)
        offset += len(block) - len(last)
        if not last.endswith(b"\n"):
            last += file.readline(MAX_LINE_BYTES - len(last))
        if len(last) == MAX_LINE_BYTES and not last.endswith(b"\n"):
            if not _pass_rest_of_line(file):
                break
            reader.batch.skipped.append(digest(last))
        elif last.endswith(b"\n") or parse(last):  # an exported transcript may lack the newline
            feed(reader, [last], decode)
        else:
            break  # still being written
        offset = file.tell()
    return offset


def _pass_rest_of_line(file: BinaryIO) -> bool:
    while piece := file.readline(1 << 20):
        if piece.endswith(b"\n"):
            return True
    return False


def feed(reader: Reader, lines: Iterable[bytes], decode: Decoder = orjson.loads) -> None:
    """A line that cannot be understood is counted and skipped."""
    for line in lines:
        try:
            try:
                record = decode(line)
            except (ValueError, RecursionError):
                _feed_leniently(reader, line)
            else:
                reader.read(record)
        except UNKNOWN_SHAPE:
            reader.batch.skipped.append(digest(line.strip()))


def _feed_leniently(reader: Reader, line: bytes) -> None:
    if (records := parse(line)) is None:
        raise ValueError("not JSON")
    for record in records:
        reader.read(record)


def parse(line: bytes) -> list[Any] | None:
    try:
        return [orjson.loads(line)]
    except orjson.JSONDecodeError:
        pass  # it refuses a BOM, bad UTF-8, lone surrogates, NaN and two records on one line
    text = line.decode("utf-8-sig", "replace").strip()
    decoder, records, position = json.JSONDecoder(parse_int=_number), [], 0
    try:
        while position < len(text):
            record, position = decoder.raw_decode(text, position)
            # SQLite cannot bind a lone surrogate.
            records.append(
                json.loads(_SURROGATE.sub("\ufffd", json.dumps(record, ensure_ascii=False)))
            )
    except (ValueError, RecursionError):
        return None
    return records


def value_of(text: str | bytes | None) -> Any:
    """None if it is no JSON."""
    return (parse(text.encode() if isinstance(text, str) else text or b"") or [None])[0]


def _number(digits: str) -> float:
    """As orjson reads it: what 64 bits cannot hold is a float."""
    fits = len(digits) <= 20 and -(1 << 63) <= int(digits) < 1 << 64
    return int(digits) if fits else float(digits)
