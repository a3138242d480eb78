"""A web server for the download page and the archives. No request is ever turned into a file name."""

import socket
import socketserver
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import IO, Any

from net.share.visitors import visit_from
from net.types.sharing import Build, Visit

_CHUNK = 1 << 16
_MOST_CONNECTIONS = 64
_MOST_FROM_ONE_GUEST = 8
_SILENCE_SECONDS = 30


class ShareServer(socketserver.ThreadingTCPServer):
    """Not an HTTPServer, which looks up its own name and stalls where there is no DNS."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # There it would take over a port that is in use.
    request_queue_size = 32
    timeout = 0.1

    def __init__(
        self, address: tuple[str, int], archives: Mapping[Build, IO[bytes]], page: Callable[[Visit], str]
    ) -> None:
        self.page = page
        self.builds = {f"/{build.file_name}": build for build in archives}
        self._archives = archives
        self._guests: dict[socket.socket, str] = {}
        self._lock = threading.Lock()
        super().__init__(address, _Handler)

    def chunks(self, build: Build) -> Iterator[bytes]:
        for start in range(0, build.size, _CHUNK):
            with self._lock:
                self._archives[build].seek(start)
                chunk = self._archives[build].read(_CHUNK)
            yield chunk

    def verify_request(self, request: Any, client_address: Any) -> bool:
        with self._lock:
            guests = list(self._guests.values())
            if len(guests) >= _MOST_CONNECTIONS or guests.count(client_address[0]) >= _MOST_FROM_ONE_GUEST:
                return False
            self._guests[request] = client_address[0]
            return True

    def close_request(self, request: Any) -> None:
        with self._lock:
            self._guests.pop(request, None)
        super().close_request(request)

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A guest who cancels a download is no news."""

    def server_close(self) -> None:
        """Downloads under way end too."""
        super().server_close()
        with self._lock:
            for connection in self._guests:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)


class _Handler(BaseHTTPRequestHandler):
    server: ShareServer
    timeout = _SILENCE_SECONDS

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        if build := self.server.builds.get(path):
            self._answer(HTTPStatus.OK, "application/octet-stream", build.size, self.server.chunks(build))
            return
        host, port = self.connection.getsockname()
        browser, languages = self.headers.get("User-Agent", ""), self.headers.get("Accept-Language", "")
        visit = visit_from(browser, self.server.builds.values(), f"{host}:{port}", languages)
        page = self.server.page(visit).encode()  # Also for a slip after the address.
        status = HTTPStatus.OK if path == "/" else HTTPStatus.NOT_FOUND
        self._answer(status, "text/html; charset=utf-8", len(page), [page])

    do_HEAD = do_GET

    def _answer(self, status: HTTPStatus, kind: str, size: int, body: Iterable[bytes]) -> None:
        self.send_response_only(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(size))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:")
        self.end_headers()
        if self.command == "GET":
            for chunk in body:
                self.wfile.write(chunk)

    def log_message(self, format: str, *args: Any) -> None:
        """What guests ask for stays out of the terminal."""
