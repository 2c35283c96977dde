"""Removes secrets from text before it is stored.

This runs on every turn and command, nearly all of which hold no secret, so the patterns are tried
only after two cheaper steps: a substring is seen, and what follows it could be a value.
"""

import re
from collections.abc import Callable
from functools import cache, partial

from revolved.sources.secret_patterns import (
    ISSUED_KEYS,
    LABELLED_SECRETS,
    MARK,
    SecretPattern,
    compiled,
)

# The hints read the text in lower case, with "?" for each character that is not ASCII.
_VALUE_FOLLOWS = r"""(?:[\\"'*\]]{0,2} {0,20}[:=?]| \?| is| was| ["'`]?(?:\S{0,20}\d|\S{20}))"""
_HINTS = (
    ("pass", rf"pass(?:word|wd|phrase|code| -p|{_VALUE_FOLLOWS})"),
    # One rare letter finds "key", "token", "cookie" and "hook" in a single pass.
    (
        "k",
        rf"k(?:e[yn](?:--| block|_base|{_VALUE_FOLLOWS})|ie\S{{0,3}} ?\S{{1,83}}=|(?<=hook)s?[./])",
    ),
    ("cre", rf"cre(?:t|dentials?){_VALUE_FOLLOWS}"),
    ("auth", rf"auth(?:orization|{_VALUE_FOLLOWS})"),
    ("pwd", rf"pwd{_VALUE_FOLLOWS}"),
    ("bearer", "bearer "),
    ("@", r"://[^\s/]{1,400}@"),
    ("=", r"=(?:(?<=sig=)|(?<=code=)|(?<=signature=))"),
    ("-", r"-(?<= -)(?:p ?[^\s/]|u ?\S{0,100}:|-user|a \S)"),
)
_CHINESE_HINTS = ("密", "令", "钥", "鑰", "權杖")

_LONG_RUN = b"a" * 16
_RUN_CLASSES = bytes(ord("a" if chr(n).isalnum() or chr(n) in "-_" else " ") for n in range(256))


def redact(text: str) -> str:
    """The text with `[redacted]` in place of each secret."""
    if not text:
        return text
    plain = text.encode("ascii", "replace")
    lowered = plain.decode().lower()
    if _may_hold_key(lowered, plain.translate(_RUN_CLASSES)):
        text = _remove(ISSUED_KEYS, text)
    return _remove(LABELLED_SECRETS, text) if _may_hold_label(lowered, text) else text


def _may_hold_key(lowered: str, runs: bytes) -> bool:
    start = runs.find(_LONG_RUN)
    while start >= 0:
        if _key_opening().match(lowered, start):
            return True
        end = runs.find(b" ", start)
        start = runs.find(_LONG_RUN, end) if end >= 0 else -1
    return False


def _may_hold_label(lowered: str, text: str) -> bool:
    for substring, hint in _hints():
        if substring in lowered and hint.search(lowered):
            return True
    return not text.isascii() and any(map(text.__contains__, _CHINESE_HINTS))


@cache
def _hints() -> list[tuple[str, re.Pattern[str]]]:
    return [(substring, compiled(hint)) for substring, hint in _HINTS]


@cache
def _key_opening() -> re.Pattern[str]:
    """Matches where a key's long run starts: after an escaped newline, or a prefix with a dot."""
    openings = [trigger for key in ISSUED_KEYS for trigger in key.triggers]
    before = [f"(?<={re.escape(opening)})" for opening in openings if opening.endswith(".")]
    return compiled("|".join([*map(re.escape, openings), r"[nt](?<=\\.)", *before]))


def _remove(patterns: tuple[SecretPattern, ...], text: str) -> str:
    lowered = text.lower()
    for pattern in patterns:
        if any(map(lowered.__contains__, pattern.triggers)):
            remove = partial(compiled(pattern.regex).sub, partial(_replacement, pattern))
            # A pattern spans lines only if its example does. Most lines need not be searched.
            text = remove(text) if "\n" in pattern.example else _in_lines(pattern, remove, text)
    return text


def _in_lines(pattern: SecretPattern, remove: Callable[[str], str], text: str) -> str:
    """Applies `remove` to each line that holds a trigger, with its newline."""
    if "\n" not in text:
        return remove(text)
    lowered = text.lower()
    if len(lowered) != len(text):  # a few letters change length with their case
        return remove(text)
    lines = {}
    for trigger in pattern.triggers:
        end = 0
        while (found := lowered.find(trigger, end)) >= 0:
            end = text.find("\n", found) + 1 or len(text)
            lines[text.rfind("\n", 0, found) + 1] = end
    pieces, done = list[str](), 0
    for start, end in sorted(lines.items()):
        pieces += text[done:start], remove(text[start:end])
        done = end
    return "".join(pieces) + text[done:]


def _replacement(pattern: SecretPattern, match: re.Match[str]) -> str:
    if not pattern.accepts(match):
        return match[0]
    start, end = match.span("secret")
    return match.string[match.start() : start] + MARK + match.string[end : match.end()]
