"""The pool runs in a process of its own here, since it will not fork one that has threads."""

import os
import subprocess
import sys
from contextlib import closing
from sqlite3 import connect

import pytest

from revolved.ingest import transcripts
from revolved.lessons import observe
from revolved.scan import read_sources
from revolved_rules.lessons.detector import Detector
from support.made_up_history import write_history, write_vault

SCRIPT = """
import os, signal, sys, time
from multiprocessing.connection import Connection
from revolved.ingest import parallel, transcripts as ingest
from revolved.lessons import observe

def square(number):
    in_worker = os.getpid() != int(os.environ["PARENT"])
    if in_worker and number in eval(os.environ.get("DEADLY", "()")):
        os.kill(os.getpid(), signal.SIGKILL)
    if in_worker and number == 7 and "CUT_SHORT" in os.environ:
        Connection._send = lambda pipe, data: (os.write(pipe.fileno(), data[:4]), os._exit(1))
    time.sleep(0.1 * (number == 1))
    return 1 // (number >= 0) * number**2, in_worker, bytes(300_000)

if __name__ == "__main__":
    os.environ["PARENT"] = str(os.getpid())
    parallel._FORKS, parallel._cores = sys.argv[1] == "fork", lambda: 2
    exec(sys.argv[2])
"""
IN_ORDER = """
results = list(parallel.each(square, range(60), True))
assert [result[0] for result in results] == [number**2 for number in range(60)]
print(sum(result[1] for result in results))
"""
SCAN = """
from revolved.cli import main
ingest._PARALLEL_FROM_BYTES, ingest._GROUP_BYTES, ingest._ROWS_PER_COMMIT = 0, 300_000, 15
observe._CONVERSATIONS_PER_TASK = observe._NOTES_PER_TASK = observe._PARALLEL_FROM_TASKS = 2
sys.argv[1:] = ["scan", "--all"]
main()
"""


@pytest.fixture(params=["fork", "spawn"] if sys.platform == "linux" else ["spawn"])
def run(request, home):
    def run_code(code, **environment):
        command = [sys.executable, home.write("pool.py", SCRIPT), request.param, code]
        # The output ends only when every worker has, so one that is left over fails the test.
        return subprocess.run(
            command, env=home.env | environment, capture_output=True, text=True, timeout=60
        )

    return run_code


@pytest.mark.parametrize(
    ("deadly", "by_workers"), [("()", [60]), ("(7,)", range(8)), ("range(60)", [0])]
)
def test_results_come_in_order_whichever_workers_die(run, deadly, by_workers):
    done = run(IN_ORDER, DEADLY=deadly)
    assert done.stderr == ""
    assert int(done.stdout) in by_workers


def test_an_error_in_a_task_is_raised_once_in_the_parent(run):
    done = run("list(parallel.each(square, [2, 3, -1, 4], True))")
    assert done.stderr.count("ZeroDivisionError") == 1


def test_workers_end_with_a_parent_that_is_killed(run):
    done = run("for _ in parallel.each(square, range(60), True): os.kill(os.getpid(), 9)")
    assert done.returncode == -9


def test_a_worker_killed_halfway_through_a_result_costs_nothing(run):
    done = run(IN_ORDER, CUT_SHORT="1")
    assert (done.stderr, done.returncode) == ("", 0)
    assert int(done.stdout) <= 7


def contents(home):
    with closing(connect(home.path / ".local/share/revolved/revolved.db")) as store:
        tables = ("conversations", "turns", "calls", "clues")
        return [sorted(store.execute(f"SELECT * FROM {table}"), key=repr) for table in tables]


def test_a_scan_in_parallel_stores_what_one_in_place_does(run, home):
    write_history(home.path, 4e6, 12)
    write_vault(home.path / "vault", 8)
    home.configure(vault_path=home.path / "vault")
    home.run("scan", "--all")
    in_place = contents(home)
    os.rename(home.path / ".local", home.path / "first")
    assert run(SCAN).returncode == 0
    assert all(in_place)
    assert contents(home) == in_place


def test_the_store_is_not_locked_while_reading_or_observing(home, monkeypatch):
    home.transcript().you("One")
    home.transcript().you("Two")
    home.configure(vault_path=home.write("vault/a.md", "A note.").parent)
    locked = []

    def look(*_):
        locked.append(workspace.store.connection.in_transaction)
        return ()

    monkeypatch.setattr(transcripts, "evident_project", lambda *_: look() or None)
    monkeypatch.setattr(observe, "all_detectors", lambda: [Detector("spy", look, look, look)])
    with home.workspace() as workspace:
        read_sources(workspace)
        observe.observe(workspace)
    assert locked == [False] * 4  # one project, two conversations and a note
