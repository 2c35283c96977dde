import json

import pytest
import zstandard

from support.other_agents import Codex

DONE = "Script completed\nWall time 0.1 seconds\nOutput:\n"


def calls(conversations):
    return [(call.subject, call.outcome) for talk in conversations for call in talk.calls]


def words(conversations):
    return [turn.text for talk in conversations for turn in talk.turns]


def test_the_first_format(home, shop, read):
    def said(text):
        return {"type": "message", "role": "user", "content": [{"text": text}]}

    arguments = json.dumps({"command": ["bash", "-lc", "ls docs"]})
    output = json.dumps({"output": "No such file", "metadata": {"exit_code": 1}})
    lines = [
        {"id": "first", "timestamp": "2025-09-01T10:00:00Z", "instructions": None},
        {"record_type": "state"},
        said("<user_instructions>Never use tabs</user_instructions>"),
        said(f"<environment_context>\n<cwd>{shop}</cwd>\n</environment_context>"),
        said("List the docs"),
        {"type": "function_call", "name": "shell", "call_id": "1", "arguments": arguments},
        {"type": "function_call_output", "call_id": "1", "output": output},
    ]
    home.write(".codex/sessions/rollout-first.jsonl", "\n".join(map(json.dumps, lines)))
    found = read()
    assert (words(found), calls(found)) == (["List the docs"], [("ls docs", "failed")])
    assert found[0].project == str(shop)


def test_only_what_the_person_typed(home, shop, read):
    codex = Codex(home, shop).message("user", "# AGENTS.md instructions for shop\nNever use tabs")
    codex.you("# Context from my IDE setup:\n## Open tabs\n## My request for Codex:\nFix it")
    codex.event("entered_review_mode").you("Review the changes").event("exited_review_mode")
    codex.you("PLEASE IMPLEMENT THIS PLAN:\nAlways squash")
    codex.event("turn_aborted", reason="interrupted").you("Not like that")
    [talk] = read()
    assert [(t.text, t.interrupted) for t in talk.turns] == [
        ("Fix it", False),
        ("Not like that", True),
    ]


def test_headless_runs_are_counted_and_subagents_join_their_parent(home, shop, read):
    Codex(home, shop, source="exec").you("Always use yarn").shell("ls")
    parent = Codex(home, shop).you("Look around")
    spawned = {"subagent": {"thread_spawn": {"parent_thread_id": parent.id}}}
    child = Codex(home, shop, source=spawned).you("Never edit files").shell("pwd")
    [talk] = read()
    assert words([talk]) == ["Look around"] and talk.calls[0].thread == child.id
    assert home.json("status")["conversations"] == 2


def test_a_fork_that_copies_with_new_times_counts_once(home, shop, read):
    original = Codex(home, shop).you("yes").shell("ls").you("yes")
    read()
    fork = Codex(home, shop, forked_from_id=original.id)
    for record in map(json.loads, original.path.read_text().splitlines()):
        fork.record(record["type"], **record["payload"])
    fork.you("Another way")
    found = read()
    assert [words([talk]) for talk in found] == [["yes", "yes"], ["Another way"]]
    assert len(calls(found)) == 1


def test_archived_and_compressed(home, shop, read):
    codex = Codex(home, shop).you("One")
    read()
    packed = zstandard.compress(codex.you("Two").path.read_bytes())
    home.write(f".codex/archived_sessions/{codex.path.name}.zst", packed)
    home.write(".codex/archived_sessions/rollout-damaged.jsonl.zst", b"not compressed")
    codex.path.unlink()
    assert words(read()) == ["One", "Two"]
    assert home.json("status")["skipped_lines"] == 1


def test_a_long_command_gets_the_outcome_of_its_last_poll(home, shop, read):
    codex = Codex(home, shop).you("Build it").call("exec_command", {"cmd": "cargo build"})
    codex.output("Chunk ID: 1\nProcess running with session ID 7\nOutput:\nlinker missing\n")
    assert calls(read()) == [("cargo build", "unknown")]
    codex.call("write_stdin", {"session_id": 7, "chars": ""})
    codex.output("Chunk ID: 2\nProcess exited with code 101\nOutput:\nbuild stopped")
    [call] = read()[0].calls
    assert (call.outcome, call.output) == ("failed", "linker missing\nbuild stopped")


