"""Reads a project and finds what is untrue in its documents. Writes nothing."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from revolved.agents import AGENTS
from revolved.config import DAY
from revolved.errors import UserError
from revolved.files import digest
from revolved.ingest.forget import Exclusions, exclusion_patterns
from revolved.messages import neat as messages
from revolved.neat.checkout import Checkout, history_of, read_log
from revolved.neat.inventory import (
    dependent_documents,
    personal_documents,
    project_documents,
    without_their_own,
)
from revolved.neat.state import LastRun, has_store, last_run
from revolved.projects.roots import git_common_folder, project_of
from revolved.proposals.destination import is_append_only
from revolved.workspace import Workspace
from revolved_rules.markdown.log import find_log
from revolved_rules.neat.checks import find_faults
from revolved_rules.neat.document import Document
from revolved_rules.neat.facts import Fact, facts_in
from revolved_rules.neat.fault import RULE, Fault, identities_in, identity
from revolved_rules.neat.history import History
from revolved_rules.neat.impact import Change, changes_between, changes_since
from revolved_rules.neat.paths import Tree, is_markdown
from revolved_rules.neat.project import Project
from revolved_rules.neat.upkeep import mark_records
from revolved_store import proposals, signals
from revolved_store.values.phrase import Phrase

# What a first run takes as new.
_FIRST_RUN_DAYS = 14
_FIRST_RUN_COMMITS = 30
_MOST_DOCS = 4_000_000  # bytes in one run


@dataclass
class Survey:
    project: Project
    repository: str | None  # the main one, if this is a worktree; None for the home folder
    inventory: list[Document]
    faults: list[Fault]
    dismissed: int  # faults that the person has rejected
    refused: set[str]  # the identities of all such faults
    is_whole: bool  # not just one folder or file of the project
    last: LastRun
    first_seen: dict[str, str]
    skipped_folders: list[str]
    caveat: Phrase | None
    conversations: int  # since the last run
    baseline: int  # the age of the commit from which changes are counted


def survey(workspace: Workspace, path: Path) -> Survey:
    target, root, repository = _locate(workspace, path)
    last = last_run(workspace, str(root))
    checkout = Checkout.read(root) if repository else Checkout(root)
    project, baseline = _read(workspace, checkout, repository, last)
    first_seen: dict[str, str] = {}

    def day_first_seen(document: Document, line: str) -> str:
        key = digest(f"{document.path}\n{line}")[:16]
        saved = date.fromtimestamp(document.saved).isoformat()
        return first_seen.setdefault(key, last.first_seen.get(key, saved))

    def is_asked_for(document: Document) -> bool:
        return target == root or Path(document.path).is_relative_to(target)

    project.first_seen = day_first_seen
    mark_records(project.documents, project.sources, project.history, str(target))
    _ration(project.documents, is_asked_for)
    found = without_their_own(find_faults(project), project.root)
    faults = [fault for fault in found if is_asked_for(fault.document)]
    refused = _refused(workspace)
    wanted = [fault for fault in faults if identity(fault) not in refused]
    return Survey(
        project=project,
        repository=repository,
        inventory=list(filter(is_asked_for, project.documents)),
        faults=wanted,
        dismissed=len(faults) - len(wanted),
        refused=refused,
        is_whole=target == root,
        last=last,
        first_seen=first_seen,
        skipped_folders=checkout.skipped_folders,
        caveat=_caveat(project, root) if repository else None,
        conversations=_conversations_since(workspace, repository, last.time),
        baseline=baseline,
    )


def _conversations_since(workspace: Workspace, repository: str | None, time: float) -> int:
    if not (repository and has_store(workspace)):
        return 0
    since = max(time, workspace.now() - workspace.config.days * DAY)
    return len(signals.conversations(workspace.store, repository, since))


def _ration(documents: Sequence[Document], is_asked_for: Callable[[Document], bool]) -> None:
    """A mirror of someone's whole manual must not stall the run. The nearest docs come first."""
    docs = [d for d in documents if d.layer == "docs" and not d.left_alone]
    room = _MOST_DOCS
    for document in sorted(docs, key=lambda d: (not is_asked_for(d), d.name.count("/"), d.size)):
        room -= document.size
        if room < 0:
            document.left_alone = messages.TOO_MUCH


