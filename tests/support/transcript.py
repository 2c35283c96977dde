"""Writes a Claude Code transcript, a record at a time."""

import json
import re
import uuid
from datetime import UTC, datetime, timedelta


class Transcript:
    def __init__(self, home, cwd, days_ago, envelope):
        self.id = str(uuid.uuid4())
        folder = home / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(cwd))
        folder.mkdir(parents=True, exist_ok=True)
        self.path = folder / f"{self.id}.jsonl"
        self.envelope = {"isSidechain": False, "cwd": str(cwd), "sessionId": self.id, **envelope}
        self.time = datetime.now(UTC) - timedelta(days=days_ago)
        self.last = None

    def record(self, kind, **fields):
        parent, self.last = self.last, str(uuid.uuid4())
        self.time += timedelta(milliseconds=5)
        stamp = self.time.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        record = {"parentUuid": parent, **self.envelope, "type": kind, "uuid": self.last}
        record |= {"timestamp": stamp, **fields}
        return self.raw(json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n")

    def raw(self, text):
        with self.path.open("ab") as file:
            file.write(text if isinstance(text, bytes) else text.encode())
        return self

    def you(self, content, **fields):
        return self.record("user", message={"role": "user", "content": content}, **fields)

    def agent(self, content, **fields):
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
        return self.record("assistant", message={"role": "assistant", "content": blocks}, **fields)

    def call(self, tool, arguments):
        self.call_id = f"toolu_{uuid.uuid4().hex[:20]}"
        return self.agent(
            [{"type": "tool_use", "id": self.call_id, "name": tool, "input": arguments}]
        )

    def result(self, output="", error=False, beside=(), **fields):
        block = {"type": "tool_result", "tool_use_id": self.call_id, "content": output}
        return self.you([block | {"is_error": error}, *beside], **fields)

    def shell(self, command, output="", error=False):
        return self.call("Bash", {"command": command}).result(output, error)
