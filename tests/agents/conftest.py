import pytest

from revolved.pipeline.ingest import ingest
from support.other_agents import stored


@pytest.fixture
def shop(home):
    return home.project("shop")


@pytest.fixture
def read(home):
    """Ingests what is new, and returns the conversations that had a person in them."""

    def read(only=None):
        with home.workspace() as workspace:
            assert ingest(workspace, only) == []
        return stored(home)

    return read
