import pytest

from tests.net.simulator.party import cached_curve


@pytest.fixture(autouse=True)
def _cheap_curve():
    with cached_curve():
        yield
