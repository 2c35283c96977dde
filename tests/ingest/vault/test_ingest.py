import errno
import json
import os
import shutil
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from revolved.ingest.notes import ingest_notes
from revolved.ingest.vault.problems import MAX_NOTE_BYTES
from revolved.projects.reach import refuse_if_dataless
from revolved_store import clues, notes
from revolved_store.values.lessons import Clue

DAY = 86_400
LONG_AGO = time.time() - 100 * DAY
LAST_WEEK = time.time() - 7 * DAY


class Vault:
    def __init__(self, home):
        self.home, self.path = home, home.path / "我的 vault"
        self.path.mkdir()
        self.configure()

    def configure(self, **settings):
        self.home.configure(**{"vault_path": self.path, **settings})

    def write(self, name, text="Some words", saved=None):
        path = self.home.write(
            self.path / name, text if isinstance(text, str) else json.dumps(text)
        )
        if saved:
            os.utime(path, (saved, saved))
        return path

    def ingest(self, only=None):
        with self.home.workspace() as workspace:
            return " ".join(notice.en for notice in ingest_notes(workspace, only))

    def ask(self, function, *arguments):
        with self.home.workspace() as workspace:
            answer = function(workspace.store, *arguments)
            return list(answer) if hasattr(answer, "__next__") else answer

    def stored(self):
        return sorted(self.ask(notes.stamps))

    def observe(self):
        changed = self.ask(clues.unobserved_notes)
        for path, revision in changed:
            self.ask(clues.replace, path, [clues.row_of("rule", Clue(path, ()))])
            self.ask(notes.mark_observed, path, revision)
        return [path for path, _ in changed]

    def clues(self):
        return [clue.subject for clue in self.ask(clues.of_rule, "rule")]


@pytest.fixture
def vault(home):
    return Vault(home)


def failing(monkeypatch, owner, name, part, number):
    """Make a call fail, for paths that hold `part`, as it would on macOS."""
    real = getattr(owner, name)

    def call(path, *arguments, **options):
        if part in str(path):
            raise OSError(number, os.strerror(number))
        return real(path, *arguments, **options)

    monkeypatch.setattr(owner, name, call)


def test_no_vault_is_said_once(vault):
    vault.home.configure()
    assert "init --vault FOLDER" in vault.ingest()
    assert vault.ingest() == ""


def test_what_is_left_out(vault):
    vault.write(".obsidian/templates.json", {"folder": "Meta/模板"})
    vault.write(".obsidian/daily-notes.json", {"folder": "Daily", "template": "Daily/Blank"})
    vault.write(".obsidian/plugins/templater-obsidian/data.json", {"templates_folder": "Forms/"})
    vault.write(".obsidian/app.json", {"userIgnoreFilters": ["Archive/", r"/draft \d+/"]})
    kept = ["A.MD", "Archived.md", "Daily/Blank page.md", "Meta/b.md", "x.md/c.Md"]
    left_out = """.obsidian/a.md|.smart-env/a.md|.trash/a.md|Templates/a.md|Work/templates/a.md|
        AI Conversations/a.md|Meta/模板/a.md|Daily/Blank.md|Forms/a.md|Archive/a.md|Work/Draft 2.md|
        a.txt|._A.md|a.excalidraw.md|CLAUDE.md|Agent rules.md"""
    for name in kept + [name.strip() for name in left_out.split("|")]:
        vault.write(name)
    os.mkfifo(vault.path / "pipe.md")
    vault.configure(claude_md_path=vault.path / "Agent rules.md")
    assert vault.ingest() == ""
    assert vault.stored() == kept


@pytest.mark.parametrize("folder", ["Work", "./Work/", "/Work", "~/我的 vault/Work"])
def test_output_dir_limits_the_scan(vault, folder):
    vault.write("Work/a.md"), vault.write("Workshop/b.md")
    vault.ingest()
    vault.configure(output_dir=folder)
    assert vault.ingest() == ""
    assert vault.stored() == ["Work/a.md"]


