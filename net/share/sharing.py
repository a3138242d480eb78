"""Handing the standalone game to guests who have no Python and no internet."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from net.lan.addresses import adapters, own_addresses
from net.types.sharing import Build, ShareProblem, ShareStatus, Visit

_USUAL_PORT = 24880
_ADDRESS_CHECK_SECONDS = 2.5

_log = logging.getLogger(__name__)


class Sharing:
    """No method blocks or raises. With `port` None it takes its usual one, or any free one if that is taken.

    `page` writes the download page as HTML, on the server's thread.
    """

    def __init__(self, interface: str | None, port: int | None, data_dir: Path, page: Callable[[Visit], str]) -> None:
        self.builds_folder = data_dir / "builds"
        self._interface = interface
        self._port = port
        self._data_dir = data_dir
        self._page = page
        self._status = ShareStatus()
        self._stopped = threading.Event()  # Each start has its own.
        self._status_lock = threading.Lock()
        self._port_lock = threading.Lock()  # A new start waits here until the last one has let go of the port.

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

        with self._port_lock:
            if stopped.is_set():
                return
            with suppress(OSError):
                self.builds_folder.mkdir(parents=True, exist_ok=True)  # Players are told to put archives there.
            try:
                with found_builds([dist_folder(), self.builds_folder], self._data_dir) as archives:
                    problem = self._serve(archives, stopped)
            except Exception as error:
                _log.info("sharing failed", exc_info=True)
                problem = ShareProblem("error", getattr(error, "strerror", None) or type(error).__name__)
            if problem:
                self._report(ShareStatus("failed", problem=problem), stopped)

    def _serve(self, archives: dict[Build, Path], stopped: threading.Event) -> ShareProblem | None:
        """Serve until stopped, or return why that cannot be done."""
        from net.share.server import run_to_the_end  # Here, so that aiohttp loads only when it is used.

        if not archives:
            return ShareProblem("no builds", str(self.builds_folder))
        if self._interface and not adapters(self._interface):
            return ShareProblem("no such interface", self._interface)
        if stopped.is_set():
            return None
        return run_to_the_end(self._listen(archives, stopped))

    async def _listen(self, archives: dict[Build, Path], stopped: threading.Event) -> ShareProblem | None:
        from asyncio import to_thread

        from net.share.server import web_server
        from net.share.site import download_site

        async with web_server(download_site(archives, self._page)) as server:
            for port in (_USUAL_PORT, 0) if self._port is None else (self._port,):
                with suppress(OSError):
                    await server.open(own_addresses(self._interface)[0], port)
                    break
            else:
                return ShareProblem("port taken", str(port))
            while not stopped.is_set():
                if not (addresses := await server.move_to(own_addresses(self._interface))):
                    return ShareProblem("port taken", str(server.port))
                urls = tuple(f"http://{address}:{server.port}" for address in addresses)
                self._report(ShareStatus("serving", urls, tuple(archives)), stopped)
                await to_thread(stopped.wait, _ADDRESS_CHECK_SECONDS)
        return None
