r"""A file says to run a check before finishing, and the agent does not: a hook runs it.

Samples:
    file CLAUDE.md: - Run the tests before you say it is done.
    file package.json: {"scripts": {"test": "vitest run"}}
    edit src/cart.ts
    you: Did you run the tests?
    $ npm test
    x2
    => When the agent finishes after editing code, run `npm test` and hand a failure back once

    file CLAUDE.md: - 改完代码后必须运行 `uv run pytest`。
    file pyproject.toml: [tool.pytest]
    edit cart.py
    you: 你又没跑测试
    $ uv run pytest -q
    x2
    => AI 助手改完代码准备结束时运行 `uv run pytest`，失败则交回去一次

    file CLAUDE.md: ## After making changes\n\n```sh\nmake lint\n```
    file Makefile: lint: vet
    edit cart.go
    $ make lint
    you: Now the till
    edit till.go
    you: And the receipt
    edit receipt.go
    x3
    ---
    edit till.go
    you: Lint is failing
    => When the agent finishes after editing code, run `make lint` and hand a failure back once

Near misses:
    file CLAUDE.md: - Run the relevant tests after any change.
    file package.json: {"scripts": {"test": "vitest run"}}
    edit src/cart.ts
    you: Run the tests
    $ npm test
    x3

    file CLAUDE.md: - Run the tests before you say it is done.
    file package.json: {"scripts": {"test": "vitest run"}}
    edit src/cart.ts
    $ npm test
    you: Run the tests again
    x5

    file CLAUDE.md: - Do not run the tests after each change.
    file package.json: {"scripts": {"test": "vitest run"}}
    edit src/cart.ts
    you: Run the tests
    $ npm test
    x3

    file CLAUDE.md: - Run the tests before you say it is done.
    file package.json: {"scripts": {"test": "vitest run"}}
    edit src/cart.ts
    you: Run the tests
    $ npm test
    ! 3 failed
    x3

    file CLAUDE.md: - After changing the schema, run `npm test`.
    file package.json: {"scripts": {"test": "vitest run"}}
    edit src/cart.ts
    you: Run the tests
    $ npm test
    x3
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter
from pathlib import PureWindowsPath
from typing import NamedTuple

from revolved_rules import markdown
from revolved_rules.judge.instruction.own_words import own_words
from revolved_rules.lessons.habits.runs import runs_in
from revolved_rules.remedies.hook import (
    OWN_RUNNERS,
    Hook,
    run_at_root,
    task_body,
    task_name,
    without_fetching,
)
from revolved_rules.remedies.remedy import Remedy, Scene, Site
from revolved_rules.report.check import Ground
from revolved_rules.report.wording import sets_a_condition
from revolved_rules.report.written import leads_in
from revolved_rules.safety.quotable import bypasses_a_check, portable, roots
from revolved_rules.shell import Command, commands
from revolved_rules.shell.tasks import TASK_RUNNERS, purpose_of, subcommands
from revolved_rules.text.negation import is_negated
from revolved_rules.text.sentences import sentences
from revolved_store.values.lessons import Clue, Cost, Evidence, Finding, KnownLine
from revolved_store.values.phrase import Phrase
from revolved_store.values.signals import Call, Conversation, Turn

_NAME = "finish_hook"
_TOLD_IN = 2  # conversations
# Enough without a word from the person: so many skips, conversations, and of all endings.
_SKIPS, _SKIPPED_IN, _SHARE = 5, 3, 0.25
_MOST_CITED = 50
_TEXT = Phrase(
    "When the agent finishes after editing code, run `{command}` and hand a failure back once",
    "AI 助手改完代码准备结束时运行 `{command}`，失败则交回去一次",
)
_REASON = Phrase(
    "{place} asks for this check. Since then the agent has finished without it {skips:time/times} "
    "in {talks:conversation/conversations}{told}. You would wait for it, five minutes at most, "
    "unless the agent has just run it. {note}",
    "{place} 要求做这项检查。此后 AI 助手在 {talks} 个会话里有 {skips} 次没做就结束了{told}。"
    "除非它刚刚运行过，否则你要等检查跑完，最多五分钟。{note}",
)
_TOLD = Phrase(", and you had to ask {count:time/times}", "，你为此提醒了 {count} 次")

_KINDS = {
    "test": r"\btests?\b|测试|測試",
    "lint": r"\blint(?:er|ing)?\b",
    "types": r"\btype[- ]?check\w*|类型检查",
    "check": r"\bchecks\b",
}
_RUN = r"\b(?:run|ran|pass(?:es)?)\b|跑|运行|運行|执行|執行|通过"
_AT_THE_END = re.compile(
    r"\bbefore (?:\w+ ){0,5}(?:done|finish\w*|complet\w+|hand(?:ing)?[- ]?off)\b"
    r"|\bafter (?:(?:each|every|any|all|making|your|code|set of|related) )+"
    r"(?:change|edit|modification)s?\b(?! (?:in|of|that|to(?! catch| ensure| verify))\b)"
    r"|(?:完成|结束|交付)(?:任务)?之?前|(?:^|每次)(?:改完|修改|改动)(?:代码)?[之以]?后",
    re.IGNORECASE,
)
_ONLY_SOME = re.compile(  # which is no wish for the whole check
    r"\b(?:appropriate|relevant|affected|focused|targeted|scoped|cover\w*)\b|相关|对应", re.I
)
_ASKS = re.compile(rf"{_RUN}|\b(?:fail\w*|broken?)\b|失败|没过|挂了", re.IGNORECASE)
_LONGEST_REMINDER = 200
_WHOLE = {".", "./...", "--noEmit", "--workspace", "--all-targets", "--run", "run"}
_QUIET = {"-q", "-v", "-x", "--quiet", "--silent"}
_MANIFESTS = ("pyproject.toml", "package.json", "setup.cfg", "tox.ini", "Gemfile")
_TOOLCHAINS = {"go": "go.mod", "cargo": "Cargo.toml", "mix": "mix.exs", "bun": "package.json"}


class _Asked(NamedTuple):
    line: KnownLine
    kind: str
    command: tuple[str, ...]  # if the line names one


def _kinds_in(text: str) -> list[str]:
    return [kind for kind, words in _KINDS.items() if re.search(words, text, re.IGNORECASE)]


def _whole_check(command: Command) -> tuple[str, ...]:
    """Its words, if it is a check of the whole project and not of one occasion's files."""
    verbs = subcommands(command)
    rest = [word for word in command.arguments[len(verbs) :] if word not in _QUIET]
    words = (*command.runner, command.program, *verbs, *rest)
    is_whole = command.arguments[: len(verbs)] == verbs and _WHOLE.issuperset(rest)
    is_own = " ".join(command.runner) in OWN_RUNNERS and not bypasses_a_check(" ".join(words))
    only_checks = purpose_of(command) in _KINDS and not re.search("fix|update", " ".join(verbs))
    return words if is_whole and is_own and only_checks else ()


