import sqlite3
import stat
import subprocess
from contextlib import closing

from support.home import REVOLVED

STORE = ".local/share/revolved/revolved.db"


def test_the_store_is_private_and_in_wal_mode(home):
    with home.workspace() as workspace:
        assert workspace.store.value("PRAGMA journal_mode") == "wal"
        folder = (home.path / STORE).parent
        assert {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()} == {0o600}
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_a_store_from_a_newer_release_is_refused_untouched(home):
    home.run("status")
    with closing(sqlite3.connect(home.path / STORE)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = (home.path / STORE).read_bytes()
    assert "newer release" in home.said("scan", code=1)
    assert (home.path / STORE).read_bytes() == before


def test_several_first_scans_at_once_agree(home):
    for number in range(20):
        home.transcript().you(f"Task {number}").shell("ls")
    home.transcript().you("From now on, always use pnpm instead of npm.")
    scans = [subprocess.Popen([*REVOLVED, "scan"], env=home.env) for _ in range(3)]
    assert [scan.wait() for scan in scans] == [0, 0, 0]
    assert home.json("status")["human_turns"] == 21
    assert len(home.json("list", "--all")) == 1
