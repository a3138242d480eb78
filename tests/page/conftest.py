import threading
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import sync_playwright

from tests.client.phones.phone import Computer
from tests.support.phone_browser import Handset, chromium
from tests.support.seeded import seeded_sessions


@pytest.fixture(scope="module")
def playwright():
    """Not for the whole session, since its event loop would be in the way of other tests'."""
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def browser(playwright):
    with chromium(playwright) as started:
        yield started


@pytest.fixture
def handsets(browser):
    with ExitStack() as cleanup:
        yield lambda *size, **options: cleanup.enter_context(closing(Handset(browser, *size, **options)))


class _OneAtATime:
    """`Phones` is made for one thread, and here it has two."""

    def __init__(self, phones):
        self._phones, self.lock = phones, threading.RLock()

    def __getattr__(self, name):
        def call(*arguments):
            with self.lock:
                return getattr(self._phones, name)(*arguments)

        return call


class _RunningComputer(Computer):
    """It goes on while the test waits for a browser."""

    def __init__(self, folder):
        super().__init__(folder)
        self.phones, self._closed = _OneAtATime(self.phones), threading.Event()
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def tick(self):
        with self.phones.lock:  # Or it could be given a session that has been replaced since.
            super().tick()

    def close(self):
        self._closed.set()
        self._thread.join()
        super().close()

    def _run(self):
        while not self._closed.wait(0.03):
            self.tick()


@pytest.fixture
def computer(tmp_path):
    with seeded_sessions(), closing(_RunningComputer(tmp_path)) as running:
        yield running
