"""Turns what any agent's reader saw into redacted signals."""

import json
import re
from datetime import UTC, datetime
from functools import cache
from typing import Any

import orjson

from revolved.sources.failures import excerpt, reads_as_failure
from revolved.sources.redact import redact
from revolved.sources.tail import parse
from revolved_store.values.batch import Batch, Result
from revolved_store.values.signals import Call, CallKind, Conversation, Outcome, Turn, TurnKind

MAX_TURN = 20_000  # characters kept of each
MAX_SUBJECT = 2_000
MAX_CONTEXT = 500
_MARGIN = 400  # redact beyond a cut, so that it cannot leave half a secret unrecognised
_ARMOUR = "-----"  # only a private key spans lines; for all else, the margin ends with its line
_MAX_OPEN_CALLS = 200
_EPOCH, _moment_of = datetime(1970, 1, 1, tzinfo=UTC), datetime.fromisoformat
_LATEST_TIME = 4_102_444_800  # the year 2100
_LONGEST_NAME, _LONGEST_FOLDER = 255, 900  # in a path; macOS refuses one of over 1,024 bytes
_COMMAND_HEAD, _COMMAND_TAIL = 1_400, 550
_HERE_DOCUMENT = re.compile(r"""(?<!<)<<-? ?["'\\]?([A-Za-z_][\w-]{0,30})""")


def seconds_of(timestamp: str) -> float:
    moment = _moment_of(timestamp)
    return ((moment if moment.tzinfo else moment.replace(tzinfo=UTC)) - _EPOCH).total_seconds()


def string(value: object) -> str:
    """Guards what goes into the store against a record of another shape."""
    if not isinstance(value, str):
        raise TypeError("expected a string")
    return value


def _name(conversation: str) -> str:
    """Every signal repeats it, so a huge one would fill the store."""
    if len(string(conversation)) > _LONGEST_FOLDER:
        raise ValueError("not a conversation's id")
    return conversation


def _can_be_a_folder(cwd: str) -> bool:
    """Whether the system can be asked about it without an error."""
    path = cwd.encode()
    names = path.split(b"/")
    return (
        b"\0" not in path and len(path) <= _LONGEST_FOLDER and max(map(len, names)) <= _LONGEST_NAME
    )


def arguments_as_subject(arguments: Any) -> str:
    """An MCP call's arguments, with long values cut so that the whole stays valid JSON."""
    if not isinstance(arguments, dict):
        return "{}"
    brief = {}
    for name, value in list(arguments.items())[:12]:
        if not isinstance(value, str):  # as `parse` reads it: orjson cannot write a huge integer
            [value] = parse(json.dumps(value).encode()) or [None]
        text = value if isinstance(value, str) else orjson.dumps(value).decode()
        brief[name[:40]] = value if len(text) <= 100 else _head(text, 100)
    return orjson.dumps(brief).decode()


def _head(text: str, limit: int) -> str:
    if len(text) > limit:
        line_end = text.find("\n", limit, limit + _MARGIN) + 1
        text = text[: line_end if line_end and _ARMOUR not in text[:line_end] else limit + _MARGIN]
    return redact(text)[:limit]


def _tail(text: str, limit: int) -> str:
    text = text[-limit - _MARGIN :]
    if _ARMOUR not in text:
        text = text[text.rfind("\n", 0, -limit) + 1 :]
    return redact(text)[-limit:]


def _subject(text: str) -> str:
    return _head(text, MAX_SUBJECT)


