"""Keeps the open proposals in step with today's files, and chooses which are pending."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from revolved import files
from revolved.messages import queue as messages
from revolved.proposals import known_memory
from revolved.proposals.already_told import Knowledge
from revolved.proposals.destination import routed
from revolved.proposals.journal import settle_journal
from revolved.workspace import Workspace
from revolved_rules.judge.same_lesson.overruled import overruled
from revolved_rules.memory import steps
from revolved_rules.queue import Taste, arrange
from revolved_store import proposals
from revolved_store.values.proposals import OPEN, Preview, Proposal

_ADVISED_LINES = 200  # past this, agents follow an instruction file less well


def refresh_queue(
    workspace: Workspace, knowledge: Knowledge | None = None, only_pending: bool = False
) -> list[Proposal]:
    """Returns the open proposals, in order.

    With `only_pending`, those that wait are planned again when they get a place, or by a scan.
    """
    store, knowledge = workspace.store, knowledge or Knowledge(workspace)
    with workspace.lock(), store.transaction():
        settle_journal(workspace)
        queue = proposals.having(store, *OPEN)
        decided = proposals.having(store, "applied", "rejected", "undone")
        applied = [proposal for proposal in decided if proposal.status == "applied"]
        passed = {p.id for p in queue if only_pending and p.status == "waiting"}
        due = {proposal.id for proposal in queue} - passed
        while True:
            stored = {proposal.id: proposal for proposal in queue}
            current = [
                _brought_up_to_date(workspace, knowledge, p) if p.id in due else p for p in queue
            ]
            still_open = [proposal for proposal in current if proposal.status in OPEN]
            beaten = overruled([p for p in still_open if p.id not in passed], applied)
            beaten.update(_cured(still_open, decided))
            current = [replace(p, status="stale") if p.id in beaten else p for p in current]
            queue = arrange(
                [proposal for proposal in current if proposal.status in OPEN],
                Taste(decided),
                workspace.config.max_proposals,
                workspace.now(),
            )
            for proposal in (*queue, *(p for p in current if p.status not in OPEN)):
                if proposal != stored.get(proposal.id):
                    proposals.save(store, proposal)
            due = {p.id for p in queue if p.id in passed and p.status == "pending"}
            if not due:
                return queue
            passed -= due


def _cured(still_open: list[Proposal], decided: list[Proposal]) -> Iterator[int]:
    """Lessons from failures that a remedy traces to a line. They would only contradict it."""
    for remedy in (p for p in (*still_open, *decided) if p.cost and p.cost.failed_calls):
        refs = {item.ref for item in remedy.evidence}
        talks = {item.conversation for item in remedy.evidence}
        for lesson in still_open:
            own = {item.conversation for item in lesson.evidence}
            is_found = lesson.is_lesson and lesson.category == "error_recovery"
            shares = any(item.ref in refs for item in lesson.evidence)
            if is_found and lesson.origin == "scan" and shares and 2 * len(own & talks) > len(own):
                yield lesson.id


def _brought_up_to_date(workspace: Workspace, knowledge: Knowledge, old: Proposal) -> Proposal:
    new = routed(workspace, knowledge, old)
    if old.status == "pending" and new.replaced_lines != old.replaced_lines:
        # The person may have read it: its id must not come to replace other lines.
        proposals.retire(workspace.store, old)
        new = proposals.save(workspace.store, replace(new, id=0, status="waiting"))
    return previewed(workspace, new)


def as_of_now(workspace: Workspace, proposal: Proposal) -> Proposal:
    """Exactly what approving this proposal would do at this moment."""
    return previewed(workspace, routed(workspace, Knowledge(workspace), proposal), afresh=True)


def previewed(workspace: Workspace, proposal: Proposal, afresh: bool = False) -> Proposal:
    """With its preview. It is planned again only if what that rests on has changed."""
    if proposal.graph:
        status = proposal.status if known_memory.still_fits(workspace, proposal) else "stale"
        preview = Preview(known_memory.TARGET, diff=steps.diff_of(proposal.graph))
        return replace(proposal, status=status, preview=preview)
    contents = {edit.path: files.read_if_possible(edit.path) for edit in proposal.edits}
    day = date.fromtimestamp(workspace.now()).isoformat()
    basis = files.digest(repr((day, workspace.language, proposal.edits, contents)))
    longest = max((content.count("\n") for content in contents.values()), default=0)
    if proposal.is_lesson and longest >= _ADVISED_LINES:
        caution = messages.LONG_FILE.fill(lines=longest + 1, advised=_ADVISED_LINES)
        preview = replace(proposal.preview, cautions=(*proposal.preview.cautions, caution))
        proposal = replace(proposal, preview=preview)
    if basis == proposal.preview.basis and not afresh:
        return proposal
    from revolved.proposals.planning import planned  # most scans plan nothing

    return planned(workspace, proposal, basis)
