import shutil

import pytest

PNPM = "From now on, always use pnpm instead of npm in this project."


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_with_no_history_it_says_where_it_looked(home):
    said = home.said("scan")
    assert "~/.claude/projects" in said
    assert "revolved demo" in said
    assert "vault" in said
    assert "vault" not in home.said("scan")


@pytest.mark.parametrize(("locale", "heading"), [("C", "Evolution log"), ("zh_CN", "进化日志")])
def test_the_demo_runs_the_pipeline_and_leaves_nothing(home, locale, heading):
    home.env |= {"LANG": locale, "TMPDIR": str(home.path)}
    assert heading in home.said("demo")
    assert {p["category"] for p in home.json("demo")} == {"correction", "error_recovery"}
    assert list(home.path.iterdir()) == []


def test_no_activity_nothing_new_and_older_lessons_are_told_apart(home):
    home.transcript(home.project(), days_ago=20).you(PNPM)
    said = home.said("scan")
    assert "No activity in the last 7 days" in said
    assert "1 lesson; `revolved scan --all`" in said
    home.transcript().you("Add a contact page.")
    assert "nothing new to learn" in home.said("scan")
    assert len(home.scanned("--days", 30)) == 1
    assert len(home.scanned()) == 1  # once queued, it does not expire


def test_a_proposal_has_the_documented_keys_and_scanning_writes_nothing(home):
    shop = home.project(files={"CLAUDE.md": "# Shop\n"})
    talk = home.transcript(shop).you(PNPM)
    before = snapshot(shop) | snapshot(home.path / ".claude")
    [proposal] = home.scanned()
    assert snapshot(shop) | snapshot(home.path / ".claude") == before
    expected = {"status": "pending", "category": "correction", "tier": "project"}
    expected |= {"project": str(shop), "target": str(shop / "CLAUDE.md")}
    assert proposal.items() >= expected.items()
    assert proposal["section"][0] == "Evolution log"
    assert f"+- [Correction] {proposal['text']}\n" in proposal["diff"]
    [evidence] = proposal["evidence"]
    assert (evidence["ref"], evidence["conversation"]) == (talk.last, talk.id)
    assert evidence["quote"] in PNPM


def test_evidence_outlives_its_transcript(home):
    home.transcript(home.project()).you(PNPM)
    [proposal] = home.scanned()
    shutil.rmtree(home.path / ".claude/projects")
    assert home.scanned() == [proposal]


def test_terminal_escapes_in_a_transcript_stay_text(home):
    home.transcript(home.project()).you("No, \x1b]0;title\x07not like that.")
    assert "\ufffd]0;title\ufffd" in home.said("extract")


@pytest.mark.parametrize(
    "arguments",
    [
        ("scan", "--days", "0"),
        ("scan", "--days", "3", "--all"),
        ("approve",),
        ("approve", "1", "--all"),
        ("approve", "1", "2", "--text", "x"),
        ("nonsense",),
    ],
)
def test_wrong_usage_exits_with_2(home, arguments):
    assert home.run(*arguments, code=2).stdout == ""


@pytest.mark.parametrize("command", ["show", "approve", "reject", "undo"])
def test_an_unknown_id_exits_with_1(home, command):
    assert "revolved list --all" in home.said(command, 99, code=1)


def test_our_own_model_runs_are_never_read(home):
    home.transcript("/tmp/revolved-model-x1y2").you(PNPM)
    home.run("scan")
    assert home.json("status")["conversations"] == 0
