"""A package script, or a make or just target, that was there when its line was written.

One that was renamed is recognised by its unchanged body, or by the same words in its name.
One that was split into several has no heir.

Samples:
    package.json: {"scripts": {"docs:serve": "vitepress dev"}}
    CLAUDE.md: Preview with `pnpm docs:serve`.
    ---
    package.json: {"scripts": {"docs": "vitepress dev"}}
    => CLAUDE.md: Preview with `pnpm docs`.

    package.json: {"scripts": {"watch": "tsc -w"}}
    CLAUDE.md: Rebuild on save with `pnpm watch`.
    ---
    package.json: {"scripts": {"dev": "tsc -w"}}
    ---
    package.json: {"scripts": {"dev": "node server.js"}}
    ?? CLAUDE.md:1 pnpm watch

    Makefile: pack:
      test:
    README.md: ```sh
      make pack  # 打包
      make test  # 测试
      ```
    ---
    Makefile: test:
    ?? README.md:2 make pack

    justfile: ship: build
    AGENTS.md: When the tests pass, run `just ship` and tell the team.
    ---
    justfile: build:
    ?? AGENTS.md:1 just ship

    package.json: {"scripts": {"test": "jest"}}
    CLAUDE.md: Run `pnpm test`.
    ---
    package.json: {"scripts": {"test:lite": "jest", "test:pg": "DB=pg jest"}}
    ?? CLAUDE.md:1 pnpm test

Near misses:
    package.json: {"scripts": {"tsc": "tsc"}, "devDependencies": {"tsc": "1"}}
    CLAUDE.md: Run `pnpm tsc`, and make sure that you just wait.
    ---
    package.json: {"devDependencies": {"tsc": "1"}}

    package.json: {"scripts": {"dev": "vite"}}
    README.md: 运行 `cd web && npm run dev`。
    ---
    package.json: {}
    web/package.json: {"scripts": {"dev": "vite"}}
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import partial

from revolved_rules.neat import manifests, tone
from revolved_rules.neat.commands import Invocation, invocations, runs_a_script, working_folders
from revolved_rules.neat.document import Document
from revolved_rules.neat.fault import Fault, Replace
from revolved_rules.neat.history import History
from revolved_rules.neat.paths import name_of
from revolved_rules.neat.project import Project, Truth
from revolved_store.values.phrase import Phrase

_RENAMED = Phrase("`{old}` is now `{new}` in {file}", "{file} 里的 `{old}` 已改名为 `{new}`")
_GONE = Phrase("{file} no longer has `{old}`", "{file} 里已经没有 `{old}`")
_INCLUDES = re.compile(r"^[-s]?include |^(?:import|mod)\b", re.M)


def check(project: Project) -> Iterator[Fault]:
    files = defaultdict(list)
    for path in sorted({*project.sources, *project.tree.gone.files}):
        if runner := manifests.runner_of(path):
            files[runner].append(path)
    for document in project.reviewed():
        for call in invocations(document):
            if fault := _judge(project, document, call, files[call.runner]):
                yield fault


def _defines(project: Project, path: str, name: str) -> bool:
    scripts = manifests.scripts_in(path, project.sources.get(path, ""))
    patterns = (script.replace("%", "*") for script in scripts if "%" in script)
    return name in scripts or any(fnmatchcase(name, pattern) for pattern in patterns)


def _judge(
    project: Project, document: Document, call: Invocation, files: list[str]
) -> Fault | None:
    name, spot, history = call.script.text, call.spot, project.history
    defining = [path for path in files if _defines(project, path, name)]
    if not files or _nearest([document.folder], defining) or not document.is_code(spot):
        return None
    if call.may_be_program and any(name in package for package in project.dependencies):
        return None
    folders = working_folders(project, document, spot)
    own = _nearest(folders, [path for path in files if path in project.sources])
    if not folders or not tone.is_claim(document, spot) or tone.is_made_elsewhere(document, spot):
        return None
    if defining and (
        not own or own in defining or _may_mean(project, document, call, own, defining)
    ):
        return None
    for path in [own] if own and defining else sorted(files, key=lambda path: path != own)[:12]:
        truth = project.when_true(document, spot, partial(_had_script, history, path, name))
        if truth:
            truth = Truth(truth.age, truth.is_certain and path == own and not defining)
            return _fault(project, document, call, path, truth)
    return None


def _had_script(history: History, path: str, name: str, age: int) -> bool:
    return name in manifests.scripts_in(path, history.text(path, age))


def _nearest(folders: list[str], files: list[str]) -> str | None:
    by_folder = {path.rpartition("/")[0]: path for path in files if not path.endswith(".mk")}
    return next((by_folder[folder] for folder in folders if folder in by_folder), None)


def _may_mean(
    project: Project, document: Document, call: Invocation, own: str, defining: list[str]
) -> bool:
    """Whether the command may be meant for another of the project's manifests."""
    if _INCLUDES.search(project.sources[own]):
        return True
    line = call.spot.line
    context = " ".join([*document.headings(line)[1:], document.lead_in(line), document.name])
    folders = (name_of(path.rpartition("/")[0]) for path in defining)
    return any(folder.lower() in context.lower() for folder in folders)


