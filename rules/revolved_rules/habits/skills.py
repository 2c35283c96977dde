"""The skills that a conversation used."""

import re

from revolved_store.values.signals import Call, Conversation

_NAME = re.compile(r"[\w][\w:.-]{0,70}")


def skills_used(talk: Conversation) -> list[Call]:
    """The first working use of each, in order."""
    first: dict[str, Call] = {}
    for call in talk.calls:
        used = call.kind == "skill" and call.outcome in ("ok", "unknown")
        if used and _NAME.fullmatch(call.subject):
            first.setdefault(call.subject, call)
    return list(first.values())


def short_name(skill: str) -> str:
    """Without the plugin that supplies it."""
    return skill.rpartition(":")[2]
