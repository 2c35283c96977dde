import pytest

from support.service_manager import StandIn


@pytest.fixture(autouse=True)
def manager(home):
    return StandIn(home)
