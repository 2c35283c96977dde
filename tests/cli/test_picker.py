import sys

import pexpect
import pytest

DOWN, ENTER = "\x1b[B", "\r"
ORIGINAL = "# Shop\n"


@pytest.fixture
def file(home):
    path = home.write("CLAUDE.md", ORIGINAL)
    for text in ("Write dates as YYYY-MM-DD.", "Keep answers short."):
        home.run("remember", text, "--to", path)
    return path


def drive(home, arguments, *steps):
    """Each step is what to wait for, and the keys to press then."""
    env = home.env | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    child = pexpect.spawn(
        sys.executable, ["-m", "revolved", *arguments], env=env, cwd=home.path, encoding="utf-8"
    )
    child.setwinsize(40, 160)
    for prompt, keys in steps:
        child.expect_exact(prompt, timeout=60)
        child.send(keys)
    child.expect(pexpect.EOF, timeout=60)
    child.close()
    assert child.exitstatus == 0, child.before
    return child.before


def statuses(home):
    return [
        proposal["status"] for proposal in sorted(home.json("list", "--all"), key=lambda p: p["id"])
    ]


def test_picking_several(home, file):
    report = drive(home, ["approve"], ("Which proposals?", "a" + ENTER), ("these 2?", ENTER))
    assert statuses(home) == ["applied", "applied"]
    assert "1 earlier line verified unchanged" in report


def test_picking_none_writes_nothing(home, file):
    drive(home, ["approve"], ("Which proposals?", ENTER))
    assert file.read_text() == ORIGINAL


def test_rewording_in_place_then_rejecting_the_other(home, file):
    drive(
        home,
        ["approve"],
        ("Which proposals?", " " + ENTER),
        ("proposal 1?", DOWN + ENTER),
        ("The line:", " Everywhere." + ENTER),
        ("proposal 1?", ENTER),
        ("Which proposals?", " " + ENTER),
        ("proposal 2?", DOWN * 3 + ENTER),
    )
    assert "YYYY-MM-DD. Everywhere." in file.read_text()
    assert statuses(home) == ["applied", "rejected"]


def test_rewording_in_an_editor_and_sending_elsewhere(home, file):
    editor = home.write("editor", '#!/bin/sh\necho "Use ISO dates." > "$1"\n')
    editor.chmod(0o755)
    home.env["EDITOR"] = str(editor)
    drive(
        home,
        ["approve"],
        ("Which proposals?", " " + ENTER),
        ("proposal 1?", DOWN * 2 + ENTER),
        ("Use ISO dates.", ""),
        ("proposal 1?", DOWN * 3 + ENTER),
        ("What is it for?", DOWN + ENTER),
        ("proposal 1?", ENTER),
        ("Which proposals?", ENTER),
    )
    assert "Use ISO dates." in home.user_file.read_text()
    assert file.read_text() == ORIGINAL


@pytest.mark.parametrize(("answer", "status"), [("y", "applied"), ("n", "pending")])
def test_it_asks_before_adding_to_todays_entry(home, file, answer, status):
    home.run("approve", 1)
    drive(home, ["approve", "2"], ("already has an entry for today", answer + ENTER))
    assert statuses(home) == ["applied", status]


def test_extract_groups_by_tier_and_picking_none_says_so(home):
    home.transcript(home.project()).you("From now on, always use pnpm in this project, not npm.")
    said = drive(home, ["extract"], ("Lessons for this project", ENTER))
    assert "Nothing was written" in said
    assert not (home.path / "shop/CLAUDE.md").exists()


def test_enter_with_nothing_ticked_says_how_to_tick(home, file):
    assert "Tick with Space" in drive(home, ["approve"], ("Which proposals?", ENTER))


def test_the_end_of_a_long_row_is_shown(home):
    home.run("remember", "Keep answers short" + ", and plain" * 20 + ", throughout")
    drive(home, ["approve"], ("throughout", ENTER))


@pytest.mark.parametrize(("answer", "left"), [("", 1), ("否", 1), ("是", 0), ("ｙ", 0)])
def test_forgetting_takes_a_clear_yes(home, answer, left):
    home.transcript(home.project()).you("Tidy the menu page.")
    home.run("scan")
    drive(home, ["forget", "shop"], ("[y/N]", "what" + ENTER), ("n for no", answer + ENTER))
    assert home.json("status")["conversations"] == left
