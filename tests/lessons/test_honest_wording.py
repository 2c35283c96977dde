"""What is written beside a lesson, or in its place, says nothing that the person did not."""

import pytest


@pytest.mark.parametrize("text", ["Ask before you commit", "提交之前先问我"])
def test_a_line_of_your_own_is_not_said_to_rest_on_conversations(home, shop, text):
    home.transcript(shop).you("Look at the basket")
    home.run("scan")
    diff = home.json("remember", text, "--placement", "log")["diff"]
    assert text in diff
    assert ".jsonl" not in diff


@pytest.mark.parametrize(
    ("said", "point"),
    [("{}. Run subagents in parallel for this.", "parallel"), ("{}。用子代理并行去做。", "并行")],
)
def test_a_stock_wording_keeps_the_point(home, shop, said, point):
    for task in ("Fix the basket", "Add a search box", "Rename the invoices"):
        home.transcript(shop).you(said.format(task))
    home.run("scan")
    assert [point in proposal["text"] for proposal in home.json("list")] == [True]
