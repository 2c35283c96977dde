"""Plans a proposal's edits against today's files. Showing and applying share this one plan."""

import difflib
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import compress, count
from operator import ne
from pathlib import Path

from revolved import files
from revolved.config import DAY
from revolved.errors import UserError
from revolved.files.generated import is_generated
from revolved.guard import install
from revolved.messages import errors as file_messages
from revolved.proposals.destination import we_began_log
from revolved.workspace import Workspace, locale_language
from revolved_rules import markdown
from revolved_rules.placement.plan import Plan, Planner, change_between, kept_lines, plan
from revolved_rules.safety.redact import redact
from revolved_store import counts, notes
from revolved_store.values.edits import (
    Addition,
    Change,
    Edit,
    Guard,
    NewFile,
    Occasion,
    RawLine,
    Rewrite,
)
from revolved_store.values.proposals import Preview, Proposal

_HUNK_START = re.compile(r"(?<=[-+])\d+")
_CONTEXT = 2  # lines


@dataclass
class FilePlan:
    path: str
    before: str | None
    after: str | None
    changes: list[Change] = field(default_factory=list)
    section: tuple[str, ...] = ()
    joins_entry: bool = False  # today's log entry exists already
    only_adds: bool = True
    may_hold_keys: bool = False  # settings do, so their diff shows no neighbouring lines


def write_all(plans: Iterable[FilePlan]) -> None:
    """If one cannot be written, those before it are put back. `settle_journal` tells the result."""
    written: list[FilePlan] = []
    try:
        for file in plans:
            files.replace(file.path, file.before, file.after)
            written.append(file)
    except BaseException:
        with suppress(UserError, files.FileChangedError):
            for file in reversed(written):
                files.replace(file.path, file.after, file.before)
        raise


class StaleError(Exception):
    """The edit no longer fits its file."""


def plan_files(
    workspace: Workspace, proposal: Proposal, planners: Mapping[str, Planner] | None = None
) -> list[FilePlan]:
    """One plan for each file that would change. A line that is already there is left out."""
    plans: dict[str, FilePlan] = {}
    for edit in proposal.edits:
        if proposal.rule == "neat" and _is_a_note(workspace, Path(edit.path)):
            raise StaleError(edit.path)
        if edit.path not in plans:
            content = files.read_to_edit(edit.path)
            if isinstance(edit, Addition | Rewrite) and is_generated(Path(edit.path)):
                raise UserError(file_messages.GENERATED.fill(path=edit.path))
            plans[edit.path] = FilePlan(edit.path, content, content)
        file = plans[edit.path]
        if _is_there(file.after, edit):
            continue
        planner = None if planners is None else planners[edit.path]
        step = _plan_edit(file.after, edit, _occasion(workspace, proposal, edit.path), planner)
        if step is None:
            raise StaleError(edit.path)
        file.may_hold_keys = isinstance(edit, Guard)
        if not isinstance(edit, Addition | NewFile | RawLine):
            file.only_adds = False
        elif kept_lines(file.after, step.after or "") is None:
            raise UserError(file_messages.WOULD_ALTER.fill(path=edit.path))
        file.after, file.section, file.joins_entry = step.after, step.section, step.joins_entry
        file.changes.append(step.change)
    return [file for file in plans.values() if file.changes]


def _is_a_note(workspace: Workspace, path: Path) -> bool:
    """The vault is only read, whatever an earlier release has queued."""
    vault, own = workspace.config.vault_path, workspace.config.claude_md_path
    inside = vault is not None and path.resolve().is_relative_to(vault.resolve())
    return inside and not (own and files.is_same(own, path))


def _is_there(content: str | None, edit: Edit) -> bool:
    if isinstance(edit, Guard):
        return install.is_done(content, edit)
    if isinstance(edit, RawLine):
        return edit.text in map(str.strip, (content or "").split("\n"))
    if not isinstance(edit, Addition) or not content:
        return False
    text = markdown.plain_line(edit.text).rstrip(".。")
    if text not in content:
        return False
    document, name = markdown.parse(content), edit.project_name
    return any(
        line.text.rstrip(".。") == text
        and (not name or name in document.section_at(line.line - 1).path)
        for line in markdown.known_lines(edit.path, content)
    )


