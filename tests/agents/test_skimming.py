"""Skimming a line must equal parsing it in full, and no record may break a scan."""

import json
from dataclasses import astuple
from pathlib import Path

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from revolved.agents.claude_code.reader import ClaudeCodeReader
from revolved.agents.claude_code.records import skim
from revolved.proposals.as_json import proposal_document
from revolved.scan import scan
from revolved.transcripts import tail
from revolved_store import counts, proposals, signals
from support.home import Home
from support.made_up_history import write_history
from support.reading import totals_of


def record(kind, number, **fields):
    envelope = {"type": kind, "uuid": f"u{number}", "parentUuid": f"u{number - 1}"}
    envelope |= {"sessionId": "s", "cwd": "/p", "isSidechain": False, "entrypoint": "cli"}
    return envelope | {"timestamp": f"2026-01-01T00:00:{number:02}Z", **fields}


def user(number, content, **fields):
    return record("user", number, message={"content": content}, **fields)


def call(number, name, **arguments):
    block = {"type": "tool_use", "id": f"c{number}", "name": name, "input": arguments}
    return record("assistant", number, message={"model": "m", "content": [block]})


def result(number, content, error=False, **fields):
    block = {"type": "tool_result", "tool_use_id": f"c{number - 1}", "content": content}
    return user(number, [block | {"is_error": error}], **fields)


ANSWERS = {"questions": [{"options": [{"label": "A"}]}], "answers": {"Which?": "Use B"}}
THOUGHT = [{"type": "thinking", "thinking": "Hm"}, {"type": "text", "text": "Done."}]
QUEUED = {"type": "queued_command", "commandMode": "prompt", "prompt": "And the docs"}
SHAPES = [
    user(1, "From now on, always use pnpm instead of npm.", promptSource="typed"),
    call(2, "Bash", command="python -m pytest | tail"),
    result(3, "python: No module named pytest", toolUseResult={"stdout": "", "code": 1}),
    call(4, "Bash", command="uv run python -m pytest"),
    result(5, [{"type": "text", "text": "3 passed"}], toolUseResult=[{"type": "text"}]),
    call(6, "mcp__wiki__find", space="ops", page={"number": 2}),
    result(7, "The user doesn't want to proceed. the user said: ask first", True, toolUseResult=""),
    call(8, "AskUserQuestion"),
    result(9, "Answered", toolUseResult=ANSWERS | {"annotations": {"Which?": {"notes": "soon"}}}),
    call(10, "Skill", skill="tidy"),
    record("assistant", 11, message={"content": THOUGHT}),
    user(12, "<command-name>/plan</command-name><command-args>the cart</command-args>"),
    user(13, [{"type": "text", "text": "Plan it"}, {"type": "image", "source": {}}], isMeta=True),
    record("queue-operation", 14, operation="enqueue", content="And the docs"),
    record("queue-operation", 15, operation="remove"),
    record("attachment", 16, attachment=QUEUED | {"origin": {"kind": "human"}}),
    record("attachment", 17, attachment={"type": "hook_success", "content": {"said": "ok"}}),
    record("progress", 18, data={"type": "hook_progress", "message": ["any", "shape"]}),
    record("progress", 19, data={"type": "agent_progress", "message": call(19, "Read")}),
    record("system", 20, content={"level": 1}, message="of any shape"),
    call(21, "Edit", file_path="/p/cart.py", new_string="x"),
]
ODD_VALUES = [
    *(None, True, 0, -1, 1.5, 2**63, 2**64, -(2**70), 10**400, float("inf"), float("nan")),
    *([], {}, [[]], [None], [{}], {"type": "text"}, [{"type": "text", "text": 5}]),
    *("", " ", "\0", "/p\0q", "/" + "x" * 300, "/x" * 5_000, "\ud83d", "\u2028", "REDACTED"),
    *("user", "assistant", "agent_progress", "tool_use", "sdk-cli", "Bash", "mcp__", "mcp__a__b"),
    *('"type":"progress"', '{"type":"user"}\n', '\\","toolUseResult":{', "你好"),
    *("0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59Z", "1969-01-01", "2026-02-30", "20260101"),
]
DAMAGE = [b"", b'"', b"\\", b"}", b"]", b",", b"\0", b"\t", b"\xff", b"\\ud83d", b"\\x", b"0", b"e"]


def places_in(value):
    inside = value.items() if isinstance(value, dict) else enumerate(value)
    for key, part in inside:
        yield value, key
        if isinstance(part, dict | list):
            yield from places_in(part)