def _command(text: str) -> str:
    """Both ends of a long script: what matters often follows a here-document.

    The cut makes no new command: it splits no word, and the line that it ends in is a comment.
    """
    text = redact(_ends(text))
    if len(text) <= MAX_SUBJECT:
        return text
    end = max(text.rfind(" ", 0, _COMMAND_HEAD), text.rfind("\n", 0, _COMMAND_HEAD), 0)
    head, tail = text[:end], text[-_COMMAND_TAIL:]
    rest_of_line, newline, lines = tail.partition("\n")
    dropped = text[end : len(text) - len(lines)]
    openings = list(_HERE_DOCUMENT.finditer(dropped))
    if openings and f"\n{openings[-1][1]}\n" not in dropped[openings[-1].end() :]:
        newline = f"\n: <<'{openings[-1][1]}'\n"  # the last lines begin as text, and must stay so
    return f"{head}\n# …{rest_of_line}{newline}{lines}"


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
        # By the agent's id: the call's ref, its thread and tool, and its command if it has one.
        self._open: dict[str, list[str]] = saved.get("open", {})
        self._failing = set(saved.get("failing", ()))
        self._conversation = self._cwd = ""
        self._time = 0.0
        # The same few paths are read and edited again and again.
        self._redacted = cache(_subject)

    def state(self) -> dict[str, Any]:
        return {
            "interrupted": self.interrupted,
            "position": self._position,
            "said": _tail(self._said, MAX_CONTEXT),
            "unanswered": self._unanswered,
            "stopped_call": self._stopped_call,
            "open": dict(list(self._open.items())[-_MAX_OPEN_CALLS:]),
            "failing": sorted(self._failing),
        }

    def at(self, conversation: str, cwd: str, time: float, headless: bool = False) -> None:
        if not 0 <= time < _LATEST_TIME:
            raise ValueError("not a time at which anyone worked")
        if conversation != self._conversation:
            self._conversation = _name(conversation)
        if cwd != self._cwd:
            self._cwd = cwd if _can_be_a_folder(string(cwd)) else ""
        self._time = time
        known = self.batch.conversations.get(conversation)
        if known is None:
            new = Conversation(conversation, self._agent, self._cwd, None, headless, time, time)
            self.batch.conversations[conversation] = new
            return
        if time > known.ended:
            known.ended = time
        if not headless:
            known.headless = False

    def human(self, ref: str, text: str, kind: TurnKind = "typed", call: str = "") -> None:
        self._position += 1
        self.batch.turns[string(ref)] = Turn(
            ref,
            self._conversation,
            self._time,
            self._position,
            _head(text, MAX_TURN),
            kind,
            before=_tail(self._said, MAX_CONTEXT),
            interrupted=self.interrupted,
            call=call or self._stopped_call,
        )
        # Words added in mid-turn share the reply with the prompt that began the turn.
        self._unanswered = [ref] if kind in ("typed", "command") else [*self._unanswered[-2:], ref]
        self._said = self._stopped_call = ""
        self.interrupted = False

    def retract(self, ref: str) -> None:
        self.batch.turns.pop(ref, None)
        self.batch.retracted.append(ref)

    def agent_said(self, text: str) -> None:
        self._said = string(text)
        for ref in self._unanswered:
            if turn := self.batch.turns.get(ref):
                turn.after = _head(text, MAX_CONTEXT)
            else:
                self.batch.replies[ref] = _head(text, MAX_CONTEXT)
        self._unanswered = []

    def call(
        self, call_id: str, kind: CallKind, tool: str, subject: str, thread: str = "", ref: str = ""
    ) -> None:
        """`ref` replaces an id that is not unique."""
        self._position += 1
        ref, is_shell = ref or call_id, kind == "shell"
        lane = thread + " " + tool  # raises if either is no string
        if not isinstance(ref, str) or not isinstance(subject, str):
            raise TypeError("expected a string")
        subject = _command(subject) if is_shell else self._redacted(subject)
        self._open[call_id] = [ref, lane, subject if is_shell else ""]
        self.batch.calls[ref] = call = Call(
            ref, self._conversation, self._time, self._position, kind, tool, subject, self._cwd
        )
        call.thread, call.retry = thread, lane in self._failing

    def result(self, call_id: str, outcome: Outcome, output: str = "") -> str:
        """Pass the outcome that the agent reported. Returns the call's ref."""
        ref, lane, command = self._open.pop(call_id, None) or (string(call_id), "", "")
        flagged = outcome != "ok"
        if command and not flagged and reads_as_failure(command, output):
            outcome = "failed"
        if outcome == "failed":
            self._failing.add(lane)
        elif outcome == "ok":
            self._failing.discard(lane)
        elif outcome in ("rejected", "interrupted"):
            self.interrupted, self._stopped_call = True, ref
        # Redact first: the excerpt could part a secret from the words that give it away.
        kept = excerpt(redact(_ends(output))) if outcome in ("failed", "denied") else ""
        if call := self.batch.calls.get(ref):
            call.outcome, call.flagged, call.output = outcome, flagged, kept
        else:
            self.batch.results.append(Result(ref, outcome, flagged, kept))
        return ref


def _ends(output: str, limit: int = 8_000) -> str:
    if len(output) <= 2 * limit:
        return output
    head, tail = output[:limit], output[-limit:]
    return f"{head.rpartition(' ')[0]}\n{tail.partition(' ')[2]}"
