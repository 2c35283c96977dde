"""Removes projects' data from the store, and keeps it out."""

import os
from collections.abc import Callable
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import NamedTuple

from revolved.sources.projects import name_of
from revolved.workspace import Workspace
from revolved_store import cursors, proposals, removal, state

# An agent that serves as our model may leave a transcript of the prompts that we gave it.
_OUR_MODEL_FOLDER = "/revolved-model-"


class Exclusions(NamedTuple):
    patterns: list[str]  # paths or names from `exclude`, which may hold wildcards
    forgotten: list[str]  # exact projects

    def cover(self, project: str | None, cwd: str = "") -> bool:
        folders = [folder for folder in (project, cwd) if folder]
        return (
            project in self.forgotten
            or _OUR_MODEL_FOLDER in cwd
            or any(_matches(folder, pattern) for folder in folders for pattern in self.patterns)
        )


def _matches(folder: str, pattern: str) -> bool:
    folder, pattern = folder.replace("\\", "/").casefold(), pattern.casefold()
    literal = folder == pattern or folder.startswith(pattern + "/") or name_of(folder) == pattern
    return literal or any(fnmatchcase(f"{folder}/", f"{top}{pattern}/*") for top in ("", "*/"))


def exclusions_of(workspace: Workspace) -> Exclusions:
    patterns = []
    for written in workspace.config.exclude:
        pattern = written.replace("\\", "/").removesuffix("/**").rstrip("/")
        if pattern.startswith(("~", "/")):
            pattern = str(workspace.places.expand(pattern))
            patterns.append(os.path.realpath(pattern))
        patterns.append(pattern)
    return Exclusions(sorted(set(patterns) - {""}), state.get(workspace.store, "forgotten", []))


def enforce_exclusions(workspace: Workspace) -> Exclusions:
    """When the exclusions have changed, remove what they now cover and read the rest afresh."""
    store, exclusions = workspace.store, exclusions_of(workspace)
    if state.get(store, "exclusions", [[], []]) != list(exclusions):
        with workspace.lock(), store.transaction():
            _remove(workspace, exclusions.cover)
            cursors.clear(store)
            state.put(store, "exclusions", list(exclusions))
        store.scrub()
        data = workspace.places.data
        for copy in (*data.glob("damaged-*"), data / "report.html"):  # they hold the same words
            copy.unlink(missing_ok=True)
    return exclusions


def set_forgotten(workspace: Workspace, project: str, forgotten: bool) -> None:
    others = set(state.get(workspace.store, "forgotten", [])) - {project}
    state.put(workspace.store, "forgotten", sorted(others | {project} if forgotten else others))
    enforce_exclusions(workspace)


def _remove(workspace: Workspace, covered: Callable[[str | None, str], bool]) -> None:
    store = workspace.store
    gone = removal.remove_conversations(store, covered)
    for proposal in proposals.everything(store):
        kept = tuple(e for e in proposal.evidence if e.conversation not in gone)
        if covered(proposal.project, "") or (proposal.evidence and not kept):
            proposals.delete(store, proposal.id)
        elif kept != proposal.evidence:
            proposals.save(store, replace(proposal, evidence=kept))
