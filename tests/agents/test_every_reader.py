"""What holds for every agent but Claude Code."""

import json
import os
import shutil
from functools import partial

import pytest

from revolved.transcripts import tail
from support.home import Home
from support.newer_agents import Antigravity, Copilot, CursorEditor, OpenCode2
from support.other_agents import Codex, Gemini, OpenClaw, OpenCode, talk

WRITERS = {
    "codex": Codex,
    "codex, paginated": partial(Codex, history_mode="paginated"),
    "opencode": OpenCode,
    "openclaw": OpenClaw,
    "openclaw, files": partial(OpenClaw, in_database=False),
    "gemini": Gemini,
    "opencode 2": OpenCode2,
    "copilot": Copilot,
    "antigravity": Antigravity,
    "antigravity, abridged": partial(Antigravity, log="transcript.jsonl"),
    "cursor": CursorEditor,
}
SECRET = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
each_format = pytest.mark.parametrize("writer", WRITERS.values(), ids=WRITERS)


def steps(history):
    yield history.you("Run the checks")
    yield history.shell("make check", "make: *** No rule to make target", 2)
    yield history.shell("just check", "4 passed")
    yield history.agent("They pass with just.")
    yield history.you("以后都用 just")
    yield history.agent("好的。")
    yield history.you("Now tidy up")


def assert_whole(conversation, project):
    assert conversation.project == str(project)
    assert [(turn.text, turn.before, turn.after) for turn in conversation.turns] == [
        ("Run the checks", "", "They pass with just."),
        ("以后都用 just", "They pass with just.", "好的。"),
        ("Now tidy up", "好的。", ""),
    ]
    assert [(c.kind, c.subject, c.outcome, c.output) for c in conversation.calls] == [
        ("shell", "make check", "failed", "make: *** No rule to make target"),
        ("shell", "just check", "ok", ""),
    ]
    assert [s.position for s in (*conversation.turns, *conversation.calls)] == [1, 4, 5, 2, 3]


@each_format
@pytest.mark.parametrize("pace", ["at once", "as it grows", "in tiny steps"])
def test_the_same_signals_at_any_pace(home, shop, read, writer, pace, monkeypatch):
    if pace == "in tiny steps":
        monkeypatch.setattr(tail, "STEP_BYTES", 1)
    for history in steps(writer(home, shop)):
        if pace == "as it grows":
            read(only=[history.path])
    [conversation] = read()
    assert_whole(conversation, shop)
    assert home.json("status")["skipped_lines"] == 0


def spoilt(value):
    """Every copy of a record with one of its values, at any depth, replaced by another shape."""
    yield from (None, 7, "", [], {"a": [1]})
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from (value | {name: other} for other in spoilt(inner))
    elif isinstance(value, list) and value:
        yield from ([other] for other in spoilt(value[0]))


@pytest.mark.parametrize(
    "name", ["codex", "codex, paginated", "openclaw, files", "gemini", "copilot", "antigravity"]
)
def test_records_of_another_shape_stop_nothing(home, shop, read, name):
    *_, history = steps(WRITERS[name](home, shop))
    for record in map(json.loads, history.path.read_text().splitlines()):
        for other in spoilt(record):
            history.line(other)
    WRITERS[name](home, shop).you("Still here")
    assert "Still here" in [turn.text for talk in read() for turn in talk.turns]
    assert home.json("status")["skipped_lines"] > 0


@each_format
def test_a_synced_copy_counts_once(home, shop, read, writer):
    *_, history = steps(writer(home, shop))
    if database := getattr(history, "db", None):
        database.close()
    top = history.path.relative_to(home.path).parts[0]
    shutil.copytree(home.path / top, home.path / "laptop" / top)
    home.configure(history_folders=["~/laptop"])
    [conversation] = read()
    assert_whole(conversation, shop)


@each_format
def test_neither_a_secret_nor_an_excluded_project_is_stored(home, shop, read, writer):
    home.configure(exclude=["private"])
    kept = writer(home, shop).you(f"Use {SECRET}").shell(f"deploy {SECRET}", f"bad {SECRET}", 1)
    hidden = writer(home, home.project("private")).you("zebra words").agent("zebra reply")
    assert len(read()) == 1
    kept.agent(SECRET), hidden.you("more zebra").agent("zebra again")
    assert len(read()) == 1
    saved = b"".join(f.read_bytes() for f in (home.path / ".local/share/revolved").iterdir())
    assert b"deploy" in saved and SECRET.encode() not in saved and b"zebra" not in saved


@pytest.mark.parametrize(
    ("agent", "folder"),
    [
        ("claude-code", ""),
        ("claude-code", ".claude"),
        ("claude-code", ".claude/projects"),
        ("codex", ".codex"),
        ("codex", ".codex/sessions"),
        ("opencode", ".local/share/opencode"),
        ("openclaw", ".openclaw"),
        ("gemini", ".gemini"),
        ("gemini", ".gemini/tmp"),
    ],
)
def test_a_history_folder_may_be_an_agents_own(home, shop, read, tmp_path, agent, folder):
    laptop = Home(tmp_path / "laptop")
    history = talk(laptop, agent, shop).you("Hello there")
    if database := getattr(history, "db", None):
        database.close()
    shutil.copytree(laptop.path / folder, home.path / "Sync/old laptop")
    home.configure(history_folders=["~/Sync/old laptop"])
    assert [(c.agent, c.turns[0].text) for c in read()] == [(agent, "Hello there")]


def test_unrelated_trees_are_not_walked(home, shop, read, monkeypatch):
    OpenCode(home, shop).you("Hello"), OpenClaw(home, shop).you("Hello")
    for folder in (".local/share/opencode/worktree", ".openclaw/agents/main/agent/plugins", "work"):
        home.write(f"{folder}/app/node_modules/index.js", "")
    home.configure(history_folders=["~"])
    listed, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(str(path)) or scandir(path))
    assert len(read()) == 2
    assert listed and not [path for path in listed if path.endswith(("/app", "/node_modules"))]


def test_evidence_adds_up_across_agents(home, shop):
    Codex(home, shop).you("no, use the staging MCP")
    assert home.scanned() == []
    Gemini(home, shop).you("wrong one, I said use the staging MCP server for that")
    [proposal] = home.scanned()
    assert len({evidence["conversation"] for evidence in proposal["evidence"]}) == 2
