"""The same checks come before most commits in a project.

Formatters, linters, type checkers, builds and tests count when they follow an edit of code in at
least three conversations, and in three out of five that commit. Where the agent seldom commits,
the checks that follow its edits count instead. A toolchain's own test or build command, which any
agent runs unasked, is not enough for a line. Options that most runs share, and that make a check
runnable or stricter (`-scheme`, `--strict`), are kept.

Samples:
    edit /home/ann/shop/cart.py
    $ make lint && make test 2>&1 | tail -5
    $ git commit -am "Round the total"
    x3
    => Before committing, run `make lint` and `make test`

    edit /home/ann/shop/src/cart.ts
    $ npx tsc --noEmit
    $ npx eslint src/cart.ts
    x3
    => 改完代码后运行 `npx eslint` 和 `npx tsc --noEmit`

Near misses:
    edit /home/ann/shop/cart.go
    $ go build ./... && go test ./...
    $ git add -A && git commit -m "Round the total"
    x5

    edit /home/ann/shop/cart.py
    $ make lint
    $ git commit -am "Round the total"
    x3
    ---
    edit /home/ann/shop/cart.py
    $ git commit -am "Round the total"
    x4
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from revolved_rules.lessons.detector import Context, Detector
from revolved_rules.lessons.habits.runs import Run, runs_in, spelled_out
from revolved_rules.lessons.habits.tally import SEEN, by_project, cite, habit
from revolved_rules.safety.quotable import is_lasting, portable
from revolved_rules.shell.tasks import CHECKS, names
from revolved_rules.text.listing import code_list
from revolved_store.values.lessons import Clue, Evidence, Finding
from revolved_store.values.phrase import Phrase
from revolved_store.values.signals import Call, Conversation

_BEFORE_COMMIT = Phrase("Before committing, run {checks}", "提交之前运行 {checks}")
_AFTER_EDITS = Phrase("After changing code, run {checks}", "改完代码后运行 {checks}")
_SOME_RAN = Phrase(
    "At least one of these was run in {count} of {total:conversation/conversations} "
    "where it could have been.",
    "在可能出现的 {total} 个会话中，有 {count} 个至少运行了其中一项。",
)
ENOUGH = 3  # conversations
_USUAL = 0.6  # the share of conversations from which a check counts as routine
_MOST_CHECKS = 4
_PROSE = (".md", ".mdx", ".txt", ".rst")
# Any agent runs these unasked. They may complete a routine but do not make one.
_OBVIOUS = frozenset(
    f"{tool} {verb}"
    for tool in names("go cargo npm pnpm yarn bun dotnet swift mix mvn flutter")
    for verb in ("test", "build", "check", "compile", "run build", "run test")
) | {"pytest", "python -m pytest", "python3 -m pytest"}
_NOT_STARTED = ("not found", "not recognized", "unrecognized", "issing script", "No module named")


def _observe(talk: Conversation) -> Iterator[Clue]:
    if talk.project and (clue := routine_clue(talk)):
        yield clue


def _conclude(clues: Sequence[Clue], context: Context) -> Iterator[Finding]:
    for project, own in by_project(clues).items():
        if routine := routine_of(own):
            text = _BEFORE_COMMIT if routine.before_commit else _AFTER_EDITS
            yield habit(
                DETECTOR.name,
                project,
                text.fill(checks=code_list(routine.spellings)),
                routine.clues,
                context,
                total=routine.total,
                needs=ENOUGH,
                marks=routine.forms,
                evidence=routine.evidence,
                seen=_SOME_RAN if routine.forms[1:] else SEEN,
            )


class Routine(NamedTuple):
    before_commit: bool  # else the agent does not commit there, and it follows the edits
    forms: list[str]
    spellings: list[str]  # the same, as they are usually written
    clues: list[Clue]  # the conversations that kept to it
    total: int
    evidence: list[Evidence]


def routine_clue(talk: Conversation) -> Clue | None:
    """The checks that followed an edit of code: up to a commit if there was one, else all."""
    pending: dict[str, tuple[Run, Call]] = {}
    committed: dict[str, tuple[Run, Call]] = {}
    edit = commit = None
    for call in sorted(talk.calls, key=attrgetter("time")):
        if call.kind == "edit" and not call.subject.endswith(_PROSE):
            edit = call
        elif edit and call.kind == "shell" and _ran(call):
            for run, _ in runs_in(call.subject):
                if run.purpose == "commit":
                    commit, committed, pending = call, committed | pending, {}
                elif run.purpose != "other":
                    pending[portable(run.form, talk)] = (run, call)
    if not edit:
        return None
    checks = committed if commit else pending
    spellings = {form: portable(spelled_out(run), talk) for form, (run, _) in checks.items()}
    evidence = [cite(call, spellings[form]) for form, (_, call) in checks.items()]
    evidence.append(cite(commit, "git commit") if commit else cite(edit, edit.tool))
    purposes = {form: run.purpose for form, (run, _) in checks.items()}
    details = {"checks": purposes, "spellings": spellings}
    return Clue("commit" if commit else "edit", tuple(evidence), talk.project, talk.agent, details)


def _ran(call: Call) -> bool:
    if call.outcome == "failed":
        return not any(phrase in call.output[:200] for phrase in _NOT_STARTED)
    return call.outcome in ("ok", "unknown")


def routine_of(clues: Sequence[Clue]) -> Routine | None:
    """Given one project's clues."""
    commits = [clue for clue in clues if clue.subject == "commit"]
    edits = [clue for clue in clues if clue.subject in ("commit", "edit")]
    before_commit = len(commits) >= ENOUGH or len(commits) == len(edits)
    chances = commits if before_commit else edits
    forms = [form for purpose in CHECKS if (form := _usual_form(purpose, chances))]
    forms = [form for form in forms if form not in _OBVIOUS or "test" in form][:_MOST_CHECKS]
    if set(forms) <= _OBVIOUS or (len(forms) < 2 and not before_commit):
        return None
    kept = [clue for clue in chances if not clue.details["checks"].keys().isdisjoint(forms)]
    kept.sort(key=lambda clue: clue.evidence[-1].time)
    evidence, spellings = [], []
    for form in forms:
        spelling, runs = _usual_spelling(form, kept)
        spellings.append(spelling)
        evidence += runs[-ENOUGH:]
    if before_commit:
        evidence += [clue.evidence[-1] for clue in kept[-ENOUGH:]]
    return Routine(before_commit, forms, spellings, kept, len(chances), evidence)


def _usual_spelling(form: str, clues: Sequence[Clue]) -> tuple[str, list[Evidence]]:
    """With its options if most runs agree on them, and the runs that show it."""
    runs = [
        item
        for clue in clues
        for item in clue.evidence
        if item.quote == clue.details["spellings"].get(form)
    ]
    spelling, count = Counter(item.quote for item in runs).most_common(1)[0]
    if 2 * count > len(runs) and is_lasting(spelling):
        return spelling, [item for item in runs if item.quote == spelling]
    return form, runs


def _usual_form(purpose: str, clues: Sequence[Clue]) -> str | None:
    found = [
        forms
        for clue in clues
        if (forms := [form for form, own in clue.details["checks"].items() if own == purpose])
    ]
    least = min(ENOUGH, len(clues))
    if not found or len(found) < max(_USUAL * len(clues), least, 2):
        return None
    counts = Counter(form for forms in found for form in forms)
    # On a tie the project's own task wins over the tool that it calls.
    best = max(counts, key=lambda form: (counts[form], " run " in form, -len(form), form))
    return best if 2 * counts[best] >= len(found) else None


DETECTOR = Detector("checks_before_commit", conclude=_conclude, observe=_observe)
