"""One documented rule per file. A file here with a `check` function is a rule of that name."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable
from dataclasses import replace

from revolved_rules.drift.fault import Fault
from revolved_rules.drift.project import Project

Check = Callable[[Project], Iterable[Fault]]


def all_rules() -> dict[str, Check]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return {name: importlib.import_module(f"{__name__}.{name}").check for name in names}


def find_faults(project: Project) -> list[Fault]:
    return [
        replace(fault, kind=name) for name, check in all_rules().items() for fault in check(project)
    ]