def test_output_dir_outside_the_vault(vault):
    vault.configure(output_dir="../elsewhere")
    assert "not inside the vault" in vault.ingest()


@pytest.mark.parametrize(
    "entry",
    [
        "Private",
        "private/",
        "Life/Private/**",
        "**/Private",
        "*Pay*",
        "Pay [2026]",
        "[[Pay [2026]]]",
        "~/我的 vault/Life",
        "~/*/Life/Private",
        "Life\\Private\\Pay [2026].md",
    ],
)
def test_exclude_removes_what_was_stored(vault, entry):
    vault.write("Life/Private/Pay [2026].md", "zanzibar"), vault.write("Not private.md")
    vault.ingest(), vault.observe()
    vault.configure(exclude=[entry])
    vault.ingest()
    assert vault.stored() == vault.clues() == ["Not private.md"]
    files = (vault.home.path / ".local/share/revolved").iterdir()
    assert not any(b"anzibar" in file.read_bytes() for file in files)


def test_only_what_was_added_is_new(vault):
    vault.write("a.md", "- Old point, made long ago\n- Dropped", LONG_AGO)
    vault.ingest()
    assert vault.ask(notes.count, LAST_WEEK) == 0
    vault.write("a.md", "# Title\n* New point\n* **Old point**, made long ago.")
    vault.ingest()
    times = {p.text: p.time > LAST_WEEK for p in vault.ask(notes.load, "a.md").passages}
    assert times == {"New point": True, "**Old point**, made long ago.": False}
    assert vault.ask(notes.count, LAST_WEEK) == 1


def test_a_note_is_observed_again_only_when_its_content_changes(vault):
    vault.write("a.md")
    vault.ingest()
    assert vault.observe() == ["a.md"]
    vault.write("a.md", "Some words\n\n"), vault.ingest()
    assert vault.observe() == []
    vault.ask(notes.mark_all_unobserved)
    [(_, revision)] = vault.ask(clues.unobserved_notes)
    vault.write("a.md", "Other words"), vault.ingest()
    vault.ask(notes.mark_observed, "a.md", revision)
    assert vault.observe() == ["a.md"]


def test_a_rename_is_not_news_even_for_the_notes_that_link_to_it(vault):
    old = vault.write("Old.md", "Words from long ago", LONG_AGO)
    vault.write("Index.md", "The reasons are all set out in [[Old]]", LONG_AGO)
    vault.ingest(), vault.observe()
    old.unlink()
    vault.ingest([old])
    assert vault.clues() == ["Index.md"]
    vault.write("Moved/New.md", "Words from long ago")
    vault.write("Index.md", "The reasons are all set out in [[New]]")
    vault.ingest(), vault.observe()
    assert vault.stored() == vault.clues() == ["Index.md", "Moved/New.md"]
    assert vault.ask(notes.count, LAST_WEEK) == 0


def test_a_note_deleted_while_the_rules_read_it_leaves_no_clue(vault):
    note = vault.write("a.md")
    vault.write("b.md"), vault.ingest()
    (_, revision), _ = vault.ask(clues.unobserved_notes)
    note.unlink(), vault.ingest()
    vault.ask(clues.replace, "a.md", [clues.row_of("rule", Clue("a.md", ()))])
    vault.ask(notes.mark_observed, "a.md", revision)
    assert vault.clues() == []


def test_only_the_reported_paths_are_read(vault):
    link = vault.home.path / "link"
    link.symlink_to(vault.path)
    vault.configure(vault_path=link)
    vault.write("unreported.md")
    reported = [
        vault.write(name) for name in ("a.md", "Templates/b.md", ".obsidian/workspace.json")
    ]
    vault.ingest([*reported, vault.home.path / "elsewhere.md"])
    assert vault.stored() == ["a.md"]
    vault.ingest([vault.write(".obsidian/app.json", {"userIgnoreFilters": ["a.md"]})])
    assert vault.stored() == ["unreported.md"]


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_a_missing_vault_is_not_a_deleted_one(vault, leaves_mount_point):
    note = vault.write("a.md")
    vault.write("b.md"), vault.ingest()
    shutil.rmtree(vault.path)
    if leaves_mount_point:
        vault.path.mkdir()
    vault.configure(exclude=["b"])
    assert "was not found" in vault.ingest()
    assert "was not found" in vault.ingest([note])
    assert vault.stored() == ["a.md"]


