import click

from revolved.cli import views
from revolved.cli.arguments import PROPOSAL_ID
from revolved.cli.kit import define
from revolved.cli.session import Session
from revolved.messages import approve as messages
from revolved.pipeline.apply import reject
from revolved.pipeline.queue import refresh_queue


@define("reject", messages.REJECT_HELP, "reject 3 5")
@click.argument("ids", metavar="ID...", type=PROPOSAL_ID, nargs=-1, required=True)
def command(session: Session, ids: tuple[int, ...]) -> None:
    workspace = session.workspace
    with workspace.lock(), workspace.store.transaction():  # a mistyped id rejects none
        rejected = [reject(workspace, number) for number in dict.fromkeys(ids)]
        refresh_queue(workspace)
    views.emit_proposals(session, rejected)
    for proposal in rejected:
        session.say(messages.REJECTED.fill(id=proposal.id))
