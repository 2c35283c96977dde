"""A project's tools are nearly always started in one way that an agent could not guess.

That is a runner (`uv run pytest`, `bundle exec rspec`, `docker compose exec web rails`), a wrapper
script (`./gradlew`) or a package manager other than npm, in at least three conversations and four
out of five that use the tool. A form that the checks before a commit already name is left to that
rule, and one whose plain form was seen to fail is left to error recovery.

Samples:
    $ poetry run pytest tests/test_cart.py -q
    $ poetry run mypy shop
    x3
    => Run `mypy` and `pytest` through `poetry run`

    $ pnpm install && pnpm run dev
    x3
    => 这个项目用 `pnpm` 安装依赖和运行脚本

Near misses:
    $ poetry run pytest
    x3
    ---
    $ pytest
    x2

    $ npm install && npx prisma generate
    x5
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from revolved_rules.lessons.detector import Context, Detector
from revolved_rules.lessons.habits.checks_before_commit import ENOUGH, routine_clue, routine_of
from revolved_rules.lessons.habits.runs import Run, runs_in
from revolved_rules.lessons.habits.tally import by_project, by_subject, cite, habit
from revolved_rules.safety.quotable import portable
from revolved_rules.shell.tasks import PACKAGE_MANAGERS, names
from revolved_rules.text.listing import code_list
from revolved_store.values.lessons import Clue, Finding
from revolved_store.values.phrase import Phrase
from revolved_store.values.signals import Conversation

_NEARLY_ALWAYS = 0.8
_MOST_TOOLS = 3
_PACKAGES = "packages"  # stands for whichever package manager was used
_GUESSABLE = ("", "npm", "npx", "bunx", "python -m", "python3 -m", "py -m", "pnpm exec")
# People ask the registry through npm, whichever manager their project uses.
_NOT_OF_THE_PROJECT = names("-g --global view info show search whoami login publish pack --version")
_BUILD_WRAPPERS = {"gradlew": "gradle", "mvnw": "mvn"}
_ALSO_WORTH_IT = names("python rails rake gradle mvn")  # besides the checks

_RUNNER = Phrase("Run {tools} through {way}", "通过 {way} 运行 {tools}")
_PATH = Phrase("Run {way}, not a globally installed copy", "使用 {way}，不要用全局安装的版本")
_MANAGER = Phrase(
    "Use {way} to install packages and run scripts in this project",
    "这个项目用 {way} 安装依赖和运行脚本",
)


def _observe(talk: Conversation) -> Iterator[Clue]:
    if not talk.project:
        return
    seen: dict[tuple[str, str, bool], Clue] = {}
    for call in talk.calls:
        if call.kind != "shell" or call.outcome not in ("ok", "failed"):
            continue
        broke = call.outcome == "failed" and _could_not_start(call.output)
        for run, _ in runs_in(call.subject):
            tool, way = _tool_and_way(run)
            if tool and (tool, way, broke) not in seen:
                details = {"way": portable(way, talk), "broke": broke}
                quote = cite(call, portable(run.form, talk))
                seen[tool, way, broke] = Clue(f"tool {tool}", (quote,), talk.project, None, details)
    if any(way not in _GUESSABLE for _, way, _ in seen) and (routine := routine_clue(talk)):
        yield routine
    yield from seen.values()


def _could_not_start(output: str) -> bool:
    return any(text in output for text in ("command not found", "No module named", "recognized"))


def _tool_and_way(run: Run) -> tuple[str, str]:
    command = run.command
    if command.name in PACKAGE_MANAGERS and not command.runner:
        own = _NOT_OF_THE_PROJECT.isdisjoint(command.arguments)
        return (_PACKAGES, command.name) if own else ("", "")
    tool = _BUILD_WRAPPERS.get(command.name, command.name.rstrip("0123456789."))
    if run.purpose == "commit" or (run.purpose == "other" and tool not in _ALSO_WORTH_IT):
        return "", ""
    if command.runner:
        return tool, " ".join(command.runner).removesuffix(" python -m")
    shadows_global = "bin/" in command.program or command.name in _BUILD_WRAPPERS
    return tool, command.program if shadows_global else ""


def _conclude(clues: Sequence[Clue], context: Context) -> Iterator[Finding]:
    for project, own in by_project(clues).items():
        routine = routine_of(own)
        told = routine.forms if routine and len(routine.clues) >= ENOUGH else []
        tools: dict[str, dict[str, list[Clue]]] = defaultdict(dict)
        for subject, uses in sorted(by_subject(own).items()):
            if subject.startswith("tool ") and (way := _usual_way(uses)):
                kept = [clue for clue in uses if clue.details["way"] == way]
                tools[way][subject.removeprefix("tool ")] = kept
        for way, uses_by_tool in tools.items():
            if not any(f"{form} ".startswith(f"{way} ") for form in told):
                yield _finding(project, way, uses_by_tool, context)


def _usual_way(uses: Sequence[Clue]) -> str | None:
    way, count = Counter(str(clue.details["way"]) for clue in uses).most_common(1)[0]
    if way in _GUESSABLE or way.startswith(("~", "/")) or any(c.details["broke"] for c in uses):
        return None
    return way if count >= max(_NEARLY_ALWAYS * len(uses), ENOUGH - 1) else None


def _finding(project: str, way: str, uses: dict[str, list[Clue]], context: Context) -> Finding:
    ranked = sorted(uses, key=lambda tool: -len(uses[tool]))
    named = [tool for tool in ranked if len(uses[tool]) >= ENOUGH][:_MOST_TOOLS] or ranked[:1]
    wrapper = "/" in way and " " not in way
    text = _MANAGER if named == [_PACKAGES] else _PATH if wrapper else _RUNNER
    commonest = uses[named[0]]
    return habit(
        DETECTOR.name,
        f"{project}:{way}",
        text.fill(way=code_list([way]), tools=code_list(named)),
        commonest,
        context,
        total=len(commonest),
        needs=ENOUGH,
        marks=(way,),
        evidence=[clue.evidence[0] for tool in named for clue in _latest(uses[tool])],
    )


def _latest(clues: list[Clue]) -> list[Clue]:
    return sorted(clues, key=lambda clue: clue.evidence[0].time)[-ENOUGH:]


DETECTOR = Detector("command_form", conclude=_conclude, observe=_observe)
