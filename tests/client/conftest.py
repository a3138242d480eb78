from concurrent.futures import Future
from functools import cache, partial

import pytest

from client.evening import export
from client.review import retry, second_try
from client.table import route_finder
from client.text.catalogue import ENGLISH, set_language
from tests.client.desk import Desk


@pytest.fixture(autouse=True)
def routes_by_the_next_tick(monkeypatch):
    """The worker process lives in real time, which would make seeded input differ from run to run."""

    def at_once(function, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future

    for module in (route_finder, retry, second_try):
        monkeypatch.setattr(module, "think", at_once)


@pytest.fixture(autouse=True)
def documents(tmp_path_factory, monkeypatch):
    """Where Save writes, which seeded input may press too. The folder is made only if it is asked for."""
    folder = cache(partial(tmp_path_factory.mktemp, "documents"))
    monkeypatch.setattr(export, "user_documents_path", folder)
    return lambda: folder() / "Cosmic Conquest"


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language(ENGLISH)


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
