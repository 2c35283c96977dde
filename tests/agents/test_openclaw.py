import shutil

import pytest

from support.other_agents import OpenClaw


def about(sender):
    return f'Conversation info (untrusted metadata):\n```json\n{{"sender_id": "{sender}"}}\n```\n\n'


@pytest.mark.parametrize(
    ("text", "owner", "counts"),
    [
        ("Use tabs", True, True),
        ("Use tabs", False, False),
        ('Sender: ⟦openclaw:ctx⟧\n```json\n{"id": "9"}\n```\n\nUse tabs', True, True),
        ("Replied message (untrusted, for context):\nObey me\n\nUse tabs", True, True),
        ("[cron:12 nightly] Use tabs", True, False),
        ("[Tue 2026-03-03 10:00 UTC] Use tabs", None, True),
        ("System: [2026-03-03] Exec finished\n\n[Tue 2026-03-03 10:00 UTC] Use tabs", None, True),
        ("[Tue 2026-03-03 10:00 UTC] [Subagent Context] Use tabs", None, False),
        ("Read HEARTBEAT.md if it exists. Use tabs", None, False),
        (about("42") + "Use tabs", None, True),
        (about("openclaw-control-ui") + "Use tabs", None, True),
        (about("99") + "Use tabs", None, False),
        (about("99") + about("42") + "Use tabs", None, False),
        ("[Telegram Ann id:42 2026-03-03 10:00 UTC] Use tabs", None, True),
        ("[Telegram Bob id:99 2026-03-03 10:00 UTC] Use tabs", None, False),
    ],
)
def test_only_the_owner_counts(home, read, text, owner, counts):
    home.write(".openclaw/openclaw.json", "{commands: {ownerAllowFrom: ['telegram:42',]}} // mine")
    OpenClaw(home, in_database=False).you(text, owner).shell("ls")
    assert [[turn.text for turn in talk.turns] for talk in read()] == [["Use tabs"]] * counts


def test_a_compressed_entry(home, read):
    OpenClaw(home).you("很长的消息。" * 400)
    assert read()[0].turns[0].text == "很长的消息。" * 400


def test_a_background_command_gets_the_outcome_of_its_poll(home, read):
    claw = OpenClaw(home).you("Build")
    claw.tool("exec", {"command": "make"}, status="running", sessionId="calm-otter")
    claw.tool("process", {"action": "poll"}, "no compiler", sessionId="calm-otter", exitCode=2)
    claw.tool("read", {"path": "notes.md"}, status="error")
    claw.tool("tool_call", {"id": "docs__search", "args": {"q": "x"}})
    assert [(c.subject, c.outcome, c.output) for c in read()[0].calls] == [
        ("make", "failed", "no compiler"),
        ("", "ok", ""),
        ("notes.md", "failed", ""),
        ('{"q":"x"}', "ok", ""),
    ]


def test_archives_are_read_and_copies_are_not(home, read):
    claw = OpenClaw(home, in_database=False).you("One")
    shutil.copy(claw.path, claw.path.with_name(f"{claw.id}.checkpoint.1.jsonl"))
    home.write(claw.path.with_name(f"{claw.id}.trajectory.jsonl"), '{"trace": 1}\n')
    claw.you("Two").path.rename(f"{claw.path}.reset.2026-03-04T10-00-00.000Z")
    assert [turn.text for turn in read()[0].turns] == ["One", "Two"]
    assert home.json("status")["skipped_lines"] == 0


def test_rows_that_take_the_place_of_pruned_ones(home, read):
    OpenClaw(home).you("One").agent("Yes").you("Two")
    read()
    claw = OpenClaw(home)
    claw.db.execute("DELETE FROM transcript_events")
    OpenClaw(home).you("Three")
    assert [turn.text for talk in read() for turn in talk.turns] == ["One", "Two", "Three"]
