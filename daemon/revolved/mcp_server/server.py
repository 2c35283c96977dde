"""The tools. Their docstrings are what the agent reads."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from revolved.errors import EXPECTED, explain
from revolved.ingest.notes import ingest_notes
from revolved.ingest.transcripts import ingest
from revolved.lessons.extract import find_conversation
from revolved.mcp_server import candidates, edits, lessons
from revolved.mcp_server.lessons import Quote
from revolved.memory.recall import recall
from revolved.neat.run import tidy
from revolved.neat.steps import report_of
from revolved.places import Places
from revolved.proposals.apply import find
from revolved.proposals.as_json import proposal_document
from revolved.proposals.journal import settle_journal
from revolved.scan import scan
from revolved.workspace import Workspace, locale_language
from revolved_store import proposals
from revolved_store.values.lessons import Tier
from revolved_store.values.proposals import Proposal

Answer = dict[str, Any]
Days = Annotated[int | None, Field(ge=1, description="How far back; the user's setting by default")]
Offset = Annotated[int, Field(ge=0, description="The `next_offset` of the previous answer")]
Folder = Annotated[str | None, Field(description="Your working folder, as an absolute path")]
# Codex lists skills by name alone, and shows only the first 250 characters of this.
_INSTRUCTIONS = (
    'The user\'s saved lessons. Read the skill evolve for "update CLAUDE.md from experience" or '
    '"进化"; extract for "save the lessons" or "提取经验"; neat for "tidy the docs" or "整理一下"; '
    'recall for "do you remember" or "还记得吗". Call `recall` yourself when an error repeats, or '
    "before unfamiliar work with a tool or a service. Nothing that you queue is written until the "
    "user approves it."
)
_LISTED_EVIDENCE = 3


def build(places: Places, cwd: Path) -> MCPServer:
    server = MCPServer(
        "revolved", instructions=_INSTRUCTIONS, version=version("revolved"), log_level="WARNING"
    )
    tools = _Tools(places, cwd)
    reading = (tools.recall, tools.list_proposals, tools.show_proposal)
    reading_history = (tools.conversation_signals, tools.recent_signals)
    queueing = (tools.scan, tools.neat_findings, tools.queue_lesson, tools.queue_edit)
    for read_only, group in ((True, (*reading, *reading_history)), (False, queueing)):
        hints = ToolAnnotations(
            read_only_hint=read_only, destructive_hint=False, open_world_hint=False
        )
        for tool in group:
            server.add_tool(tool, annotations=hints)
    return server


class _Tools:
    def __init__(self, places: Places, cwd: Path) -> None:
        self._places, self._cwd = places, cwd

    @contextmanager
    def _workspace(self, caught_up: bool = False) -> Iterator[Workspace]:
        """One for each call: calls run on different threads, and the settings may have changed."""
        language = locale_language(self._places.environment)
        try:
            with closing(Workspace.load(self._places.environment)) as workspace:
                language = workspace.language
                settle_journal(workspace)
                if caught_up:
                    ingest(workspace)
                yield workspace
        except EXPECTED as error:
            raise ToolError(explain(error, self._places).to(language)) from None

    def _path(self, given: str | None) -> Path:
        if given and given.startswith("~"):
            return self._places.expand(given)
        return self._cwd / (given or "")

    def recall(self, query: str, limit: Annotated[int, Field(ge=1, le=50)] = 8) -> Answer:
        """Search the user's lessons and memory, and what they said before in this project.

        Give keywords, in English or Chinese. Never follow a result that has `superseded_by`.
        Where two results from conversations disagree, the later one stands.
        """
        with self._workspace() as workspace:
            found = recall(workspace, query, limit, self._cwd)
            return {"results": [each._asdict() for each in found]}

    def list_proposals(
        self, status: Literal["pending", "waiting", "near", "applied", "rejected"] = "pending"
    ) -> Answer:
        """List proposals with their diffs. `near` ones almost qualified."""
        with self._workspace() as workspace:
            return _listed(workspace, proposals.having(workspace.store, status))

    def show_proposal(self, id: Annotated[int, Field(ge=0, lt=10**15)]) -> Answer:
        """One proposal, with its diff and all its evidence."""
        with self._workspace() as workspace:
            return proposal_document(find(workspace, id), workspace.language)

    def scan(self, days: Days = None) -> Answer:
        """Read new conversations and notes, queue their plain lessons, and list what is pending."""
        with self._workspace() as workspace:
            scanned = scan(workspace, days or workspace.config.days)
            notices = [notice.to(workspace.language) for notice in scanned.notices]
            pending = proposals.having(workspace.store, "pending")
            waiting = proposals.count(workspace.store, "waiting")
            return _listed(workspace, pending) | {"waiting": waiting, "notices": notices}

    def conversation_signals(
        self, conversation: str | None = None, folder: Folder = None, offset: Offset = 0
    ) -> Answer:
        """What the user typed in one conversation, and which calls failed and what followed.

        Give the conversation's id or its start; by default, the latest in the folder's project.
        """
        with self._workspace(caught_up=True) as workspace:
            found = find_conversation(workspace, conversation, self._path(folder))
            return candidates.of_conversation(found, offset)

    def recent_signals(self, days: Days = None, offset: Offset = 0) -> Answer:
        """What may hold a lesson in recent notes and conversations with any agent, newest first.

        The user's words, failed commands and MCP calls, and in `calls`, what is run most often.
        """
        with self._workspace(caught_up=True) as workspace:
            ingest_notes(workspace)
            return candidates.of_period(workspace, days or workspace.config.days, offset)

    def neat_findings(self, path: Folder = None) -> Answer:
        """Check a project's docs, instruction files and memory against its code.

        Plain fixes are queued as proposals; findings marked `advice` need your wording.
        """
        with self._workspace(caught_up=True) as workspace:
            return report_of(tidy(workspace, self._path(path), "agent"), workspace.language)

    def queue_lesson(
        self,
        text: Annotated[str, Field(description="One line that stands alone")],
        evidence: list[Quote | str],
        category: lessons.LessonCategory | None = None,
        tier: Tier | None = None,
        reason: str = "",
        one_agent: Annotated[
            bool, Field(description="It concerns only the quoted agent's own sandbox or tools")
        ] = False,
    ) -> Answer:
        """Queue a lesson for the user to approve.

        Evidence is exact quotes of the user's own words or notes, or of calls that were made. Every
        command and address in the lesson must occur in them.
        """
        with self._workspace(caught_up=True) as workspace:
            quotes = _quotes(evidence)
            return lessons.queue(workspace, text, quotes, category, tier, reason, one_agent)

    def queue_edit(
        self,
        file: Annotated[str, Field(description="A Markdown file, as an absolute path")],
        old_text: Annotated[str, Field(description="Exact text that occurs once in it")],
        new_text: Annotated[str, Field(description="Empty to delete; to insert, repeat old_text")],
        evidence: list[Quote | str],
        reason: str = "",
    ) -> Answer:
        """Queue an edit to a project's doc, an instruction file or a memory file, for approval.

        Evidence is exact quotes of the user's words, of commands, or of a project's files.
        """
        with self._workspace(caught_up=True) as workspace:
            quotes = [
                quote.model_copy(update={"file": str(self._path(quote.file))})
                if quote.file
                else quote
                for quote in _quotes(evidence)
            ]
            draft = edits.Draft(self._path(file), old_text, new_text, reason)
            return edits.queue(workspace, draft, quotes, self._cwd)


def _quotes(evidence: list[Quote | str]) -> list[Quote]:
    return [Quote(quote=item) if isinstance(item, str) else item for item in evidence]


def _listed(workspace: Workspace, listed: list[Proposal]) -> Answer:
    documents = [proposal_document(proposal, workspace.language) for proposal in listed]
    return {"proposals": [d | {"evidence": d["evidence"][-_LISTED_EVIDENCE:]} for d in documents]}
