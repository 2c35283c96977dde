"""Joins Codex's calls to their outcomes, which may come in an output, an event or a later poll."""

import os
from typing import Any

from revolved.agents.codex.steps import Ending, Step, ending_of, ending_of_call, fails_unseen
from revolved.transcripts.cutting import MAX_SUBJECT, tail_of
from revolved.transcripts.recorder import Recorder, only_filters
from revolved_rules.safety.redact import redact

_REMEMBERED = 50
_EARLY_OUTPUT = 2_000
# What an open call awaits once an event has reported its failure: its own output says more.
_FULLER_OUTPUT = "fuller output"


class Calls:
    def __init__(self, recorder: Recorder, state: dict[str, Any]) -> None:
        self._recorder = recorder
        self.cwd = self.thread = ""
        # By call id, what each call that awaits its output polls, or "" if it is a call of its own.
        self._open: dict[str, str] = state.get("open", {})
        # A script's steps are recorded once their outcomes are known; None marks one that has been.
        self._scripts: dict[str, list[Step | None]] = {
            call_id: [step and Step(*step) for step in steps]
            for call_id, steps in state.get("scripts", {}).items()
        }
        self._named: list[str] = state.get("named", [])  # scripts whose id a step has taken
        # By process or script: its call's id, and its output so far.
        self._running: dict[str, list[str]] = state.get("running", {})
        # Commands whose event may still come, and must not count as a call of its own: by id.
        self._expected: dict[str, str] = state.get("expected", {})

    def state(self) -> dict[str, Any]:
        tables: dict[str, dict[str, Any]] = {
            "open": self._open,
            "scripts": {i: [s and list(s) for s in steps] for i, steps in self._scripts.items()},
            "running": self._running,
            "expected": self._expected,
        }
        latest = {name: dict(list(table.items())[-_REMEMBERED:]) for name, table in tables.items()}
        return {**latest, "named": self._named[-_REMEMBERED:]}

    def begin(self, call_id: str, step: Step) -> None:
        self._open[call_id] = step.polls
        if not step.polls:
            self._record(call_id, step)

    def begin_script(self, call_id: str, steps: list[Step]) -> None:
        self._scripts[call_id] = [step._replace(subject=_kept(step.subject)) for step in steps]

    def output(self, call_id: str, texts: list[str]) -> None:
        polls = self._open.pop(call_id, None)
        if polls and polls.startswith("cell") and polls in self._running:
            call_id = self._running.pop(polls)[0]
        if call_id in self._scripts:
            self._script_output(call_id, texts or [""])
        elif polls == _FULLER_OUTPUT:
            if (ending := ending_of_call("\n".join(texts))).outcome == "failed":
                self._end(call_id, ending)
        elif polls:
            self._poll(polls, ending_of("\n".join(texts)))
        elif polls is not None:
            self._end(call_id, ending_of_call("\n".join(texts)))

    def command_ended(self, event_id: str, step: Step, ending: Ending) -> None:
        """Newer versions report each command in an event, whatever the script printed."""
        command = _kept(step.subject)
        if event_id in self._open or event_id in self._expected:
            if self._open.pop(event_id, None) == "" and ending.outcome == "failed":
                self._open[event_id] = _FULLER_OUTPUT
            self._settle(event_id, ending)
        elif planned := next((at for at, s in self._waiting().items() if s.subject == command), ()):
            self._end_step(*planned, ending)
        elif earlier := next((i for i, c in self._expected.items() if c == command), None):
            self._settle(earlier, ending)
        elif replaced := self._replaced_by(command):
            self._end_step(*replaced, ending)
        else:
            self._record(event_id, step)
            self._settle(event_id, ending)

    def _waiting(self) -> dict[tuple[str, int], Step]:
        """The scripts' steps that have not ended, by script and place."""
        return {
            (call_id, index): step
            for call_id, steps in self._scripts.items()
            for index, step in enumerate(steps)
            if step
        }

    def _replaced_by(self, command: str) -> tuple[str, int] | None:
        """A command that no script spells out or computes is a hook's, in place of one that is."""
        waiting = {at: step for at, step in self._waiting().items() if step.kind == "shell"}
        if not waiting or not all(step.subject for step in waiting.values()):
            return None
        words = set(command.split())
        call_id, index = max(waiting, key=lambda at: len(words & {*waiting[at].subject.split()}))
        if not only_filters(command):
            self._scripts[call_id][index] = waiting[call_id, index]._replace(subject=command)
        return call_id, index

    def _script_output(self, call_id: str, texts: list[str]) -> None:
        whole = ending_of_call(texts[0])
        if whole.running:
            self._running[whole.running] = [call_id, ""]
            return
        printed = texts[1:] or [whole.output]
        steps = self._scripts[call_id]
        if whole.outcome != "unknown":
            endings = [whole._replace(output="\n".join(printed))] * len(steps)
            # Which step went wrong is not said, so only a lone one takes the blame.
            if whole.outcome == "failed" and len(steps) > 1:
                endings = [Ending("cancelled", "")] * len(steps)
        elif len(printed) == len(steps):
            endings = [ending_of(text) for text in printed]
        else:
            steps[:] = merged = _merged([step for step in steps if step])
            endings = [_worst(step, printed) for step in merged]
        for index, ending in enumerate(endings):
            self._end_step(call_id, index, ending)
        del self._scripts[call_id]

    def _end_step(self, call_id: str, index: int, ending: Ending) -> None:
        steps = self._scripts[call_id]
        step, steps[index] = steps[index], None
        if step is None or (step.kind == "shell" and not step.subject):
            return
        if step.polls:
            self._poll(step.polls, ending)
            return
        hidden = step.kind == "shell" and ending.outcome == "unknown" and not ending.running
        if hidden and fails_unseen(step.subject, ending.output):
            ending = ending._replace(outcome="failed")
        # The script's own id goes to the step that is worth citing: its first failure, or its last.
        ref = f"{call_id}#{index + 1}"
        if call_id not in self._named and (ending.outcome == "failed" or not any(steps)):
            self._named.append(ref := call_id)
        self._record(ref, step)
        self._end(ref, ending)
        if not hidden and not ending.running and ending.outcome != "interrupted":
            self._expected.pop(ref, None)

    def _poll(self, process: str, ending: Ending) -> None:
        if process not in self._running:
            return
        call_id, earlier = self._running.pop(process)
        if call_id not in self._expected:  # an event has settled it
            return
        ending = ending._replace(output=earlier + ending.output)
        if ending.outcome == "unknown" and not ending.running:  # a script printed only the output
            if not fails_unseen(self._expected[call_id], ending.output):
                self._running[process] = [call_id, tail_of(ending.output, _EARLY_OUTPUT)]
                return
            ending = ending._replace(outcome="failed")
        self._end(call_id, ending)

    def _record(self, ref: str, step: Step) -> None:
        subject, folder = step.subject, os.path.join(self.cwd, step.folder).rstrip("/\\")
        if step.kind == "edit" and subject and os.path.isabs(self.cwd):
            subject = os.path.join(self.cwd, subject)
        self._recorder.call(ref, step.kind, step.tool, subject, self.thread)
        self._recorder.batch.calls[ref].cwd = folder
        if step.kind == "shell":
            self._expected[ref] = _kept(subject)

    def _end(self, ref: str, ending: Ending) -> None:
        if ending.running:
            self._running[ending.running] = [ref, tail_of(ending.output, _EARLY_OUTPUT)]
        else:
            outcome = "ok" if ending.outcome == "unknown" else ending.outcome
            self._recorder.result(ref, outcome, ending.output)

    def _settle(self, ref: str, ending: Ending) -> None:
        self._expected.pop(ref, None)
        if ending.outcome != "cancelled":  # killed: an interrupt, or the conversation's end
            self._end(ref, ending)


def _kept(command: str) -> str:
    """What waits here is saved with the cursor, so it is redacted as a signal is."""
    return redact(command[: 2 * MAX_SUBJECT])[:MAX_SUBJECT]


def _merged(steps: list[Step]) -> list[Step]:
    """Commands whose outputs cannot be told apart count as one script."""
    commands = [step for step in steps if step.kind == "shell" and step.subject]
    others = [step for step in steps if step.kind != "shell"]
    if not commands:
        return others
    script = "\n".join(step.subject for step in commands)
    return [*others, commands[0]._replace(subject=script)]


def _worst(step: Step, printed: list[str]) -> Ending:
    if step.kind != "shell" and not step.polls:
        return Ending("ok", "")
    endings = [ending_of(text) for text in printed]
    telling = (ending for ending in endings if ending.outcome == "failed" or ending.running)
    stated = any(ending.outcome == "ok" for ending in endings)
    output = "\n".join(ending.output for ending in endings)
    return next(telling, Ending("ok" if stated else "unknown", output))
