"""Signals and today's files to proposals."""

import os
from collections.abc import Iterator
from functools import partial

from revolved.pipeline.enqueue import Enqueued, enqueue
from revolved.pipeline.observe import observe
from revolved.workspace import Workspace
from revolved_rules.lessons import all_rules
from revolved_rules.rule import Context
from revolved_store import clues, counts, notes, signals, state
from revolved_store.values.lessons import Finding
from revolved_store.values.phrase import Language, language_of


def propose(workspace: Workspace, days: int | None) -> Enqueued:
    """`days` is how recent a lesson's latest evidence must be; None allows any."""
    with workspace.lock("propose"):
        observe(workspace)
        rules = {rule.name for rule in all_rules()}
        result = enqueue(
            workspace,
            list(findings(workspace)),
            days=days,
            complete_for=lambda p: p.status == "near" or (p.rule in rules and p.origin == "scan"),
        )
        state.put(workspace.store, "last_propose", workspace.now())
    return result


def findings(workspace: Workspace) -> Iterator[Finding]:
    """What every rule concludes from the whole history, as last observed."""
    context = Context(
        language=lesson_language(workspace),
        conversations=counts.conversations_by_project(workspace.store),
        installed_skills=_installed_skills(workspace),
        programs=counts.programs(workspace.store),
        notes_with=partial(notes.holding, workspace.store),
        exists=_exists,
    )
    for rule in all_rules():
        yield from rule.conclude(clues.of_rule(workspace.store, rule.name), context)


def lesson_language(workspace: Workspace) -> Language:
    """The one that is set; else the one that the person mostly types; else the locale's."""
    if workspace.config.default_language:
        return workspace.config.default_language
    typed = [language_of(text) for text in signals.latest_words(workspace.store)]
    if not typed:
        return workspace.language
    return "zh" if 2 * typed.count("zh") >= len(typed) else "en"


def _installed_skills(workspace: Workspace) -> list[str]:
    return sorted(path.parent.name for path in workspace.places.claude.glob("skills/*/SKILL.md"))


def _exists(path: str) -> bool | None:
    """Nothing can be told about a path inside a folder that is gone."""
    if os.path.exists(path):
        return True
    return False if os.path.isdir(os.path.dirname(path)) else None
