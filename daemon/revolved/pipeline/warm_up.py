"""Loads what proposing will need while workers read, when it keeps nobody waiting.

Each step is short enough that the workers do not run out of tasks meanwhile.
"""

from collections.abc import Iterator
from importlib import import_module

from revolved.workspace import Workspace


def load_stages() -> None:
    """What every scan needs, even with nothing new."""
    for stage in ("pipeline.propose", "pipeline.follow_up.step", "memory.sync"):
        import_module(f"revolved.{stage}")


def warm_up(workspace: Workspace) -> Iterator[None]:
    """What a scan needs after much is read. Takes one step each time that it is advanced."""
    load_stages()
    yield
    from revolved_rules.lessons import all_rules

    all_rules()
    yield
    from revolved.pipeline.observe import rehearse

    rehearse(workspace)
    yield
    from revolved_rules import meaning, safety, tier

    import_module("revolved.pipeline.planning")
    meaning.same_lesson("Run the tests", "Ask first")
    safety.why_unsafe("Run the tests", [])
    tier.tier_of("Run the tests", "correction")
    yield
