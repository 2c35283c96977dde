import click

from revolved.cli import views
from revolved.cli.arguments import PROPOSAL_ID
from revolved.cli.kit import define
from revolved.cli.memory_use import sync_and_report
from revolved.cli.session import Session
from revolved.documents import proposal_document
from revolved.messages import approve as messages
from revolved.pipeline.undo import undo


@define("undo", messages.UNDO_HELP, "undo", "undo 3")
@click.argument("proposal_id", metavar="[ID]", type=PROPOSAL_ID, required=False)
def command(session: Session, proposal_id: int | None) -> None:
    undone = undo(session.workspace, proposal_id)
    session.emit(proposal_document(undone, session.language))
    session.say(views.headline(session, undone))
    session.say(messages.UNDONE.fill(id=undone.id, place=views.destination(session, undone)))
    if undone.graph:
        sync_and_report(session)