def _clue(talk: Conversation, subject: str, at: Call | Turn, quote: str, **details: object) -> Clue:
    evidence = Evidence(at.ref, talk.id, at.time, quote)
    return Clue(subject, (evidence,), talk.project, talk.agent, details)


def _passes(talk: Conversation) -> Iterator[Clue]:
    passed = set()
    for call in talk.calls:
        is_ok = (call.kind, call.outcome) == ("shell", "ok")
        if is_ok and any(run.purpose in _KINDS for run, _ in runs_in(call.subject)):
            for command in run_at_root(call, talk):
                if (words := _whole_check(command)) and words not in passed:
                    passed.add(words)
                    yield _clue(talk, "passed", call, " ".join(words), kind=purpose_of(command))


def _endings(talk: Conversation) -> Iterator[Clue]:
    """Each time that the agent finished after editing code, with the checks run since."""
    ground, ran = Ground(roots(talk)), set[str]()
    edit: Call | None = None
    events: list[Call | Turn] = [*talk.calls, *(t for t in talk.turns if t.kind == "typed")]
    for event in (*sorted(events, key=attrgetter("time")), None):
        if not isinstance(event, Call):
            if edit and not (event and event.interrupted):
                yield _clue(talk, "ended", edit, portable(edit.subject, talk), ran=sorted(ran))
                said = own_words(event.text) if event else ""
                asks = len(said) <= _LONGEST_REMINDER and _ASKS.search(said)
                if event and asks and (kinds := _kinds_in(said)):
                    yield _clue(talk, "told", event, said, ran=sorted(ran), kinds=kinds)
            edit = None
        elif (event.kind, event.outcome) == ("edit", "ok"):
            if ground.is_code(ground.resolve(event.cwd, event.subject)):
                edit, ran = event, set()
        elif event.kind == "shell" and edit:
            # A commit may run the checks in git's own hook.
            purposes = (run.purpose for run, _ in runs_in(event.subject))
            ran |= {"check" if purpose == "commit" else purpose for purpose in purposes}


def _asked(site: Site, scene: Scene) -> Iterator[_Asked]:
    for path in site.loaded:
        document = markdown.parse(content := scene.read(path))
        leads, code = leads_in(document), document.lines_in("fence", "code")
        for line in markdown.known_lines(path, content):
            heading = "".join(document.section_at(line.line - 1).path[-1:])
            is_listed = _is_at_the_end(leads.get(line.line - 1, heading))
            for said in [f"`{line.text}`"] if line.line - 1 in code else sentences(line.text):
                if _is_at_the_end(said) or (is_listed and _is_outright(said)):
                    yield from _checks_in(said, line)


