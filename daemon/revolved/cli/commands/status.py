from revolved.cli.kit import define
from revolved.cli.session import Session
from revolved.cli.views import local_time
from revolved.documents import iso_time
from revolved.instance import daemon_is_running
from revolved.messages import status as messages
from revolved_store import counts, notes, proposals, state


@define("status", messages.HELP, "status")
def command(session: Session) -> None:
    store = session.workspace.store
    last_ingest = state.get(store, "last_ingest")
    figures = {
        **counts.totals(store)._asdict(),
        "notes": notes.count(store),
        "pending": proposals.count(store, "pending"),
        "waiting": proposals.count(store, "waiting"),
    }
    running = daemon_is_running(session.places)
    if session.as_json:
        session.emit({**figures, "daemon_running": running, "last_ingest": iso_time(last_ingest)})
        return
    when = local_time(last_ingest) if last_ingest else messages.NEVER
    session.say(messages.FIGURES.fill(when=when, **figures))
    session.say(messages.RUNNING if running else messages.NOT_RUNNING)
