"""Finds the JSON in what a model said, and checks its shape."""

import json
import re
from itertools import islice
from typing import Any

import orjson

_TYPES: dict[str, type | tuple[type, ...]] = {
    "object": dict, "array": list, "string": str, "integer": int, "number": (int, float),
    "boolean": bool, "null": type(None),
}  # fmt: skip
_OPENING = re.compile(r'\{\s*["}]')
_MOST_OBJECTS = 5000


def answer_in(text: str, schema: dict[str, Any], depth: int) -> dict[str, Any] | None:
    """The last object that fits, past any thinking, code fence or chatter around it."""
    text = text.rpartition("</think>")[2] if not text.lstrip().startswith("{") else text
    decoder, found, end = json.JSONDecoder(strict=False), None, 0
    for opening in islice(_OPENING.finditer(text), _MOST_OBJECTS):
        if opening.start() < end:
            continue
        try:
            value, end = decoder.raw_decode(text, opening.start())
            orjson.dumps(value)  # refuses what could not be stored, such as half a surrogate pair
        except json.JSONDecodeError as error:
            end = error.pos
            continue
        except (ValueError, RecursionError, TypeError):
            return None
        if _fits(value, schema, depth):
            found = value
    return found


def _fits(value: Any, schema: dict[str, Any], depth: int) -> bool:
    """Checks `type`, `enum`, `required`, `properties` and `items`, to this depth."""
    kinds = schema.get("type", list(_TYPES))
    kinds = [kinds] if isinstance(kinds, str) else kinds
    if not any(isinstance(value, _TYPES[kind]) for kind in kinds):
        return False
    if value not in schema.get("enum", [value]):
        return False
    if depth and isinstance(value, list):
        return all(_fits(item, schema.get("items", {}), depth - 1) for item in value)
    if depth and isinstance(value, dict):
        parts = schema.get("properties", {})
        return all(name in value for name in schema.get("required", ())) and all(
            _fits(value[name], parts[name], depth - 1) for name in parts.keys() & value.keys()
        )
    return True
