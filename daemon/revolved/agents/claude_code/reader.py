"""Reads Claude Code's records, from version 1.0 on."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from revolved.agents.claude_code import COWORK, XCODE, ClaudeCode, records, said_in
from revolved.agents.claude_code.queued import Queue
from revolved.agents.claude_code.records import Attachment, Block, Progress, Record, text_of
from revolved.files import setting
from revolved.places import Places
from revolved.transcripts import tail
from revolved.transcripts.injected import own_words
from revolved.transcripts.reader import ROOT, Reader, Tools, describe
from revolved.transcripts.recorder import seconds_of, string
from revolved_store.values.signals import Batch, Cursor, TurnKind

_TOOLS: Tools = {
    "Bash": ("shell", ("command",)),
    "PowerShell": ("shell", ("command",)),
    "Edit": ("edit", ("file_path",)),
    "MultiEdit": ("edit", ("file_path",)),
    "Write": ("edit", ("file_path",)),
    "NotebookEdit": ("edit", ("notebook_path",)),
    "Read": ("read", ("file_path",)),
    "Skill": ("skill", ("skill", "command")),
    "SlashCommand": ("skill", ("command",)),
    "Grep": ("other", ("pattern",)),
    "Glob": ("other", ("pattern",)),
    "WebFetch": ("other", ("url",)),
    "Task": ("other", ("subagent_type",)),
    "Agent": ("other", ("subagent_type",)),
}
_COMMAND_NAME = re.compile(r"<command-name>/?([^<\s]+)")
_COMMAND_ARGUMENTS = re.compile(r"<command-args>(.*)</command-args>", re.S)
_LIBRARIES = ("sdk-ts", "sdk-py")  # which apps and scripts both use, unlike `claude -p`
_HOST_APP = re.compile(r"\s*<system[-_]instruction>")


def read_step(cursor: Cursor) -> tuple[Batch, Cursor]:
    batch, cursor = tail.read_step(ClaudeCodeReader, cursor, records.skim)
    for conversation in batch.conversations.values():
        conversation.home = said_in(cursor.path, Places(os.environ))
    return batch, cursor


class ClaudeCodeReader(Reader):
    agent = ClaudeCode.name
    kept = ("session", "cwd", "typed_in", "headless", "hosted", "command", "asides", "linked")
    _typed_in, _last_seen = "", 0.0
    _headless = _hosted = False
    _command: Sequence[str] = ()  # the last one's uuid and name
    # The latest run of records in which nobody speaks: the first one's parent, the last's id.
    _asides: Sequence[str | None] = ("", "")
    _linked = False  # some record has named its parent

    def __init__(self, path: str, state: dict[str, Any] | None) -> None:
        super().__init__(path, state)
        self._queue = Queue(self._recorder, self._saved.get("queue", {}))
        self._observer = "observer-sessions" in path  # another tool's agent, watching this one
        self._hosted = self._hosted or COWORK in path or XCODE in path
        self._task_folder = _folder_of_task(path) if COWORK in path else None

    def state(self) -> dict[str, Any]:
        return super().state() | {"queue": self._queue.state()}

    def read(self, record: Any) -> None:
        """Takes a record that was skimmed, or one that was parsed in full."""
        if not isinstance(record, Record):
            record = records.from_parsed(record)
        # Other types repeat the person's words, so only these are looked into.
        kind = record.type
        if kind == "assistant":
            if record.parent_uuid:
                self._linked = True
            self._assistant(record, self._enter(record))
            return
        if record.uuid and (kind != "user" or record.is_meta):
            first, last = self._asides
            self._asides = [
                first if record.parent_uuid == last else record.parent_uuid,
                record.uuid,
            ]
        if kind == "progress":
            if record.data and record.data.type == "agent_progress":
                self._subagent_progress(record, record.data)
        elif kind == "user":
            if self._task_folder is None and not record.cwd == self._typed_in == self._cwd:
                self._follow_folder(record)
            self._last_seen, _ = self._recorder.mark()
            self._user(record, self._enter(record))
        elif kind == "attachment" and record.attachment:
            self._attachment(record, record.attachment)
        elif kind == "queue-operation":
            self._queue_operation(record)
        elif kind == "relocated" and record.relocated_cwd:
            self._recorder.moved_to(record.relocated_cwd)

    def _follow_folder(self, record: Record) -> None:
        """A folder that first shows in the agent's work is where the agent's own `cd` went."""
        content = _message(record).content
        is_result = not isinstance(content, str) and any(b.type == "tool_result" for b in content)
        if record.cwd and not is_result and not record.is_sidechain:
            self._recorder.moved_to(record.cwd, by_agent=record.cwd == self._cwd)
            self._typed_in = record.cwd

    def _attachment(self, record: Record, attachment: Attachment) -> None:
        if attachment.type == "queued_command":
            self._queued_command(record, attachment)
        elif attachment.type == "hook_success" and '"updatedInput"' in str(attachment.stdout):
            answer = tail.value_of(attachment.stdout) or {}
            given = answer.get("hookSpecificOutput", {}).get("updatedInput") or {}
            if command := given.get("command"):
                self._recorder.rewrite(attachment.call, command)

    def _enter(self, record: Record) -> str:
        """Note where and when a record is. Returns its thread."""
        session, cwd = record.session_id or self._session, record.cwd or self._cwd
        if self._task_folder is not None:
            cwd = self._task_folder
        by_sdk = record.entrypoint is not None and record.entrypoint[:4] == "sdk-"
        self._headless = self._observer or (by_sdk and not self._has_person(record))
        self._recorder.at(session, cwd, seconds_of(record.timestamp), self._headless)
        self._session, self._cwd = session, cwd
        return (record.agent_id or "subagent") if record.is_sidechain else ""

    def _has_person(self, record: Record) -> bool:
        """Desktop apps drive the agent through its SDK too, with a person typing."""
        if not self._hosted and record.type == "user" and not record.is_sidechain:
            self._hosted = (record.origin is not None and record.origin.kind == "human") or bool(
                _HOST_APP.match(text_of(_message(record).content))
            )
        return self._hosted

    def _assistant(self, record: Record, thread: str) -> None:
        message = _message(record)
        if message.model == "<synthetic>":
            return
        content = message.content
        for block in [Block("text", content)] if isinstance(content, str) else content:
            if block.type == "tool_use":
                self._call(record, block, thread)
            elif block.type == "text" and not thread and (text := string(block.text)).strip():
                self._recorder.agent_said(text)
                self._queue.settle()

    def _call(self, record: Record, block: Block, thread: str) -> None:
        if block.id is None or block.name is None:
            raise ValueError("a call needs an id and a name")
        kind, _, subject = describe(_TOOLS, block.name, block.input)
        if kind == "skill":
            subject = subject.lstrip("/").partition(" ")[0]
        # Tools that publish transcripts blank out random-looking strings, ids included.
        ref = string(record.uuid) if "REDACTED" in block.id else ""
        self._recorder.call(block.id, kind, block.name, subject, thread, ref)

    def _user(self, record: Record, thread: str) -> None:
        content = _message(record).content
        call = ""
        if not isinstance(content, str):
            for block in content:
                if block.type == "tool_result":
                    call = self._result(record, block)
            if call and len(content) == 1:
                return
        text = text_of(content)
        if not text or thread or record.is_compact_summary:
            return
        if record.is_meta:
            self._command_body(record, text)
        elif text.startswith("[Request interrupted by user"):
            self._recorder.interrupted = True
        elif call:
            self._human(record.uuid, own_words(text), "approval", call)
        elif text.lstrip().startswith("<command-"):
            self._slash_command(record, text)
        elif _is_typed(record):
            self._prompt(record, own_words(text))

    def _result(self, record: Record, block: Block) -> str:
        output = text_of(block.content)
        outcome = records.outcome_of_error(record, output) if block.is_error else "ok"
        call = self._recorder.result(string(block.tool_use_id), outcome, output)
        details = record.tool_use_result
        if outcome == "rejected":
            self._human(record.uuid, records.rejection_words(record, output), "rejection", call)
        elif (
            isinstance(details, records.Details)
            and details.answers
            and details.questions is not None
        ):
            self._human(record.uuid, records.typed_answers(details), "answer", call)
        return call

    def _prompt(self, record: Record, words: str) -> None:
        if not words:
            return
        self._branch(record)
        self._queue.arrived(words)
        if self._headless and record.entrypoint in _LIBRARIES and not self._observer:
            pause = self._recorder.mark()[0] - self._last_seen
            self._hosted = self._recorder.perhaps_human(string(record.uuid), words, pause)
        else:
            self._human(record.uuid, words, "typed")

    def _branch(self, record: Record) -> None:
        """A rewind, or Escape before any reply, leaves no marker: only two sibling prompts."""
        key, (before_asides, last_aside) = record.parent_uuid, self._asides
        if key is None:
            # A file in which no record names a parent is no tree.
            if not (self._linked or record.prompt_source):
                self._branches.forget()
            key = ROOT
        elif key == last_aside:
            self._branches.back_to(before_asides or "")
        self._asides = ["", ""]
        self._branches.prompt(key, string(record.uuid))

    def _slash_command(self, record: Record, text: str) -> None:
        self._branch(record)
        if name := _COMMAND_NAME.search(text):
            self._command = [string(record.uuid), name[1]]
        if arguments := _COMMAND_ARGUMENTS.search(text):
            self._human(record.uuid, own_words(arguments[1]), "command")

    def _command_body(self, record: Record, body: str) -> None:
        """A skill is followed by its body; a built-in command such as /clear is not."""
        if self._command and record.parent_uuid == self._command[0]:
            if not body.startswith(("<local-command", "Caveat:")):
                self._recorder.call(self._command[0], "skill", "Skill", self._command[1])
                self._recorder.result(self._command[0], "ok")
            self._command = []

    def _subagent_progress(self, record: Record, progress: Progress) -> None:
        """Some versions keep a subagent's calls only here."""
        inner, thread = progress.message, progress.agent_id or "subagent"
        if not isinstance(inner, Record):
            raise TypeError("expected a record")
        if inner.type in ("assistant", "user"):
            self._enter(record)
            (self._user if inner.type == "user" else self._assistant)(inner, thread)

    def _queued_command(self, record: Record, attachment: Attachment) -> None:
        typed = attachment.command_mode == "prompt" and _is_typed(attachment)
        if typed and not attachment.is_meta and not self._enter(record):
            words = own_words(text_of(attachment.prompt))
            self._queue.arrived(words)
            self._human(record.uuid, words, "queued")

    def _queue_operation(self, record: Record) -> None:
        if absorbed := self._queue.operate(record):
            time = seconds_of(record.timestamp)
            self._recorder.at(self._session, self._cwd, time, self._headless)
            self._human(absorbed[0], absorbed[1], "queued")

    def _human(self, ref: str | None, words: str, kind: TurnKind, call: str = "") -> None:
        if words and not self._headless:
            self._recorder.human(string(ref), words, kind, call)


def _folder_of_task(transcript: str) -> str:
    """Cowork works in a folder of its own. The one that the person opened is noted beside it."""
    task = next((p for p in Path(transcript).parents if p.name.startswith("local_")), None)
    opened = task and setting(task.with_name(f"{task.name}.json"), "userSelectedFolders")
    return str(opened[0]) if isinstance(opened, list) and opened else ""


def _message(record: Record) -> records.Message:
    if record.message is None:
        raise ValueError("expected a message")
    return record.message


def _is_typed(sent: records.Sent) -> bool:
    return (
        (sent.origin is None or sent.origin.kind in ("human", None))
        and sent.prompt_source != "system"
        and sent.row_source != "harness"
        and sent.plan_content is None
    )
