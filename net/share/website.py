"""This computer's one web server. It runs only while it has downloads or pages to offer."""

import logging
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from net.types.sharing import Build, ShareProblem, Visit
from net.types.web import Pages, WebStatus

_log = logging.getLogger(__name__)


class Shelf(NamedTuple):
    archives: Mapping[Build, Path]
    page: Callable[[Visit], str]


class Offers(NamedTuple):
    shelf: Shelf | None = None
    pages: Pages | None = None
    last_port: int = 0  # Where browsers will look for the pages, after a restart.


class Website:
    """No method blocks or raises. With `port` None it takes its usual one, or any free one if that is taken."""

    def __init__(self, interface: str | None, port: int | None = None) -> None:
        self.interface = interface
        self._port = port
        self._offers = Offers()
        self._status = WebStatus()
        self._run_id = 0  # Each start has its own.
        self._lock = threading.Lock()
        self._port_lock = threading.Lock()  # A new start waits here until the last one has let go of the port.

    def offer_downloads(self, shelf: Shelf | None) -> None:
        with self._lock:
            self._change(self._offers._replace(shelf=shelf))

    def offer_pages(self, pages: Pages | None, last_port: int = 0) -> None:
        with self._lock:
            self._change(self._offers._replace(pages=pages, last_port=last_port))

    def status(self) -> WebStatus:
        return self._status

    def _change(self, offers: Offers) -> None:
        if offers == self._offers:
            return
        was_on, is_on = (bool(each.shelf or each.pages) for each in (self._offers, offers))
        self._offers = offers
        if is_on != was_on:
            self._run_id, self._status = self._run_id + 1, WebStatus()
            if is_on:
                threading.Thread(target=self._run, args=[self._run_id], name="website", daemon=True).start()

    def _run(self, run_id: int) -> None:
        from net.share.serving import serve  # Here, so that aiohttp loads only when it is used.

        def offers() -> Offers | None:
            return self._offers if run_id == self._run_id else None

        def report(status: WebStatus) -> None:
            with self._lock:
                if run_id == self._run_id and status != self._status:
                    self._status = status

        with self._port_lock:
            try:
                serve(self.interface, self._port, offers, report)
            except Exception as error:
                _log.exception("the web server failed")
                report(WebStatus(problem=problem_from(error)))


def problem_from(error: Exception) -> ShareProblem:
    return ShareProblem("error", getattr(error, "strerror", None) or type(error).__name__)
