"""Handing the standalone game to guests who have no Python and no internet."""

import hashlib
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Literal

from net.lan.addresses import interface_problem, own_addresses
from net.share.archive import Target, pack, running_copy, target_of, this_target
from net.share.page import render_page
from net.share.server import ShareServer

_USUAL_PORT = 24880
_DIST = Path(__file__).resolve().parents[2] / "dist"
_ADDRESS_CHECK_SECONDS = 2.5
_NOT_BUILT = "There is no standalone game to share yet. In a checkout, build it with: python3 scripts/run.py bundle"


@dataclass(frozen=True)
class ShareStatus:
    state: Literal["off", "preparing", "serving", "failed"] = "off"
    urls: tuple[str, ...] = ()  # What a guest types, likeliest first.
    system: str = ""
    file_name: str = ""
    size: int = 0  # Bytes.
    sha256: str = ""
    problem: str = ""


class _CannotShare(Exception):
    """The message is a sentence for the player."""


class Sharing:
    """No method blocks or raises. With `port` None it takes its usual one, or any free one if that is taken."""

    def __init__(self, interface: str | None, port: int | None, data_dir: Path, dist: Path = _DIST) -> None:
        self._interface = interface
        self._port = port
        self._data_dir = data_dir
        self._dist = dist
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
        with self._port_lock:
            try:
                if not stopped.is_set():
                    with self._open_archive() as (target, file_name, archive):
                        self._serve(target, file_name, archive, stopped)
            except _CannotShare as error:
                self._report(ShareStatus("failed", problem=str(error)), stopped)
            except Exception as error:
                reason = getattr(error, "strerror", None) or type(error).__name__
                self._report(ShareStatus("failed", problem=f"The game could not be shared: {reason}."), stopped)

    @contextmanager
    def _open_archive(self) -> Iterator[tuple[Target, str, IO[bytes]]]:
        here = this_target()
        if folder := running_copy():
            with tempfile.TemporaryFile() as packed:
                pack(folder, here, packed, leave_out=self._data_dir)
                yield here, here.file_name, packed
            return
        built = {path: target for path in self._dist.glob("*") if (target := target_of(path.name)) and path.is_file()}
        if not built:
            raise _CannotShare(_NOT_BUILT)
        newest = max(built, key=lambda path: path.stat().st_mtime)
        with newest.open("rb") as archive:
            yield built[newest], newest.name, archive

    def _serve(self, target: Target, file_name: str, archive: IO[bytes], stopped: threading.Event) -> None:
        archive.seek(0)
        digest = hashlib.sha256()
        while chunk := archive.read(1 << 20):
            digest.update(chunk)
        status = ShareStatus("serving", (), str(target), file_name, archive.tell(), digest.hexdigest())
        if stopped.is_set():
            return
        with self._listen(render_page(target, file_name, status.size, status.sha256), file_name, archive) as server:
            next_check = 0.0
            while not stopped.is_set():
                if time.monotonic() >= next_check:
                    next_check = time.monotonic() + _ADDRESS_CHECK_SECONDS
                    urls = (
                        f"http://{address}:{server.server_address[1]}" for address in own_addresses(self._interface)
                    )
                    self._report(replace(status, urls=tuple(urls)), stopped)
                server.handle_request()

    def _listen(self, page: bytes, file_name: str, archive: IO[bytes]) -> ShareServer:
        if problem := interface_problem(self._interface):
            raise _CannotShare(problem)
        for port in (_USUAL_PORT, 0) if self._port is None else (self._port,):
            with suppress(OSError):
                return ShareServer((self._interface or "", port), page, file_name, archive)
        raise _CannotShare(f"Port {port} is taken or not allowed. Choose another with --port.")
