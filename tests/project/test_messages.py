import importlib
import pkgutil
import re
from string import Formatter

import pytest

import revolved.messages
from revolved.cli import build
from revolved_store.values.phrase import Phrase, language_of

AREAS = [module.name for module in pkgutil.iter_modules(revolved.messages.__path__)]
GROUP = build()
COMMANDS = [name for name in GROUP.list_commands(None) if not GROUP.get_command(None, name).hidden]


def phrases_in(value):
    if isinstance(value, Phrase):
        yield value
    elif isinstance(value, dict):
        for inner in value.values():
            yield from phrases_in(inner)


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("area", AREAS)
def test_every_message_says_the_same_things_in_both_languages(area):
    for phrase in phrases_in(vars(importlib.import_module(f"revolved.messages.{area}"))):
        assert fields(phrase.en) == fields(phrase.zh), phrase
        if re.search(r"[a-z]+ [a-z]+ [a-z]+", re.sub(r"`[^`]*`", "", phrase.en)):
            assert re.search("[\u4e00-\u9fff]", phrase.zh), phrase


def test_counts_agree_with_their_nouns():
    phrase = Phrase("{n:note/notes}", "{n} 篇")
    assert [phrase.fill(n=n) for n in (1, 1200)] == [("1 note", "1 篇"), ("1,200 notes", "1200 篇")]


@pytest.mark.parametrize(
    ("text", "language"), [("用 pnpm", "zh"), ("Answer in 中文 when I ask about the docs", "en")]
)
def test_the_language_of_mixed_text(text, language):
    assert language_of(text) == language


def test_help_and_wrong_usage_follow_the_locale(home):
    home.env["LANG"] = "zh_TW.UTF-8"
    listing = home.run("--help").stdout
    assert all(re.search(rf"^  {name} +.*[\u4e00-\u9fff]", listing, re.M) for name in COMMANDS)
    assert "示例：" in home.run("scan", "--help").stdout
    assert "你是不是想输入 scan" in home.said("scna", code=2)
    assert "缺少 ID" in home.said("show", code=2)


def test_tab_completes_commands_and_ids(home):
    assert "_REVOLVED_COMPLETE=bash_complete" in home.run("completion", "bash").stdout
    number = home.json("remember", "Keep answers short.")["id"]
    home.env["_REVOLVED_COMPLETE"] = "bash_complete"
    for words, position, expected in (
        ("revolved app", 1, "approve"),
        ("revolved show ", 2, number),
    ):
        home.env |= {"COMP_WORDS": words, "COMP_CWORD": str(position)}
        assert home.run().stdout == f"plain,{expected}\n"
