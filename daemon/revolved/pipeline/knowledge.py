"""What the agents are already told, read once per run."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from revolved.memory.record import TARGET, known_graph
from revolved.memory.server import is_reachable
from revolved.sources import instructions
from revolved.targets import files
from revolved.workspace import Workspace
from revolved_rules import markdown
from revolved_rules.meaning import Told
from revolved_store import signals
from revolved_store.values.graph import Graph
from revolved_store.values.lessons import KnownLine


class Knowledge:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._by_file: dict[Path, Told] = {}
        self._files: dict[tuple[str, str | None], list[Path]] = {}
        self._agents: dict[str | None, list[str]] = {}

    @cached_property
    def graph(self) -> Graph:
        return known_graph(self._workspace)

    @cached_property
    def memory_is_reachable(self) -> bool:
        return is_reachable(self._workspace)

    @cached_property
    def in_memory(self) -> Told:
        said = (fact.value for fact in self.graph if fact.kind == "observation")
        return Told([KnownLine(TARGET, 0, text) for text in said])

    def agents(self, project: str | None, only: str | None = None) -> list[str]:
        """Those that work in a project, or anywhere. Claude Code, if none is known."""
        if project not in self._agents:
            store = self._workspace.store
            found = signals.agents(store, project) or signals.agents(store)
            self._agents[project] = found or [instructions.CLAUDE]
        return [only] if only else self._agents[project]

    def in_file(self, path: Path) -> Told:
        if path not in self._by_file:
            content = files.read_if_possible(path)
            self._by_file[path] = Told(markdown.known_lines(str(path), content) if content else [])
        return self._by_file[path]

    def _read_by(self, agent: str, project: str | None) -> list[Path]:
        if (agent, project) not in self._files:
            paths = instructions.files_read(agent, project, self._workspace.places)
            if catch_all := self._workspace.config.claude_md_path:
                paths.append(Path(os.path.realpath(catch_all)))
            self._files[agent, project] = paths
        return self._files[agent, project]

    def saying(
        self, text: str, marks: Sequence[str], agent: str, project: str | None
    ) -> KnownLine | None:
        lines = (self.in_file(path).saying(text, marks) for path in self._read_by(agent, project))
        return next(filter(None, lines), None)

    def contradicting(self, text: str, agent: str, project: str | None) -> KnownLine | None:
        paths = reversed(self._read_by(agent, project))  # the project's before the user's
        return next(filter(None, (self.in_file(path).contradicting(text) for path in paths)), None)

    def is_told(
        self, text: str, marks: Sequence[str], projects: Sequence[str], only: str | None = None
    ) -> bool:
        """Whether every agent is told this in every one of these projects."""
        scopes: Sequence[str | None] = projects or (None,)
        return all(
            self.saying(text, marks, agent, project)
            for project in scopes
            for agent in self.agents(project, only)
        )
