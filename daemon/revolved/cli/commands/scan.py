import click

from revolved.cli import views
from revolved.cli.kit import define, option, wrong_usage
from revolved.cli.progress import progress_bar
from revolved.cli.session import Session
from revolved.config import DAY
from revolved.messages import scan as messages
from revolved.pipeline.scan import Scanned, scan
from revolved.sources.history import history_folders
from revolved_store import counts, notes, proposals


@define("scan", messages.HELP, "scan", "scan --days 30", "scan --all")
@option("--days", type=click.IntRange(min=1), metavar="N", help=messages.DAYS)
@option("--all", "whole", is_flag=True, help=messages.ALL)
def command(session: Session, days: int | None, whole: bool) -> None:
    if days and whole:
        raise wrong_usage(messages.DAYS_OR_ALL)
    period = None if whole else days or session.workspace.config.days
    with progress_bar(session) as progress:
        scanned = scan(session.workspace, period, progress)
    print_scan(session, scanned, period)


def print_scan(session: Session, scanned: Scanned, days: int | None) -> None:
    workspace, store = session.workspace, session.workspace.store
    for notice in scanned.notices:
        session.warn(notice)
    since = workspace.now() - days * DAY if days else 0.0
    recent, recent_notes = counts.totals_since(store, since), notes.count(store, since or None)
    pending, waiting = proposals.having(store, "pending"), proposals.having(store, "waiting")
    new = len(scanned.queued.new)
    read = {"conversations": recent.conversations, "notes": recent_notes}
    queue = {"new": new, "pending": len(pending), "waiting": len(waiting)}
    session.emit({"days": days, **read, **queue, "older": scanned.queued.older})

    if not counts.totals(store).conversations and not notes.count(store):
        folders = (folder.path for folder in history_folders(workspace.places, workspace.config))
        listed = "".join(f"\n  {session.places.shorten(folder)}" for folder in folders)
        session.say(messages.NO_HISTORY.fill(folders=listed))
    elif not any(read.values()):
        session.say(messages.NO_ACTIVITY.fill(days=days))
    else:
        session.say((messages.FOUND if new else messages.NOTHING_NEW).fill(new=new, **read))
    if scanned.queued.older:
        session.say(messages.OLDER.fill(count=scanned.queued.older))
    elif not new and proposals.count(store, "near"):
        session.say(messages.SEE_NEAR)
    if not session.as_json:
        views.print_pending(session, pending, waiting)
