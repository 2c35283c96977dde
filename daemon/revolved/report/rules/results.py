"""How each rule has fared, and how often each proposal would have applied."""

from collections.abc import Iterator, Sequence
from typing import Any

from revolved.messages import report as messages
from revolved.proposals.as_json import evidence_document, iso_time
from revolved.report.rules.gather import Gatherer
from revolved.report.rules.measure import rehearse
from revolved.report.rules.remedies import guards_in_place
from revolved.workspace import Workspace
from revolved_rules.report.record import ENOUGH_CHANCES, Dated, Record, Tally
from revolved_rules.report.remedies import guard_key
from revolved_rules.report.verdicts import counts_conversations
from revolved_rules.safety.redact import redact
from revolved_store import signals
from revolved_store.values.phrase import Language, Phrase
from revolved_store.values.proposals import Proposal

_CASES_SHOWN = 20
_ORDER = ("broken", "repeated", "reversed", "followed", "quiet", "too_little")


def rule_documents(workspace: Workspace, records: Sequence[Record]) -> list[dict[str, Any]]:
    """Those that need attention first."""
    talks, guards = signals.conversations(workspace.store), guards_in_place(workspace)
    documents = []
    for record in filter(_is_worth_showing, records):
        written = record.written or Dated(0, "first_seen")
        starts = [t.started for t in talks if record.rule.applies_to(t.project, t.agent)]
        later = sum(start >= written.time for start in starts)
        document = _rule_document(record, written, (len(starts) - later, later), workspace.language)
        guard = guards.get(guard_key(record))
        documents.append(document | {"guard": guard.id if guard else None})
    return sorted(documents, key=_urgency)


def _is_worth_showing(record: Record) -> bool:
    rule = record.rule
    return bool(rule.checks or rule.proposal or record.after.repeats or record.reversal)


def _urgency(rule: dict[str, Any]) -> tuple[int, int, int]:
    before, after = rule["before"], rule["after"]
    seen = sum(side[name] for side in (before, after) for name in ("followed", "broken"))
    return _ORDER.index(rule["standing"]), -after["broken"] - after["repeated"], -seen


def _rule_document(
    record: Record, written: Dated, conversations: tuple[int, int], language: Language
) -> dict[str, Any]:
    rule, after = record.rule, record.after
    standing = _standing(record, conversations[1])
    remarks = (remark.to(language) for remark in _remarks(record, written, conversations[1]))
    cases = sorted((*after.breaches, *after.repeats), key=lambda evidence: -evidence.time)
    return {
        "text": redact(rule.text),
        "project": rule.project,
        "file": rule.lines[0].path if rule.lines else None,
        "line": rule.lines[0].line if rule.lines else None,
        "proposal": rule.proposal,
        "kind": rule.kind,
        "written": iso_time(written.time),
        "written_source": written.source,
        "before": _side(record.before, conversations[0]),
        "after": _side(after, conversations[1]),
        "left_out": record.left_out.chances,
        "standing": standing,
        "summary": ("" if language == "zh" else " ").join(remarks),
        "evidence": [evidence_document(evidence) for evidence in cases[:_CASES_SHOWN]],
    }


def _side(tally: Tally, conversations: int) -> dict[str, int]:
    return {
        "followed": tally.followed,
        "broken": tally.broken,
        "stopped": tally.stopped,
        "repeated": len(tally.repeats),
        "conversations": conversations,
    }


def _standing(record: Record, conversations: int) -> str:
    after = record.after
    if record.reversal:
        return "reversed"
    if after.broken:
        return "broken"
    if after.repeats:
        return "repeated"
    if record.rule.checks:
        # An error may stay away although the agent does not do as the rule says.
        kept = "quiet" if record.rule.kind == "failure" else "followed"
        return kept if after.is_enough else "too_little"
    is_quiet = conversations >= ENOUGH_CHANCES and not record.left_out.repeats
    return "quiet" if is_quiet else "too_little"


def _remarks(record: Record, written: Dated, conversations: int) -> Iterator[Phrase]:
    after = record.after
    if record.reversal:
        yield messages.REVERSED
    elif record.rule.checks:
        wording = messages.CAME_BACK if record.rule.kind == "failure" else messages.KEPT
        wording = wording if after.is_enough else messages.TOO_LITTLE
        figures = {"chances": after.chances, "conversations": len(after.conversations)}
        wording = wording if after.chances else messages.NO_CHANCE_YET
        yield wording.fill(followed=after.followed, broken=after.broken, **figures)
    elif not after.repeats:
        is_enough = _standing(record, conversations) == "quiet"
        wording = messages.NOT_SAID_AGAIN if is_enough else messages.TOO_FEW_CONVERSATIONS
        wording = wording if conversations else messages.NO_CONVERSATION_YET
        yield wording.fill(conversations=conversations)
    if after.repeats:
        yield messages.SAID_AGAIN.fill(repeated=len(after.repeats))
    if after.stopped:
        yield messages.STOPPED.fill(stopped=after.stopped)
    if written.source == "first_seen":
        yield messages.DATE_UNKNOWN
    if left_out := record.left_out.chances or len(record.left_out.repeats):
        yield messages.LEFT_OUT.fill(chances=left_out)


def would_apply(workspace: Workspace, proposed: Sequence[Proposal]) -> dict[int, dict[str, Any]]:
    """By id, for lessons. One that cannot be checked is counted by its evidence."""
    lessons = [proposal for proposal in proposed if proposal.is_lesson]
    gatherer = Gatherer(workspace)
    records = rehearse(workspace, [gatherer.proposed(lesson) for lesson in lessons])
    return {
        lesson.id: _rehearsal(lesson, record, workspace.language)
        for lesson, record in zip(lessons, records, strict=True)
    }


def _rehearsal(lesson: Proposal, record: Record, language: Language) -> dict[str, Any]:
    past = record.before
    # A conversation in which it never came up proves nothing, nor does a call without the error.
    only_breaches = record.rule.kind == "failure" or all(
        map(counts_conversations, record.rule.checks)
    )
    figures: dict[str, Any]
    if past.broken and only_breaches:
        wording = messages.WOULD_PREVENT
        figures = {"times": past.broken, "broken": past.broken}
        figures["conversations"] = len({breach.conversation for breach in past.breaches})
    elif past.chances and not only_breaches:
        is_routine = all(check.kind == "before" for check in record.rule.checks)
        wording = messages.WOULD_PRECEDE if is_routine else messages.WOULD_APPLY
        figures = {"times": past.chances, "broken": past.broken}
        figures["conversations"] = len(past.conversations)
    else:
        count = len({evidence.conversation for evidence in lesson.evidence} - {None})
        wording = messages.CAME_UP if count else messages.NEVER_APPLIED
        figures = {"times": count, "broken": None, "conversations": count}
    return figures | {"summary": wording.fill(**figures).to(language)}
