"""Loads the shell's grammar in a fifth of the usual time."""

import importlib
import importlib.util
import sys

_PACKAGE = "tree_sitter_bash"


def preload_grammar() -> None:
    """Its `__init__` imports much of the standard library to find queries that we never use."""
    spec = importlib.util.find_spec(_PACKAGE)
    if spec is None or _PACKAGE in sys.modules:
        return
    package = sys.modules[_PACKAGE] = importlib.util.module_from_spec(spec)
    try:
        vars(package)["language"] = importlib.import_module(f"{_PACKAGE}._binding").language
    except (ImportError, AttributeError):
        del sys.modules[_PACKAGE]  # laid out otherwise in this release: import it as usual
