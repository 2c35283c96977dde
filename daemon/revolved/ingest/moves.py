"""Keeps each conversation with its project, as folders are renamed or become projects."""

import os
from collections.abc import Container
from dataclasses import replace

from revolved.ingest.forget import exclusions_of
from revolved.projects.roots import birthmarks, evident_project, holds_project, pooled_worktrees
from revolved.projects.twins import below_another_home, is_borne_out, twin_of
from revolved.transcripts.injected import own_words
from revolved.workspace import Workspace
from revolved_store import counts, cursors, journal, proposals, removal, signals, state
from revolved_store.database import Store
from revolved_store.values.proposals import OPEN

_MARKS = "birthmarks"  # by project, as they were when it was last worked in
_MOVES = "moves"  # the new folder of each project that has moved, by its old one


def follow_projects(workspace: Workspace) -> None:
    """Run after reading. Only the folders of conversations with something new are looked at."""
    store, active = workspace.store, signals.active_folders(workspace.store)
    for cwd in {cwd for cwd, project in active if project is None and os.path.isdir(cwd)}:
        if project := evident_project(cwd, workspace.places.home):
            signals.set_project(store, cwd, project)
    projects, moves = signals.projects(store), state.get(store, _MOVES, {})
    known: dict[str, list[str]] = state.get(store, _MARKS, {})
    looked_at = {*projects} - {*known} | {project for _, project in active if project}
    seen = {project: marks for project in looked_at if (marks := birthmarks(project))}
    # One that was known while the other still stood is a second clone or a copy.
    newcomers = {project: set(marks) for project, marks in seen.items() if project not in known}
    for old, marks in known.items() if newcomers else ():
        heirs = [new for new, its_own in newcomers.items() if its_own.intersection(marks)]
        if heirs and not holds_project(old):
            new = max(sorted(heirs), key=lambda heir: len(newcomers[heir].intersection(marks)))
            moves = {was: new if now == old else now for was, now in moves.items()} | {old: new}
    moves = {old: new for old, new in moves.items() if old not in seen}
    # An old transcript that is read late names the old folder again.
    due = {old: new for old, new in moves.items() if old in projects}
    marked = {p: marks for p, marks in (known | seen).items() if p in projects and p not in due}
    due |= pooled_worktrees(set(projects) - set(due))
    if due or marked != known:
        with workspace.lock(), store.transaction():
            for old, new in due.items():
                _move(store, old, new)
            state.put(store, _MARKS, marked)
            state.put(store, _MOVES, moves)
    _join_other_machines(workspace, seen_here=marked)


def _join_other_machines(workspace: Workspace, seen_here: Container[str]) -> None:
    """A project of another machine is the one here, and is kept out if that one is."""
    store, home, exclusions = workspace.store, workspace.places.home, exclusions_of(workspace)
    projects = signals.projects(store)
    named = (*projects, *exclusions.forgotten, *filter(os.path.isabs, exclusions.patterns))
    here = set(filter(os.path.isdir, named))
    twins = {
        project: twin
        for project in set(projects) - here
        if project not in seen_here
        if workspace.config.history_folders or below_another_home(project, home)
        if (twin := twin_of(project, home, here))
    }
    kept_out = {project for project, twin in twins.items() if exclusions.cover(twin.root)}
    joined = {
        project: twin.root
        for project, twin in twins.items()
        if project not in kept_out
        if is_borne_out(twin, project, counts.files_worked_on(store, project))
    }
    if joined or kept_out:
        with workspace.lock(), store.transaction():
            if kept_out:
                removal.remove_conversations(store, lambda project, _cwd: project in kept_out)
            for project, root in sorted(joined.items()):
                _move(store, project, root)
    if kept_out:
        store.scrub()


def where_now(store: Store, path: str) -> str:
    for old, new in state.get(store, _MOVES, {}).items():
        path = _moved(path, old, new)
    return path


def _moved(path: str, old: str, new: str) -> str:
    return new + path[len(old) :] if (path + os.sep).startswith(old + os.sep) else path


def _move(store: Store, old: str, new: str) -> None:
    signals.move_project(store, old, new)
    for proposal in proposals.everything(store):
        moved = proposal.with_paths(lambda path: _moved(path, old, new))
        moved = replace(moved, project=new) if proposal.project == old else moved
        if moved != proposal:
            proposals.save(store, moved)
            for receipt in journal.of_proposal(store, proposal.id):
                journal.save(store, replace(receipt, path=_moved(receipt.path, old, new)))


_KEY, _EDITION = "readers", 2


def reread_if_outdated(workspace: Workspace) -> None:
    """When the readers have come to understand more, what they stored is judged again."""
    store, home = workspace.store, workspace.places.home
    if state.get(store, _KEY) == _EDITION:
        return
    with workspace.lock(), store.transaction():
        cursors.clear(store)
        # The rest holds also for conversations whose transcript is gone.
        signals.keep_turns(store, own_words)
        for old in {*signals.projects(store), *proposals.projects(store)}:
            new = evident_project(old, home)
            if new == old or (new and not os.path.isdir(old)):
                continue
            signals.move_project(store, old, new)
            for proposal in proposals.having(store, *OPEN):
                if proposal.project == old and proposal.is_lesson and not proposal.chosen_place:
                    # The person may have read it: its id must not come to mean another file.
                    proposals.retire(store, proposal)
                    proposals.save(store, replace(proposal, id=0, project=new, status="waiting"))
        state.put(store, _KEY, _EDITION)
