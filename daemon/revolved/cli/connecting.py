"""Previews connecting agents, asks, and does it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from revolved.connect import install
from revolved.connect.hosts import Host, find_launcher, hosts
from revolved.connect.plan import Plan, Step, connection, has_notice, removal
from revolved.errors import UserError
from revolved.files import setting
from revolved.messages import connect as messages
from revolved.terminal.session import Session


def offer_connect(session: Session, assume_yes: bool) -> None:
    """For `init`: every agent that is found. It emits no JSON, and a failure is only a warning."""
    found = [host for host in hosts(session.places) if host.agent.is_installed(session.places)]
    found = [host for host in found if not _has_our_plugin(host)]
    if found and (assume_yes or session.interactive):
        session.say(messages.WHAT_FOR)
        Connecting(session, found).run(assume_yes)
    elif found:
        session.say(messages.LATER)


def _has_our_plugin(host: Host) -> bool:
    """Connecting too would give it each skill, and the notice, twice."""
    return bool(host.hooks and setting(host.hooks, "enabledPlugins", "revolved@revolved"))


class Connecting:
    """One agent's broken settings do not keep the others from being connected."""

    def __init__(
        self,
        session: Session,
        chosen: Sequence[Host],
        removes: bool = False,
        notice: bool | None = None,
    ) -> None:
        self._session, self._chosen, self._removes, self._notice = session, chosen, removes, notice
        self._launcher = find_launcher(session.places)
        self._declined_notice = False
        self._plans: dict[str, Plan] = {}
        self._done: list[Host] = []
        self.errors: dict[str, str] = {}

    def run(self, assume_yes: bool) -> None:
        asks_notice = self._session.interactive and not assume_yes and self._notice is None
        for host in self._chosen:
            self._preview(host, asks_notice)
        changing = [plan for plan in self._plans.values() if plan.changes]
        if changing and self._launcher.is_temporary and not self._removes:
            self._session.warn(messages.TEMPORARY)
        if changing and not assume_yes and not self._agrees(changing):
            return
        # Settings that are right already may still be missing from the record.
        if changing or assume_yes or self._session.interactive:
            for plan in list(self._plans.values()):
                self._carry_out(plan.host)
        self._sum_up([plan.host for plan in changing if plan.host in self._done])

    def document(self) -> list[dict[str, Any]]:
        connected = install.connected(self._session.workspace)
        return [
            {
                "agent": host.name,
                "connected": host.name in connected,
                "applied": host in self._done,
                "changes": [
                    {"part": step.part, "action": step.action, "file": str(step.path)}
                    for step in (self._plans[host.name].steps if host.name in self._plans else ())
                ],
                "error": self.errors.get(host.name),
            }
            for host in self._chosen
        ]

    def _plan(self, host: Host) -> Plan:
        workspace = self._session.workspace
        made = install.made_for(workspace, host)
        if self._removes:
            return removal(host, made)
        notice = self._notice
        if notice is None:  # connecting again keeps the earlier choice
            is_new = host.name not in install.connected(workspace)
            notice = has_notice(host) or (is_new and not self._declined_notice)
        return connection(host, self._launcher, notice, made)

    def _preview(self, host: Host, asks_notice: bool) -> None:
        session = self._session
        session.say(host.title, bold=True)
        try:
            plan = self._plans[host.name] = self._plan(host)
        except UserError as error:
            self._failed(host, error)
            return
        for step in plan.steps:
            if not (asks_notice and _is_new_notice(step)):  # shown with its own question
                self._show(step)
        if not plan.changes:
            session.say(messages.NOT_CONNECTED if self._removes else messages.UP_TO_DATE)

    def _show(self, step: Step) -> None:
        """Not a diff: the lines around ours may hold the person's keys."""
        session = self._session
        part = messages.PARTS[step.part].fill(name=step.detail)
        path = session.places.shorten(step.path)
        session.say(messages.ACTIONS[step.action].fill(part=part, path=path))
        if step.part != "skill" and step.detail:
            session.say(messages.RUNS.fill(command=step.detail), dim=True)

    def _agrees(self, changing: list[Plan]) -> bool:
        session = self._session
        session.say()
        if not session.interactive:
            session.say(messages.ONLY_PREVIEWED)
            return False
        agents = ", ".join(plan.host.title for plan in changing)
        question = messages.ASK_REMOVE if self._removes else messages.ASK_CONNECT
        if not session.confirm(question.fill(agents=agents), default=True):
            session.say(messages.UNCHANGED if self._removes else messages.LATER)
            return False
        notices = [step for plan in changing for step in plan.steps if _is_new_notice(step)]
        if notices and self._notice is None:
            session.say()
            for step in notices:
                self._show(step)
            self._declined_notice = not session.confirm(messages.ASK_NOTICE, default=True)
        return True

    def _carry_out(self, host: Host) -> None:
        try:
            planner = partial(self._plan, host)
            plan = install.carry_out(self._session.workspace, planner, not self._removes)
        except UserError as error:
            self._failed(host, error)
            return
        self._plans[host.name] = plan
        self._done.append(host)

    def _failed(self, host: Host, error: UserError) -> None:
        self.errors[host.name] = self._session.words(error.phrase)
        self._session.warn(error.phrase)

    def _sum_up(self, changed: list[Host]) -> None:
        if not changed:
            return
        agents = ", ".join(host.title for host in changed)
        summary = messages.REMOVED if self._removes else messages.CONNECTED
        self._session.say(summary.fill(agents=agents))
        for host in changed:
            if host.agent.reviews_hooks and any(map(_is_new_notice, self._plans[host.name].steps)):
                self._session.say(messages.REVIEWS_HOOKS.fill(agent=host.title))


def _is_new_notice(step: Step) -> bool:
    return (step.part, step.action) == ("notice", "add")
