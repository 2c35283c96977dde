"""Writes a large made-up history of Claude Code, and a vault, the same for each seed.

The proportions follow a survey of real transcripts. A gigabyte has about 400,000 lines, 70,000
calls and 7,000 human turns, and one call in twenty fails. Of its bytes, 28% are second copies of
results, 23% progress, 12% results, 5% thinking, 5% calls and 4% pictures; most others are envelope.
"""

import base64
import random
import time
import uuid

import orjson

WORDS = (  # noqa: SIM905
    "the order cart total report query index build cache page user list table value with for and "
    "from into when then export invoice search layout handler config token session 数据 分析 页面"
).split()
COMMANDS = (
    "git status --short && git diff --stat",
    "git add -A && git commit -m 'Change the {0} {1}'",
    "uv run pytest tests/test_{0}_{1}.py -q 2>&1 | tail -{2}",
    "uv run ruff check src/{0} && uv run mypy src/{0}/{1}.py",
    "grep -rn '{0}_{1}' src --include='*.py' | head -{2}",
    "cd web && pnpm run build 2>&1 | tail -{2}",
    "ls -la src/{0} && sed -n 1,{2}p src/{0}/{1}.py",
    "curl -s localhost:80{2}/api/{0}/{1} | jq .",
)
# A command, how it fails, and what works instead.
RECOVERIES = (
    ("python -m pytest -k {0}", "/usr/bin/python: No module named pytest", "uv run pytest -k {0}"),
    ("python tools/{0}.py", "bash: python: command not found", "python3 tools/{0}.py"),
    ("npm test", "npm error enoent Could not read package.json", "cd web && npm test"),
    *[("uv run pytest -k {0}", "FAILED test_{0}\nAssertionError", "uv run pytest -k {0}")] * 9,
)
TASKS = (
    "Add a {0} to the {1} and show the {2} beside it.",
    "Why does the {0} lose its {1}? It should keep the {2}, I think.",
    "No, the {0} must not change when the {1} is empty. Please look at the {2} again.",
    "Looks good, commit it.",
    "把 {0} 页面的 {1} 改一下，不要动 {2}",
)
LESSONS = (
    "From now on always use pnpm, not npm.",
    "以后提交之前先问我",
    "Remember to update the changelog whenever you change the {0}.",
)