def _plan_edit(
    content: str | None, edit: Edit, occasion: Occasion, planner: Planner | None
) -> Plan | None:
    if isinstance(edit, Guard):
        hooked = install.planned(content, edit)
        return Plan(hooked, change_between(content, hooked), (), in_log=False, joins_entry=False)
    if isinstance(edit, NewFile):
        change = change_between(None, edit.content)
        made = Plan(edit.content, change, (), in_log=False, joins_entry=False)
        return None if content is not None or os.path.lexists(edit.path) else made
    if not isinstance(edit, RawLine):
        return (planner.plan if planner else plan)(content, edit, occasion)
    before = content or ""
    ending = "\r\n" if "\r\n" in before else "\n"
    ended = before + (ending if before and not before.endswith("\n") else "")
    gap = ending if edit.text.startswith("@") and before.strip() else ""  # or it joins a bullet
    after = ended + gap + edit.text + ending
    return Plan(after, change_between(content, after), (), in_log=False, joins_entry=False)


def _occasion(workspace: Workspace, proposal: Proposal, path: str) -> Occasion:
    now = workspace.now()
    since = now - proposal.days * DAY if proposal.days else 0.0
    is_found = proposal.origin == "scan"  # what was asked for rests on no reading
    talks = counts.conversations_by_project(workspace.store, since) if is_found else {}
    return Occasion(
        day=date.fromtimestamp(now).isoformat(),
        days=proposal.days,
        conversations=sum(talks.values()),
        notes=notes.count(workspace.store, since or None) if is_found else 0,
        default_language=workspace.config.default_language,
        locale_language=locale_language(workspace.places.environment),
        written_before=we_began_log(workspace, path),
    )


def diff_of(plans: list[FilePlan]) -> str:
    lines = []
    for file in plans:
        old = "/dev/null" if file.before is None else file.path
        new = "/dev/null" if file.after is None else file.path
        for line in _unified(file, old, new):
            line = redact(line) if file.may_hold_keys or line[0] == " " else line
            lines.append(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n")
    return "".join(lines)


def _unified(file: FilePlan, old: str, new: str) -> Iterator[str]:
    """difflib takes as long over the lines that stay, so it is given only those near a change."""
    before, after = (io.StringIO(text).readlines() for text in (file.before, file.after))
    skipped = max(0, _alike(before, after) - _CONTEXT)
    before, after = before[skipped:], after[skipped:]
    end = min(0, 2 * _CONTEXT - _alike(before[::-1], after[::-1])) or None
    context = 0 if file.may_hold_keys else _CONTEXT
    for line in difflib.unified_diff(before[:end], after[:end], old, new, n=context):
        is_hunk = line.startswith("@@")
        yield _HUNK_START.sub(lambda n: str(int(n[0]) + skipped), line) if is_hunk else line


def _alike(one: list[str], other: list[str]) -> int:
    return next(compress(count(), map(ne, one, other)), min(len(one), len(other)))


def planned(workspace: Workspace, proposal: Proposal, basis: str) -> Proposal:
    """With its target, section and diff; or stale, or on hold."""
    lessons_first = sorted(proposal.edits, key=lambda edit: isinstance(edit, RawLine))
    target = lessons_first[0].path if lessons_first else None
    hold = proposal.preview.hold if proposal.is_lesson else None
    blank = Preview(target, hold=hold, cautions=proposal.preview.cautions)
    try:
        plans = plan_files(workspace, proposal)
    except StaleError:
        plans = []
    except UserError as error:
        return replace(proposal, preview=replace(blank, hold=error.phrase))
    if proposal.edits and not plans:
        return replace(proposal, status="stale", preview=blank)
    section = next((file.section for file in plans if file.path == target), ())
    preview = replace(blank, section=section, diff=diff_of(plans), basis=basis)
    return replace(proposal, preview=preview)