def _locate(workspace: Workspace, path: Path) -> tuple[Path, Path, str | None]:
    """What was asked for, the top of its checkout, and its project."""
    if not os.path.exists(path):
        raise UserError(messages.NO_SUCH_PATH.fill(path=path))
    target, home = Path(os.path.realpath(path)), Path(os.path.realpath(workspace.places.home))
    if not target.is_dir() and not is_markdown(target.name):
        raise UserError(messages.NOT_MARKDOWN.fill(path=path))
    folder = target if target.is_dir() else target.parent
    agents = (agent for agent in AGENTS.values() if not agent.keeps_to_workspace)
    if folder in (home, *(agent.home(workspace.places).resolve() for agent in agents)):
        return (home if target.is_dir() else target), home, None
    repository = project_of(str(folder), home)
    if repository is None or folder in home.parents:
        raise UserError(messages.NOT_A_PROJECT.fill(path=path))
    if Exclusions(exclusion_patterns(workspace), []).cover(repository, str(folder)):
        raise UserError(messages.EXCLUDED.fill(path=path))
    inside = (place for place in (folder, *folder.parents) if place not in (home, *home.parents))
    return target, next((top for top in inside if (top / ".git").exists()), folder), repository


def _read(
    workspace: Workspace, checkout: Checkout, repository: str | None, last: LastRun
) -> tuple[Project, int]:
    now, places = workspace.now(), workspace.places
    with ThreadPoolExecutor(1) as background:
        log = background.submit(read_log, checkout)
        sources = checkout.sources()
        if repository:
            documents = project_documents(checkout, repository, places)
        else:
            documents = personal_documents(places, workspace.config.claude_md_path)
        history = history_of(checkout, log.result(), now)
    project = Project(
        root=str(checkout.root),
        tree=Tree(checkout.files, history.revisions),
        sources=sources,
        documents=documents,
        history=history,
        now=now,
        today=date.fromtimestamp(now).isoformat(),
        exists=checkout.exists,
        is_ignored=checkout.is_ignored,
    )
    baseline = age_of(history, last.unsettled_commit, last.unsettled_time)
    project.edits_since = _changes(project, baseline, last)
    if repository and has_store(workspace):
        others = [other for other in signals.projects(workspace.store) if other != repository]
        project.dependents = _dependents(workspace, project, others)
    for document in (*documents, *project.dependents):
        is_edited = document.layer == "instructions" and not document.left_alone
        if is_edited and _is_append_only(workspace, document):
            document.frozen = messages.APPEND_ONLY
    return project, baseline


def age_of(history: History, commit: str, time: float) -> int:
    """Where a run left off: at its commit, else at its time, else a little way back."""
    commits = history.commits
    ages = range(1, len(commits))
    known = next((age for age in ages if commits[age].id == commit), None)
    if known or not ages:
        return known or 0
    if not time:
        time, ages = commits[1].time - _FIRST_RUN_DAYS * DAY, ages[: _FIRST_RUN_COMMITS + 1]
    return next((age for age in ages if commits[age].time <= time), ages[-1])


def facts_of(project: Project) -> list[Fact]:
    return [fact for path, text in project.product.items() for fact in facts_in(path, text)]


def _changes(project: Project, baseline: int, last: LastRun) -> list[Change]:
    if project.history.commits:
        return changes_since(project.history, project.sources, baseline)
    if last.facts is None:
        return []
    return changes_between((Fact(*fact) for fact in last.facts), facts_of(project))


def _dependents(workspace: Workspace, project: Project, others: Sequence[str]) -> list[Document]:
    exclusions = Exclusions(exclusion_patterns(workspace), [])
    allowed = [other for other in others if os.path.isabs(other) and not exclusions.cover(other)]
    return list(dependent_documents(Path(project.root), project.sources, allowed, workspace.places))


def _is_append_only(workspace: Workspace, document: Document) -> bool:
    placement = workspace.config.placement
    if placement != "auto":
        return placement == "log"
    if find_log(document.structure) is None:
        return False
    return not has_store(workspace) or is_append_only(workspace, document.path)


def _refused(workspace: Workspace) -> set[str]:
    decided = (
        proposals.having(workspace.store, "rejected", "undone") if has_store(workspace) else []
    )
    return {name for old in decided if old.rule == RULE for name in identities_in(old.key)}


def _caveat(project: Project, root: Path) -> Phrase | None:
    if not project.history.commits:
        return messages.NO_GIT
    return messages.SHALLOW if (git_common_folder(root) / "shallow").exists() else None
