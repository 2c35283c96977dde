"""What the model has cost today, and whether it has been failing. Kept in the store."""

import time
from typing import NamedTuple
from zlib import crc32

from revolved.config import DAY
from revolved.messages import model as messages
from revolved.model.exchange import CallError
from revolved.workspace import Workspace
from revolved_store import state
from revolved_store.values.phrase import Phrase

MOST_FAILURES = 5
_FIRST_PAUSE = 600  # seconds; it triples with each failure
_SPEND, _HEALTH = "model_spend", "model_health"


class Spend(NamedTuple):
    tokens: int = 0
    calls: int = 0


class Health(NamedTuple):
    failures: int = 0  # in a row
    failed_at: float = 0.0
    why: Phrase | None = None
    halvings: int = 0  # of the requests' length, for a model that cannot take long ones


def spend_today(workspace: Workspace) -> Spend:
    day, *spend = state.get(workspace.store, _SPEND, [""])
    return Spend(*spend) if day == _today(workspace) else Spend()


def tokens_left(workspace: Workspace) -> int:
    return max(workspace.config.model_daily_tokens - spend_today(workspace).tokens, 0)


def add_spend(workspace: Workspace, tokens: int, calls: int = 0) -> None:
    spent = spend_today(workspace)
    total = [_today(workspace), max(spent.tokens + tokens, 0), spent.calls + calls]
    state.put(workspace.store, _SPEND, total)


def health_of(workspace: Workspace) -> Health:
    """Changing the model's settings gives it a fresh start."""
    stored = state.get(workspace.store, _HEALTH, {}).get(workspace.config.model)
    if not stored or stored["settings"] != _settings(workspace):
        return Health()
    health = Health(**stored["health"])
    # Short requests cost more in all, so one bad day must not shorten them for ever.
    if not health.failures and workspace.now() > health.failed_at + DAY:
        return Health()
    return health._replace(why=health.why and Phrase(*health.why))


def why_paused(workspace: Workspace) -> Phrase | None:
    health = health_of(workspace)
    if health.failures >= MOST_FAILURES:
        return messages.STOPPED.fill(failures=health.failures, why=health.why)
    end = health.failed_at + _FIRST_PAUSE * 3 ** (health.failures - 1)
    if health.failures and health.failed_at <= workspace.now() < end:
        until = time.strftime("%H:%M", time.localtime(end))
        return messages.RESTING.fill(time=until, why=health.why)
    return None


def note_failure(workspace: Workspace, error: CallError) -> None:
    health = health_of(workspace)
    halvings = health.halvings + error.try_shorter
    _save(workspace, Health(health.failures + 1, workspace.now(), error.phrase, halvings))


def resume(workspace: Workspace) -> None:
    """After a good answer, or when the person asks for the model by name."""
    if (health := health_of(workspace)).failures:
        _save(workspace, health._replace(failures=0, why=None))


def _save(workspace: Workspace, health: Health) -> None:
    values = health._asdict() | {"why": health.why and [*health.why]}
    by_kind = state.get(workspace.store, _HEALTH, {})
    by_kind[workspace.config.model] = {"settings": _settings(workspace), "health": values}
    state.put(workspace.store, _HEALTH, by_kind)


def _settings(workspace: Workspace) -> int:
    """A checksum, since a command line may hold a key."""
    config = workspace.config
    named = (config.model_name, config.model_url, config.model_key_variable, config.model_command)
    return crc32(repr((named, config.model_timeout)).encode())


def _today(workspace: Workspace) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(workspace.now()))
