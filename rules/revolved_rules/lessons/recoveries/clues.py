"""Turns the failures of one conversation into clues."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from revolved_rules.lessons.recoveries.episode import Episode, Fix
from revolved_rules.lessons.recoveries.retries import shell_fix
from revolved_rules.lessons.recoveries.tools import tool_fix
from revolved_rules.lessons.recoveries.trouble import Trouble, failure_signature, trouble_of
from revolved_rules.safety.quotable import is_lasting, is_passing_path, portable
from revolved_store.values.lessons import Clue, Evidence
from revolved_store.values.signals import Call, Conversation

WORKED = "✓"
_HORIZON = 150  # later calls that may confirm or disprove a fix
_MOST_REPEATS = 3  # clues about one trouble from one conversation
_LONGEST_QUOTE = 240
_MAY_BE_IMPLIED = ("folder", "option", "no_option", "aliased", "aliased_tool")


def recovery_clues(talk: Conversation) -> Iterator[Clue]:
    repeats: Counter[tuple[str, str]] = Counter()
    for episode in _episodes(talk):
        fix = shell_fix(episode) if episode.failure.kind == "shell" else tool_fix(episode)
        if not fix or not all(map(is_lasting, _parts(fix))) or is_passing_path(fix.target):
            continue
        subject = _subject(episode, fix)
        repeats[subject, fix.change] += 1
        if repeats[subject, fix.change] <= _MOST_REPEATS:
            yield _clue(subject, episode, fix)


def _episodes(talk: Conversation) -> Iterator[Episode]:
    threads: dict[str, list[Call]] = defaultdict(list)
    for call in talk.calls:
        threads[call.thread].append(call)
    for calls in threads.values():
        for place, call in enumerate(calls):
            if not call.output:  # a failure may have lost it with age: any cause would be a guess
                continue
            if call.outcome == "failed" or (call.outcome == "denied" and call.kind == "shell"):
                trouble = trouble_of(call) if call.kind == "shell" else Trouble("other")
                earlier = calls[max(place - 2, 0) : place]
                yield Episode(talk, call, trouble, earlier, calls[place + 1 : place + _HORIZON])


def _parts(fix: Fix) -> list[str]:
    return [part for part in (fix.target, fix.wrong, *fix.change.split("\t")) if part]


def _subject(episode: Episode, fix: Fix) -> str:
    """Names the trouble and not its cure, so that rival cures meet."""
    kind: str = episode.trouble.kind
    if fix.way in ("no_prefix", "no_subcommand", "subcommand"):
        return f"subcommand {fix.wrong} {fix.target}".replace("  ", " ")
    if fix.way.startswith("sandbox"):
        return fix.way if fix.way != "sandbox" else f"permission {fix.target.split()[0]}"
    if fix.way in ("option", "no_option"):  # the same program, wherever it was started from
        return f"option {fix.target.rpartition('/')[2]} {fix.wrong}"
    if kind == "program":
        return f"program {episode.trouble.culprit.rpartition('/')[2]}"
    if fix.way in ("format_first", "hook_check", "hook_fixes", "sign_in") or kind == "other":
        kind = fix.way
    return f"{kind} {fix.target} {fix.wrong}".strip()


def _clue(subject: str, episode: Episode, fix: Fix) -> Clue:
    talk, failure = episode.talk, episode.failure
    signature = failure_signature(failure)
    assert signature
    complaint = fix.said or episode.trouble.line or _complaint_in(failure)
    evidence = [_evidence(failure, talk, fix, complaint)]
    for call in {call.ref: call for call in fix.shown_by}.values():
        evidence.append(_evidence(call, talk, fix, _ending(call)))
    details = {
        **signature._asdict(),
        "trouble": episode.trouble.kind,
        "way": fix.way,
        "target": fix.target,
        "change": fix.change,
        "wrong": fix.wrong,
        "scope": fix.scope,
        "needs": fix.needs,
        "uses": _uses(fix, talk),
    }
    return Clue(subject, tuple(evidence), talk.project, talk.agent, details)


def _uses(fix: Fix, talk: Conversation) -> int:
    """How often the conversation went on to work this way: each time, a failure was saved."""
    change = fix.change.partition("\t")[0]
    if not change:
        return 0
    named = fix.target if fix.way in ("option", "add_option", "field", "folder") else ""
    worked = (call for call in talk.calls if call.outcome == "ok")
    return sum(change == c.tool or (change in c.subject and named in c.subject) for c in worked)


def _complaint_in(failure: Call) -> str:
    """A program ends with its error. A server begins with it, and goes on with details."""
    output = failure.output.strip()
    return output.rpartition("\n")[2] if failure.kind == "shell" else output


def _ending(retry: Call) -> str:
    """One call can cure one trouble and meet the next, or be left running."""
    if retry.outcome in ("ok", "unknown"):
        return WORKED if retry.outcome == "ok" else "…"
    line = trouble_of(retry).line if retry.kind == "shell" else ""
    return f"✗ {line or _complaint_in(retry)}"


def _evidence(call: Call, talk: Conversation, fix: Fix, ending: str) -> Evidence:
    text = portable(call.subject, talk)
    quote = _cut(text, fix) if call.kind == "shell" else f"{call.tool} {_cut(text, fix)}"
    # The command does not spell out the folder it ran in, or one letter of `-oP`.
    implied = fix.change if call in fix.shown_by else fix.wrong
    if fix.way in _MAY_BE_IMPLIED and implied and implied not in quote.replace("=", " ").split():
        quote += f" ({implied})"
    quote += " → " + portable(ending, talk)[:_LONGEST_QUOTE]
    return Evidence(call.ref, call.conversation, call.time, " ".join(quote.split()))


def _cut(text: str, fix: Fix) -> str:
    """A long call, cut down to the parts that the lesson speaks of."""
    if len(text) <= _LONGEST_QUOTE:
        return text
    named = [part if part in text else part.split()[0] for part in _parts(fix)]
    spans: list[list[int]] = []
    for start in sorted(text.find(part) for part in named if part in text) or [0]:
        if not spans or start > spans[-1][1]:
            spans.append([start, start])
        spans[-1][1] = start + _LONGEST_QUOTE // 2
    return " … ".join(text[start:end] for start, end in spans) + " …"
