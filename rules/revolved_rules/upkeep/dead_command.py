"""A package script, or a make or just target, that is gone.

One that was renamed is recognised by its unchanged body, or by the same words in its name.

Samples:
    package.json: {"scripts": {"docs:serve": "vitepress dev"}}
    CLAUDE.md: Preview with `pnpm docs:serve`.
    ---
    package.json: {"scripts": {"docs": "vitepress dev"}}
    => CLAUDE.md: Preview with `pnpm docs`.

    Makefile: pack:
      test:
    README.md: ```sh
      make pack  # 打包
      make test  # 测试
      ```
    ---
    Makefile: test:
    => README.md: ```sh
      make test  # 测试
      ```

    justfile: ship: build
    AGENTS.md: When the tests pass, run `just ship` and tell the team.
    ---
    justfile: build:
    ?? AGENTS.md:1 just ship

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

from revolved_rules.drift import manifests, tone
from revolved_rules.drift.commands import Invocation, invocations
from revolved_rules.drift.document import Document, Spot
from revolved_rules.drift.fault import Fault, Replace, delete_entry
from revolved_rules.drift.project import Project
from revolved_rules.drift.shell_context import folder_entered
from revolved_rules.drift.tree import ancestors, join, name_of
from revolved_store.values.phrase import Phrase

_RENAMED = Phrase("`{old}` is now `{new}` in {file}", "{file} 里的 `{old}` 已改名为 `{new}`")
_GONE = Phrase("{file} no longer has `{old}`", "{file} 里已经没有 `{old}`")
_UNKNOWN = Phrase("{file} has no `{old}`", "{file} 里没有 `{old}`")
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
    name = call.script.text
    defining = [path for path in files if _defines(project, path, name)]
    own = _nearest(project, document.folder, files)
    if not files or own in defining or not document.is_code(call.spot):
        return None
    if call.may_be_program and any(name in package for package in project.dependencies):
        return None
    if entered := folder_entered(document, call.spot):
        folder = join(document.folder, entered)
        own = _nearest(project, folder, files) if folder in project.tree.now else own
    if defining and (
        own is None or own in defining or _may_mean(project, document, call, own, defining)
    ):
        return None
    for path in [own] if own and defining else sorted(files, key=lambda path: path != own)[:12]:
        if fault := _once_in(project, document, call, path):
            return fault
    if own and not defining and _is_surely_meant_for(project, document, call, own):
        reason = _UNKNOWN.fill(file=own, old=name)
        return Fault(document, call.spot.line, call.spot.text, reason, cause=name)
    return None


def _is_surely_meant_for(project: Project, document: Document, call: Invocation, path: str) -> bool:
    """A script that never existed may be another project's, unless its company says otherwise."""
    spot, text = call.spot, project.sources[path]
    if call.may_be_program or _INCLUDES.search(text) or tone.is_supposed(document, spot):
        return False
    if not tone.is_claim(document, spot):
        return False
    block = document.block_at(spot.line, "fence", "list", "table")
    company = {
        other.script.text
        for other in invocations(document)
        if block and other.runner == call.runner and block.start < other.spot.line <= block.end
    }
    known = sum(_defines(project, path, name) for name in company)
    if document.layer == "docs" or "/" in document.name or folder_entered(document, spot):
        return known >= 2 and 2 * known > len(company)
    return bool(manifests.scripts_in(path, text))


def _nearest(project: Project, folder: str, files: list[str]) -> str | None:
    living = [path for path in files if path in project.sources and not path.endswith(".mk")]
    by_folder = {path.rpartition("/")[0]: path for path in living}
    return next(
        (by_folder[place] for place in (folder, *ancestors(folder)) if place in by_folder), None
    )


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


def _parts(name: str) -> list[str]:
    return sorted(re.split(r"[:_-]", name))


def _once_in(project: Project, document: Document, call: Invocation, path: str) -> Fault | None:
    name, spot, history = call.script.text, call.spot, project.history

    def has_it(text: str) -> bool:
        return name in text and name in manifests.scripts_in(path, text)

    known = next((age for age, text in history.earlier_texts(path) if has_it(text)), None)
    if known is None:
        return None
    last = history.ended(path, has_it, known)
    if not (tone.is_claim(document, spot) or project.is_older(document, spot.line, last.age)):
        return None
    then = manifests.scripts_in(path, history.content(last.before))
    now = manifests.scripts_in(path, project.sources.get(path, ""))
    after = manifests.scripts_in(path, history.content(last.after))
    heirs = [new for new in now if new not in then and after.get(new) == (then.get(name) or None)]
    heirs = [new for new in heirs if new in after]
    heirs = heirs or [new for new in now if new not in then and _parts(new) == _parts(name)]
    evidence = (history.commits[last.age].evidence(f"{path}: {name}"),)
    if len(heirs) == 1:
        reason = _RENAMED.fill(old=name, new=heirs[0], file=path)
        rename = (Replace(document, call.script, heirs[0]),)
        return Fault(document, spot.line, spot.text, reason, evidence, rename, name)
    reason = _GONE.fill(old=name, file=path)
    fixes = delete_entry(document, Spot(spot.line, spot.start, call.script.end, spot.text))
    return Fault(document, spot.line, spot.text, reason, evidence, fixes, name)
