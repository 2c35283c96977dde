"""Every rule that the agents are told today, and the proposal that takes one out."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from revolved.agents import instructions
from revolved.errors import UserError
from revolved.files.generated import source_of
from revolved.messages import in_force as messages
from revolved.projects.roots import evident_project
from revolved.proposals.apply import find
from revolved.proposals.as_json import iso_time
from revolved.proposals.enqueue import proposal_of
from revolved.proposals.precedent import REMOVAL, Precedents
from revolved.proposals.queue import refresh_queue
from revolved.report.rules.files import RuleFile, rule_files
from revolved.report.rules.gather import Gatherer
from revolved.report.rules.history import History
from revolved.report.rules.measure import measure
from revolved.report.rules.remedies import holders_of
from revolved.workspace import Workspace
from revolved_rules import markdown
from revolved_rules.placement.revert import revert
from revolved_rules.report.record import Record, TrackedRule
from revolved_rules.report.remedies import Holder
from revolved_rules.safety.redact import redact
from revolved_rules.text.cost import estimate_tokens
from revolved_rules.text.lines import normal
from revolved_store import journal, proposals, signals
from revolved_store.values.edits import Rewrite
from revolved_store.values.lessons import Finding
from revolved_store.values.proposals import OPEN, Proposal

_ID_LENGTH = 7  # an id comes from the rule's words, so it holds when lines move


def rules_in_force(workspace: Workspace, cwd: Path, everywhere: bool) -> list[dict[str, Any]]:
    """In the order of their files. Inside a project, only those that hold there."""
    here = evident_project(str(cwd), workspace.places.home)
    records = measure(workspace, _rules(workspace, here), History(), every=True)
    shown = (r for r in records if everywhere or not here or r.rule.project in (None, here))
    return [_document(record) for record in shown]


def _rules(workspace: Workspace, here: str | None) -> list[TrackedRule]:
    found = rule_files(workspace)
    if here and all(file.project != here for file in found):  # no conversation there is known
        known = {file.path for file in found}
        found += [
            RuleFile(path, here, frozenset([agent]), is_topic=False)
            for agent in signals.agents(workspace.store) or [instructions.CLAUDE]
            for path in instructions.files_read(agent, here, workspace.places)
            if path not in known
        ]
    return Gatherer(workspace).rules(found)


def _document(record: Record) -> dict[str, Any]:
    rule, written, line = record.rule, record.written, next(iter(record.rule.lines), None)
    return {
        "id": rule.key[:_ID_LENGTH],
        "text": redact(rule.text),
        "project": rule.project,
        "file": line and line.path,
        "line": line and line.line,
        "proposal": rule.proposal,
        "written": written and iso_time(written.time),
        "written_source": written and written.source,
        "tokens": estimate_tokens(rule.text),  # as its proposal counted them
        "checked": bool(rule.checks),
        "kind": rule.kind,
        "followed": record.after.followed,
        "broken": record.after.broken,
        "repeated": len(record.after.repeats),
        "reversed": bool(record.reversal),
    }


def queue_removals(workspace: Workspace, cwd: Path, ids: list[str]) -> list[Proposal]:
    """All are queued, or none. The person has asked, so no earlier decision stands in the way."""
    store, here = workspace.store, evident_project(str(cwd), workspace.places.home)
    rules = {rule.key[:_ID_LENGTH]: rule for rule in _rules(workspace, here)}
    with workspace.lock(), store.transaction():
        queued = []
        for name in dict.fromkeys(given.strip(" #,，").lower() for given in ids):
            if name not in rules:
                raise UserError(messages.NO_SUCH_RULE.fill(id=name))
            fresh = proposal_of(_removal(workspace, rules[name]), "person", None, workspace.now())
            earlier = Precedents(store).with_key(fresh.key)
            if earlier and earlier.status in OPEN and earlier.edits == fresh.edits:
                fresh = replace(fresh, id=earlier.id)
            elif earlier:
                proposals.retire(store, earlier)
            queued.append(proposals.save(store, fresh).id)
        refresh_queue(workspace)
        return [find(workspace, number) for number in queued]


def _removal(workspace: Workspace, rule: TrackedRule) -> Finding:
    holders, text = holders_of(workspace, rule), redact(rule.text)
    if not holders or not all(map(_can_go, holders)):
        if rule.proposal:
            raise UserError(messages.ONLY_BY_UNDO.fill(id=rule.proposal))
        line = next(holder.line for holder in holders if not _can_go(holder))
        path = workspace.places.shorten(source_of(Path(line.path)))
        raise UserError(messages.ONLY_BY_HAND.fill(rule=text, path=path))
    return Finding(
        key=rule.key,
        rule=REMOVAL,
        category="upkeep",
        text=messages.REMOVE.fill(rule=text).to(workspace.language),
        reason=messages.YOU_ASKED,
        evidence=(),
        confidence=1.0,
        projects=(rule.project,) if rule.project else (),
        tier="project" if rule.project else "user",
        marks=(text,),
        edits=tuple(_deletion(workspace, rule, holder) for holder in holders),
    )


def _deletion(workspace: Workspace, rule: TrackedRule, holder: Holder) -> Rewrite:
    """The last line of a log entry of ours takes the headings that we added, as in an undo."""
    line, receipts = holder.line, journal.of_file(workspace.store, holder.line.path)
    for receipt in (each for each in receipts if each.proposal == rule.proposal):
        others = [each.change for each in receipts if each.id != receipt.id]
        if reverted := revert(holder.content, receipt.change, others):
            before, after = (normal(t or "").splitlines() for t in (holder.content, reverted.after))
            start = line.line - (len(before) - len(after))
            if before[:start] + before[line.line :] == after:
                return Rewrite(line.path, start + 1, "\n".join(before[start : line.line]), None)
    return Rewrite(line.path, line.line, line.source, None)


def _can_go(holder: Holder) -> bool:
    """Not if other lines hang from it, or a generator would put it back."""
    line, document = holder.line, markdown.parse(holder.content)
    start, end = line.line - 1, line.line + line.source.count("\n")
    own = [block for block in document.blocks if block.start == start]
    is_table_head = any(block.kind == "table" for block in own)
    has_children = any(block.kind == "item" and block.end > end for block in own)
    is_generated = start in document.generated or source_of(Path(line.path)) != Path(line.path)
    return holder.may_change and bool(own) and not (is_table_head or has_children or is_generated)
