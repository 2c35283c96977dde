"""Ingest, then propose: once."""

from dataclasses import dataclass

from revolved.pipeline.enqueue import Enqueued
from revolved.pipeline.ingest import Progress, ingest
from revolved.pipeline.ingest_notes import ingest_notes
from revolved.pipeline.propose import propose
from revolved.workspace import Workspace
from revolved_store.values.phrase import Phrase


@dataclass
class Scanned:
    notices: list[Phrase]
    queued: Enqueued


def scan(workspace: Workspace, days: int | None, progress: Progress | None = None) -> Scanned:
    notices = ingest(workspace, progress=progress) + ingest_notes(workspace)
    return Scanned(notices, propose(workspace, days))
