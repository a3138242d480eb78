import pytest

from tests.net.simulator.party import cached_curve
from tests.net.simulator.shortcuts import shortcuts


@pytest.fixture(autouse=True)
def _cheap_curve():
    with cached_curve():
        yield


@pytest.fixture
def with_shortcuts():
    with shortcuts():
        yield
