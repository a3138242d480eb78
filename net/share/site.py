"""The download page and the archives. No request is ever turned into a file name."""

import asyncio
from http import HTTPStatus

from aiohttp import hdrs, web
from aiohttp.abc import AbstractStreamWriter

from net.share.visitors import visit_from
from net.share.website import Shelf

_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    "Server": "Cosmic Conquest",
    "X-Content-Type-Options": "nosniff",
}


class Downloads:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self._files = {f"/{build.file_name}": path for build, path in shelf.archives.items()}
        self._readers: set[asyncio.Transport] = set()

    def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        if (path := self._files.get(request.path)) and request.transport:
            self._readers = {request.transport, *(other for other in self._readers if not other.is_closing())}
            return _Download(path, headers={"Content-Type": "application/octet-stream", **_HEADERS})
        host, port = request.get_extra_info("sockname")
        browser, languages = request.headers.get("User-Agent", ""), request.headers.get("Accept-Language", "")
        visit = visit_from(browser, self.shelf.archives, f"{host}:{port}", languages)
        status = HTTPStatus.OK if request.path == "/" else HTTPStatus.NOT_FOUND  # A slip gets the page too.
        return web.Response(text=self.shelf.page(visit), status=status, content_type="text/html", headers=_HEADERS)

    def hang_up(self) -> None:
        for transport in self._readers:
            transport.abort()


class _Download(web.FileResponse):
    async def prepare(self, request: web.BaseRequest) -> AbstractStreamWriter | None:
        headers = request.headers.copy()
        headers.popall(hdrs.ACCEPT_ENCODING, None)  # Else a .tar.gz that lies beside a .tar is sent in its place.
        if hdrs.IF_RANGE in headers and not self._is_unchanged(request):
            headers.popall(hdrs.RANGE, None)
        headers.popall(hdrs.IF_RANGE, None)
        # aiohttp cannot copy a header that is not UTF-8.
        plain = [(name, value) for name, value in headers.items() if value.isascii()]
        return await super().prepare(request.clone(headers=plain))

    def _is_unchanged(self, request: web.BaseRequest) -> bool:
        """aiohttp ignores the tag that browsers resume with, and would let them join the halves of two archives."""
        now = self._path.stat()
        self.last_modified = now.st_mtime
        tag = f'"{now.st_mtime_ns:x}-{now.st_size:x}"'
        return request.headers[hdrs.IF_RANGE] in (tag, self.headers[hdrs.LAST_MODIFIED])
