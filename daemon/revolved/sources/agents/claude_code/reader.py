"""Reads Claude Code's records, from version 1.0 on."""

import re
from typing import Any

from revolved.sources.agents.claude_code import tools
from revolved.sources.agents.claude_code.queued import Queue
from revolved.sources.injected import own_words
from revolved.sources.recorder import Recorder, seconds_of, string
from revolved_store.values.signals import TurnKind

NAME = "claude-code"
Record = dict[str, Any]
_COMMAND_NAME = re.compile(r"<command-name>/?([^<\s]+)")
_COMMAND_ARGUMENTS = re.compile(r"<command-args>(.*)</command-args>", re.S)
_HOST_APP = re.compile(r"\s*<system[-_]instruction>")


class ClaudeCodeReader:
    def __init__(self, path: str, state: Record | None) -> None:
        saved = state or {}
        self._recorder = Recorder(NAME, saved.get("recorder"))
        self._queue = Queue(self._recorder, saved.get("queue", {}))
        self._observer = "observer-sessions" in path  # another tool's agent, watching this one
        self._session: str = saved.get("session", path)
        self._cwd: str = saved.get("cwd", "")
        self._headless: bool = saved.get("headless", False)
        self._hosted: bool = saved.get("hosted", False)
        self._command: list[str] = saved.get("command", [])  # the last one's uuid and name
        self._prompt_parent: str = saved.get("prompt_parent", "")
        self.batch = self._recorder.batch

    def state(self) -> Record:
        return {
            "recorder": self._recorder.state(),
            "queue": self._queue.state(),
            "session": self._session,
            "cwd": self._cwd,
            "headless": self._headless,
            "hosted": self._hosted,
            "command": self._command,
            "prompt_parent": self._prompt_parent,
        }

    def read(self, record: Record) -> None:
        # Other types repeat the person's words, so only these are looked into.
        kind = record["type"]
        if kind == "assistant":
            self._assistant(record, self._enter(record))
        elif kind == "user":
            self._user(record, self._enter(record))
        elif kind == "progress":
            self._progress(record)
        elif kind == "attachment":
            self._attachment(record)
        elif kind == "queue-operation":
            self._queue_operation(record)

    def _enter(self, record: Record) -> str:
        """Note where and when a record is. Returns its thread."""
        self._session = string(record.get("sessionId") or self._session)
        self._cwd = string(record.get("cwd") or self._cwd)
        self._headless = self._observer or (
            record.get("entrypoint", "").startswith("sdk-") and not self._has_person(record)
        )
        self._recorder.at(self._session, self._cwd, seconds_of(record["timestamp"]), self._headless)
        return (record.get("agentId") or "subagent") if record.get("isSidechain") else ""

    def _has_person(self, record: Record) -> bool:
        """Desktop apps drive the agent through its SDK too, with a person typing."""
        if not self._hosted and record["type"] == "user" and not record.get("isSidechain"):
            self._hosted = (record.get("origin") or {}).get("kind") == "human" or bool(
                _HOST_APP.match(tools.text_of(record["message"]["content"]))
            )
        return self._hosted

    def _assistant(self, record: Record, thread: str) -> None:
        message = record["message"]
        if message.get("model") == "<synthetic>":
            return
        content = message["content"]
        for block in [{"type": "text", "text": content}] if isinstance(content, str) else content:
            if block["type"] == "tool_use":
                self._call(record, block, thread)
            elif block["type"] == "text" and not thread and block["text"].strip():
                self._recorder.agent_said(block["text"])
                self._queue.settle()

    def _call(self, record: Record, block: Record, thread: str) -> None:
        kind, subject = tools.describe(block["name"], block.get("input"))
        # Tools that publish transcripts blank out random-looking strings, ids included.
        ref = record["uuid"] if "REDACTED" in block["id"] else ""
        self._recorder.call(block["id"], kind, block["name"], subject, thread, ref)

    def _user(self, record: Record, thread: str) -> None:
        content = record["message"]["content"]
        call = ""
        for block in () if isinstance(content, str) else content:
            if block["type"] == "tool_result":
                call = self._result(record, block)
        text = tools.text_of(content)
        if not text or thread or record.get("isCompactSummary"):
            return
        if record.get("isMeta"):
            self._command_body(record)
        elif text.startswith("[Request interrupted by user"):
            self._recorder.interrupted = True
        elif call:
            self._human(record["uuid"], own_words(text), "approval", call)
        elif text.lstrip().startswith("<command-"):
            self._slash_command(record, text)
        elif _is_typed(record):
            self._prompt(record, own_words(text))

    def _result(self, record: Record, block: Record) -> str:
        output = tools.text_of(block.get("content"))
        outcome = tools.outcome_of_error(record, output) if block.get("is_error") else "ok"
        call = self._recorder.result(block["tool_use_id"], outcome, output)
        details = record.get("toolUseResult")
        if outcome == "rejected":
            self._human(record["uuid"], tools.rejection_words(record, output), "rejection", call)
        elif isinstance(details, dict) and "answers" in details and "questions" in details:
            self._human(record["uuid"], tools.typed_answers(details), "answer", call)
        return call

    def _prompt(self, record: Record, words: str) -> None:
        if not words:
            return
        # Escape before any reply, or a rewind, leaves no marker: only two sibling prompts.
        parent = str(record.get("parentUuid", ""))
        if parent and parent == self._prompt_parent and "promptSource" in record:
            self._recorder.interrupted = True
        self._prompt_parent = parent
        self._queue.arrived(words)
        self._human(record["uuid"], words, "typed")

    def _slash_command(self, record: Record, text: str) -> None:
        if name := _COMMAND_NAME.search(text):
            self._command = [string(record["uuid"]), name[1]]
        if arguments := _COMMAND_ARGUMENTS.search(text):
            self._human(record["uuid"], own_words(arguments[1]), "command")

    def _command_body(self, record: Record) -> None:
        """A skill is followed by its body; a built-in command such as /clear is not."""
        if self._command and record.get("parentUuid") == self._command[0]:
            body = tools.text_of(record["message"]["content"])
            if not body.startswith(("<local-command", "Caveat:")):
                self._recorder.call(self._command[0], "skill", "Skill", self._command[1])
                self._recorder.result(self._command[0], "ok")
            self._command = []

    def _progress(self, record: Record) -> None:
        """Some versions keep a subagent's calls only here."""
        data = record.get("data") or {}
        if data.get("type") != "agent_progress":
            return
        inner, thread = data["message"], data.get("agentId") or "subagent"
        if inner["type"] in ("assistant", "user"):
            self._enter(record)
            (self._user if inner["type"] == "user" else self._assistant)(inner, thread)

    def _attachment(self, record: Record) -> None:
        attachment = record["attachment"]
        if attachment["type"] != "queued_command":
            return
        typed = attachment.get("commandMode", "prompt") == "prompt" and _is_typed(attachment)
        if typed and not attachment.get("isMeta") and not self._enter(record):
            words = own_words(tools.text_of(attachment["prompt"]))
            self._queue.arrived(words)
            self._human(record["uuid"], words, "queued")

    def _queue_operation(self, record: Record) -> None:
        if absorbed := self._queue.operate(record):
            time = seconds_of(record["timestamp"])
            self._recorder.at(self._session, self._cwd, time, self._headless)
            self._human(absorbed[0], absorbed[1], "queued")

    def _human(self, ref: str, words: str, kind: TurnKind, call: str = "") -> None:
        if words and not self._headless:
            self._recorder.human(ref, words, kind, call)


def _is_typed(record: Record) -> bool:
    return (
        (record.get("origin") or {}).get("kind", "human") == "human"
        and record.get("promptSource") != "system"
        and record.get("rowSource") != "harness"
        and "planContent" not in record
    )
