"""Before and after: which conversations count, and on which side."""

import os
import re
import time

import pytest

from revolved.report.document import report_of
from revolved.report.rules import measure
from revolved.scan import scan
from support.ruled import DAY, ran, ruled_project

PNPM = "Use pnpm instead of npm"
SOON = -0.001  # days ago


def reported(home):
    with home.workspace() as workspace:
        scan(workspace, 7)
        return report_of(workspace)["rules"]


def counts(rule):
    return [(rule[side]["followed"], rule[side]["broken"]) for side in ("before", "after")]


def test_an_approved_rule_is_counted_before_and_after_its_approval(home):
    root = home.project(files={"CLAUDE.md": "# Shop\n"})
    ran(home, root, "npm install", "npm test").you("No, use pnpm instead of npm.")
    [proposal] = home.scanned()
    shown = home.json("show", proposal["id"])["would_apply"]
    assert (shown["times"], shown["broken"], shown["conversations"]) == (2, 2, 1)
    assert "would have applied 2 times" in home.said("show", proposal["id"])
    home.run("approve", proposal["id"])
    ran(home, root, "pnpm install", "grep npm README.md", "npm install", days_ago=SOON)
    home.run("scan")
    [rule] = home.json("report")["rules"]
    assert (rule["text"], rule["written_source"]) == (PNPM, "approval")
    assert counts(rule) == [(0, 2), (1, 1)]
    assert rule["summary"].startswith("Too little to tell")
    assert "1 followed, 1 broken" in home.said("report")
    home.run("undo")
    assert home.json("report")["rules"] == []


def test_only_its_own_project_and_only_conversations_with_a_person_count(home):
    root = ruled_project(home, PNPM, "Write short functions")
    ran(home, root, "npm ci", days_ago=6)
    ran(home, root, "pnpm i", "pnpm test", "pnpm build", days_ago=2)
    ran(home, root, "pnpm i", "pnpm test")
    ran(home, home.project("other"), "npm ci")
    ran(home, root, "npm ci", entrypoint="sdk-cli")
    ran(home, root).call("Bash", {"command": "npm ci"}).result("PreToolUse:Bash hook error", True)
    [rule] = reported(home)
    assert counts(rule) == [(0, 1), (5, 0)]
    assert (rule["written_source"], rule["standing"], rule["after"]["stopped"]) == (
        "git",
        "followed",
        1,
    )


def test_a_conversation_that_began_without_the_rule_stays_before(home):
    talk = ran(home, ruled_project(home, PNPM), days_ago=6)
    talk.time = home.transcript().time
    talk.shell("npm ci")
    assert counts(reported(home)[0]) == [(0, 1), (0, 0)]


def test_a_worktree_counts_only_once_it_has_the_rule(home):
    root, old, new = ruled_project(home, PNPM), home.path / "old", home.path / "new"
    home.git(root, "worktree", "add", "-qb", "old", old, "main~1")
    home.git(root, "worktree", "add", "-qb", "new", new, "main")
    ran(home, old, "npm ci", days_ago=0)
    ran(home, new, "pnpm i", days_ago=0)
    ran(home, root / ".claude/worktrees/deleted", "npm ci")
    [rule] = reported(home)
    assert (counts(rule), rule["left_out"]) == ([(0, 0), (1, 0)], 2)
    home.git(root, "worktree", "remove", new)
    home.write(root / "CLAUDE.md", f"- {PNPM}\n- Never run `sudo`\n")
    assert counts(next(r for r in reported(home) if r["text"] == PNPM)) == [(0, 0), (1, 0)]


def test_a_branch_that_lacked_the_rule_is_left_out(home):
    root = ruled_project(home, PNPM)
    for days, start in ((3, ["-b", "old", "main~1"]), (1, ["main"])):
        home.env["GIT_COMMITTER_DATE"] = f"{time.time() - days * DAY:.0f} +0000"
        home.git(root, "checkout", "-q", *start)
    reflog = root / ".git/logs/HEAD"
    reflog.write_text("".join(reflog.read_text().splitlines(keepends=True)[-2:]))
    ran(home, root, "npm ci", days_ago=2)
    ran(home, root, "pnpm i", days_ago=0.5)
    [rule] = reported(home)
    assert (counts(rule), rule["left_out"]) == ([(0, 0), (1, 0)], 1)


def test_a_reworded_rule_keeps_its_date_and_no_configured_program_runs(home):
    root = ruled_project(home, PNPM, files={".gitattributes": "*.md diff=spy filter=spy\n"})
    home.write(root / "CLAUDE.md", "- Use `pnpm`, never `npm`\n")
    home.git(root, "commit", "-qam", "Reword")
    for setting in ("diff.spy.textconv", "filter.spy.clean", "filter.spy.smudge"):
        home.git(root, "config", setting, f"touch {home.path}/ran; cat")
    ran(home, root, "npm ci")
    assert counts(reported(home)[0]) == [(0, 0), (0, 1)]
    assert not (home.path / "ran").exists()


