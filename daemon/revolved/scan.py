"""Ingest, let the model read if there is one, then propose: once."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from revolved.ingest.notes import ingest_notes
from revolved.ingest.progress import Progress
from revolved.ingest.transcripts import ingest
from revolved.ingest.unheeded import unheeded_settings
from revolved.model.scratch import sweep_scratch
from revolved.workspace import Workspace
from revolved_store.values.phrase import Phrase

if TYPE_CHECKING:
    from revolved.lessons.model_pass import ModelPass, OnCall
    from revolved.proposals.enqueue import Enqueued


@dataclass
class Scanned:
    notices: list[Phrase]
    queued: "Enqueued"
    model: "ModelPass | None" = None


def scan(
    workspace: Workspace,
    days: int | None,
    progress: Progress | None = None,
    attended: bool = False,
    on_call: "OnCall | None" = None,
) -> Scanned:
    """When a person is waiting (`attended`), the model reads at once, however little is new."""
    sweep_scratch(workspace)
    notices, model = read_sources(workspace, progress), None
    # Imported late, so that a long reading begins at once.
    from revolved.lessons.propose import propose
    from revolved.memory.sync import send_waiting
    from revolved.remedies.step import queue_remedies
    from revolved.report.rules.step import follow_rules

    if workspace.config.model != "off":
        from revolved.lessons.model_pass import read_new
        from revolved.model import catch_up

        model = read_new(workspace, days, background=not attended, on_call=on_call)
        notices += model.notices
        if model.read or not model.notices:
            catch_up.recount(workspace)
    queued = propose(workspace, days, progress)
    follow_rules(workspace, days, queued)
    queue_remedies(workspace, days, queued)
    if trouble := send_waiting(workspace).trouble:
        notices.append(trouble)
    return Scanned(notices, queued, model)


def load_detectors() -> None:
    """While the workers read, so that they need not stand idle for it afterwards."""
    from revolved.lessons import propose  # noqa: F401
    from revolved.proposals import planning  # noqa: F401
    from revolved_rules import markdown
    from revolved_rules.judge.same_lesson import same_lesson
    from revolved_rules.judge.tier import tier_of
    from revolved_rules.lessons import all_detectors
    from revolved_rules.remedies import all_remedies
    from revolved_rules.safety.gate import why_unsafe

    all_detectors(), all_remedies()
    # Each loads its word lists and patterns at first use.
    line = "Run `make` first, 先编译"
    (
        same_lesson(line, "Ask"),
        why_unsafe(line, ()),
        tier_of(line, "correction"),
        markdown.parse(line),
    )


def read_sources(workspace: Workspace, progress: Progress | None = None) -> list[Phrase]:
    notices = ingest(workspace, progress=progress, meanwhile=load_detectors)
    return notices + ingest_notes(workspace, progress=progress) + unheeded_settings(workspace)
