"""Writes docs/rules.md from the rules' docstrings: `uv run python tests/project/manual.py`."""

import importlib
import pkgutil
import re
import textwrap
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs/rules.md"
INTRODUCTION = """# Rules

Each entry is made from the rule's docstring, and the tests run all of its samples and near misses.
`revolved show ID --json` names the rule behind a proposal.

In a sample, `you:` is your message, `$` a command and `!` its failure. `---` begins the next
conversation or commit, and `x3` repeats one. `=>` is the proposal, and `??` a finding with no edit.
"""
FOLDED = "<details><summary>{title}</summary>\n\n````text\n{text}\n````\n\n</details>"
FAMILIES = {"Lessons": "revolved_rules.lessons", "Upkeep": "revolved_rules.upkeep"}


def entry(name, docstring):
    prose, samples, misses = re.split(r"^(?:Samples|Near misses):\n", docstring, flags=re.M)
    shown = [
        FOLDED.format(title=title, text=textwrap.dedent(block).strip())
        for title, block in (("Samples", samples), ("Near misses", misses))
    ]
    return "\n\n".join([f"### {name}", prose.strip(), *shown]) + "\n"


def manual():
    parts = [INTRODUCTION]
    for title, package in FAMILIES.items():
        parts.append(f"## {title}\n")
        for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
            parts.append(
                entry(module.name, importlib.import_module(f"{package}.{module.name}").__doc__)
            )
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(manual(), "utf-8")
