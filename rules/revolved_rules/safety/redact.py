"""Removes secrets from text before it is stored.

This runs on every turn and command, nearly all of which hold no secret, so the patterns are tried
only after two cheaper steps: a substring is seen, and what follows it could be a value.
"""

import re
from functools import cache

from revolved_rules.safety.secret_patterns import (
    GETTING_IN_CHINESE,
    ISSUED_KEYS,
    LABELLED_SECRETS,
    MARK,
    SecretPattern,
    compiled,
)

# The hints read the text in lower case, with "?" for each character that is not ASCII.
_VALUE_FOLLOWS = (
    r"""(?:[\\"'*\]]{0,2} {0,20}[:=?]|>| \|| \?| is| was| ["'`]?(?:\S{0,20}\d|\S{20}))"""
)
_HINTS = (
    ("pass", rf"pass(?:word|wd|phrase|code| -p|{_VALUE_FOLLOWS})"),
    # One rare letter finds "key", "token", "cookie" and "hook" in a single pass.
    (
        "k",
        rf"k(?:e[yn](?:--| block|_base|{_VALUE_FOLLOWS})|ie\S{{0,3}} ?\S{{1,83}}="
        r"|(?<=hook)(?:s\.slack|s?/[\w/-]{20}))",
    ),
    ("cre", rf"cre(?:ds|dentials (?:are|for)|(?:t|dentials?){_VALUE_FOLLOWS})"),
    ("auth", rf"auth(?:orization|enticate |{_VALUE_FOLLOWS})"),
    ("pw", rf"pw(?<![a-z]pw)d?(?:{_VALUE_FOLLOWS}|[> ])"),
    ("wi", "wi-?fi"),
    ("identified ", "identified (?:by|with) "),
    ("bearer", "bearer "),
    ("log", r"log(?:g?ing|g?ed)? ?(?:in|on)(?:to)?[ :]"),
    ("sign", r"sign(?:ing|ed)? ?in(?:to)?[ :]"),
    ("unlock", "unlocks? "),
    ("crypt", "crypt(?:ed)? "),
    ("ed with ", "protected with "),
    ("account ", "account (?:is|uses) "),
    ("redis-cli", " -a "),
    ("@", r"://[^\s/]{1,400}@"),
    ("=", r"=(?:(?<=sig=)|(?<=code=)|(?<=signature=))"),
    ("-", r"-(?<= -)(?<!mkdir -)(?:p ?[^\s/]|u ?\S{0,100}:|-user|(?<=sudo -)k?s)"),
)
_CHINESE_HINTS = (*GETTING_IN_CHINESE, "權杖")

_LONGEST_WORD = 4000
_LONG_RUN = b"a" * 16
_RUN_CLASSES = bytes(ord("a" if chr(n).isalnum() or chr(n) in "-_" else " ") for n in range(256))


def redact(text: str) -> str:
    """The text with `[redacted]` in place of each secret and each private part."""
    if not text:
        return text
    text = without_private(text)
    plain = text.encode("ascii", "replace")
    lowered = plain.decode().lower()
    if _may_hold_key(lowered, plain.translate(_RUN_CLASSES)):
        text = _remove(ISSUED_KEYS, text)
    return _remove(LABELLED_SECRETS, text) if _may_hold_label(lowered, text) else text


def redact_under(label: str, text: str) -> str:
    """A lone word may be a secret by the property or heading that it stands under."""
    is_word = label and len(text) < _LONGEST_WORD and " " not in text and text.split() == [text]
    if is_word and redact(f"{label[-40:].rstrip(':：* ')}: {text}").endswith(f": {MARK}"):
        return MARK
    return redact(text)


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
    held = {trigger for trigger in _triggers(patterns) if trigger in lowered}
    lines: dict[tuple[str, ...], list[tuple[int, int]]] = {}  # several patterns share triggers
    for pattern in patterns:
        if held.isdisjoint(pattern.triggers):
            continue
        if pattern.triggers not in lines:
            lines[pattern.triggers] = _lines_with(held.intersection(pattern.triggers), text)
        # A pattern spans lines only if its example does. Most lines need not be searched.
        spans = [(0, len(text))] if "\n" in pattern.example else lines[pattern.triggers]
        cleaned = _remove_within(spans, pattern, text)
        if cleaned != text:
            text = cleaned
            lines.clear()
    return text


@cache
def _triggers(patterns: tuple[SecretPattern, ...]) -> set[str]:
    return {trigger for pattern in patterns for trigger in pattern.triggers}


def _lines_with(triggers: set[str], text: str) -> list[tuple[int, int]]:
    """Where each line that holds a trigger starts, and where it ends after its newline."""
    # A few letters change length with their case.
    if "\n" not in text or len(lowered := text.lower()) != len(text):
        return [(0, len(text))]
    lines = {}
    for trigger in triggers:
        end = 0
        while (found := lowered.find(trigger, end)) >= 0:
            end = text.find("\n", found) + 1 or len(text)
            lines[text.rfind("\n", 0, found) + 1] = end
    return sorted(lines.items())


def _remove_within(spans: list[tuple[int, int]], pattern: SecretPattern, text: str) -> str:
    regex, pieces, done = compiled(pattern.regex), list[str](), 0
    for start, end in spans:
        for match in regex.finditer(text, start, end):
            if pattern.accepts(match):
                pieces += text[done : match.start("secret")], MARK
                done = match.end("secret")
    return "".join(pieces) + text[done:]


_TAG = re.compile(r"(?i)<(?:\\?(/))?private\s*>")


def without_private(text: str) -> str:
    """Call this before any cut. A tag with no partner hides all the text on its open side."""
    if "<" not in text or not (tags := list(_TAG.finditer(text))):
        return text
    if len(tags) == 1 and f"`{tags[0][0]}`" in text:  # only spoken of
        return text
    kept, shown_from, depth = list[str](), 0, 0
    for tag in tags:
        if not tag[1]:
            kept += () if depth else (text[shown_from : tag.start()], MARK)
            depth += 1
            continue
        if depth:
            depth -= 1
        else:
            kept = [MARK]
        shown_from = tag.end()
    return "".join(kept) + ("" if depth else text[shown_from:])
