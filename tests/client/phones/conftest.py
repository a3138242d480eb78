from contextlib import ExitStack, closing

import pytest

from tests.client.phones.phone import Computer
from tests.support.seeded import seeded_sessions


@pytest.fixture
def computers(tmp_path):
    with seeded_sessions(), ExitStack() as cleanup:
        yield lambda name="data", **options: cleanup.enter_context(closing(Computer(tmp_path / name, **options)))


@pytest.fixture
def computer(computers):
    return computers()
