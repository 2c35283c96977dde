import json

import pytest

from revolved.transcripts.cutting import MAX_SUBJECT
from revolved.transcripts.recorder import Recorder
from revolved_rules.shell import commands
from support.reading import calls_of, totals_of


def test_each_kind_of_call_keeps_its_subject(home):
    talk = home.transcript().shell("ls").call("Write", {"file_path": "/a.py", "content": "x" * 99})
    talk.call("Read", {"file_path": "/b.py"}).call("Skill", {"skill": "tidy"})
    talk.call("mcp__wiki__find", {"space": "ops"}).call("NewTool", None)
    assert [(call.kind, call.subject) for call in calls_of(home)] == [
        ("shell", "ls"),
        ("edit", "/a.py"),
        ("read", "/b.py"),
        ("skill", "tidy"),
        ("mcp", '{"space":"ops"}'),
        ("other", ""),
    ]


def test_long_mcp_arguments_stay_valid_json(home):
    home.transcript().call("mcp__wiki__add", {"body": "word " * 5000, "tags": ["a"] * 900, "n": 1})
    assert json.loads(calls_of(home)[0].subject)["n"] == 1


@pytest.mark.parametrize(
    ("output", "fields", "outcome"),
    [
        ("Exit code 1\nboom", {}, "failed"),
        ("The user doesn't want to proceed with this tool use.", {}, "rejected"),
        ("The user doesn't want to", {"toolCallEnded": "stopped_during_run"}, "interrupted"),
        ("<tool_use_error>Sibling tool call errored</tool_use_error>", {}, "cancelled"),
        ("PreToolUse:Bash hook error: no", {}, "denied"),
        ("Hook PreToolUse:Bash denied this tool", {}, "denied"),
        ("BLOCKED by gatekeeper: rm is not allowed", {}, "denied"),
        ("touch needs approval.", {"toolDenialKind": "user-rejected"}, "denied"),
    ],
)
def test_an_error_flag_is_not_always_a_failure(home, output, fields, outcome):
    home.transcript().call("Bash", {"command": "make"}).result(output, True, **fields)
    assert [call.outcome for call in calls_of(home)] == [outcome]
    assert totals_of(home).failures == (outcome == "failed")


def test_a_call_that_an_earlier_release_left_open_gets_its_result():
    recorder = Recorder("agent", {"open": {"id": ["ref", " Bash", "pytest | tail"]}, "failing": []})
    recorder.result("id", "ok", "bash: pytest: command not found")
    assert recorder.batch.results == [("ref", "failed", "bash: pytest: command not found")]


def test_a_failure_with_no_flag_and_its_retry(home):
    talk = home.transcript().call("Bash", {"command": "pytest 2>&1 | tail"})
    assert [call.outcome for call in calls_of(home)] == ["unknown"]
    talk.result("bash: pytest: command not found").shell("uv run pytest", "3 passed").shell("ls")
    assert [(c.outcome, c.output) for c in calls_of(home)] == [
        ("failed", "bash: pytest: command not found"),
        ("ok", ""),
        ("ok", ""),
    ]


def test_a_slash_command_is_a_skill_only_if_a_body_follows(home):
    talk = home.transcript().you("<command-name>/clear</command-name>")
    talk.you("<local-command-caveat>Caveat</local-command-caveat>", isMeta=True)
    talk.you("<command-name>/tidy</command-name>").you("Tidy this file", isMeta=True)
    assert [(call.kind, call.subject, call.outcome) for call in calls_of(home)] == [
        ("skill", "tidy", "ok")
    ]


def test_a_subagents_call_counts_once_whether_embedded_or_in_its_own_file(home):
    parent = home.transcript().you("Survey")
    child = home.transcript(sessionId=parent.id, isSidechain=True, agentId="a1")
    child.you("Look around").shell("tree", "Exit code 127", error=True)
    for line in child.path.read_text().splitlines():
        data = {"type": "agent_progress", "agentId": "a1", "message": json.loads(line)}
        parent.record("progress", data=data)
    child.path.rename(home.write(parent.path.with_suffix("") / "subagents/agent-a1.jsonl", ""))
    assert [(call.thread, call.outcome) for call in calls_of(home)] == [("a1", "failed")]
    assert totals_of(home)[:2] == (1, 1)


def test_calls_whose_ids_were_blanked_stay_apart(home):
    talk = home.transcript()
    for command, error in (("make", True), ("make all", False)):
        talk.call_id = "REDACTED"
        block = {
            "type": "tool_use",
            "id": "REDACTED",
            "name": "Bash",
            "input": {"command": command},
        }
        talk.agent([block]).result("Exit code 2" if error else "", error)
    assert [call.outcome for call in calls_of(home)] == ["failed", "ok"]


TEXT = "rm -rf build  # only written to a file\n" * 200


@pytest.mark.parametrize(
    ("script", "programs"),
    [
        (f"cat > a.sh <<'EOF'\n{TEXT}EOF\nuv run pytest -q", ["cat", "pytest"]),
        (f"cat > a <<EOF\n{TEXT}EOF\ncat > b <<EOF\n{TEXT}EOF\nmake", ["cat", "make"]),
        (f"ls {'a.txt ' * 400}\ncat > a.sh <<-END\n{TEXT}END\nmake", ["ls", ":", "make"]),
        (f"echo {'rm -rf build ' * 400}", ["echo"]),
    ],
    ids=["one document", "two documents", "opened in the cut", "one line"],
)
def test_a_long_script_keeps_its_last_commands_and_gains_none(home, script, programs):
    home.transcript().shell(script)
    [call] = calls_of(home)
    assert len(call.subject) <= MAX_SUBJECT
    assert [command.name for command in commands(call.subject)] == programs


def test_a_key_that_begins_in_the_cut_is_not_kept(home):
    key = "-----BEGIN PRIVATE KEY-----\n" + "QUJDREVGR0hJSktMTU5PUA\n" * 120
    home.transcript().shell(f"cat > k <<EOF\n{TEXT}{key}-----END PRIVATE KEY-----\nEOF\nmake")
    [call] = calls_of(home)
    assert "QUJD" not in call.subject
    assert call.subject.endswith("\nmake")
