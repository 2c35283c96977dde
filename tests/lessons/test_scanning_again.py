"""A scan with nothing new changes nothing, and one after a change follows it."""

import pytest

from revolved.scan import scan
from revolved_store import proposals


@pytest.fixture
def scanned(home):
    """Scans, and gives every proposal and the number of lessons that are too old."""
    shop = home.project(files={"CLAUDE.md": "# Shop\n\n@docs/more.md\n"})
    home.transcript(shop, days_ago=1).you("From now on, always use pnpm instead of npm.")
    home.transcript(shop, days_ago=30).you("Never push directly to main.")

    def scanning():
        with home.workspace() as workspace:
            older = scan(workspace, 7).queued.older
            return proposals.everything(workspace.store), older

    return scanning


def test_nothing_new_changes_nothing(scanned):
    [proposal], older = scanned()
    assert (proposal.status, older) == ("pending", 1)
    assert scanned() == ([proposal], 1)


@pytest.mark.parametrize("path", ["shop/docs/more.md", "shop/CLAUDE.md", ".claude/rules/tools.md"])
def test_a_lesson_that_is_written_down_since_leaves_the_queue(home, scanned, path):
    scanned()
    home.write(path, "- Always use pnpm instead of npm\n")
    assert [proposal.status for proposal in scanned()[0]] == ["stale"]


def test_the_queue_follows_the_files(home, scanned):
    [before], _ = scanned()
    (home.path / "shop").rename(home.path / "moved")
    [after], _ = scanned()
    assert before.edits
    assert after.preview.hold


def test_a_lesson_said_very_often_cites_its_latest_occasions(home, shop):
    for number in range(55):
        home.transcript(shop, days_ago=60 - number).you(f"Fix case {number}. Always use pnpm.")
    home.run("scan", "--all")
    (proposal,) = home.json("list")
    assert "55 conversations" in proposal["reason"]
    assert len(proposal["evidence"]) == 50
    home.run("reject", proposal["id"])
    home.transcript(shop).you("Always use pnpm.")
    assert home.json("scan", "--all")["new"] == 0
