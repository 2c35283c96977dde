"""Speed and size on a made-up history.

PYTHONPATH=tests python tests/benchmarks/history.py [MEGABYTES [PART…]]

The parts are `first`, `tenfold` and `unchanged`. `tenfold` needs ten times the megabytes of free
disk, and of free memory to keep the files cached. Times are the best of a few runs of the real
command, on an otherwise idle machine. Memory is read from /proc, so it is measured on Linux only.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from support.home import REVOLVED, Home
from support.made_up_history import write_history, write_vault

FILES_PER_MEGABYTE = 1.4
BARE_PARSE = """
import orjson, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.jsonl"):
    for line in open(path, "rb", buffering=1 << 20):
        orjson.loads(line)
"""
SCAN = [*REVOLVED, "scan", "--all"]


def start(home, command):
    return subprocess.Popen(command, env=home.env, cwd=home.path, stdout=subprocess.DEVNULL)


class Seconds(NamedTuple):
    wall: float
    cpu: float  # of all processes together

    def __str__(self):
        return f"{self.wall:.3f} s (CPU {self.cpu:.3f} s)"


def seconds(home, command):
    began = time.perf_counter()
    process = start(home, command)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0
    return Seconds(time.perf_counter() - began, usage.ru_utime + usage.ru_stime)


def least(runs):
    return Seconds(*map(min, zip(*runs, strict=True)))


def best(home, command):
    return least(seconds(home, command) for _ in range(5))


def ratio(a, b):
    return f"{a.wall / b.wall:.2f}× (CPU {a.cpu / b.cpu:.2f}×)"


def without_store(home):
    shutil.rmtree(home.path / ".local", ignore_errors=True)
    return home


def kilobytes(pid):
    """Of a process and its descendants: with shared pages counted once (PSS), and in each (RSS)."""
    with suppress(OSError, IndexError):
        memory = Path(f"/proc/{pid}/smaps_rollup").read_text()
        own = [int(memory.split(f"\n{kind}:")[1].split()[0]) for kind in ("Pss", "Rss")]
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return [sum(each) for each in zip(own, *map(kilobytes, children), strict=True)]
    return [0, 0]


def peak_memory(home):
    """A run of its own, since watching takes time from it."""
    scan, samples = start(without_store(home), SCAN), [[0, 0]]
    while scan.poll() is None:
        samples.append(kilobytes(scan.pid))
        time.sleep(0.03)
    assert scan.returncode == 0
    once, in_each = (max(kind) * 1024 / 1e6 for kind in zip(*samples, strict=True))
    return f"{once:.0f} MB (sum of RSS {in_each:.0f} MB)"


def row(name, figure, target):
    print(f"{name:<48}{figure!s:<40}{target}", flush=True)


def grow(home, megabytes, seed):
    size = write_history(home.path, megabytes * 1e6, int(megabytes * FILES_PER_MEGABYTE), seed)
    os.sync()
    return size


def quick_commands(home, history):
    for command in ("status", "list"):
        row(f"`{command}`, {history}", best(home, [*REVOLVED, command]), "0.2 s")


def first_scan(home, size):
    parse = [sys.executable, "-c", BARE_PARSE, home.path / ".claude"]
    runs = [(seconds(home, parse), seconds(without_store(home), SCAN)) for _ in range(3)]
    bare, scan = map(least, zip(*runs, strict=True))
    name = f"{size / 1e6:,.0f} MB"
    row(f"Bare parse of {name}", bare, "")
    row("First scan", scan, "")
    row("First scan against bare parse", ratio(scan, bare), "2.0×")
    row("Its peak memory, all processes", peak_memory(home), "250 MB")
    stored = sum(path.stat().st_size for path in home.path.glob(".local/share/revolved/*.db*"))
    counts = home.json("status")
    signals = f"{counts['tool_calls']:,} calls, {counts['human_turns']:,} turns"
    row("The store", f"{stored / size:.1%} ({signals})", "5%")
    quick_commands(home, name)
    return scan


def unchanged_scan(home, transcripts=10_000, notes=20_000):
    write_history(home.path, transcripts * 100_000, transcripts)
    write_vault(home.path / "vault", notes)
    home.configure(vault_path=home.path / "vault")
    peak, counts = peak_memory(home), home.json("status")
    name = f"{counts['conversations']:,} transcripts, {counts['notes']:,} notes"
    row(f"Nothing new, {name}", best(home, SCAN), "1 s")
    row("Peak memory of their first scan", peak, "250 MB")
    quick_commands(home, "after that")


def main(megabytes, parts):
    row("", "measured", "at most")
    if parts & {"first", "tenfold"}:
        with tempfile.TemporaryDirectory() as folder:
            home = Home(folder)
            size = grow(home, megabytes, seed=1)
            once = first_scan(home, size)
            if "tenfold" in parts:
                tenfold = first_scan(home, size + grow(home, 9 * megabytes, seed=2))
                row("Ten times the history", ratio(tenfold, once), "11×")
    if "unchanged" in parts:
        with tempfile.TemporaryDirectory() as folder:
            unchanged_scan(Home(folder))


if __name__ == "__main__":
    asked = set(sys.argv[2:]) or {"first", "tenfold", "unchanged"}
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000, asked)