def shuffled(value, chance):
    if isinstance(value, list):
        return [shuffled(part, chance) for part in value]
    if isinstance(value, dict):
        return {key: shuffled(value[key], chance) for key in chance.sample(list(value), len(value))}
    return value


def mutated(shape, chance):
    """Another key order and spacing; sometimes an odd value, a missing key or a damaged byte."""
    copy, roll = shuffled(shape, chance), chance.random()
    holder, key = chance.choice(list(places_in(copy)))
    if roll < 0.3:
        holder[key] = chance.choice(ODD_VALUES)
    elif roll < 0.35:
        del holder[key]
    line = json.dumps(copy, separators=chance.choice([(",", ":"), (" , ", " :\t")])).encode()
    if roll > 0.9:
        place = chance.randrange(len(line))
        line = line[:place] + chance.choice(DAMAGE) + line[place + chance.randrange(2) :]
    return line + b"\n"


def signals_of(lines, decode):
    reader = ClaudeCodeReader("a.jsonl", None)
    tail.feed(reader, lines, decode)
    return astuple(reader.batch), reader.state()


def test_every_shape_is_understood():
    reader = ClaudeCodeReader("a.jsonl", None)
    tail.feed(reader, map(orjson.dumps, SHAPES), skim)
    kinds = [turn.kind for turn in reader.batch.turns.values()]
    assert kinds == ["typed", "rejection", "answer", "command", "queued"]
    assert (len(reader.batch.calls), reader.batch.skipped) == (8, [])


@settings(max_examples=300)
@given(st.randoms(use_true_random=True))
def test_skimming_equals_a_full_parse(chance):
    lines = [mutated(shape, chance) for shape in SHAPES]
    assert signals_of(lines, skim) == signals_of(lines, orjson.loads)


def test_skimming_equals_a_full_parse_of_a_whole_history(tmp_path):
    write_history(tmp_path, 3e6, 3)
    for path in tmp_path.rglob("*.jsonl"):
        lines = path.read_bytes().splitlines()
        assert signals_of(lines, skim) == signals_of(lines, orjson.loads)


def assert_scans(home, files):
    for number, lines in enumerate(files):
        # Ids of its own, or the store would take each file for a copy of the first.
        content = b"".join(lines).replace(b'"s"', b'"s%d"' % number)
        for digit in b"123456789":
            for letter in b"uc":
                opening = b'"%c%c' % (letter, digit)
                content = content.replace(opening, b'"%d-' % number + opening[1:])
        home.write(f".claude/projects/p/{number}.jsonl", content)
    with home.workspace() as workspace:
        assert scan(workspace, None).notices[1:] == []  # the first says that there is no vault
        for conversation in signals.each_loaded(workspace.store):
            assert 0 <= conversation.started <= conversation.ended < 5e9
            Path(conversation.cwd).is_dir()
        for proposal in proposals.everything(workspace.store):
            orjson.dumps(proposal_document(proposal, "en"))
        assert counts.totals(workspace.store).tool_calls


@settings(max_examples=8)
@given(st.randoms(use_true_random=True))
def test_no_record_breaks_a_scan(tmp_path_factory, chance):
    files = [[mutated(shape, chance) for shape in SHAPES] for _ in range(40)]
    assert_scans(Home(tmp_path_factory.mktemp("fuzz")), files)


@pytest.mark.parametrize("field", ["cwd", "sessionId", "timestamp", "uuid"])
def test_no_value_throughout_a_conversation_breaks_a_scan(home, field):
    files = [
        [json.dumps(shape | {field: value}).encode() + b"\n" for shape in SHAPES]
        for value in (SHAPES[0][field], *ODD_VALUES)
    ]
    assert_scans(home, files)


def test_a_line_that_is_only_skipped_over_is_still_checked(home):
    home.transcript().you("One").raw('{"type":"progress","data":{"output":"cut "short"}}\n')
    assert totals_of(home).skipped_lines == 1


@pytest.mark.parametrize("below", ["x" * 300, "a\0b", "x/" * 600], ids=["name", "NUL", "depth"])
def test_an_impossible_folder_is_still_covered_by_an_exclusion(home, below):
    home.configure(exclude=["private"])
    home.write(".claude/projects/p/s.jsonl", json.dumps(user(1, "Hi", cwd=f"/p/private/{below}")))
    assert totals_of(home) == (0, 0, 0, 0, 0)