class _Writer:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        lines = (f'    {self.words(3)} = "{self.words(4)}"' for _ in range(20_000))
        self.source = "\n".join(line for line in lines if line.isascii())
        self.noise = base64.b64encode(self.chance.randbytes(600_000)).decode()

    def words(self, count):
        return " ".join(self.chance.choices(WORDS, k=count))

    def fill(self, template):
        return template.format(*self.chance.choices(WORDS, k=2), self.chance.randrange(10, 99))

    def text(self, usual, source=None):
        """Mostly shorter than `usual`, and now and then far longer."""
        start = self.chance.randrange(100_000)
        length = int(usual * self.chance.lognormvariate(-0.7, 1.2)) + 1
        return (source or self.source)[start : start + length]

    def id(self):
        return str(uuid.UUID(int=self.chance.getrandbits(128)))

    def conversation(self, cwd, size):
        self.lines, self.size, self.last = [], 0, None
        self.clock = time.time() - self.chance.uniform(1, 30) * 86_400
        self.envelope = {"isSidechain": False, "userType": "external", "cwd": cwd}
        self.envelope |= {"sessionId": self.id(), "version": "2.1.0", "gitBranch": "main"}
        while self.size < size:
            self.exchange(size)
        return self.envelope["sessionId"], b"".join(self.lines)

    def record(self, kind, **fields):
        parent, self.last, self.clock = self.last, self.id(), self.clock + 2
        stamp = time.strftime("%Y-%m-%dT%H:%M:%S.000Z", time.gmtime(self.clock))
        record = {"parentUuid": parent, **self.envelope, "type": kind, **fields}
        record |= {"uuid": self.last, "timestamp": stamp}
        self.lines.append(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
        self.size += len(self.lines[-1])

    def assistant(self, **block):
        usage = {f"{word}_input_tokens": 1_000 for word in WORDS[:16]}
        message = {"model": "a-model", "id": self.id(), "content": [block], "usage": usage}
        self.record("assistant", message=message)

    def exchange(self, size):
        roll = self.chance.random()
        said = self.fill(self.chance.choice(LESSONS if roll < 0.02 else TASKS))
        content = [{"type": "text", "text": said + "\n\n" + self.text(2_500) * (roll > 0.9)}]
        if 0.5 < roll < 0.52:
            content.append({"type": "image", "source": {"data": self.text(200_000, self.noise)}})
        self.record("file-history-snapshot", snapshot={"backups": self.text(700)})
        self.record("user", message={"role": "user", "content": content})
        for _ in range(self.chance.randrange(1, 23)):
            if self.size < size:
                self.step()
        self.assistant(type="text", text=self.text(700))

    def step(self):
        roll = self.chance.random()
        if self.chance.random() < 0.35:
            self.assistant(type="thinking", thinking=self.text(1_000), signature=self.noise[:900])
        if self.chance.random() < 0.35:
            self.assistant(type="text", text=self.words(20))
        path = self.fill(self.envelope["cwd"] + "/src/{0}/{1}.py")
        if roll < 0.05:
            wrong, error, right = self.chance.choice(RECOVERIES)
            output = f"Exit code 1\n{self.text(600)}\n{error.format('cart')}"
            self.call("Bash", {"command": wrong.format("cart")}, output, error=True)
            self.call("Bash", {"command": right.format("cart")}, self.text(300))
        elif roll < 0.08:
            script = f"cat > {path} <<'EOF'\n{self.text(1_500)}\nEOF\nuv run python {path}"
            self.call("Bash", {"command": script}, self.text(300))
        elif roll < 0.38:
            self.call("Bash", {"command": self.fill(self.chance.choice(COMMANDS))}, self.text(900))
        elif roll < 0.6:
            self.call("Read", {"file_path": path}, self.text(4_500))
        elif roll < 0.8:
            edit = {"file_path": path, "old_string": self.text(700), "new_string": self.text(1_300)}
            self.call("Edit", edit, "The file has been updated.", original=self.text(10_000))
        else:
            self.call("Grep", {"pattern": self.words(2)}, self.text(900))

    def call(self, tool, arguments, output, error=False, original=""):
        call = f"toolu_{self.chance.getrandbits(96):024x}"
        self.assistant(type="tool_use", id=call, name=tool, input=arguments)
        for _ in range(self.chance.choice((1, 1, 2))):
            progress = {"type": "bash_progress", "output": self.text(1_600)}
            self.record("progress", data=progress, toolUseID=call)
        result = {"tool_use_id": call, "type": "tool_result", "content": output, "is_error": error}
        copy = {"stdout": output, "originalFile": original}
        self.record("user", message={"role": "user", "content": [result]}, toolUseResult=copy)


def write_history(home, total, files, seed=0):
    """About `total` bytes in that many files. Returns the bytes written."""
    writer, written = _Writer(seed), 0
    shares = [writer.chance.lognormvariate(0, 1) for _ in range(files)]
    whole, due = sum(shares), 0
    for share in shares:
        due += total * share / whole
        project = f"project-{int(writer.chance.paretovariate(0.5)) % 40}"
        name, content = writer.conversation(str(home / project), max(due - written, 1))
        path = home / ".claude/projects" / project / f"{name}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        (home / project).mkdir(exist_ok=True)
        written += path.write_bytes(content)
    return written


def write_vault(vault, count, seed=0):
    writer = _Writer(seed)
    for number in range(count):
        lines = [f"- {writer.words(12)}" for _ in range(12)]
        if number % 100 == 0:
            lines.append(writer.fill("\nI prefer a short {0} over a long {1} in my reports."))
        path = vault / f"Folder {number % 200}" / f"Note {number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(["---", "tags: [work]", "---", "# Title", *lines]))
