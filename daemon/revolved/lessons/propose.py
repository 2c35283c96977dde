"""Signals and today's files to proposals."""

from dataclasses import replace
from functools import partial

from revolved.ingest.progress import Progress
from revolved.lessons.conclude import findings
from revolved.lessons.model_findings import follow_passages, weighed
from revolved.lessons.observe import observe
from revolved.proposals.already_told import Knowledge
from revolved.proposals.enqueue import Enqueued, enqueue
from revolved.workspace import Workspace
from revolved_rules.judge.instruction.own_words import is_own
from revolved_rules.lessons import all_detectors
from revolved_rules.prompts.topics import RULE_NAME as MODEL
from revolved_store import proposals, state
from revolved_store.database import Store
from revolved_store.removal import is_pruned
from revolved_store.signals import is_taken_back, turn_text
from revolved_store.values.lessons import Evidence
from revolved_store.values.proposals import OPEN, Proposal

_REREAD_BY = "evidence_read_by"


def propose(workspace: Workspace, days: int | None, progress: Progress | None = None) -> Enqueued:
    """`days` is how recent a lesson's latest evidence must be; None allows any."""
    with workspace.lock("propose"):
        observe(workspace, progress)
        store = workspace.store  # only now: observing a large history closes it
        follow_passages(store)
        _drop_lost_evidence(workspace)
        offline, read = weighed(store, findings(workspace))
        result = enqueue(workspace, offline, "scan", days, partial(_is_up_to_the_rules, workspace))
        # After the rules' own, so that a proposal which the model has overruled is already stale.
        if read or any(p.rule == MODEL for p in proposals.having(store, *OPEN, "near")):
            more = enqueue(workspace, read, "scan", days, _is_from_the_model)
            new = [proposals.get(store, p.id) or p for p in result.new] + more.new
            result = Enqueued(result.open | more.open, new, result.older + more.older)
        state.put(store, "last_propose", workspace.now())
    return result


def _is_from_the_model(proposal: Proposal) -> bool:
    return proposal.rule == MODEL and proposal.origin == "scan"


def _drop_lost_evidence(workspace: Workspace) -> None:
    """Whoever queued a lesson, it leaves the queue with the last of the words that it rests on."""
    store = workspace.store
    with workspace.lock(), store.transaction():
        # A turn never changes, so only another release can find that it was not the person's own.
        rules = state.get(store, "rules")
        if rereads := state.get(store, _REREAD_BY) != rules:
            state.put(store, _REREAD_BY, rules)
        for proposal in proposals.having(store, *OPEN):
            kept = tuple(each for each in proposal.evidence if _stands(store, each, rereads))
            if proposal.is_learnt and kept != proposal.evidence:
                left = replace(proposal, evidence=kept)
                proposals.save(store, left if kept else replace(proposal, status="stale"))


def _stands(store: Store, evidence: Evidence, rereads: bool) -> bool:
    if rereads and (text := turn_text(store, evidence.ref)):
        return is_own(evidence.quote, text)
    return not is_taken_back(store, evidence)


def _is_up_to_the_rules(workspace: Workspace, proposal: Proposal) -> bool:
    """Whether it goes when they no longer find it. They cannot judge a failure without output."""
    if proposal.status == "near" and proposal.rule != MODEL:
        return True
    if proposal.origin != "scan" or all(rule.name != proposal.rule for rule in all_detectors()):
        return False
    is_recovery = proposal.category == "error_recovery"
    if is_recovery and any(is_pruned(workspace.store, each.ref) for each in proposal.evidence):
        projects = [proposal.project] if proposal.project else []
        return Knowledge(workspace).is_told(proposal.text, proposal.marks, projects, proposal.agent)
    return True