def _parts(name: str) -> set[str]:
    return set(re.split(r"[:_-]", name))


def _callers_followed(project: Project, manifest: str, old: str, new: str, age: int) -> bool:
    """Whether the manifest, hooks and CI now run the new name wherever they ran the old."""

    def calls(name: str, text: str) -> int:
        runner = r"\b(?:run|yarn|pnpm|bun|make|just)"
        return len(re.findall(rf"{runner} {re.escape(name)}(?![\w:-])", text))

    history = project.history
    paths = [manifest, *(path for path in project.sources if path.startswith("."))]
    history.load(history.version(path, age) for path in paths)
    return all(
        calls(old, history.text(path, age)) <= calls(new, project.sources.get(path, ""))
        for path in paths
    )


def _fault(
    project: Project, document: Document, call: Invocation, path: str, truth: Truth
) -> Fault:
    name, spot, history = call.script.text, call.spot, project.history
    last = history.ended(path, lambda text: name in manifests.scripts_in(path, text), truth.age)
    then = manifests.scripts_in(path, history.content(last.before))
    now = manifests.scripts_in(path, project.sources.get(path, ""))
    after = manifests.scripts_in(path, history.content(last.after))
    fresh = [new for new in now if new not in then]
    heirs = [new for new in fresh if then.get(name) and after.get(new) == then[name]]
    heirs = heirs or [new for new in fresh if _parts(new) == _parts(name)]
    is_split = sum(_parts(name) < _parts(new) for new in after.keys() - then.keys()) > 1
    evidence = (history.commits[last.age].evidence(f"{path}: {name}"),)
    if len(heirs) != 1 or is_split:
        reason = _GONE.fill(old=name, file=path)
        return Fault(document, spot.line, spot.text, reason, evidence, cause=name)
    [new] = heirs
    is_listed = any(other.script.text == new for other in invocations(document))
    # `npm start` needs no `run`, but its heir would.
    renamed = spot.text.removesuffix(name) + new
    does_the_same = now[new] == then.get(name) or _parts(new) == _parts(name)
    is_certain = truth.is_certain and does_the_same and not is_listed and runs_a_script(renamed)
    # A sentence may tell what a hook or CI runs, and that may have turned to another script.
    is_told_of = any(map(str.isalpha, document.line(spot.line)[: spot.start]))
    if is_certain and is_told_of and not document.code_block(spot.line):
        is_certain = _callers_followed(project, path, name, new, truth.age)
    fixes = (Replace(document, call.script, new),) if is_certain else ()
    reason = _RENAMED.fill(old=name, new=new, file=path)
    return Fault(document, spot.line, spot.text, reason, evidence, fixes, name)