def test_without_git_the_date_is_said_to_be_unknown(home):
    file = home.write(home.user_file, f"\ufeff- {PNPM}\r\n")
    os.utime(file, (time.time() - 2 * DAY,) * 2)
    ran(home, home.project(), "npm ci", days_ago=3)
    ran(home, home.project("other"), "pnpm i")
    reported(home)
    home.write(file, f"- Be brief\n- {PNPM}\n")
    [rule] = reported(home)
    assert (counts(rule), rule["project"]) == ([(0, 1), (1, 0)], None)
    assert "When it was written is unknown" in rule["summary"]


@pytest.mark.parametrize(
    ("rule", "again"),
    [
        ("Reply in Chinese", "I told you to reply in Chinese"),
        ("提交之前先问我", "我说过了，提交之前先问我"),
    ],
)
def test_any_other_rule_is_measured_by_how_often_it_is_said_again(home, rule, again):
    ran(home, ruled_project(home, rule)).you(again)
    [found] = reported(home)
    assert (found["kind"], found["standing"], found["after"]["repeated"]) == (None, "repeated", 1)


def test_a_lesson_from_failures_is_measured_by_whether_they_recur(home):
    root = home.project(files={"CLAUDE.md": "# Shop\n"})
    failure = ("timeout 9 make", "Exit code 127\nzsh: command not found: timeout", True)
    for days in (1, 2):
        ran(home, root, days_ago=days).shell(*failure).shell("make")
    [proposal] = home.scanned()
    home.run("approve", proposal["id"])
    ran(home, root, "make", days_ago=SOON)
    ran(home, root, days_ago=SOON).shell(*failure)
    [rule] = reported(home)
    assert (rule["kind"], counts(rule)) == ("failure", [(0, 2), (1, 1)])


@pytest.mark.parametrize(
    ("language", "gone", "back", "untrue"),
    [
        ("en", "Error not seen again", "Error came back", r"(?i)\b(followed|broken)\b"),
        ("zh", "报错未再出现", "报错又出现了", "遵守|违反"),
    ],
)
def test_a_call_without_the_error_is_not_said_to_follow_the_rule(
    home, language, gone, back, untrue
):
    home.configure(default_language=language)
    root = home.project(files={"CLAUDE.md": "# Shop\n"})
    failure = ("go test ./...", "Exit code 1\nopen /var/go-build/a: operation not permitted", True)
    for days in (1, 2):
        ran(home, root, days_ago=days).shell(*failure).shell("GOCACHE=/tmp/go go test ./...")
    [proposal] = home.scanned()
    assert home.json("show", proposal["id"])["would_apply"]["times"] == 2
    home.run("approve", proposal["id"])

    def told():
        [rule] = reported(home)
        said = home.said("report")
        card = said[said.rindex("[", 0, said.rindex(rule["text"][:12])) :].split("\n\n")[0]
        assert not re.search(untrue, card + home.said("list", "--rules", "--all"))
        return rule["standing"], card

    for _ in range(2):
        ran(home, root, *["go test ./..."] * 3, days_ago=SOON)
    standing, card = told()
    assert (standing, gone in card) == ("quiet", True)
    ran(home, root, days_ago=SOON).shell(*failure)
    standing, card = told()
    assert (standing, back in card) == ("broken", True)


def test_only_new_conversations_are_read_again(home, monkeypatch):
    root = ruled_project(home, PNPM)
    ran(home, root, "npm ci")
    reported(home)
    read, judge = [], measure.verdicts
    monkeypatch.setattr(measure, "verdicts", lambda *a: read.append(a[1].id) or judge(*a))
    new = ran(home, root, "pnpm i")
    assert counts(reported(home)[0]) == [(0, 0), (1, 1)]
    assert read == [new.id]


def test_a_forgotten_project_leaves_nothing_behind(home):
    root = ruled_project(home, PNPM)
    ran(home, root, "npm install left-pad")
    home.run("scan")
    home.run("forget", root)
    with home.workspace() as workspace:
        for table in ("rule_dates", "follow_ups"):
            assert workspace.store.value(f"SELECT count(*) FROM {table}") == 0


def test_a_line_in_another_encoding_does_not_spoil_the_report(home):
    home.write(home.user_file, f"- Never run `sudo`; café\n- {PNPM}\n".encode("latin-1"))
    assert [rule["text"] for rule in home.json("report")["rules"]] == [PNPM]
