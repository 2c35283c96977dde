"""Signals and today's files to proposals."""

import os
from collections.abc import Iterator
from functools import partial

from revolved.pipeline.enqueue import Enqueued, enqueue
from revolved.pipeline.model_findings import enqueue_model_findings, follow_passages
from revolved.pipeline.observe import observe
from revolved.workspace import Workspace
from revolved_rules.lessons import all_rules
from revolved_rules.reading.precedence import unjudged
from revolved_rules.reading.topics import RULE_NAME as MODEL
from revolved_rules.rule import Context
from revolved_store import clues, counts, notes, readings, signals, state
from revolved_store.values.lessons import Finding
from revolved_store.values.phrase import Language, language_of


def propose(workspace: Workspace, days: int | None) -> Enqueued:
    """`days` is how recent a lesson's latest evidence must be; None allows any."""
    with workspace.lock("propose"):
        observe(workspace)
        follow_passages(workspace.store)
        rules = {rule.name for rule in all_rules()}
        offline = list(findings(workspace))
        result = enqueue(
            workspace,
            offline,
            days=days,
            complete_for=lambda p: (
                (p.status == "near" and p.rule != MODEL) or (p.rule in rules and p.origin == "scan")
            ),
        )
        result = enqueue_model_findings(workspace, days, offline, result)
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
    judged = readings.judged(workspace.store)  # where a model has read, its verdict stands
    for rule in all_rules():
        own = clues.of_rule(workspace.store, rule.name)
        yield from rule.conclude(unjudged(rule.name, own, judged), context)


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
