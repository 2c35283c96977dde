"""One documented rule per file. A file with a `RULE` in this folder is registered."""

import importlib
import pkgutil

from revolved_rules.rule import Rule


def all_rules() -> list[Rule]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return [importlib.import_module(f"{__name__}.{name}").RULE for name in names]
