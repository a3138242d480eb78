"""Advertising this peer's game and listing the others', on a thread of its own."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from net.lan.addresses import LOOPBACK, Adapter, adapters, interface_problem, likeliest_first, reachable_addresses
from net.lan.sightings import LIFETIME, Sightings, one_per_game
from net.types.adverts import GAMES, GameAdvert
from net.types.reasons import Reason

if TYPE_CHECKING:
    from net.lan.mdns import Mdns

_ASK_EVERY = 2.5  # Four chances in an advert's lifetime, since Wi-Fi loses multicast.
_ASK_AGAIN_AT_FIRST = 1.1  # Responders ignore a question that is repeated within a second.
_CLOSE_SECONDS = 1.0
_logger = logging.getLogger(__name__)


class Discovery:
    """No method raises, and none blocks but `close`, which waits a moment for the goodbye to be sent."""

    def __init__(self, interface: str | None = None, service: str = GAMES) -> None:
        self._service = service
        self._interface = interface
        self._peer = f"cq-{secrets.token_hex(8)}"  # Never the game's name: mDNS loses some names with dots.
        self._sightings = Sightings()
        self._wanted: GameAdvert | None = None
        self._published: GameAdvert | None = None
        self._revision = 0
        self._adapters: tuple[Adapter, ...] = ()
        self._mdns: Mdns | None = None
        self._problem: Reason | None = None
        self._closing = False
        self._wake: Callable[[], object] = lambda: None
        self._thread = threading.Thread(target=self._run, name="discovery", daemon=True)
        self._thread.start()

    def advertise(self, advert: GameAdvert | None) -> None:
        """Replace or withdraw this peer's advert. It needs a port; the addresses are filled in and kept current."""
        if advert != self._wanted:
            self._wanted = advert
            self._nudge()

    def adverts(self) -> tuple[GameAdvert, ...]:
        """What every other live peer says, in order of first sight."""
        return self._sightings.alive(time.monotonic())

    def games(self) -> tuple[GameAdvert, ...]:
        return one_per_game(self.adverts())

    def problem(self) -> Reason | None:
        """Why other computers' games cannot be found just now, if anything is known to be wrong."""
        return self._problem

    def close(self) -> None:
        self._closing = True
        self._nudge()
        self._thread.join(_CLOSE_SECONDS)

    def _nudge(self) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            self._wake()

    def _run(self) -> None:
        import asyncio  # On this thread, so that the window does not wait for it.

        try:
            # Windows' default loop stops reading a UDP socket for good once an answer meets a closed port.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(self._serve())
        except Exception as error:
            self._problem = _cannot_search(error)

    async def _serve(self) -> None:
        import asyncio

        loop, nudged = asyncio.get_running_loop(), asyncio.Event()
        self._wake = lambda: loop.call_soon_threadsafe(nudged.set)
        next_ask, last_awake = 0.0, time.time()
        while not self._closing:
            nudged.clear()
            try:
                if loop.time() >= next_ask:
                    next_ask = loop.time() + _ASK_EVERY
                    # Group memberships may not survive a closed lid, even if the address does.
                    if time.time() - last_awake > LIFETIME:
                        await self._disconnect()
                    last_awake = time.time()
                    if await self._follow_adapters():
                        next_ask = loop.time() + _ASK_AGAIN_AT_FIRST
                    if self._mdns:
                        await self._mdns.ask()
                await self._publish()
            except Exception as error:  # Adapters vanish in the middle of any call; the next round starts afresh.
                self._problem = _cannot_search(error)
                await self._disconnect()
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_ask):
                    await nudged.wait()
        await self._disconnect()

    async def _follow_adapters(self) -> bool:
        """Start afresh if the adapters have changed, and say whether that happened."""
        from net.lan.mdns import Mdns  # Here, so that loading zeroconf does not delay the first frame.

        found = adapters(self._interface)
        if self._mdns and found == self._adapters:
            return False
        await self._disconnect()
        self._adapters = found
        if self._interface and not found:
            self._problem = interface_problem(self._interface)
            return False
        addresses = self._addresses()
        only = found[0] if self._interface else None
        self._mdns = Mdns(addresses, only, self._service, self._peer, self._hear)
        offline = addresses == (LOOPBACK,) and not self._interface
        self._problem = Reason("offline") if offline else None
        return True

    def _addresses(self) -> tuple[str, ...]:
        return (self._interface,) if self._interface else reachable_addresses(self._adapters)

    async def _publish(self) -> None:
        wanted = self._wanted
        if self._mdns and wanted != self._published:
            self._revision += 1
            await self._mdns.publish(wanted and replace(wanted, addresses=self._addresses()), self._revision)
            self._published = wanted

    async def _disconnect(self) -> None:
        mdns, self._mdns, self._published = self._mdns, None, None
        if mdns:
            with suppress(Exception):  # Its sockets may belong to an adapter that is gone.
                await mdns.close()

    def _hear(self, peer: str, advert: GameAdvert | None, revision: int) -> None:
        if advert:
            addresses = advert.addresses
            # Linux hands a socket the multicast of every adapter on which any program listens.
            if self._interface and not any(own.is_neighbour_of(each) for own in self._adapters for each in addresses):
                return
            advert = replace(advert, addresses=likeliest_first(addresses, self._adapters))
        self._sightings.hear(peer, advert, revision, time.monotonic())


def _cannot_search(error: Exception) -> Reason:
    _logger.warning("discovery failed: %r", error)
    return Reason("cannot_search", cause=getattr(error, "strerror", None) or type(error).__name__)
