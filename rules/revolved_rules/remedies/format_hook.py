r"""The agent runs the project's formatter by hand after its edits: a hook does it for each file.

Samples:
    file go.mod: module shop
    edit cart.go
    $ gofmt -s -w cart.go
    edit till.go
    $ gofmt -s -w till.go && go test ./...
    x3
    => Format each file that the agent edits with `gofmt -s -w`

    file Makefile: fmt: ; gofumpt -w .
    edit cart.go
    $ gofumpt -w cart.go
    x5
    => Format each file that the agent edits with `gofumpt -w`

    file package.json: {"scripts": {"format": "prettier --write 'src/**/*.{ts,tsx}'"}}
    you: 把购物车的样式改一下
    edit src/cart.ts
    $ pnpm format
    x5
    => AI 助手每改一个文件，就用 `pnpm exec prettier --write` 格式化

    file Cargo.toml: [package]\nedition = "2021"
    edit src/main.rs
    $ cargo fmt --all
    x5
    => Format each file that the agent edits with `rustfmt --edition 2021`

Near misses:
    file go.mod: module shop
    edit cart.go
    $ gofmt -l .
    x5

    file pyproject.toml: [project]
    edit cart.py
    $ black cart.py
    x5

    file pyproject.toml: [tool.ruff]
    edit cart.py
    $ ruff format cart.py
    ! ruff: command not found
    x5

    file pyproject.toml: [tool.ruff]
    edit cart.py
    $ uvx ruff format cart.py
    $ ruff format --line-length 60 cart.py
    $ cd tools && ruff format
    x5

    file go.mod: module shop
    file .claude/hooks: gofmt -w
    edit cart.go
    $ gofmt -w cart.go
    x5
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from revolved_rules.remedies.hook import (
    OWN_RUNNERS,
    Hook,
    run_at_root,
    task_body,
    task_name,
    without_fetching,
)
from revolved_rules.remedies.remedy import Remedy, Scene
from revolved_rules.safety.quotable import portable
from revolved_rules.shell import Command, commands
from revolved_rules.shell.tasks import EVERYDAY, PACKAGE_MANAGERS, purpose_of
from revolved_store.values.lessons import Clue, Cost, Evidence, Finding
from revolved_store.values.phrase import Phrase
from revolved_store.values.signals import Conversation

_NAME = "format_hook"
_CALLS, _CONVERSATIONS = 5, 3
_CALLS_IN_ANY = 15  # number of conversations
_MOST_CITED = 200
_TEXT = Phrase(
    "Format each file that the agent edits with `{command}`",
    "AI 助手每改一个文件，就用 `{command}` 格式化",
)
_REASON = Phrase(
    "The agent ran the formatter by hand {runs:time/times} in {talks:conversation/conversations}, "
    "{alone} of them in a call of its own. A hook would run it on each edited file ({files}). "
    "{note}",
    "AI 助手在 {talks} 个会话里手动格式化了 {runs} 次，其中 {alone} 次单独占用一次调用。"
    "hook 会在每次修改后格式化那个文件（{files}）。{note}",
)


class _Formatter(NamedTuple):
    """Only those that change layout alone: one that drops unused imports would undo half a job."""

    writes: str  # the words with which it rewrites a file
    suffixes: str
    named_in: str  # the project's files, of which one must show that it is the project's own
    sign: str = ""  # what that file must hold, unless it is named for the tool
    kept: str = ""  # options that change the result, and so go into the hook
    added: str = ""


_WEB = ".js .jsx .mjs .cjs .ts .tsx .mts .css .scss .vue .json"
_FORMATTERS = {
    "gofmt": _Formatter("-w", ".go", "go.mod go.work", kept="-s"),
    "gofumpt": _Formatter("-w", ".go", ".golangci.yml .golangci.yaml Makefile", "gofumpt"),
    "rustfmt": _Formatter("", ".rs", "Cargo.toml"),
    "ruff": _Formatter(
        "format", ".py .pyi", "pyproject.toml ruff.toml .ruff.toml", "ruff", "", "--force-exclude"
    ),
    "black": _Formatter("", ".py .pyi", "pyproject.toml .pre-commit-config.yaml", "black"),
    "prettier": _Formatter("--write", f"{_WEB} .md .yml .yaml .html", "package.json", "prettier"),
    "biome": _Formatter("format --write", _WEB, "biome.json biome.jsonc"),
    "dart": _Formatter("format", ".dart", "pubspec.yaml"),
    "mix": _Formatter("format", ".ex .exs .heex", ".formatter.exs"),
    "clang-format": _Formatter("-i", ".c .h .cc .cpp .hpp", ".clang-format"),
    "stylua": _Formatter("", ".lua", "stylua.toml .stylua.toml"),
}
_FRONTS: dict[tuple[str, ...], tuple[str, ...]] = {
    ("cargo", "fmt"): ("rustfmt",),
    ("go", "fmt"): ("gofmt", "-w"),
}
_IDLE_OPTIONS = {"-q", "--quiet", "-l", "--all", "--cache", "--ignore-unknown", "-u"}
_IN_A_SCRIPT = {"npm": "npx", "pnpm": "pnpm exec", "yarn": "yarn", "bun": "bunx"}
_FOLDER = re.compile(r"(?:\./)?((?:[\w-][\w.-]*/)*(?:[\w-]+$)?)")
_SIGNS = ("fmt", "format", "gofumpt", "prettier", "black", "stylua")  # each use holds one
_MAYBE_BY_A_HOOK = re.compile("|".join((*_SIGNS, "biome", "ruff", "lint")))


class _Use(NamedTuple):
    tool: str
    command: tuple[str, ...]
    operands: tuple[str, ...]


def _use_of(command: Command) -> _Use | None:
    """None unless it rewrites files, in a way that can be repeated for one file."""
    words = (command.program, *command.arguments)
    tool, *arguments = (*_FRONTS[words[:2]], *words[2:]) if words[:2] in _FRONTS else words
    known = _FORMATTERS.get(tool)
    if not known or " ".join(command.runner) not in OWN_RUNNERS:
        return None
    writes, kept = known.writes.split(), [word for word in known.kept.split() if word in arguments]
    rest = [word for word in arguments if word not in (*writes, *kept, *_IDLE_OPTIONS)]
    if not set(writes) <= set(arguments) or any(word.startswith("-") for word in rest):
        return None
    return _Use(tool, (*command.runner, tool, *kept, *writes, *known.added.split()), tuple(rest))


def _formats(command: Command) -> bool:
    return bool(_use_of(command) or (task_name(command) and purpose_of(command) == "format"))


def _observe(talk: Conversation) -> Iterator[Clue]:
    has_edited = False
    for call in sorted(talk.calls, key=attrgetter("time")) if talk.project else ():
        has_edited = has_edited or (call.kind, call.outcome) == ("edit", "ok")
        if not has_edited or (call.kind, call.outcome) != ("shell", "ok"):
            continue
        if not any(map(call.subject.lower().replace("--format", "").__contains__, _SIGNS)):
            continue
        if command := next(filter(_formats, run_at_root(call, talk)), None):
            has_edited = False
            alone = all(c.name in EVERYDAY or _formats(c) for c in commands(call.subject))
            quote = portable(call.subject, talk)[:200]
            yield Clue(
                f"{command.name} {'alone' if alone else 'with others'}",
                (Evidence(call.ref, talk.id, call.time, quote),),
                talk.project,
                talk.agent,
                {"run": portable(command.text, talk), "alone": alone},
            )


def _hooks_for(run: str, project: str, scene: Scene) -> Iterator[tuple[str, Hook]]:
    """Each formatter behind a command, by its name."""
    for command in commands(run)[:1]:
        if use := _use_of(command):
            yield use.tool, _hook(use, (), is_whole=False)
        runner = _IN_A_SCRIPT.get(command.program, "mise exec --" * (command.program == "mise"))
        for step in commands(task_body(command, project, scene.read).replace("@", "")):
            if (use := _use_of(step)) and not step.folder and not step.assignments:
                is_supplied = step.runner or (
                    command.program in PACKAGE_MANAGERS and use.tool not in ("prettier", "biome")
                )
                yield use.tool, _hook(use, () if is_supplied else runner.split(), is_whole=True)


def _hook(use: _Use, runner: Sequence[str], is_whole: bool) -> Hook:
    """A task's operands are all that the project formats. The agent's are only examples."""
    known = _FORMATTERS[use.tool].suffixes.split()
    ends = (operand.rpartition("/")[2].partition(".")[2] for operand in use.operands)
    named = {f".{word}" for end in ends for word in re.findall(r"\w+", end)}
    # Prose and data are formatted only where that was seen to be meant.
    usual = (
        known if is_whole else [each for each in known if use.tool != "prettier" or each in _WEB]
    )
    suffixes = [each for each in known if each in named] or usual
    found = (_FOLDER.match(operand) for operand in use.operands if is_whole)
    folders = [match[1].rstrip("/") if match else "" for match in found]
    command = without_fetching((*runner, *use.command))
    return Hook("format", command, tuple(suffixes), tuple(folders) if all(folders) else ())


def _conclude(clues: Sequence[Clue], scene: Scene) -> Iterator[Finding]:
    sites = {(site.project, site.agent) for site in scene.sites}
    groups: dict[tuple[str, str, str], list[tuple[Clue, Hook]]] = defaultdict(list)
    for clue in clues:
        if clue.project and clue.agent and (clue.project, clue.agent) in sites:
            for tool, form in _hooks_for(clue.details["run"], clue.project, scene):
                groups[clue.project, clue.agent, tool].append((clue, form))
    for (project, agent, tool), seen in groups.items():
        runs = {clue.evidence[0]: clue.details["alone"] for clue, _ in seen}
        alone = [evidence for evidence, is_alone in runs.items() if is_alone]
        talks = len({evidence.conversation for evidence in runs})
        if len(runs) < (_CALLS if talks >= _CONVERSATIONS else _CALLS_IN_ANY) or not alone:
            continue
        hook = _settled(tool, [hook for _, hook in seen], project, scene)
        if not hook or _is_hooked(tool, scene.hooks.present(project, agent, "format")):
            continue
        if edits := scene.hooks.edits(project, agent, hook, scene.language):
            files = " ".join((*(f"{folder}/" for folder in hook.folders), *hook.suffixes))
            counts = {"runs": len(runs), "talks": talks, "alone": len(alone)}
            yield Finding(
                key=f"{project}:{agent}:{tool}",
                rule=_NAME,
                category="upkeep",
                text=_TEXT.fill(command=" ".join(hook.command)).to(scene.language),
                reason=_REASON.fill(files=files, note=scene.hooks.note(agent), **counts),
                evidence=tuple(alone[-_MOST_CITED:]),
                confidence=0.9,
                projects=(project,),
                tier="project",
                agent=agent,
                edits=tuple(edits),
                cost=Cost(needless_calls=len(alone)),
            )


def _is_hooked(tool: str, present: str) -> bool:
    """A hook of ours names its tool. One of the person's may format by any means."""
    return any(
        tool in line.split() if "revolved.guard" in line else _MAYBE_BY_A_HOOK.search(line)
        for line in present.lower().replace("run=", "").split("\n")
    )


def _settled(tool: str, hooks: list[Hook], project: str, scene: Scene) -> Hook | None:
    """The commonest form, if the project's files show that the formatter is its own."""
    known = _FORMATTERS[tool]
    contents = {name: scene.read(f"{project}/{name}") for name in known.named_in.split()}
    if not any(text and (known.sign in text or tool in name) for name, text in contents.items()):
        return None
    command = Counter(hook.command for hook in hooks).most_common(1)[0][0]
    alike = [hook for hook in hooks if hook.command == command]
    if tool == "rustfmt":  # which cargo tells it
        edition = re.search(r'(?m)^edition *= *"(\d{4})"', contents["Cargo.toml"])
        if not edition:
            return None
        command += ("--edition", edition[1])
    suffixes = sorted({suffix for hook in alike for suffix in hook.suffixes})
    folders = sorted({folder for hook in alike for folder in hook.folders})
    return Hook("format", command, tuple(suffixes), tuple(folders))


REMEDY = Remedy(_NAME, _conclude, _observe)
