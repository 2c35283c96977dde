"""What the daemon says of itself. It is a file, since the store may be what is broken."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import orjson

from revolved.messages.status import SILENT
from revolved.places import Places
from revolved_store.values.phrase import Phrase

HEARTBEAT_SECONDS = 60
_SILENT_AFTER = 10 * HEARTBEAT_SECONDS


@dataclass
class Health:
    heartbeat: float | None = None
    desktop: bool | None = None  # whether notifications can be shown; None until it is known
    problems: dict[str, Phrase] = field(default_factory=dict)  # each makes the daemon unhealthy
    notices: dict[str, Phrase] = field(default_factory=dict)  # it works around these

    def faults(self, now: float) -> list[Phrase]:
        """Of a daemon that is running: why it is unhealthy."""
        silence = now - (self.heartbeat or now)
        silent = [SILENT.fill(minutes=int(silence // 60))] if silence > _SILENT_AFTER else []
        return [*silent, *self.problems.values()]


def _file(places: Places) -> Path:
    return places.data / "daemon.json"


def read_health(places: Places) -> Health:
    try:
        stored = orjson.loads(_file(places).read_bytes())
        problems, notices = (
            {topic: Phrase(*words) for topic, words in stored[kind].items()}
            for kind in ("problems", "notices")
        )
        return Health(float(stored["heartbeat"]), stored["desktop"], problems, notices)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return Health()


def write_health(places: Places, health: Health) -> None:
    draft = _file(places).with_suffix(".draft")
    with suppress(OSError):  # on a full disk the heartbeat goes silent, which `status` reports
        draft.write_bytes(orjson.dumps(health, default=list))
        os.replace(draft, _file(places))
