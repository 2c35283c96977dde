"""What the model found in earlier passes, as it stands today. Nothing here calls it."""

from collections.abc import Iterable, Sequence

from revolved.pipeline.enqueue import Enqueued, enqueue
from revolved.workspace import Workspace
from revolved_rules.reading.passages import passage_ref
from revolved_rules.reading.precedence import without_covered
from revolved_rules.reading.topics import RULE_NAME, topic_findings, topics_of
from revolved_store import notes, proposals, readings
from revolved_store.database import Store
from revolved_store.values.lessons import Finding
from revolved_store.values.signals import Note


def model_findings(store: Store, offline: Sequence[Finding] = ()) -> list[Finding]:
    """Less those that reword a rule's recovery, or a rule's proposal that was decided on."""
    found = list(topic_findings(topics_of(readings.with_sightings(store))))
    if not found:
        return []
    decided = proposals.having(store, "applied", "rejected", "undone")
    covered = [e for p in decided if p.rule != RULE_NAME for e in p.evidence]
    recoveries = (f for f in offline if f.category == "error_recovery" and not f.near)
    covered += [e for finding in recoveries for e in finding.evidence if e.conversation]
    return list(without_covered(found, covered))


def enqueue_model_findings(
    workspace: Workspace, days: int | None, offline: Sequence[Finding], earlier: Enqueued
) -> Enqueued:
    """After the rules' own, so that a proposal which the model has overruled is already stale."""
    store = workspace.store
    found = model_findings(store, offline)
    standing = proposals.having(store, "pending", "waiting", "near")
    if not found and not any(proposal.rule == RULE_NAME for proposal in standing):
        return earlier
    result = enqueue(
        workspace,
        found,
        days=days,
        complete_for=lambda proposal: proposal.rule == RULE_NAME and proposal.origin == "scan",
    )
    result.open = earlier.open | result.open
    result.new = [proposals.get(store, p.id) or p for p in earlier.new] + result.new
    result.older += earlier.older
    return result


def follow_passages(store: Store) -> None:
    """A reading moves with its passage to a renamed note, and goes when the passage is gone."""
    read = readings.of_passages(store)
    sources = {reading.source for reading in read}
    homes = _homes(filter(None, (notes.load(store, path) for path in sources)))
    lost = [reading for reading in read if (reading.ref, reading.source) not in homes]
    if not lost:
        return
    elsewhere = dict(sorted(_homes(notes.since(store, min(reading.time for reading in lost)))))
    with store.transaction():
        for reading in lost:
            if reading.ref in elsewhere:
                readings.move(store, reading.ref, elsewhere[reading.ref])
            else:
                readings.delete(store, reading.ref)
    store.scrub()


def _homes(found: Iterable[Note]) -> set[tuple[str, str]]:
    return {(passage_ref(passage.text), note.path) for note in found for passage in note.passages}