@pytest.mark.parametrize(
    ("number", "said"),
    [(errno.EPERM, "Full Disk Access"), (errno.EDEADLK, "iCloud"), (errno.EACCES, "permissions")],
)
@pytest.mark.parametrize(
    "call", [(os, "scandir", "vault"), (os, "scandir", "Work"), (Path, "read_bytes", "a.md")]
)
def test_unreadable_is_not_deleted(vault, monkeypatch, call, number, said):
    vault.write("Work/a.md", "Before"), vault.ingest(), vault.observe()
    vault.write("Work/a.md", "Afterwards")
    with monkeypatch.context() as patch:
        failing(patch, *call, number)
        assert said in vault.ingest()
    assert vault.stored() == vault.clues() == ["Work/a.md"]
    assert vault.ingest() == ""
    assert vault.ask(notes.holding, ["afterwards"])


def test_an_icloud_stub_stands_for_its_note(vault):
    note = vault.write("a.md")
    vault.ingest()
    note.rename(vault.path / ".a.md.icloud")
    assert "a.md in the vault: in iCloud" in vault.ingest([note])
    assert vault.stored() == ["a.md"]


def test_a_dataless_file_is_not_opened():
    with pytest.raises(OSError, match=os.strerror(errno.EDEADLK)):
        refuse_if_dataless(SimpleNamespace(st_mode=0o100644, st_flags=0x40000020))


def test_links_are_followed_once_and_a_broken_one_keeps_its_notes(vault):
    disk = vault.home.write("disk/a.md", "Words").parent
    vault.write("Work/b.md")
    for name, target in {"Disk": disk, "Loop": vault.path, "Again": vault.path / "Work"}.items():
        (vault.path / name).symlink_to(target)
    assert vault.ingest() == ""
    shutil.rmtree(disk)
    assert "leads nowhere" in vault.ingest()
    assert vault.stored() == ["Disk/a.md", "Work/b.md"]


def test_refused_notes_are_named_and_the_rest_are_read(vault):
    vault.write("big 1.md", "x" * (MAX_NOTE_BYTES + 1))
    vault.write("big 2.md", "x" * (MAX_NOTE_BYTES + 1))
    vault.write("fine.md")
    assert "big 1.md and 1 more in the vault: larger than 5 MB" in vault.ingest()
    assert vault.stored() == ["fine.md"]


def test_broken_ignore_settings_stop_the_reading(vault):
    vault.write("Private/a.md"), vault.write(".obsidian/app.json", '{"userIgnoreFilters": ["Priv')
    assert "app.json" in vault.ingest()
    assert vault.stored() == []


@pytest.mark.parametrize(
    ("words", "found"),
    [
        (["CRON", "没有权限"], ["定时任务.md"]),
        (["cron", "没有空间"], []),
        (["docker-compose", "permission denied"], ["b.md"]),
        (["cron", "docker"], []),
        (["denied permission"], []),
        (['"', "*"], []),
        ([], []),
    ],
)
def test_holding(vault, words, found):
    vault.write("定时任务.md", "crontab没有权限")
    vault.write("b.md", "Docker-Compose\n\nPermission denied on the socket")
    vault.ingest()
    assert [note.path for note in vault.ask(notes.holding, words)] == found


def test_an_exclusion_takes_effect_while_the_vaults_settings_are_broken(home):
    home.write("vault/Private/plan.md", "A private plan.\n")
    home.configure(vault_path="~/vault")
    home.run("scan")
    assert home.json("status")["notes"] == 1
    home.write("vault/.obsidian/app.json", "{broken")
    home.configure(vault_path="~/vault", exclude=["Private"])
    home.run("scan")
    assert home.json("status")["notes"] == 0
