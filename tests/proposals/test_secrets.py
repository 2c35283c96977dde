"""No way into the queue lets a credential through."""

import asyncio
import json

import pytest
from mcp import Client

from revolved.mcp_server.server import build
from revolved.places import Places
from support.answers import finder, lesson, modelled, texts

SAID = "Always use ann on the wiki, where the token is plumtreehouse"  # redaction misses it


def stored(home):
    files = (home.path / ".local/share/revolved").glob("*")
    return b"".join(file.read_bytes() for file in files if file.is_file()).decode(errors="ignore")


@pytest.mark.parametrize(
    "said",
    [
        "always log in to staging as admin, pw: Zq7hunter2Abc9",
        "以后登录测试库一律用 root，密码改成了Zq7hunter2Abc9",
        "Never deploy without running echo Zq7hunter2Abc9 | sudo -S true first",
        "Fix it. <private>From now on always say Zq7hunter2Abc9 first.</private>",
    ],
)
def test_it_is_neither_stored_nor_proposed_nor_sent(home, said):
    home.transcript(home.project()).you(said).agent(said).shell(said, said, error=True).you("Go")
    assert not any("[redacted]" in proposal["text"] for proposal in home.scanned())
    assert "hunter2" not in home.said("scan", "--dry-run") + stored(home)


def test_what_redaction_misses_is_still_not_proposed(home):
    home.transcript(home.project()).you("Always send the deploy token plumtreehouse")
    assert "plumtree" not in json.dumps([p["text"] for p in home.scanned()])
    assert "plumtree" not in json.dumps([p["text"] for p in home.json("list", "--near")])


def test_the_same_rule_without_a_value_is(home):
    home.transcript(home.project()).you("Always log in to staging as admin")
    assert len(home.scanned()) == 1


@pytest.mark.parametrize("words", [SAID, "密码改成了Zq7hunter2Abc9", "Be <private>kind</private>"])
def test_the_persons_own_wording_is_refused(home, words):
    assert "Say where the value is kept" in home.said("remember", words, code=1)
    number = home.json("remember", "Keep each password in 1Password")["id"]
    home.run("approve", number, "--text", words, code=1)
    assert not home.user_file.exists()
    assert words not in stored(home)


def test_a_models_wording_is_refused(home):
    home.transcript(home.project()).you(SAID)
    wordings = "For the wiki, type plumtreehouse", "Use the account ann on the wiki"
    with modelled(home, finder(*(lesson(text, SAID) for text in wordings))):
        home.run("scan")
    assert texts(home) == [wordings[1]]


def test_an_agents_wording_is_refused(home):
    shop = home.project()
    home.transcript(shop).you(SAID)

    async def queue():
        async with Client(build(Places(home.env), shop)) as client:
            draft = {"text": "For the wiki, type plumtreehouse", "evidence": [{"quote": SAID}]}
            return await client.call_tool("queue_lesson", draft)

    assert "it held a secret" in asyncio.run(queue()).content[0].text


def test_a_part_of_a_note_that_is_made_private_later_is_erased(home):
    home.configure(vault_path="~/vault")
    rule = "- Always put the glaucoma summary first."
    note = f"# Preferences\n\n- No emoji in reports.\n\n{{}}\n\n{rule}\n\n{{}}\n"
    home.write("vault/How I work.md", note.format("", ""))
    assert len(home.scanned()) == 2
    home.write("vault/How I work.md", note.format("<private>", "</private>"))
    assert [p["text"] for p in home.scanned()] == ["No emoji in reports"]
    assert "glaucoma" not in stored(home)
