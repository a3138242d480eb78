import pytest

from tests.client.desk import Desk


@pytest.fixture
def make_desk(tmp_path):
    desks = []

    def make(folder="data", name="Player 1"):
        desks.append(Desk(tmp_path / folder, name))
        return desks[-1]

    yield make
    for desk in desks:
        desk.app.close()


@pytest.fixture
def desk(make_desk):
    return make_desk()
