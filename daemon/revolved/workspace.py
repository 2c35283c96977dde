"""What every stage is given: places, settings, the clock and the store."""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from revolved.config import Config, load_config
from revolved.places import Places
from revolved.system import system
from revolved_store import locks, removal, state
from revolved_store.database import Store
from revolved_store.values.phrase import Language

_REDACTION = 2  # raise it when `redact` learns more, and every store is cleaned again


def locale_language(environment: Mapping[str, str]) -> Language:
    variables = ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE")
    locale = next(filter(None, map(environment.get, variables)), "")
    is_chinese = locale.lower().startswith("zh") if locale else system.speaks_chinese()
    return "zh" if is_chinese else "en"


def _clean_once(store: Store) -> None:
    if state.get(store, "redaction", 0) >= _REDACTION or not os.access(store.path, os.W_OK):
        return
    if removal.any_stored(store):
        from revolved.cleaning import clean

        clean(store)
    state.put(store, "redaction", _REDACTION)


@dataclass
class Workspace:
    """For one thread, because its store is."""

    places: Places
    config: Config
    now: Callable[[], float] = time.time
    _held_locks: set[str] = field(default_factory=set)

    @classmethod
    def load(cls, environment: Mapping[str, str]) -> Self:
        places = Places(environment)
        return cls(places, load_config(places))

    @cached_property
    def store(self) -> Store:
        store = Store.open(self.places.store_file)
        try:
            _clean_once(store)
        except BaseException:
            store.close()
            raise
        return store

    @property
    def language(self) -> Language:
        return self.config.default_language or locale_language(self.places.environment)

    def close(self) -> None:
        if store := self.__dict__.pop("store", None):
            store.close()

    @contextmanager
    def lock(self, name: str = "queue") -> Iterator[None]:
        """Wait for other processes. The kernel frees the lock when its holder dies."""
        if name in self._held_locks:
            yield
            return
        with locks.held(self.places.data / f"{name}.lock"):
            self._held_locks.add(name)
            try:
                yield
            finally:
                self._held_locks.discard(name)
