"""The web server's thread. It follows this computer's addresses and what is on offer."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from net.lan.addresses import LOOPBACK, adapters, own_addresses
from net.share.pages import PageDoor
from net.share.server import WebServer, run_to_the_end, web_server
from net.share.site import Downloads
from net.share.website import Offers
from net.types.sharing import ShareProblem
from net.types.web import USUAL_WEB_PORT, WebStatus

_ADDRESS_CHECK_SECONDS = 2.5
_OFFER_CHECK_SECONDS = 0.1


def serve(
    interface: str | None, port: int | None, offers: Callable[[], Offers | None], report: Callable[[WebStatus], None]
) -> None:
    """Until `offers` gives None."""
    run_to_the_end(_Serving(interface, port, offers).run(report))


class _Serving:
    def __init__(self, interface: str | None, port: int | None, offers: Callable[[], Offers | None]) -> None:
        self._interface = interface
        self._port = port
        self._offers = offers
        self._downloads: Downloads | None = None
        self._door: PageDoor | None = None
        self._clock: asyncio.Task[None] | None = None

    async def run(self, report: Callable[[WebStatus], None]) -> None:
        checked: tuple[Offers | None, float] = None, 0.0
        async with web_server(self._answer) as server:
            while offers := self._follow_offers():
                if offers is not checked[0] or time.monotonic() > checked[1] + _ADDRESS_CHECK_SECONDS:
                    report(await self._listen(server, offers))
                    checked = offers, time.monotonic()
                await asyncio.sleep(_OFFER_CHECK_SECONDS)

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        self._follow_offers()
        is_api = request.path.startswith("/api/")
        if request.method not in (methods := ("GET", "HEAD", "POST") if is_api else ("GET", "HEAD")):
            raise web.HTTPMethodNotAllowed(request.method, methods)
        is_for_pages = is_api or request.path.lower().rstrip("/") == "/p" or request.path.startswith("/assets/")
        if self._door and (is_for_pages or not self._downloads):
            return await self._door.answer(request)
        if self._downloads and not is_api:
            return self._downloads.answer(request)
        raise web.HTTPServiceUnavailable  # A page keeps asking, since its match may yet be resumed.

    def _follow_offers(self) -> Offers | None:
        offers = self._offers()
        shelf, pages, _ = offers or Offers()
        if shelf is not (self._downloads and self._downloads.shelf):
            if self._downloads:
                self._downloads.hang_up()
            self._downloads = Downloads(shelf) if shelf else None
        if pages is not (self._door and self._door.pages):
            if self._clock:
                self._clock.cancel()
            self._door = PageDoor(pages) if pages else None
            self._clock = asyncio.create_task(self._door.keep_time()) if self._door else None
        return offers

    async def _listen(self, server: WebServer, offers: Offers) -> WebStatus:
        if self._interface and not adapters(self._interface):
            return WebStatus(problem=ShareProblem("no such interface", self._interface))
        addresses = own_addresses(self._interface)
        wishes = (*filter(None, [offers.last_port]), USUAL_WEB_PORT, 0) if self._port is None else (self._port,)
        for port in wishes:
            with suppress(OSError):
                if not server.port:
                    await server.open(addresses[0], port)
        # A browser on this computer keeps its seat when the network changes.
        for_own_browser = (LOOPBACK,) if offers.pages and not self._interface else ()
        listening = await server.move_to((*addresses, *for_own_browser)) if server.port else []
        if urls := tuple(f"http://{address}:{server.port}" for address in addresses if address in listening):
            return WebStatus(urls, server.port)
        return WebStatus(problem=ShareProblem("port taken", str(server.port or wishes[-1])))
