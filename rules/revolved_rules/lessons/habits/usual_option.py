"""A program is always given the same option.

The option must be on nine in ten of the program's working runs, in at least three conversations.
Checks, package managers, git and the system's own tools give no lesson, since any agent knows their
options. Nor does an option that only shapes the output or answers a question.

Samples:
    $ yt-dlp "https://example.com/talks" --flat-playlist | head
    x3
    => Pass `--flat-playlist` to `yt-dlp`

    $ pandoc notes.md -o notes.pdf --pdf-engine=xelatex
    x3
    => 运行 `pandoc` 时加上 `--pdf-engine=xelatex`

Near misses:
    $ yt-dlp --flat-playlist https://example.com/talks
    x3
    ---
    $ yt-dlp https://example.com/talks/1

    $ git log --oneline && shopctl orders --json
    x5
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from revolved_rules.lessons.detector import Context, Detector
from revolved_rules.lessons.habits.runs import Run, runs_in
from revolved_rules.lessons.habits.tally import by_subject, cite, habit
from revolved_rules.safety.quotable import (
    bypasses_a_check,
    is_lasting,
    is_passing_path,
    names_a_secret,
    portable,
)
from revolved_rules.shell.tasks import (
    SYSTEM_TOOLS,
    TASK_RUNNERS,
    asks_for_help,
    names,
    subcommands,
    task,
)
from revolved_rules.text.listing import code_list
from revolved_store.values.lessons import Clue, Finding
from revolved_store.values.phrase import Phrase
from revolved_store.values.signals import Conversation

_ENOUGH = 3  # conversations
_NEARLY_ALWAYS = 0.9
_MOST_OPTIONS = 2
_WELL_KNOWN = SYSTEM_TOOLS | TASK_RUNNERS | names("git gh docker cargo go pip uv time")
_OPTION = re.compile(r"--[a-z][\w-]{1,40}(?:=[\w.:,-]{1,40})?")
_VALUE = re.compile(r"[\w.-]{1,40}")
_INCIDENTAL = re.compile(r"json|format|output|quiet|silent|verbose|version|color|yes|dry-run|limit")
_TEXT = Phrase("Pass {options} to `{task}`", "运行 `{task}` 时加上 {options}")


def _observe(talk: Conversation) -> Iterator[Clue]:
    runs = defaultdict(list)
    for call in talk.calls:
        if call.kind == "shell" and call.outcome == "ok":
            for run, step in runs_in(call.subject):
                if _is_unfamiliar(run):
                    runs[run.form].append((call, _options(run, step)))
    for form, own in runs.items():
        name = portable(form, talk)
        counts = Counter(option for _, options in own for option in options)
        call, options = max(own, key=lambda run: sum(counts[option] for option in run[1]))
        details = {"runs": len(own), "options": dict(counts)}
        shown = dict.fromkeys(" ".join(options).split())
        quote = cite(call, " ".join((name, *shown)))
        yield Clue(name, (quote,), talk.project, talk.agent, details)


@lru_cache(maxsize=1024)
def _is_unfamiliar(run: Run) -> bool:
    known = run.purpose != "other" or not _WELL_KNOWN.isdisjoint(task(run.command).split())
    return not (known or asks_for_help(run.command) or is_passing_path(run.form))


def _options(run: Run, step: str) -> list[str]:
    """A switch alone, and any other option with its value: a value that varies is an input."""
    words = [word for word in step.split()[1:] if ">" not in word]
    found, leading = [], True
    for word, following in pairwise((*words, "-")):
        leading &= word.startswith("-")  # what follows these is the operand, or may be
        if not _OPTION.fullmatch(word):
            continue
        is_switch = "=" in word or following.startswith("-")
        # A subcommand's values say what to do, as in `update --status done`.
        if not is_switch and _VALUE.fullmatch(following) and not subcommands(run.command):
            found.append(f"{word} {following}")
        if is_switch or leading:
            found.append(word)
    return [option for option in dict.fromkeys(found) if _can_count(option)]


def _can_count(option: str) -> bool:
    risky = names_a_secret(option) or re.search("key|pass", option) or bypasses_a_check(option)
    return is_lasting(option) and not risky and not _INCIDENTAL.search(option)


def _conclude(clues: Sequence[Clue], context: Context) -> Iterator[Finding]:
    for name, uses in by_subject(clues).items():
        counts = sum((Counter(clue.details["options"]) for clue in uses), Counter[str]())
        least = _NEARLY_ALWAYS * sum(clue.details["runs"] for clue in uses)
        kept = [option for option, count in counts.most_common() if count >= least]
        usual = [o for o in kept if not any(k.startswith(f"{o} ") for k in kept)][:_MOST_OPTIONS]
        shown = [c for c in uses if all(option in c.evidence[0].quote for option in usual)]
        if usual and len(shown) >= _ENOUGH - 1:
            text = _TEXT.fill(options=code_list(usual), task=name)
            marks = (name.rpartition("/")[2], *usual)
            yield habit(
                DETECTOR.name,
                name,
                text,
                shown,
                context,
                total=len(uses),
                needs=_ENOUGH,
                marks=marks,
            )


DETECTOR = Detector("usual_option", conclude=_conclude, observe=_observe)