def test_each_command_of_a_script_and_the_failing_one_takes_its_id(home, shop, read):
    script = """const a = await tools.exec_command({cmd: "echo \\"tools.x()\\""});
        const b = await tools.exec_command({"workdir": "web", "cmd": 'lint --fast'});
        const c = await tools.exec_command({cmd: `whoami`});
        text(a.output); text(JSON.stringify(b)); text(c.output)"""
    failed = json.dumps({"exit_code": 2, "output": "unknown flag"})
    codex = Codex(home, shop).you("Lint").call("exec", script)
    read()
    codex.output(DONE, "tools.x()", failed, "Not signed in.")
    found = read()
    assert calls(found) == [
        ('echo "tools.x()"', "ok"),
        ("lint --fast", "failed"),
        ("whoami", "failed"),
    ]
    lint = found[0].calls[1]
    assert (lint.ref, lint.cwd) == (codex.call_id, f"{shop}/web")


def test_events_tell_what_a_script_hides_or_computes(home, shop, read):
    codex = Codex(home, shop, history_mode="paginated").you("Go")
    codex.call("exec", 'await tools.exec_command({cmd: "make"})')
    codex.ran("make", "quietly wrong", exit_code=2).output(DONE, "")
    codex.call("exec", "for (const d of ['a']) await tools.exec_command({cmd: `ls ${d}`})")
    codex.ran("ls a", exit_code=0).output(DONE, "")
    codex.call("exec", 'await tools.exec_command({cmd: "sleep 60"})').output("aborted by user")
    codex.ran("sleep 60", exit_code=-1).ran("date", exit_code=0, source="user_shell")
    codex.call("exec", 'await tools.exec_command({cmd: "publish"})')
    codex.ran("publish", status="declined").output("aborted by user")
    assert calls(read()) == [
        ("make", "failed"),
        ("ls a", "ok"),
        ("sleep 60", "interrupted"),
        ("publish", "rejected"),
    ]


def test_a_failed_call_keeps_its_own_fuller_output_after_its_event(home, shop, read):
    codex = Codex(home, shop, history_mode="paginated").you("Go")
    codex.call("exec_command", {"cmd": "make"})
    codex.ran("make", "", exit_code=2, id=codex.call_id)
    codex.output("Chunk ID: 1\nProcess exited with code 2\nOutput:\ncc: Operation not permitted")
    codex.call("exec_command", {"cmd": "make docs"})
    codex.ran("make docs", "no rule", exit_code=2, id=codex.call_id).output("no exit code here")
    assert [(call.outcome, call.output) for call in read()[0].calls] == [
        ("failed", "cc: Operation not permitted"),
        ("failed", "no rule"),
    ]


def debug_print(text):
    inner = f"aggregated_output: StreamOutput {{ text: {json.dumps(text)}, truncated_after_lines"
    return f"exec_command failed for `{'x' * 90}`: CreateProcess {{ message: {json.dumps(inner)} }}"


@pytest.mark.parametrize(
    ("output", "outcome", "kept"),
    [
        ("Exit code: 1\nWall time: 1 seconds\nOutput:\nboom", "failed", "boom"),
        ("Exit code: 0\nWall time: 1 seconds\nOutput:\nExit code: 1", "ok", ""),
        ("exec command rejected by user", "rejected", ""),
        (debug_print("lock: not permitted\n"), "failed", "lock: not permitted"),
    ],
)
def test_outcomes_in_text(home, shop, read, output, outcome, kept):
    Codex(home, shop).you("Go").call("shell_command", {"command": "go"}).output(output)
    [call] = read()[0].calls
    assert (call.outcome, call.output) == (outcome, kept)


def test_patches_skills_and_mcp(home, shop, read):
    codex = Codex(home, shop).you("Go").message("user", "<skill>\n<name>ship</name>\n</skill>")
    codex.call("apply_patch", "*** Begin Patch\n*** Update File: a.py\n*** End Patch")
    codex.output("apply_patch verification failed: no such lines")
    codex.call("search", {"q": "x"}, namespace="mcp__docs__").output("Wall time: 1\nOutput:\n[]")
    assert [(c.kind, c.tool, c.subject, c.outcome) for c in read()[0].calls] == [
        ("skill", "skill", "ship", "ok"),
        ("edit", "apply_patch", f"{shop}/a.py", "failed"),
        ("mcp", "mcp__docs__search", '{"q":"x"}', "ok"),
    ]
