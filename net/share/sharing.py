"""Handing the standalone game to guests who have no Python and no internet."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from net.share.website import Shelf, Website, problem_from
from net.types.sharing import Build, ShareProblem, ShareStatus, Visit

_CHECK_SECONDS = 0.1

_log = logging.getLogger(__name__)


class Sharing:
    """No method blocks or raises. `page` writes the download page as HTML, on the server's thread."""

    def __init__(self, website: Website, data_dir: Path, page: Callable[[Visit], str]) -> None:
        self.builds_folder = data_dir / "builds"
        self._website = website
        self._data_dir = data_dir
        self._page = page
        self._status = ShareStatus()
        self._stopped = threading.Event()  # Each start has its own.
        self._status_lock = threading.Lock()
        self._shelf_lock = threading.Lock()  # A new start waits here until the last one has taken its files away.

    def start(self) -> None:
        if self._status.state in ("off", "failed"):
            self._stopped = threading.Event()
            self._status = ShareStatus("preparing")
            threading.Thread(target=self._run, args=[self._stopped], name="sharing", daemon=True).start()

    def stop(self) -> None:
        with self._status_lock:
            self._stopped.set()
            self._status = ShareStatus()

    def status(self) -> ShareStatus:
        return self._status

    def _report(self, status: ShareStatus, stopped: threading.Event) -> None:
        with self._status_lock:
            if not stopped.is_set() and status != self._status:
                self._status = status

    def _run(self, stopped: threading.Event) -> None:
        from net.share.builds import dist_folder, found_builds  # Here, so that the window does not wait for it.

        with self._shelf_lock:
            if stopped.is_set():
                return
            with suppress(OSError):
                self.builds_folder.mkdir(parents=True, exist_ok=True)  # Players are told to put archives there.
            try:
                with found_builds([dist_folder(), self.builds_folder], self._data_dir) as archives:
                    problem = self._serve(archives, stopped)
            except Exception as error:
                _log.info("sharing failed", exc_info=True)
                problem = problem_from(error)
            if problem:
                self._report(ShareStatus("failed", problem=problem), stopped)

    def _serve(self, archives: dict[Build, Path], stopped: threading.Event) -> ShareProblem | None:
        """Serve until stopped, or return why that cannot be done."""
        if not archives:
            return ShareProblem("no builds", str(self.builds_folder))
        try:
            self._website.offer_downloads(None if stopped.is_set() else Shelf(archives, self._page))
            while not stopped.wait(_CHECK_SECONDS):
                urls, _, problem = self._website.status()
                if problem:
                    return problem
                if urls:
                    self._report(ShareStatus("serving", urls, tuple(archives)), stopped)
        finally:
            self._website.offer_downloads(None)
        return None
