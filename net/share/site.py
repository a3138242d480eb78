"""The download page and the archives. No request is ever turned into a file name."""

from collections.abc import Callable, Mapping
from http import HTTPStatus
from pathlib import Path

from aiohttp import hdrs, web
from aiohttp.abc import AbstractStreamWriter

from net.share.visitors import visit_from
from net.types.sharing import Build, Visit

_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    "Server": "Cosmic Conquest",
    "X-Content-Type-Options": "nosniff",
}


def download_site(archives: Mapping[Build, Path], page: Callable[[Visit], str]) -> web.Application:
    files = {f"/{build.file_name}": path for build, path in archives.items()}

    async def answer(request: web.Request) -> web.StreamResponse:
        if path := files.get(request.path):
            return _Download(path, headers={"Content-Type": "application/octet-stream", **_HEADERS})
        host, port = request.get_extra_info("sockname")
        browser, languages = request.headers.get("User-Agent", ""), request.headers.get("Accept-Language", "")
        text = page(visit_from(browser, archives, f"{host}:{port}", languages))  # Also for a slip after the address.
        status = HTTPStatus.OK if request.path == "/" else HTTPStatus.NOT_FOUND
        return web.Response(text=text, status=status, content_type="text/html", headers=_HEADERS)

    site = web.Application()
    site.router.add_get("/{path:.*}", answer)
    return site


class _Download(web.FileResponse):
    async def prepare(self, request: web.BaseRequest) -> AbstractStreamWriter | None:
        headers = request.headers.copy()
        headers.popall(hdrs.ACCEPT_ENCODING, None)  # Else a .tar.gz that lies beside a .tar is sent in its place.
        if hdrs.IF_RANGE in headers and not self._is_unchanged(request):
            headers.popall(hdrs.RANGE, None)
        headers.popall(hdrs.IF_RANGE, None)
        return await super().prepare(request.clone(headers=headers))

    def _is_unchanged(self, request: web.BaseRequest) -> bool:
        """aiohttp ignores the tag that browsers resume with, and would let them join the halves of two archives."""
        now = self._path.stat()
        self.last_modified = now.st_mtime
        tag = f'"{now.st_mtime_ns:x}-{now.st_size:x}"'
        return request.headers[hdrs.IF_RANGE] in (tag, self.headers[hdrs.LAST_MODIFIED])
