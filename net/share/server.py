"""A web server that listens only at the addresses it is given, and bounds what its guests can take."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar, cast

from aiohttp import web

_Result = TypeVar("_Result")

_MOST_CONNECTIONS = 240
_MOST_FROM_ONE_GUEST = 40  # A browser opens six, and one computer may have a browser for each seat.
_SILENCE_SECONDS = 30  # Before or between requests. An answer may take as long as its reader likes.
_LAST_WORDS_SECONDS = 0.05
_CROWDED = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nContent-Length: 21\r\n"
    b"Retry-After: 1\r\nConnection: close\r\n\r\nToo many connections."
)

# A guest's junk or cancelled download is no news, and what guests ask for stays out of the terminal.
_unheard = logging.Logger("guests", logging.CRITICAL)


class WebServer:
    def __init__(self, make_handler: Callable[[], asyncio.Protocol]) -> None:
        self.port = 0
        self._make_handler = make_handler
        self._listeners: dict[str, asyncio.Server] = {}
        self._guests: dict[asyncio.Transport, str] = {}

    async def open(self, address: str, port: int) -> None:
        """Port 0 is any free one. Raises OSError."""
        listener = await asyncio.get_running_loop().create_server(lambda: _Arrival(self._admit), address, port)
        self._listeners[address], self.port = listener, listener.sockets[0].getsockname()[1]

    async def move_to(self, addresses: Sequence[str]) -> list[str]:
        """Keeps the port. Returns those of the addresses at which it could be had."""
        for address in self._listeners.keys() - addresses:
            self._listeners.pop(address).close()
        for address in addresses:
            if address not in self._listeners:
                with suppress(OSError):
                    await self.open(address, self.port)
        return [address for address in addresses if address in self._listeners]

    def hang_up(self) -> None:
        for transport in self._guests:
            transport.abort()

    def _admit(self, transport: asyncio.Transport) -> None:
        self._guests = {other: guest for other, guest in self._guests.items() if not other.is_closing()}
        guest, guests = (transport.get_extra_info("peername") or ("",))[0], list(self._guests.values())
        if len(guests) >= _MOST_CONNECTIONS or guests.count(guest) >= _MOST_FROM_ONE_GUEST:
            transport.write(_CROWDED)
            transport.close()
            return
        self._guests[transport] = guest
        transport.set_protocol(handler := self._make_handler())
        handler.connection_made(transport)


@asynccontextmanager
async def web_server(answer: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]) -> AsyncIterator[WebServer]:
    """Leaving it ends the answers under way too."""
    handlers = web.Server(
        answer,
        access_log=None,
        logger=_unheard,
        handler_cancellation=True,  # A long poll ends with its connection.
        auto_decompress=False,
        keepalive_timeout=_SILENCE_SECONDS,
    )
    runner = web.ServerRunner(handlers, shutdown_timeout=_LAST_WORDS_SECONDS)
    await runner.setup()
    server = WebServer(handlers)
    try:
        yield server
    finally:
        await server.move_to(())
        await runner.cleanup()
        server.hang_up()


def run_to_the_end(serving: Coroutine[Any, Any, _Result]) -> _Result:
    """Runs whatever opens a `web_server`, on this thread."""
    with asyncio.Runner(loop_factory=_Loop) as runner:
        return runner.run(serving)


class _Loop(asyncio.SelectorEventLoop):
    async def sendfile(self, *arguments: Any, **options: Any) -> int:
        """Has aiohttp send files itself. On Windows, asyncio sends either two at a time or in tiny pieces."""
        raise NotImplementedError


class _Arrival(asyncio.Protocol):
    """Stands before aiohttp, which has no limit on connections."""

    def __init__(self, admit: Callable[[asyncio.Transport], None]) -> None:
        self._admit = admit

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._admit(cast(asyncio.Transport, transport))
