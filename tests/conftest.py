import os

import pytest
from hypothesis import HealthCheck, settings

from support.home import Home

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

OUTSIDE = ("XDG_", "CLAUDE", "CODEX", "OPENCLAW", "OPENCODE", "GEMINI", "DBUS_", "LC_", "LANG")


@pytest.fixture(autouse=True)
def _never_the_real_home(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith(OUTSIDE)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path.resolve() / "home")
