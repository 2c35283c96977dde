"""Holds the docs' commands, settings and links to the code."""

import re
from dataclasses import fields
from pathlib import Path

import click
import pytest

from project.manual import PAGE, reference
from revolved.cli import build
from revolved.config import Config, load_config, read_settings
from revolved.places import Places

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
GROUP = build()
KEYS = {field.name for field in fields(Config)}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text(name):
    return (ROOT / name).read_text("utf-8")


def flags(command):
    options = [param for param in command.params if isinstance(param, click.Option)]
    own = {flag for o in options if not o.hidden for flag in (*o.opts, *o.secondary_opts)}
    members = command.commands.values() if isinstance(command, click.Group) else ()
    return own.union(*map(flags, members))


def assert_commands_exist(content):
    for name, rest in re.findall(
        r"(?:`|^\$? ?(?:uv run )?)revolved ([a-z]+)([^`\n#]*)", content, re.M
    ):
        command = GROUP.get_command(None, name)
        assert command, name
        assert set(re.findall(r"(?<!\S)--[a-z-]+", rest)) <= flags(command) | {"--help"}, rest


@each_page
def test_every_command_that_a_page_gives_exists(page):
    content = text(page)
    fenced = re.findall(r"^```(?:sh|console)\n(.*?)^```", content, re.M | re.S)
    assert_commands_exist("\n".join([*fenced, *re.findall(r"`revolved [^`\n]+`", content)]))


def test_every_command_that_a_message_gives_exists():
    catalogue = "".join(map(text, (ROOT / "daemon/revolved/messages").glob("*.py")))
    assert_commands_exist("\n".join(re.findall(r"`revolved [^`\n]+`", catalogue)))


@each_page
def test_sample_settings_load(page, home):
    for sample in re.findall(r"^```yaml\n(---\n.*?)^```", text(page), re.M | re.S):
        assert set(read_settings(home.write(".config/revolve/config.md", sample))) <= KEYS
        assert load_config(Places(home.env)) != Config()


@each_page
def test_links_resolve(page):
    prose = re.sub(r"^(`{3,}).*?^\1", "", text(page), flags=re.M | re.S)
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", re.sub(r"`[^`\n]*`", "", prose))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text(page).lower(), re.M)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(("readme", "language"), [("README.md", "en"), ("README.zh.md", "zh")])
def test_the_readme_shows_real_output_and_every_page(readme, language, home):
    home.configure(default_language=language)
    (sample,) = re.findall(r"^```text\n(.*?)^```", text(readme), re.M | re.S)
    assert sample in home.run("demo").stdout.replace("\\", "/")
    assert all(f"(docs/{page.name})" in text(readme) for page in ROOT.glob("docs/*.md"))


def test_the_two_readmes_are_twins():
    parts = r"^#+ |^```\w+|^\| |^- |\]\((?:docs/|http)[^)]*|`revolved [a-z]+"
    english, chinese = (re.findall(parts, text(f"README{end}.md"), re.M) for end in ("", ".zh"))
    assert english == chinese


def test_the_reference_is_current():
    assert text(PAGE) == reference(), "run: uv run python tests/project/manual.py"
