from contextlib import ExitStack, closing

import pytest

from tests.client.phones.phone import Computer


@pytest.fixture
def computers(tmp_path):
    with ExitStack() as cleanup:
        yield lambda name="data", **options: cleanup.enter_context(closing(Computer(tmp_path / name, **options)))


@pytest.fixture
def computer(computers):
    return computers()
