"""What upkeep may touch, and what it may claim."""

import json

import pytest

from revolved.agents.instructions import memory_folder
from revolved.neat.background import tidy_quiet_projects
from revolved.places import Places

STORY = "他昨天离开了北京。\n\nWe left yesterday. See [the map](old/map.md).\n"


def found(home, root):
    return [(f["kind"], f["file"], f["advice"]) for f in home.json("neat", root)["findings"]]


def memory_of(home, root):
    return memory_folder(str(root), Places(home.env))


@pytest.mark.parametrize(
    ("project", "vault"), [("notes", "notes"), ("notes", "notes/笔记"), ("all/notes", "all")]
)
def test_the_vault_is_only_read(home, project, vault):
    files = {"笔记/小说.md": STORY, "笔记/私人/日记.md": STORY, "笔记/old/map.md": "North.\n"}
    root = home.project(project, {**files, "笔记/CLAUDE.md": "- 上周把封面换成了蓝色\n"})
    home.git(root, "mv", "笔记/old/map.md", "笔记/atlas.md")
    home.git(root, "commit", "-qm", "Rename")
    home.configure(vault_path=home.path / vault, exclude=["私人"])
    home.transcript(root, days_ago=1).you("Read my notes")
    home.run("scan")
    with home.workspace() as workspace:
        tidy_quiet_projects(workspace)
    assert sorted(found(home, root)) == [
        ("dead_link", "笔记/小说.md", True),
        ("relative_date", "笔记/CLAUDE.md", True),
    ]
    assert [p for p in home.json("list", "--all") if not p["advice"]] == []
    assert "日记" not in home.said("neat", root)


def test_an_edit_is_withdrawn_once_its_folder_is_the_vault(home):
    root = home.project(files={"CLAUDE.md": "We froze the schema yesterday.\n"})
    home.transcript(root, days_ago=1).you("Read my notes")
    home.run("scan")
    for settings, edits in (({}, 1), ({"vault_path": root}, 0)):
        home.configure(**settings)
        with home.workspace() as workspace:
            tidy_quiet_projects(workspace)
        assert sum(not p["advice"] for p in home.json("list")) == edits


def test_a_wikilink_may_lead_anywhere_in_the_vault(home):
    home.write("vault/私人/人物表.md", "甲\n")
    home.write("vault/Cover.PNG", "")
    home.configure(vault_path=home.path / "vault", exclude=["私人"])
    root = home.project(files={"CLAUDE.md": "见[[人物表]]、![[cover.png|200]]和[[Outline]]。\n"})
    assert [f["mention"] for f in home.json("neat", root)["findings"]] == ["Outline"]


@pytest.mark.parametrize(
    ("rule", "opposite"),
    [("Use pnpm, not npm", "Use npm, not pnpm"), ("提交前要跑测试", "提交前不要跑测试")],
)
@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("file", ["CLAUDE.md", "AGENTS.md"])
def test_the_memory_that_agrees_with_the_instructions_stays(home, file, rule, opposite, step):
    root = home.project(files={file: f"# Shop\n\n## Tools\n\n- {rule}\n"})
    lines = [f"- {rule}\n", f"- {opposite}\n"][::step]
    index = home.write(memory_of(home, root) / "MEMORY.md", "".join(lines))
    [finding] = home.json("neat", root)["findings"]
    assert f"{file}:5" in finding["reason"]
    home.run("approve", finding["proposal"])
    assert index.read_text() == f"- {rule}\n"


def test_the_teams_file_loses_no_line_to_ones_own(home):
    line = "- Ask before you commit\n"
    root = home.project(files={"CLAUDE.md": line, "CLAUDE.local.md": line})
    assert found(home, root) == [("duplicate", "CLAUDE.local.md", False)]


def test_one_agents_memory_is_no_copy_of_anothers(home):
    line = "- Ann reviews the releases\n"
    home.write(memory_of(home, home.path) / "MEMORY.md", line)
    home.write(".openclaw/workspace/MEMORY.md", line)
    assert found(home, home.path) == []


@pytest.mark.parametrize(
    ("settings", "is_cloned", "is_trusted", "is_read"),
    [
        ("settings.local.json", False, False, True),
        ("settings.json", True, True, True),
        ("settings.json", True, False, False),
        ("settings.local.json", True, False, False),
    ],
)
@pytest.mark.parametrize("folder", ["记忆", "shop/.claude/memory"])
def test_memory_is_read_where_the_client_keeps_it(
    home, folder, settings, is_cloned, is_trusted, is_read
):
    chosen = {f".claude/{settings}": json.dumps({"autoMemoryDirectory": f"~/{folder}"})}
    root = home.project(files=chosen if is_cloned else {})
    home.write(root / f".claude/{settings}", *chosen.values())
    home.write(".claude/settings.json", '{"autoMemoryDirectory": "~/elsewhere"}')
    trust = {"projects": {str(root): {"hasTrustDialogAccepted": is_trusted}}}
    home.write(".claude.json", json.dumps(trust))
    home.write(f"{folder}/MEMORY.md", "- [Deploys](deploys.md)\n")
    home.write(f"{folder}/deploys.md", "From main.\n")
    home.write(f"{folder}/billing.md", "Bo owns it.\n")
    assert [kind for kind, *_ in found(home, root)] == ["unlisted_memory"] * is_read


def test_a_full_index_gets_no_line_that_would_not_be_loaded(home):
    root = home.project()
    home.write(memory_of(home, root) / "MEMORY.md", "".join(f"{n}. x\n" for n in range(200)))
    home.write(memory_of(home, root) / "billing.md", "Bo owns it.\n")
    assert found(home, root) == [("unlisted_memory", f"{memory_of(home, root)}/MEMORY.md", True)]


@pytest.mark.parametrize("words", ["封面是 `素材/cover.png`。", "See art/cover.png first."])
def test_the_self_check_ticks_only_what_it_checked(home, words):
    root = home.project(files={"README.md": f"{words}\n"})
    said = home.said("neat", root)
    assert "? No dead link" in said and "cover.png" in said
    assert "? No fact in instructions" in said
    for folder in ("素材", "art"):
        home.write(root / folder / "cover.png", "")
    assert "✓ No dead link" in home.said("neat", root)


def test_a_file_that_is_longer_than_advised_gets_a_next_step(home):
    root = home.project(files={"CLAUDE.md": "Shop\n" + "\n" * 200})
    assert "CLAUDE.md is long. `revolved list --rules`" in home.said("neat", root)
