import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support.needs import need

ROOT = Path(__file__).parents[2]
# Read before the tests hide the real home, so that uv finds its cache and its Pythons.
UV_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}


def uv(*arguments):
    done = subprocess.run(["uv", *map(str, arguments)], env=UV_ENVIRONMENT, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_works_installed_elsewhere(home, tmp_path, source):
    need(shutil.which("uv") and (ROOT / ".git").exists(), "needs uv and a git checkout")
    requirement = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path / "dist", ROOT)
        [requirement] = (tmp_path / "dist").glob("*.whl")
    uv("venv", "--no-project", tmp_path / "venv")
    uv("pip", "install", "--python", tmp_path / "venv", requirement)
    demo = [tmp_path / "venv/bin/revolved", "demo", "--json"]
    done = subprocess.run(demo, env=home.env, cwd=home.path, capture_output=True, check=True)
    assert len(json.loads(done.stdout)) == 3
    [packages] = (tmp_path / "venv").glob("lib/*/site-packages")
    assert not {"daemon", "store", "rules", "tests"} & {path.name for path in packages.iterdir()}
