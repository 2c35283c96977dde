"""Turns what any agent's reader saw into redacted signals."""

import json
import os
from dataclasses import astuple, replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

import orjson

from revolved.projects.roots import evident_project
from revolved.transcripts.cutting import MAX_SUBJECT, ends_of, head_of, kept_command, tail_of
from revolved.transcripts.failures import excerpt, reads_as_failure
from revolved.transcripts.tail import digest, value_of
from revolved_rules.safety.redact import redact
from revolved_store.values.signals import (
    MOVED,
    Batch,
    Call,
    CallKind,
    Conversation,
    Outcome,
    Result,
    Rewind,
    Turn,
    TurnKind,
)

MAX_TURN = 20_000  # characters kept of each
MAX_CONTEXT = 500
MAX_REPLY = 200  # only its opening is read, for an apology
_MAX_OPEN_CALLS = 200
_LATEST_TIME = 4_102_444_800  # the year 2100
_TICK = 0.0005  # seconds; agents note times to the millisecond
_SHORTEST_PAUSE = 5  # seconds in which a person reads a reply
_FASTEST_TYPING = 15  # characters a second
_SAME_OPENING = 20  # characters, by which prompts from one template are known
_LONGEST_ID = 1_000
_LONGEST_NAME = 255  # of a file; agents also name a folder after a project's whole path


def seconds_of(timestamp: str) -> float:
    moment = datetime.fromisoformat(timestamp)
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def string(value: object) -> str:
    """Guards what goes into the store against a record of another shape."""
    if not isinstance(value, str):
        raise TypeError("expected a string")
    return value


def _folder(cwd: str) -> str:
    """As much of the path as the system can be asked about without an error."""
    while (
        "\0" in cwd
        or len(cwd) > _LONGEST_NAME
        or max(map(len, cwd.encode().split(b"/"))) > _LONGEST_NAME
    ):
        cwd = cwd[:_LONGEST_NAME].rpartition("/")[0]
    return cwd


def only_filters(rewritten: str) -> bool:
    """rtk's hook runs the same command, to shorten its output. No lesson should name rtk for it."""
    return "rtk" in string(rewritten).split()


def arguments_as_subject(arguments: Any) -> str:
    """An MCP call's arguments, with long values cut so that the whole stays valid JSON."""
    if not isinstance(arguments, dict):
        return "{}"
    brief = {}
    for name, value in list(arguments.items())[:12]:
        if not isinstance(value, str):  # as a line is read: orjson cannot write a huge integer
            value = value_of(json.dumps(value))
        text = value if isinstance(value, str) else orjson.dumps(value).decode()
        brief[name[:40]] = value if len(text) <= 100 else head_of(text, 100)
    return orjson.dumps(brief).decode()


