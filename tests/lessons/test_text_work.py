"""A text that is handed over to be worked on is no lesson, wherever the request stands."""

import pytest

from revolved_rules.judge.instruction.own_words import is_own
from support.agent_lesson import queued_by_agent
from support.answers import lesson, modelled

ENGLISH, CHINESE = "Never push directly to main.", "以后一律不要直接推送到 main 分支。"
REQUESTS = [
    (ENGLISH, "Translate this into Danish."),
    (ENGLISH, "Could you make this sound less stern?"),
    (ENGLISH, "Give this a bit of swagger."),
    (ENGLISH, "I need an Italian version."),
    (ENGLISH, "My lead sent me this."),
    (ENGLISH, "Proofread, please."),
    (CHINESE, "把这段话翻译成日语。"),
    (CHINESE, "帮我润色一下。"),
    (CHINESE, "這句有沒有語病？"),
    (CHINESE, "帮我编成顺口溜。"),
    (CHINESE, "组长发来的，怎么回？"),
]
OWN = [
    (f"{ENGLISH} Got it?", ENGLISH),
    (f"{ENGLISH} Revert it.", ENGLISH),
    (f"Why did you do this?\n{ENGLISH}", ENGLISH),
    (f"Summarise the changes. {ENGLISH}", ENGLISH),
    (f"Translate README.md into Danish. {ENGLISH}", ENGLISH),
    (f"Write a letter to the bank. {ENGLISH}", ENGLISH),
    (f"{ENGLISH} Translate the following: good morning", ENGLISH),
    (f"Translate the above. {ENGLISH}", ENGLISH),
    (f'Proofread this. "The cat have sat on the mat." {ENGLISH}', ENGLISH),
    ("Shorten this. Also, never push directly to main.", ENGLISH),
    ("Translate this. Always keep brand names when you translate.", "Always keep brand names"),
    (f"这段代码有问题。{CHINESE}", "不要直接推送"),
    (f"总结一下今天的改动。{CHINESE}", "不要直接推送"),
    (f"{CHINESE}明白了吗？", "不要直接推送"),
    ("太长了，精简一下。以后都用中文回答。", "用中文回答"),
]


@pytest.mark.parametrize("gap", [" ", "\n", "\r\n\r\n"])
@pytest.mark.parametrize(("text", "asked"), REQUESTS)
def test_it_is_not_the_persons_on_either_side_of_the_request(text, asked, gap):
    assert not is_own(text, f"{asked}{gap}{text}")
    assert not is_own(text, f"{text}{gap}{asked}")


def test_it_is_not_proposed_until_it_is_said_to_the_agent(home):
    shop = home.project()
    for text, asked in REQUESTS:
        home.transcript(shop).you(f"{asked} {text}").you(f"{text}\n{asked}")
    assert home.scanned() == []
    home.transcript(shop).you(ENGLISH)
    assert len(home.scanned()) == 1


@pytest.mark.parametrize(("said", "rule"), OWN)
def test_a_rule_beside_a_request_is_proposed(home, said, rule):
    home.transcript(home.project()).you(said)
    assert any(rule.rstrip(".") in proposal["text"] for proposal in home.scanned())


def test_a_model_and_an_agent_cannot_cite_it(home):
    shop = home.project()
    home.transcript(shop).you(f"{ENGLISH}\n\nTranslate the above into Danish.")
    with modelled(home, {"lessons": [lesson("Never push to main", ENGLISH)]}):
        assert home.scanned() == []
    assert queued_by_agent(home, shop, "Never push to main", ENGLISH) is None
