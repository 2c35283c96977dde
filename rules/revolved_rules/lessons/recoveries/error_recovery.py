"""A call failed for a reason that will come back, and a small change made it work.

The failure must be about the call and not the code: a missing program or module, an unknown
option, the wrong folder, a sandbox, a rejected MCP parameter. Only the change is kept: a runner,
a variable, an option, a folder, an earlier step, a parameter or another tool. Where the error alone
does not show that it will come back, it has to happen in two or three conversations. What a hook
demands is a lesson too. A project gets one line on how to start its Python, however many ways
worked. Lessons rank by the calls that they save: the failures, and the later uses of the cure.

Failures that an edit cured, fixes that contradict each other, paths that are gone, and ways round
a check (`--no-verify`, `git add -f`, `sudo`) give no lesson. A vault note on the same trouble is
cited and raises the rank.

Samples:
    $ python -m pytest
    ! /usr/bin/python: No module named pytest
    $ uv run python -m pytest
    x2
    => Run `python -m pytest` through `uv run`; otherwise dependencies are missing

    $ npm test
    ! npm error enoent Could not read package.json
    $ cd web && npm test
    => Run `npm test` from `web`, not from the project's root

    mcp mcp__wiki__get_page {"page": "Onboarding"}
    ! Invalid arguments: slug is required
    mcp mcp__wiki__get_page {"slug": "Onboarding"}
    => `mcp__wiki__get_page` takes `slug`, not `page`

    mcp mcp__vault__patch_content {"filepath": "plans/week.md", "target": "Monday"}
    ! Error 40080: invalid-target
    edit /home/ann/vault/plans/week.md
    x2
    => Use `Edit` instead of `mcp__vault__patch_content`, which keeps failing

    $ python report.py
    ! bash: python: 未找到命令
    $ python3 report.py
    => 这里没有 `python`，请改用 `python3`

Near misses:
    $ cargo test
    ! error[E0425]: cannot find value `total` in this scope
    edit /home/ann/shop/src/cart.rs
    $ cargo test
    x3

    $ git commit -m "Add the cart"
    ! husky - pre-commit script failed: eslint: command not found
    $ git commit --no-verify -m "Add the cart"
    x3

    $ pandoc notes.md -o notes.pdf
    ! zsh: command not found: pandoc
    $ brew install pandoc
    $ pandoc notes.md -o notes.pdf
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from revolved_rules.lessons.detector import Context, Detector
from revolved_rules.lessons.recoveries.clues import WORKED, recovery_clues
from revolved_rules.lessons.recoveries.known_traps import TRAPS
from revolved_rules.lessons.recoveries.merging import Lesson, gist, lessons_in
from revolved_rules.lessons.recoveries.wording import sentence
from revolved_rules.shell.tasks import names
from revolved_store.values.lessons import Clue, Evidence, Finding, Tier
from revolved_store.values.phrase import Phrase

_TIERS: dict[str, Tier] = {
    "project": "project", "machine": "user", "sandbox": "user", "tool": "memory",
}  # fmt: skip
_OWN_TOOLS = ("aliased_tool", "no_skill", "hook", "other_tool")
_MARKS = {"code_page": ("python", "UTF-8"), "quote": ("zsh", "quot"), "empty_glob": ("zsh", "glob")}
_ONE_TARGET = names(
    "clear install option no_option sandbox_listen subcommand path prefer substitute"
)
_MOST_TARGETS = 3
_MOST_CLUES_CITED = 12

_FIXED = Phrase(
    "This failed in {conversations:conversation/conversations}, and worked after the change.",
    "在 {conversations} 个会话中失败过，改动之后就成功了。",
)
_FAILED = Phrase(
    "This failed in {conversations:conversation/conversations}.",
    "在 {conversations} 个会话中失败过。",
)
_NOTED = Phrase("{reason} Your note {note} covers it too.", "{reason}你的笔记 {note} 也提到了它。")
_TOO_RARE = Phrase(
    "Seen in {conversations:conversation/conversations}. It could be chance until seen in {needs}.",
    "只在 {conversations} 个会话中出现过，可能是偶然；出现在 {needs} 个会话中才会提议。",
)
_CONTRADICTED = Phrase(
    "The same failure was fixed in ways that contradict each other.",
    "同一个错误的几次修复互相矛盾。",
)
_GONE = Phrase("{path} no longer exists.", "{path} 已不存在。")


def _conclude(clues: Sequence[Clue], context: Context) -> Iterator[Finding]:
    for lesson in lessons_in(clues):
        yield _finding(lesson, context)


def _finding(lesson: Lesson, context: Context) -> Finding:
    details = lesson.best.details
    alone = details["way"] in _ONE_TARGET
    targets = [details["target"]] if alone else lesson.targets[:_MOST_TARGETS]
    sandboxed = details["scope"] == "sandbox"
    text = sentence(
        details["way"], targets, details["change"], _wrongs(lesson), details["trouble"], sandboxed
    )
    note = _note_on(lesson, context)
    lack = _lack(lesson, context, noted=note is not None)
    worked = any(clue.evidence[-1].quote.endswith(f"→ {WORKED}") for clue in lesson.clues)
    reason = (_FIXED if worked else _FAILED).fill(conversations=lesson.conversations)
    if note:
        reason = _NOTED.fill(reason=reason, note=note.ref)
    confidence = _worth(lesson) - 0.05 * (details["needs"] - 1) + 0.1 * bool(note)
    projects = Counter(clue.project for clue in lesson.clues if clue.project)
    return Finding(
        key=lesson.key,
        rule="error_recovery",
        category="error_recovery",
        text=text.to(context.language),
        reason=lack or reason,
        evidence=(*_evidence(lesson, targets), *([note] if note else [])),
        confidence=round(confidence / 2 if lack else confidence, 2),
        projects=tuple(project for project, _ in projects.most_common()),
        tier=_TIERS[details["scope"]],
        agent=lesson.best.agent if sandboxed or details["way"] in _OWN_TOOLS else None,
        marks=_marks(lesson.best),
        near=lack is not None,
    )


def _worth(lesson: Lesson) -> float:
    """From 0.6 towards 0.9, by the calls that it saves: each failure, and each use of the cure."""
    uses = {clue.evidence[0].conversation: clue.details["uses"] for clue in lesson.clues}
    saved: float = max(len(lesson.clues), sum(uses.values()))
    if lesson.best.details["scope"] == "machine" and not lesson.best.details["change"]:
        saved = 1 + (saved - 1) / 4  # a slip in the shell's dialect is put right at once
    return 0.9 - 0.3 / math.sqrt(saved)


def _wrongs(lesson: Lesson) -> list[str]:
    """One alias rejects many options. Only cited clues may add theirs."""
    clues = [lesson.best]
    if lesson.best.details["way"] == "aliased":
        clues += lesson.clues[-_MOST_CLUES_CITED:]
    return list(dict.fromkeys(clue.details["wrong"] for clue in clues))[:_MOST_TARGETS]


def _marks(clue: Clue) -> tuple[str, ...]:
    way, target, wrong = (clue.details[name] for name in ("way", "target", "wrong"))
    if way == "trap":
        return TRAPS[target].marks
    if way == "slow":
        return (target, "time")
    if way == "race":
        return (target, "parallel")
    if way in _MARKS:
        return _MARKS[way]
    if way.startswith("sandbox"):
        return ("sandbox", target)
    if way in ("absent", "no_wrapper", "no_subcommand", "no_skill", "no_prefix"):
        return ()  # a line that holds the name may well be the one that recommends it
    if way in ("substitute", "prefer", "subcommand", "moved", "hook"):
        return (clue.details["change"],)
    parts = (target.rpartition("__")[2], wrong, *gist(clue).split("\t"))
    return tuple(part for part in parts if part)


def _evidence(lesson: Lesson, targets: list[str]) -> list[Evidence]:
    """The latest clues, and whichever others show what the sentence names."""
    firsts = {clue.details["target"]: clue for clue in reversed(lesson.clues)}
    cited = [lesson.best, *(firsts[target] for target in targets)]
    cited += lesson.clues[-_MOST_CLUES_CITED:]
    by_ref: dict[str, Evidence] = {}
    for clue in cited:
        for item in clue.evidence:
            by_ref.setdefault(item.ref, item)
    return sorted(by_ref.values(), key=lambda item: item.time)


def _lack(lesson: Lesson, context: Context, noted: bool) -> Phrase | None:
    details = lesson.best.details
    if lesson.contradicted:
        return _CONTRADICTED
    if details["way"] in ("folder", "moved", "path") and _is_gone(lesson.best, context):
        return _GONE.fill(path=details["change"])
    if lesson.conversations + noted < details["needs"]:
        return _TOO_RARE.fill(conversations=lesson.conversations, needs=details["needs"])
    return None


def _is_gone(clue: Clue, context: Context) -> bool:
    path = clue.details["change"]
    if clue.details["scope"] != "project":
        return path.startswith("/") and context.exists(path) is False
    if not clue.project or not context.exists(clue.project):
        return False  # with the whole project away, its parts say nothing
    return context.exists(f"{clue.project}/{path.removeprefix('./')}") is False


def _note_on(lesson: Lesson, context: Context) -> Evidence | None:
    """A passage that names both the failing program and either the error or the cure."""
    details = lesson.best.details
    program = details["target"].split()[0].rpartition("__")[2]
    for second in (details["wrong"], gist(lesson.best), details["error"]):
        if len(second) < 4 or second in ("failed", "not found", "refused") or second in program:
            continue
        words = (program.lower(), second.lower())
        for note in context.notes_with(words):
            for passage in note.passages:
                if all(word in passage.text.lower() for word in words):
                    return Evidence(note.path, None, passage.time, passage.text[:240])
    return None


DETECTOR = Detector("error_recovery", conclude=_conclude, observe=recovery_clues)
