"""`recall` finds what the person said in past conversations."""

import time

import pytest

from revolved.memory.recall import recall
from support.other_agents import talk

RETRIES = "Payment retries must wait a minute, because the bank rate-limits us."


def test_it_names_the_day_the_agent_and_the_project(home):
    shop, blog = home.project("shop"), home.project("blog")
    home.transcript(shop, 40).you(RETRIES).agent("I shall retry nothing")
    talk(home, "codex", blog).you("Do not retry the feed more than twice")
    home.run("scan")
    found = {(each["agent"], each["project"]) for each in home.json("recall", "retry")}
    assert found == {("claude-code", str(shop)), ("codex", str(blog))}
    day = time.strftime("%Y-%m-", time.localtime(time.time() - 40 * 86_400))
    assert all(part in home.said("recall", "bank") for part in (RETRIES, day, "~/shop"))


@pytest.mark.parametrize(
    ("said", "query", "found"),
    [
        ("发票要按季度归档，不要按月。", "发票归档", True),
        ("发票要按季度归档，不要按月。", "数据库迁移之后的发票", False),
        ("What is this?\n```\nredis timed out\n```", "redis", False),
        ("Make the button redder", "redis", False),
        ("Give 100% of it", "%_", False),
        (f"{'Fill the cart with more. ' * 40}Keep redis small.", "redis", True),
    ],
)
def test_only_the_person_s_own_words_on_the_subject(home, said, query, found):
    for days_ago in (1, 2):
        home.transcript(home.path, days_ago).you(said)
    home.run("scan")
    texts = [each["text"] for each in home.json("recall", query)]
    assert len(texts) == found and all(len(text) <= 300 and text[-3:] in said for text in texts)


def test_an_agent_hears_only_its_own_project(home):
    shop, blog = home.project("shop", {"web/a.js": ""}), home.project("blog")
    home.transcript(shop).you(RETRIES)
    home.run("scan")
    with home.workspace() as workspace:
        heard = [len(recall(workspace, "bank", 8, at)) for at in (shop / "web", blog, home.path)]
    assert heard == [1, 0, 0]


SQUASH, INVOICES = "Always squash commits before merging.", "发票要按季度归档，不要按月。"


def later_words(home, query, said):
    home.run("scan")
    [found] = [each for each in home.json("recall", query) if each["text"] == said]
    return found["superseded_by"]


@pytest.mark.parametrize(
    ("said", "query", "later", "is_taken_back"),
    [
        ("Always use yarn.", "yarn", "From now on use bun.", True),
        ("Always use yarn.", "yarn", "I changed my mind: use pnpm.", True),
        (SQUASH, "squash", "Stop squashing commits before merging.", True),
        (SQUASH, "squash", "Don't squash commits before merging any more.", True),
        ("Run the server on port 3000.", "port", "Always run the server on port 4000.", True),
        ("Review chapter 3.", "chapter", "Review chapter 4.", False),
        (RETRIES, "bank", "Forget what I said about retries, they can go at once.", True),
        ("以后都用 yarn。", "yarn", "以后都用 pnpm。", True),
        (INVOICES, "发票", "发票要按月归档，不要按季度。", True),
        (INVOICES, "发票", "之前说的发票按季度归档不算数了。", True),
        ("Always use yarn.", "yarn", "Should we use pnpm instead of yarn?", False),
        ("Always use yarn.", "yarn", "For now use npm instead of yarn.", False),
        ("Never push to main.", "push", "Push to main.", False),
        (RETRIES, "bank", "Forget what I said about the logo.", False),
        (RETRIES, "bank", "Scratch that.", False),
        (INVOICES, "发票", "封面的颜色我改主意了。", False),
    ],
)
def test_what_was_taken_back_says_so(home, said, query, later, is_taken_back):
    shop = home.project()
    home.transcript(shop, 9).you(said)
    home.transcript(shop, 2).you(later)
    assert later_words(home, query, said) == (later if is_taken_back else None)
    assert (f"You took this back: {later}" in home.said("recall", query)) == is_taken_back


@pytest.mark.parametrize("later", ["Scratch that.", "Actually, never mind.", "算了，当我没说。"])
def test_a_bare_withdrawal_is_of_the_turn_before_it(home, later):
    home.transcript(home.project()).you(SQUASH).agent("Yes").you(RETRIES).agent("Yes").you(later)
    assert later_words(home, "bank", RETRIES) == later
    assert later_words(home, "squash", SQUASH) is None


def test_only_later_words_in_the_same_project_take_back(home):
    shop, yarn, bun = home.project("shop"), "Always use yarn.", "Always use bun, not yarn."
    home.transcript(shop, 9).you(bun)
    home.transcript(shop, 5).you(yarn)
    home.transcript(home.project("blog"), 2).you(bun)
    home.run("scan")
    with home.workspace() as workspace:
        heard = [(each.text, each.superseded_by) for each in recall(workspace, "yarn", 8, shop)]
    assert heard == [(yarn, None), (bun, yarn)]
