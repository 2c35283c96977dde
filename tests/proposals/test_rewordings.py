"""A likely rewording of a refused lesson is held back in sight, and a related lesson is not."""

import pytest

from revolved_rules.judge.same_lesson import contradicts, resembles
from revolved_rules.judge.same_lesson.rewording import reworded

REWORDED = [
    ("Always update the changelog when you fix a bug", "Every bug fix must get a changelog entry"),
    ("以后文章里不要用被动句", "记住，写文章一律避免被动语态"),
]
RELATED = [
    ("Always close database connections", "Always pool database connections"),
    ("Never commit secrets", "Don't commit"),
    ("Always add comments to the code", "Remove comments from the code"),
    ("Always ask before installing packages", "Go ahead and install packages on your own"),
    ("Put new scripts in the tools folder", "Save any script you create under bin/"),
    ("Run the linter before every commit", "Lint the code before each release"),
    ("Ask before deleting files", "删除分支前先问我"),
    ("不要修改原始表格", "不要分享原始表格"),
    ("一律开启严格模式", "严格模式都要关掉"),
    ("每页幻灯片最多四条要点", "一张幻灯片上的要点别超过六条"),
]


@pytest.fixture
def shop(home):
    return home.project(files={"CLAUDE.md": "# Shop\n"})


@pytest.mark.parametrize(("first", "again"), REWORDED)
def test_it_is_held_back_with_its_reason_and_can_be_approved(home, shop, first, again):
    home.transcript(shop).you(first)
    [refused] = home.scanned()
    home.run("reject", refused["id"])
    home.transcript(shop).you(f"From now on: {again}" if again.isascii() else again)
    assert home.scanned() == home.scanned() == []
    [held] = home.json("list", "--near")
    assert f"revolved show {refused['id']}" in held["reason"]
    home.run("approve", held["id"])
    assert any(held["text"] in file.read_text() for file in home.path.glob("*/CLAUDE.md"))


def test_what_is_already_on_offer_stays_when_its_like_is_rejected(home, shop):
    first, again = REWORDED[0]
    home.transcript(shop).you(first)
    home.transcript(shop).you(f"From now on: {again}")
    refused, kept = home.scanned()
    home.run("reject", refused["id"])
    assert [proposal["id"] for proposal in home.scanned()] == [kept["id"]]


@pytest.mark.parametrize(("a", "b"), RELATED)
def test_a_related_lesson_is_no_rewording(a, b):
    assert not reworded(a, b)
    assert not reworded(b, a)


def test_refusing_a_tool_does_not_refuse_its_job():
    wanted, refused = "Always use tabs for indentation", "Never indent with spaces, use tabs"
    assert not contradicts(wanted, refused)
    assert resembles(wanted, refused)
    assert contradicts("Indent with spaces", refused)
