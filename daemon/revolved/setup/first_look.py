"""A first scan that takes a few seconds, however long the history is."""

from revolved.ingest.progress import Progress
from revolved.ingest.transcripts import ingest
from revolved.scan import Scanned, load_detectors
from revolved.workspace import Workspace
from revolved_store import read_ahead


def scan_newest(
    workspace: Workspace, days: int | None, progress: Progress | None = None
) -> Scanned:
    """Proposes from the newest conversations alone, with no model. The next scan reads the rest.

    Rules in force are not followed up here: that one went unused takes the whole history to say.
    """
    notices = ingest(workspace, progress=progress, newest_only=True, meanwhile=load_detectors)
    from revolved.lessons.propose import propose
    from revolved.remedies.step import queue_remedies

    queued = propose(workspace, days)
    queue_remedies(workspace, days, queued)
    return Scanned(notices, queued)


def has_more_to_read(workspace: Workspace) -> bool:
    return read_ahead.unread_until(workspace.store) is not None
