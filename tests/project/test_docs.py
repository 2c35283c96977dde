"""Holds the docs' commands, settings and links to the code."""

import re
from dataclasses import fields
from pathlib import Path

import click
import pytest

from project.manual import PAGE, manual
from revolved.cli import build
from revolved.config import Config, load_config, read_settings
from revolved.places import Places

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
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


@pytest.mark.parametrize("name", GROUP.list_commands(None))
def test_every_command_and_flag_is_in_the_reference(name):
    rows = [row for row in text("docs/commands.md").splitlines() if row.startswith(f"| `{name}")]
    assert rows
    for flag in flags(GROUP.get_command(None, name)) - {"--json"}:
        assert len(flag) == 2 or flag in "".join(rows), flag


def test_the_documented_settings_are_the_real_ones():
    tables = text("docs/configuration.md") + text("docs/model.md")
    assert set(re.findall(r"^\| `([a-z_]+)` \|[^|]*\|[^|]*\|$", tables, re.M)) == KEYS


@each_page
def test_sample_settings_load(page, home):
    for sample in re.findall(r"^```yaml\n(---\n.*?)^```", text(page), re.M | re.S):
        assert set(read_settings(home.write(".config/revolve/config.md", sample))) <= KEYS
        assert load_config(Places(home.env)) != Config()


@each_page
def test_links_resolve(page):
    prose = re.sub(r"^(`{3,}).*?^\1", "", text(page), flags=re.M | re.S)
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", re.sub(r"`[^`\n]*`", "", prose)):
        assert (page.parent / target).exists(), target


def test_the_rules_page_is_current():
    assert PAGE.read_text("utf-8") == manual(), "run: uv run python tests/project/manual.py"
