"""The shape of a desktop, and the one that this system has."""

import sys
from collections.abc import Callable
from typing import NamedTuple, Protocol

from revolved.places import Places


class Action(NamedTuple):
    label: str
    pressed: Callable[[], None]  # called from another thread


class Desktop(Protocol):
    def is_there(self) -> bool: ...

    def show(self, title: str, body: str, actions: list[Action]) -> bool:
        """Whether it was delivered. A click on the body counts as the first action."""

    def close(self) -> None: ...


def desktop_of(places: Places) -> Desktop:
    if sys.platform == "darwin":
        from revolved.notify.macos import MacDesktop

        return MacDesktop(places)
    from revolved.notify.linux import LinuxDesktop

    return LinuxDesktop(places)
