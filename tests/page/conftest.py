import threading
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import sync_playwright

from tests.client.phones.phone import Computer
from tests.support.phone_browser import Handset, chromium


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


class _RunningComputer(Computer):
    """It goes on while the test waits for a browser."""

    def __init__(self, folder):
        super().__init__(folder)
        self._one_at_a_time, self._closed = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def tick(self):
        with self._one_at_a_time:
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
    with closing(_RunningComputer(tmp_path)) as running:
        yield running