class Recorder:
    """Call `at` for each record, then say what happened in it. Resumes from `state()`."""

    def __init__(self, agent: str, state: dict[str, Any] | None) -> None:
        saved = state or {}
        self.batch = Batch()
        self.interrupted: bool = saved.get("interrupted", False)
        self._agent = agent
        self._position: int = saved.get("position", 0)
        self._said: str = saved.get("said", "")
        self._unanswered: list[str] = saved.get("unanswered", [])
        self._stopped_call: str = saved.get("stopped_call", "")
        # By the agent's id: first the call's ref, and last its command if it has one.
        self._open: dict[str, list[str]] = saved.get("open", {})
        self._began_in: str = saved.get("began_in", "")
        self._part: str = saved.get("part", "")  # ends its id while it is in another project
        self._session: str = saved.get("session", "")
        self._time: float = saved.get("time", 0.0)
        self._doubted: list[Any] = saved.get("doubted", [])  # a turn's fields
        self._conversation = self._cwd = ""
        # The same few paths are read and edited again and again.
        self._redacted = cache(lambda subject: head_of(subject, MAX_SUBJECT))

    def state(self) -> dict[str, Any]:
        return {
            "interrupted": self.interrupted,
            "position": self._position,
            "said": tail_of(self._said, MAX_CONTEXT),
            "unanswered": self._unanswered,
            "stopped_call": self._stopped_call,
            "open": dict(list(self._open.items())[-_MAX_OPEN_CALLS:]),
            "session": self._session,
            "time": self._time,
            "began_in": self._began_in,
            "part": self._part,
            **({"doubted": self._doubted} if self._doubted else {}),
        }

    def at(self, conversation: str, cwd: str, time: float, headless: bool = False) -> None:
        if not 0 <= time < _LATEST_TIME:
            raise ValueError("not a time at which anyone worked")
        if conversation != self._session:
            if len(string(conversation)) > _LONGEST_ID:  # every signal repeats it
                raise ValueError("not a conversation's id")
            self._session = conversation
        if cwd != self._cwd:
            self._cwd = _folder(string(cwd))
            self._began_in = self._began_in or self._cwd
        self._time = time
        self._conversation = conversation = conversation + self._part
        known = self.batch.conversations.get(conversation)
        if known is None:
            new = Conversation(conversation, self._agent, self._cwd, None, headless, time, time)
            self.batch.conversations[conversation] = new
            return
        if time > known.ended:
            known.ended = time
        if not headless:
            known.headless = False

    def moved_to(self, cwd: str, by_agent: bool = False) -> None:
        """Call before `at`. An agent's `cd` leads a conversation into a project, but never out."""
        if not self._began_in:
            return
        folders = (self._began_in, _folder(string(cwd)))
        was, now = (evident_project(folder, Path.home()) or "" for folder in folders)
        if not (by_agent and (was or self._part)):
            # Where the folders are gone, their paths are all that is known.
            is_within = was and now.startswith((was + "/", was + "\\")) and not os.path.isdir(now)
            name = digest(now.encode(errors="replace"))[:8]
            self._part = "" if now == was or is_within else MOVED + name

    def mark(self) -> tuple[float, int]:
        """The time and position from which the next signals are."""
        return self._time, self._position + 1

    def go_to(self, position: int) -> None:
        self._position = max(self._position, position)

    def rewind(self, since: float, first: int) -> None:
        """The person has taken back everything from that mark on."""
        self.batch.rewinds.append(Rewind(self._session, since, self._time, first, self._position))
        self.interrupted, self._said, self._stopped_call = True, "", ""

    def nothing_since(self, earlier: float) -> None:
        """For agents that delete what is taken back: no record is left between then and now."""
        self.batch.rewinds.append(Rewind(self._session, earlier + _TICK, self._time - _TICK))

    def human(self, ref: str, text: str, kind: TurnKind = "typed", call: str = "") -> None:
        self._position += 1
        self.batch.turns[string(ref)] = Turn(
            ref,
            self._conversation,
            self._time,
            self._position,
            head_of(text, MAX_TURN),
            kind,
            before=tail_of(self._said, MAX_CONTEXT),
            interrupted=self.interrupted,
            call=call or self._stopped_call,
        )
        if self._part:
            self.batch.moved[ref] = self._session
        # Words added in mid-turn share the reply with the prompt that began the turn.
        self._unanswered = [ref] if kind in ("typed", "command") else [*self._unanswered[-2:], ref]
        self._said = self._stopped_call = ""
        self.interrupted = False

    def doubt(self, ref: str) -> None:
        """Keeps a turn back until it is known whose it is. Only the first is kept."""
        turn = self.batch.turns.pop(ref)
        self._doubted = self._doubted or list(astuple(turn))

    def settle_doubt(self, by_person: bool) -> None:
        if self._doubted and by_person:
            self.batch.turns[self._doubted[0]] = Turn(*self._doubted)
            self.batch.conversations[self._conversation].headless = False
        self._doubted = []

    def perhaps_human(self, ref: str, text: str, pause: float) -> bool:
        """Where a script's prompts look the same as a person's. Returns whether a person is there.

        A script sends one prompt, or the next at once, or the same again. A person reads the reply,
        and then needs time to type something new.
        """
        first = Turn(*self._doubted).text if self._doubted else text
        is_new = first[:_SAME_OPENING] != text[:_SAME_OPENING]
        self.human(ref, text)
        if is_new and pause >= _SHORTEST_PAUSE + len(text) / _FASTEST_TYPING:
            self.settle_doubt(by_person=True)
            return True
        self.doubt(ref)
        return False

    def retract(self, ref: str) -> None:
        self.batch.turns.pop(ref, None)
        self.batch.retracted.append(ref)

    def agent_said(self, text: str) -> None:
        self._said = string(text)
        for ref in self._unanswered:
            reply = head_of(text, MAX_REPLY)
            if turn := self.batch.turns.get(ref):
                turn.after = reply
            elif self._doubted[:1] == [ref]:
                self._doubted = list(astuple(replace(Turn(*self._doubted), after=reply)))
            else:
                self.batch.replies[ref] = reply
        self._unanswered = []

    def call(
        self, call_id: str, kind: CallKind, tool: str, subject: str, thread: str = "", ref: str = ""
    ) -> None:
        """`ref` replaces an id that is not unique."""
        self._position += 1
        ref, is_shell = ref or call_id, kind == "shell"
        if not (type(ref) is type(tool) is type(subject) is type(thread) is str):
            raise TypeError("expected a string")
        subject = kept_command(subject) if is_shell else self._redacted(subject)
        self._open[call_id] = [ref, subject if is_shell else ""]
        self.batch.calls[ref] = Call(
            ref, self._conversation, self._time, self._position,
            kind, tool, subject, self._cwd, thread,
        )  # fmt: skip
        if self._part:
            self.batch.moved[ref] = self._session

    def rewrite(self, call_id: str, command: str) -> None:
        """A hook has put another command in the place of the one that the agent asked for."""
        if (call := self._open.get(call_id)) and call[-1] and not only_filters(command):
            self.batch.rewritten[call[0]] = call[-1] = kept_command(command)

    def result(self, call_id: str, outcome: Outcome, output: str = "") -> str:
        """Pass the outcome that the agent reported. Returns the call's ref."""
        opened = self._open.pop(call_id, None) or (string(call_id), "")
        ref, command = opened[0], opened[-1]
        if command and outcome == "ok" and reads_as_failure(command, output):
            outcome = "failed"
        elif outcome in ("rejected", "interrupted"):
            self.interrupted, self._stopped_call = True, ref
        # Redact first: the excerpt could part a secret from the words that give it away.
        kept = excerpt(redact(ends_of(output))) if outcome in ("failed", "denied") else ""
        if call := self.batch.calls.get(ref):
            call.outcome, call.output = outcome, kept
        else:
            self.batch.results.append(Result(ref, outcome, kept))
        return ref
