"""Stands between browsers and the client's pages: the checks, the limits and the long polls."""

import asyncio
import time
from contextlib import suppress
from http import HTTPStatus

from aiohttp import hdrs, web

from net.share.visitors import languages_in
from net.types.web import LONGEST_BODY, Answer, Ask, Pages, Refused
from net.wire.rate_limit import RateLimit

_POLL_SECONDS = 20.0
_BODY_SECONDS = 10.0
_TICK_SECONDS = 0.05
_REQUESTS = 200, 600  # From one address: each second, and at once.
_COMMANDS = 30, 90  # The same for one browser's commands, which cost far more.
_PENALTY_SECONDS = 0.25  # With the limit on connections, this bounds the refusals too.
_MOST_COUNTED = 1000
_OWN = "; ".join(f"{kind}-src 'self'" for kind in ("script", "style", "font", "media", "connect", "manifest"))
_HEADERS = {
    "Content-Security-Policy": f"default-src 'none'; {_OWN}; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Server": "Cosmic Conquest",
    "X-Content-Type-Options": "nosniff",
}


class PageDoor:
    def __init__(self, pages: Pages) -> None:
        self.pages = pages
        self._news = asyncio.Event()
        self._limits: dict[tuple[str, ...], RateLimit] = {}

    async def keep_time(self) -> None:
        while True:
            if self.pages.tick():
                self._wake()
            await asyncio.sleep(_TICK_SECONDS)

    async def answer(self, request: web.BaseRequest) -> web.Response:
        languages = languages_in(request.headers.get(hdrs.ACCEPT_LANGUAGE, ""))
        ask = await self._checked(request, languages)
        if not isinstance(ask, Ask):
            response = _response(request, self.pages.refusal(ask, languages))
            response.force_close()
            return response
        with suppress(TimeoutError):
            async with asyncio.timeout(_POLL_SECONDS):
                while (answer := self.pages.answer(ask)) is None:
                    await self._news.wait()
                if ask.body:
                    self._wake()
                return _response(request, answer)
        return _response(request, Answer(HTTPStatus.NO_CONTENT, b""))

    async def _checked(self, request: web.BaseRequest, languages: tuple[str, ...]) -> Ask | Refused:
        address, (own, port) = request.remote or "", request.get_extra_info("sockname", ("", 0))
        token = request.headers.get(hdrs.AUTHORIZATION, "").removeprefix("Bearer ")[:64]
        is_command = request.method == hdrs.METH_POST
        if not self._allows(_REQUESTS, address) or (is_command and not self._allows(_COMMANDS, address, token)):
            await asyncio.sleep(_PENALTY_SECONDS)
            return "too fast"
        # Any other name could be a stranger's, pointed at this address to make a browser here work for them.
        host = request.headers.get(hdrs.HOST, "")
        if host not in (f"{own}:{port}", f"localhost:{port}"):
            return "foreign"
        if request.headers.get(hdrs.ORIGIN, f"http://{host}") != f"http://{host}":
            return "foreign"
        try:
            if (request.content_length or 0) > LONGEST_BODY:
                return "too long"
            body = b""
            if is_command:
                body = await asyncio.wait_for(request.clone(client_max_size=LONGEST_BODY).read(), _BODY_SECONDS)
        except (TimeoutError, web.HTTPRequestEntityTooLarge):
            return "too long"
        version = request.query.get("version", "")
        return Ask(request.method, request.path, address, languages, token, version, body, address == own)

    def _allows(self, rate: tuple[int, int], *who: str) -> bool:
        if who not in self._limits and len(self._limits) >= _MOST_COUNTED:
            del self._limits[next(iter(self._limits))]
        limit = self._limits.pop(who) if who in self._limits else RateLimit(*rate)
        self._limits[who] = limit  # So the longest silent is first.
        if allowed := limit.has(time.monotonic()):
            limit.spend()
        return allowed

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()


def _response(request: web.BaseRequest, answer: Answer) -> web.Response:
    headers = _HEADERS | {"Content-Type": answer.kind, "Cache-Control": "no-cache" if answer.tag else "no-store"}
    if answer.tag:
        headers |= {"ETag": f'W/"{answer.tag}"', "Vary": "Accept-Encoding"}
        if request.headers.get(hdrs.IF_NONE_MATCH) == headers["ETag"]:
            return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=headers)
    if answer.packed and "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
        return web.Response(body=answer.packed, status=answer.status, headers=headers | {"Content-Encoding": "gzip"})
    return web.Response(body=answer.body, status=answer.status, headers=headers)
