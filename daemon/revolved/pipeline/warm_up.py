"""Loads what proposing will need while workers read, when it keeps nobody waiting.

Each step is short enough that the workers do not run out of tasks meanwhile.
"""

from collections.abc import Iterator
from importlib import import_module

from revolved.workspace import Workspace


def warm_up(workspace: Workspace) -> Iterator[None]:
    """Takes one step each time that it is advanced."""
    import_module("revolved.pipeline.propose")
    yield
    from revolved_rules.lessons import all_rules

    all_rules()
    yield
    from revolved.pipeline.observe import rehearse

    rehearse(workspace)
    yield
    from revolved_rules import markdown, meaning, safety, tier

    markdown.parse("- Run the tests")
    meaning.same_lesson("Run the tests", "Ask first")
    safety.why_unsafe("Run the tests", [])
    tier.tier_of("Run the tests", "correction")
    yield