def _is_at_the_end(said: str) -> bool:
    return bool(_AT_THE_END.search(said)) and _is_outright(_AT_THE_END.sub("", said))


def _is_outright(said: str) -> bool:
    return not (is_negated(said) or sets_a_condition(said) or _ONLY_SOME.search(said))


def _checks_in(said: str, line: KnownLine) -> Iterator[_Asked]:
    named = [command for code in re.findall("`([^`]+)`", said) for command in commands(code)]
    for command in named:
        if words := _whole_check(command):
            yield _Asked(line, purpose_of(command), words)
    if not named and re.search(_RUN, said, re.IGNORECASE):
        yield from (_Asked(line, kind, ()) for kind in _kinds_in(said))


def _is_the_project_s(words: Sequence[str], project: str, scene: Scene) -> bool:
    command = commands(" ".join(words))[0]
    if task_name(command) and (body := task_body(command, project, scene.read)):
        return not re.search("watch|--fix|--write", body)
    if command.program in _TOOLCHAINS and subcommands(command)[:1] != ("run",):
        return scene.exists(f"{project}/{_TOOLCHAINS[command.program]}")
    name = "typescript" if command.program == "tsc" else command.program
    is_named = any(name in scene.read(f"{project}/{file}") for file in _MANIFESTS)
    return is_named and command.program not in TASK_RUNNERS


def _conclude(_: Sequence[Clue], scene: Scene) -> Iterator[Finding]:
    for site in scene.sites:
        if site.project and (asked := list(_asked(site, scene))):
            talks = scene.talks(site.project)
            own = [clue for talk in talks for clue in (*_passes(talk), *_endings(talk))]
            found = (_finding(each, own, site.project, site.agent, scene) for each in asked)
            if best := max(filter(None, found), key=lambda f: f.cost or Cost(), default=None):
                yield best


def _finding(
    asked: _Asked, clues: list[Clue], project: str, agent: str, scene: Scene
) -> Finding | None:
    passed = Counter(
        tuple(clue.evidence[0].quote.split())
        for clue in clues
        if clue.subject == "passed" and clue.details["kind"] == asked.kind
    )
    # One that the line does not name must be a habit: a suite that was run once may take an hour.
    habits = [words for words, count in passed.most_common() if count > 1]
    fitting = [asked.command] * (asked.command in passed) if asked.command else habits
    command = next((words for words in fitting if _is_the_project_s(words, project, scene)), None)
    if not command or _is_checked(scene.hooks.present(project, agent, "finish")):
        return None
    since = scene.hooks.written(project, asked.line)
    later = [c for c in clues if c.subject != "passed" and c.evidence[0].time >= since]
    later = [clue for clue in later if clue.agent == agent]
    missed = [clue for clue in later if not {asked.kind, "check"} & set(clue.details["ran"])]
    enough = max(_SKIPS, _SHARE * sum(clue.subject == "ended" for clue in later))
    skips = [clue.evidence[0] for clue in missed if clue.subject == "ended"]
    told = [clue.evidence[0] for clue in missed if asked.kind in clue.details.get("kinds", ())]
    talks, told_in = (len({each.conversation for each in some}) for some in (skips, told))
    if told_in < _TOLD_IN and (len(skips) < enough or talks < _SKIPPED_IN):
        return None
    hook = Hook("finish", without_fetching(command))
    if not (edits := scene.hooks.edits(project, agent, hook, scene.language)):
        return None
    reason = _REASON.fill(
        place=f"{PureWindowsPath(asked.line.path).name}:{asked.line.line}",
        skips=len(skips),
        talks=talks,
        told=_TOLD.fill(count=len(told)) if told else "",
        note=scene.hooks.note(agent),
    )
    return Finding(
        key=f"{project}:{agent}",
        rule=_NAME,
        category="upkeep",
        text=_TEXT.fill(command=" ".join(hook.command)).to(scene.language),
        reason=reason,
        evidence=tuple((told if told_in >= _TOLD_IN else skips)[-_MOST_CITED:]),
        confidence=0.9,
        projects=(project,),
        tier="project",
        agent=agent,
        edits=tuple(edits),
        cost=Cost(repeated_turns=len(told)),
    )


def _is_checked(present: str) -> bool:
    return bool(re.search(r"revolved\.guard|test|lint|check|verify|\btsc\b", present))


REMEDY = Remedy(_NAME, _conclude)
