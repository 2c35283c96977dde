"""Signals and today's files to proposals."""

from revolved.pipeline.conclude import findings
from revolved.pipeline.enqueue import Enqueued
from revolved.pipeline.model_findings import enqueue_model_findings, follow_passages
from revolved.pipeline.observe import observe
from revolved.pipeline.requeue import requeue
from revolved.workspace import Workspace
from revolved_rules.lessons import all_rules
from revolved_rules.reading.topics import RULE_NAME as MODEL
from revolved_store import state
from revolved_store.values.proposals import Proposal


def propose(workspace: Workspace, days: int | None) -> Enqueued:
    """`days` is how recent a lesson's latest evidence must be; None allows any."""
    with workspace.lock("propose"):
        observe(workspace)
        follow_passages(workspace.store)
        offline = findings(workspace)
        result = requeue(workspace, offline, days, _is_from_the_rules)
        result = enqueue_model_findings(workspace, days, offline, result)
        state.put(workspace.store, "last_propose", workspace.now())
    return result


def _is_from_the_rules(proposal: Proposal) -> bool:
    if proposal.status == "near" and proposal.rule != MODEL:
        return True
    return proposal.origin == "scan" and any(rule.name == proposal.rule for rule in all_rules())
