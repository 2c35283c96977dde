"""Everything that the report says, as JSON. The terminal and the page only lay it out."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from typing import Any

from revolved import files
from revolved.agents import agent_named
from revolved.lessons.observe import observe
from revolved.places import Places
from revolved.proposals.as_json import iso_time, proposal_document
from revolved.proposals.queue import refresh_queue
from revolved.report.costs import Loss, largest_costs, occasions, roughly
from revolved.report.rules.files import RuleFile, rule_files
from revolved.report.rules.gather import Gatherer
from revolved.report.rules.history import History
from revolved.report.rules.measure import measure
from revolved.report.rules.results import rule_documents, would_apply
from revolved.report.savings import Saving, savings
from revolved.workspace import Workspace
from revolved_rules.lessons.habits.runs import runs_in
from revolved_rules.lessons.recoveries.trouble import trouble_of
from revolved_rules.report.check import Ground
from revolved_rules.shell.tasks import CHECKS
from revolved_rules.text.cost import estimate_tokens
from revolved_store import clues, counts, signals, spent
from revolved_store.counts import Use
from revolved_store.database import Store
from revolved_store.values.signals import Call, Conversation

Report = dict[str, Any]


def report_of(workspace: Workspace) -> Report:
    with workspace.lock("propose"):
        observe(workspace)  # the daemon may have read more than the rules have seen
    found = rule_files(workspace)
    talks = signals.conversations(workspace.store)
    queue = refresh_queue(workspace)
    pending = [proposal for proposal in queue if proposal.status == "pending"]
    applies = would_apply(workspace, pending)
    records = measure(workspace, Gatherer(workspace).rules(found), History())
    activity = _activity(workspace.store, talks)
    periods = [period["start"] for period in activity["trend"]["periods"]]
    return {
        "generated": iso_time(workspace.now()),
        "conversations": len(talks),
        "first": iso_time(min((talk.started for talk in talks), default=None)),
        "last": iso_time(max((talk.ended for talk in talks), default=None)),
        "costs": [_loss_document(workspace, loss, periods) for loss in largest_costs(workspace)],
        "savings": [_saving_document(workspace, s, periods) for s in savings(workspace, records)],
        "rules": rule_documents(workspace, records),
        "queue": [
            proposal_document(p, workspace.language) | {"would_apply": applies.get(p.id)}
            for p in pending
        ],
        "held": sum(1 for p in queue if p.status == "waiting" and p.preview.hold),
        **activity,
        "instruction_files": _costs(found, workspace.places),
    }


def _loss_document(workspace: Workspace, loss: Loss, periods: list[str]) -> dict[str, Any]:
    proposal, cost, store = loss.proposal, loss.cost, workspace.store
    if any(cost._replace(tokens=0)):
        over_time = _by_period(occasions(store, proposal), periods)
    else:
        project = proposal.project if proposal.tier == "project" else None
        times = spent.request_times(store, project, proposal.agent)
        each = cost.tokens / max(len(times), 1)
        over_time = [roughly(each * n) for n in _by_period(times, periods)]
    return {
        **cost._asdict(),
        "summary": loss.figures.to(workspace.language),
        "over_time": over_time,
        "proposal": proposal_document(proposal, workspace.language),
    }


def _saving_document(workspace: Workspace, saving: Saving, periods: list[str]) -> dict[str, Any]:
    return {
        **saving.saved._asdict(),
        "estimate": saving.is_estimate,
        "summary": saving.summary.to(workspace.language),
        "over_time": _by_period(saving.times, periods),
        "proposal": proposal_document(saving.proposal, workspace.language),
    }


def _by_period(times: Iterable[float], periods: list[str]) -> list[int]:
    found = Counter(bisect_right(periods, date.fromtimestamp(at).isoformat()) for at in times)
    return [found[number] for number in range(1, len(periods) + 1)]


def _costs(found: list[RuleFile], places: Places) -> list[dict[str, Any]]:
    costs: list[dict[str, Any]] = []
    always = (
        file.path
        for file in found
        for agent in file.agents
        if not agent_named(agent).is_on_demand(file.path, file.project, places)
        if not file.is_topic
    )
    for path in dict.fromkeys(always):
        content = files.read_if_possible(path)
        lines = len(content.splitlines())
        costs.append({"file": str(path), "lines": lines, "tokens": estimate_tokens(content)})
    return sorted(costs, key=lambda cost: (-cost["tokens"], cost["file"]))


_MOST_PERIODS = 30
_MOST_FILES = 20
_ERROR_KINDS = {
    "missing": "program dependency",
    "usage": "option subcommand field column usage glob reserved trap in_place retired",
    "access": "permission listen untrusted refused",
    "network": "network service timeout",
    "environment": "folder setting version toolchain memory encoding terminal branch",
}
_BY_TROUBLE = {trouble: kind for kind, all_ in _ERROR_KINDS.items() for trouble in all_.split()}


def _activity(store: Store, talks: Sequence[Conversation]) -> dict[str, Any]:
    """What the agents did: over time, by tool, by kind of error and by file."""
    failures, errors = Counter[str](), Counter[str]()
    for call in counts.failed_calls(store):
        failures[call.conversation] += 1
        errors[_error_kind(call)] += 1
    uses = counts.tools(store)
    by_server = (use._replace(name=use.name.split("__")[1]) for use in uses if _is_mcp(use))
    return {
        "trend": _trend(talks, _corrections(store), failures),
        "tools": _ranked(use for use in uses if not _is_mcp(use)),
        "skills": _ranked(counts.skills(store)),
        "mcp_servers": _ranked(by_server),
        "errors": [{"kind": kind, "count": count} for kind, count in errors.most_common()],
        "edited_files": _edited_files(store),
    }


def _is_mcp(use: Use) -> bool:
    return use.name.startswith("mcp__")


def _ranked(uses: Iterable[Use]) -> list[dict[str, Any]]:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for use in uses:
        totals[use.name].update(calls=use.calls, succeeded=use.succeeded, failed=use.failed)
    ranked = sorted(totals.items(), key=lambda pair: (-pair[1]["calls"], pair[0]))
    return [{"name": name, **figures} for name, figures in ranked]


def _error_kind(call: Call) -> str:
    if call.kind != "shell":
        return call.kind if call.kind in ("edit", "read") else "tool"
    is_check = any(run.purpose in CHECKS for run, _ in runs_in(call.subject))
    return _BY_TROUBLE.get(trouble_of(call).kind, "check" if is_check else "command")


def _corrections(store: Store) -> Counter[str | None]:
    turns: set[tuple[str | None, str]] = set(counts.interruptions(store))
    for clue in clues.of_rule(store, "correction"):
        if clue.details.get("sign") or clue.details.get("insists"):
            turns.update((evidence.conversation, evidence.ref) for evidence in clue.evidence)
    return Counter(conversation for conversation, _ in turns)


def _trend(
    talks: Sequence[Conversation], corrections: Counter[str | None], failures: Counter[str]
) -> dict[str, Any]:
    """A conversation counts in the period in which it began. Empty periods are kept."""
    days = {talk.id: datetime.fromtimestamp(talk.started).date() for talk in talks}
    if not days:
        return {"step": "day", "periods": []}
    first, last = min(days.values()), max(days.values())
    span = (last - first).days
    step = "day" if span < _MOST_PERIODS else "week" if span < 7 * (_MOST_PERIODS - 1) else "month"
    starts = [_start_of(last, step)]
    while starts[0] > first and len(starts) < _MOST_PERIODS:
        starts.insert(0, _start_of(starts[0] - timedelta(days=1), step))
    periods = {start: Counter(conversations=0, corrections=0, failures=0) for start in starts}
    for talk, day in days.items():
        if (period := periods.get(_start_of(day, step))) is not None:
            period.update(conversations=1, corrections=corrections[talk], failures=failures[talk])
    listed = [{"start": start.isoformat(), **figures} for start, figures in periods.items()]
    return {"step": step, "periods": listed}


def _start_of(day: date, step: str) -> date:
    back = {"day": 0, "week": day.weekday(), "month": day.day - 1}[step]
    return day - timedelta(days=back)


def _edited_files(store: Store) -> list[dict[str, Any]]:
    """The same file in two worktrees of one project is one file."""
    edits = Counter[tuple[str | None, str]]()
    for project, cwd, path, count in counts.edits(store):
        ground = Ground((project or cwd,))
        whole = ground.resolve(cwd, path)
        in_worktree = "worktrees/" in cwd or ground.inside(whole) is None
        name = (Ground((cwd,)) if in_worktree else ground).inside(whole)
        edits[(project, name) if project and name else (None, whole)] += count
    return [
        {"project": project, "file": name, "edits": count}
        for (project, name), count in edits.most_common(_MOST_FILES)
    ]
