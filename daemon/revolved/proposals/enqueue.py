"""Findings to proposals: leaves out what is known or was refused, and merges repeats."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial

from revolved.config import DAY
from revolved.ingest.forget import erased_refusals, trace_of
from revolved.messages.queue import LIKE_A_REFUSAL
from revolved.proposals.already_told import Knowledge
from revolved.proposals.precedent import DECIDED, UNDECIDED, Precedents
from revolved.proposals.queue import refresh_queue
from revolved.workspace import Workspace
from revolved_rules.judge.same_lesson import contradicts, same_lesson
from revolved_rules.safety.gate import why_unsafe
from revolved_rules.text.lexicon import fold
from revolved_store import proposals
from revolved_store.values.edits import Rewrite
from revolved_store.values.lessons import Finding, Tier
from revolved_store.values.proposals import (
    OPEN,
    Action,
    Advice,
    FileEdits,
    GraphEdit,
    Lesson,
    Origin,
    Proposal,
)

MAX_NEAR = 20


@dataclass
class Enqueued:
    open: dict[str, Proposal] = field(default_factory=dict)  # by the key of the finding
    new: list[Proposal] = field(default_factory=list)
    older: int = 0  # would be proposed, but have no evidence within `days`


def enqueue(
    workspace: Workspace,
    findings: Iterable[Finding],
    origin: Origin = "scan",
    days: int | None = None,
    complete_for: Callable[[Proposal], bool] = lambda _: False,
) -> Enqueued:
    """`days` is how recent some evidence must be.

    `complete_for` picks the open proposals of which `findings` is the whole truth: any of them
    that is no longer found goes stale.
    """
    store = workspace.store
    with workspace.lock(), store.transaction():
        intake = _Intake(workspace, origin, days, list(findings))
        result = intake.run()
        for proposal in proposals.having(store, *OPEN, "near"):
            if proposal.id not in intake.found and complete_for(proposal):
                if proposal.status == "near":
                    proposals.delete(store, proposal.id)
                else:
                    proposals.save(store, replace(proposal, status="stale"))
        queue = {p.id: p for p in refresh_queue(workspace, intake.knowledge)}
    result.open = {key: queue[p.id] for key, p in result.open.items() if p.id in queue}
    result.new = [queue[p.id] for p in result.new if p.id in queue]
    return result


def _key_of(finding: Finding) -> str:
    return f"{finding.rule}:{finding.key}"


def proposal_of(finding: Finding, origin: Origin, days: int | None, now: float) -> Proposal:
    tier = finding.tier or ("project" if finding.projects else "user")
    if not (finding.tier or finding.edits or finding.category == "upkeep"):
        from revolved_rules.judge.tier import tier_of  # its patterns take a while to compile

        quotes = [evidence.quote for evidence in finding.evidence]
        tier = tier_of(finding.text, finding.category, len(finding.projects) or 1, quotes)
    belongs = finding.projects and (tier == "project" or len(finding.projects) == 1)
    return Proposal(
        key=_key_of(finding),
        rule=finding.rule,
        category=finding.category,
        tier=tier,
        project=finding.projects[0] if belongs else None,
        text=finding.text,
        reason=finding.reason,
        evidence=finding.evidence,
        confidence=finding.confidence,
        created=now,
        origin=origin,
        agent=finding.agent,
        marks=finding.marks,
        days=days,
        cost=finding.cost,
        action=_action_of(finding),
        status="near" if finding.near else "waiting",
    )


def _action_of(finding: Finding) -> Action:
    if finding.advice:
        return Advice()
    if finding.graph:
        return GraphEdit(finding.graph)
    if finding.edits or finding.category == "upkeep":
        return FileEdits(finding.edits)
    return Lesson(heading=finding.heading)


class _Intake:
    def __init__(
        self, workspace: Workspace, origin: Origin, days: int | None, findings: list[Finding]
    ) -> None:
        self._workspace, self._origin, self._days = workspace, origin, days
        self._findings = sorted(findings, key=lambda f: (f.near, -f.confidence, f.key))
        self._since = workspace.now() - days * DAY if days else 0.0
        self._precedents = Precedents(workspace.store, set(map(_key_of, findings)))
        self._erased = erased_refusals(workspace)
        self._near = 0
        self.knowledge = Knowledge(workspace)
        self.found: set[int] = set()

    def run(self) -> Enqueued:
        result = Enqueued()
        for finding in self._findings:
            self._take(finding, result)
        return result

    def _take(self, finding: Finding, result: Enqueued) -> None:
        candidate = proposal_of(finding, self._origin, self._days, self._workspace.now())
        if trace_of(candidate) in self._erased:
            return
        if self._origin == "scan" and _is_for_a_plain_folder(finding):
            return
        candidate = self._for_untold_project(candidate, finding)
        recent = candidate.latest >= self._since
        if finding.near and (self._near >= MAX_NEAR or not recent):
            return
        decided = self._precedents.of(candidate, DECIDED)
        if any(self._settles(old, candidate, finding) for old in decided):
            return
        if candidate.is_lesson and not self._is_wanted(finding, candidate.tier):
            return
        undecided = self._precedents.of(candidate, UNDECIDED, partial(_shares_a_place, candidate))
        same = next(undecided, None)
        if same is None and not recent:
            result.older += 1
            return
        if same and finding.near and same.status in OPEN and same.key != candidate.key:
            return
        if self._origin == "scan" and not (finding.near or (same and same.status in OPEN)):
            candidate = self._held_if_refused(candidate)
        saved = self._updated(same, candidate) if same else self._inserted(candidate)
        self.found.add(saved.id)
        self._near += finding.near
        if saved.status in OPEN:
            result.open[finding.key] = saved
            if not same or same.status not in OPEN or same.id != saved.id:
                result.new.append(saved)

    def _held_if_refused(self, candidate: Proposal) -> Proposal:
        """Too like a refused lesson to be offered, and not like enough to be dropped."""
        refusal = self._precedents.refusal_like(candidate, partial(_shares_a_place, candidate))
        if refusal is None:
            return candidate
        return replace(candidate, status="near", reason=LIKE_A_REFUSAL.fill(id=str(refusal.id)))

    def _for_untold_project(self, candidate: Proposal, finding: Finding) -> Proposal:
        """A project's lesson that was met in several goes to one that still lacks it."""
        if candidate.tier != "project" or len(finding.projects) < 2:
            return candidate
        lesson = finding.text, finding.marks
        project = min(finding.projects, key=lambda p: self.knowledge.is_told(*lesson, [p]))
        return replace(candidate, project=project)

    def _is_wanted(self, finding: Finding, tier: Tier) -> bool:
        if tier == "memory" and self.knowledge.in_memory.saying(finding.text, finding.marks):
            return False
        return not why_unsafe(finding.text, finding.evidence) and not self.knowledge.is_told(
            finding.text, finding.marks, finding.projects, finding.agent, finding.evidence
        )

    def _settles(self, old: Proposal, candidate: Proposal, finding: Finding) -> bool:
        """Whether the person's decision on `old` holds for this lesson."""
        if old.is_learnt and contradicts(old.text, candidate.text):
            return False  # they have changed their mind since
        if old.status == "applied" and old.is_learnt and self._is_wanted_back(old, candidate):
            return False
        if old.status != "applied" or old.tier != "project" or not old.is_learnt:
            return True
        # Approved for one project and now met in another. Unless deleted since, it may spread.
        elsewhere = set(finding.projects) - {old.project}
        kept = old.project and self.knowledge.is_told(old.text, old.marks, [old.project])
        same_home = (old.tier, old.project) == (candidate.tier, candidate.project)
        return same_home or not (elsewhere and kept)

    def _is_wanted_back(self, old: Proposal, candidate: Proposal) -> bool:
        """Its opposite took its place, and the person has since said it again."""
        agent = self.knowledge.agents(candidate.project, candidate.agent)[0]
        return candidate.latest > (old.decided or 0) and bool(
            self.knowledge.contradicting(candidate.text, agent, candidate.project)
        )

    def _inserted(self, candidate: Proposal) -> Proposal:
        if holder := self._precedents.with_key(candidate.key):
            self._precedents.retire(holder)
        return self._precedents.save(candidate)

    def _updated(self, old: Proposal, new: Proposal) -> Proposal:
        if old.id in self.found or (old.rule != new.rule and old.status in OPEN):
            # Another finding's lesson in other words: it keeps its wording and gains evidence.
            cited = {evidence.ref for evidence in old.evidence}
            more = tuple(evidence for evidence in new.evidence if evidence.ref not in cited)
            origin = new.origin if old.origin == "scan" and new.origin == "person" else old.origin
            return self._precedents.save(replace(old, evidence=old.evidence + more, origin=origin))
        if old.origin != "scan" and old.status in OPEN:
            new = replace(new, origin=old.origin, status=old.status)
        if old.status != "pending" or new.status == "near":
            new = replace(new, id=old.id, key=old.key, offered=old.offered, created=old.created)
            if old.status == "waiting":  # its plan is made again only if its basis has changed
                preview = replace(old.preview, hold=None, cautions=())
                new = replace(new, preview=preview, days=old.days)
            return self._precedents.save(new)
        if _differs_in_effect(old, new):
            # The person may have read it: its id must not come to approve something else.
            self._precedents.retire(old)
            return self._inserted(replace(new, status="waiting"))
        action = old.action if old.is_learnt else new.action
        changes = replace(old, evidence=new.evidence, reason=new.reason, origin=new.origin)
        changes = replace(changes, confidence=new.confidence, cost=new.cost, action=action)
        return self._precedents.save(changes)


def _is_for_a_plain_folder(finding: Finding) -> bool:
    """Said of "this project" in a folder that is none: it must not come to hold everywhere."""
    if finding.projects or not any(evidence.conversation for evidence in finding.evidence):
        return False
    from revolved_rules.judge.tier import THIS_PROJECT  # slow to import

    return all(THIS_PROJECT.search(fold(evidence.quote)) for evidence in finding.evidence)


def _shares_a_place(one: Proposal, other: Proposal) -> bool:
    return not (one.tier == other.tier == "project" and one.project != other.project)


def _differs_in_effect(old: Proposal, new: Proposal) -> bool:
    def effect(proposal: Proposal) -> list[object]:
        return [replace(e, line=0) if isinstance(e, Rewrite) else e for e in proposal.edits]

    if not old.is_learnt:
        return (effect(old), old.graph) != (effect(new), new.graph)
    moved = (old.tier, old.project) != (new.tier, new.project)
    return moved or (old.text != new.text and not same_lesson(old.text, new.text))
