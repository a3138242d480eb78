"""The real clock, disk and sockets around one state machine, on an asyncio loop."""

import asyncio
import math
import secrets
import socket
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from net.lan.addresses import own_addresses
from net.lan.diagnosis import failure_of
from net.links.manager import LinkManager
from net.links.state import Failure
from net.runtime.sockets import LINGER, Socket, connect, listening_socket
from net.storage.folder import DataFolder
from net.types.addresses import Address
from net.types.adverts import GameAdvert
from net.types.session import PeerConfig

if TYPE_CHECKING:
    from net.lan.discovery import Discovery

_TICK, _QUIET_TICK = 0.1, 0.5
_QUIET_AFTER = 2.5  # Seconds without an event. Until then, a short wait that one began may still be running.
_ADDRESS_REFRESH = 5.0


class Machine(Protocol):
    links: LinkManager

    def tick(self) -> bool | None: ...

    def do_due_work(self) -> object: ...


_Machine = TypeVar("_Machine", bound=Machine)


class Driver(Generic[_Machine]):
    """A subclass makes the machine, shows its state after each event, and sets `_closed` to stop."""

    _machine: _Machine

    def __init__(self, config: PeerConfig, service: str) -> None:
        self.disk = DataFolder(config.data_dir)
        self._config = config
        self._service = service
        # On Windows the default loop stops listening for good if one caller hangs up while being accepted.
        self._loop = asyncio.SelectorEventLoop()
        self._closed = asyncio.Event()
        self._showing = False
        self._busy_until = self.now() + _QUIET_AFTER
        self._next_tick: asyncio.TimerHandle | None = None
        self._addresses: tuple[float, tuple[str, ...]] = (-math.inf, ())
        self._discovery: Discovery | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._lingering: set[Socket] = set()

    def run(self) -> None:
        """Until the machine is closed."""
        self._loop.set_exception_handler(lambda loop, context: None)  # What matters reaches the machine as a lost link.
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())
        if self._discovery:
            self._discovery.close()

    def now(self) -> float:
        return time.monotonic()

    def date(self) -> float:
        return time.time()

    def random(self, size: int) -> bytes:
        return secrets.token_bytes(size)

    def own_addresses(self) -> tuple[str, ...]:
        if self.now() - self._addresses[0] > _ADDRESS_REFRESH:
            self._addresses = self.now(), own_addresses(self._config.interface)
        return self._addresses[1]

    def dial(self, address: Address) -> None:
        self._spawn(self._dial(address, partial(connect, address)))

    def advertise(self, advert: GameAdvert | None) -> None:
        if discovery := self._discovery if advert is None else self._discover():
            discovery.advertise(advert)

    def adverts(self) -> tuple[GameAdvert, ...]:
        discovery = self._discover()
        return discovery.adverts() if discovery else ()

    def _publish(self) -> None:
        raise NotImplementedError

    def _fail(self, error: Exception) -> None:
        raise NotImplementedError

    def _listen_on(self, ports: list[int]) -> int:
        listener = listening_socket(self._config.interface, ports)
        self._spawn(self._accept(listener))
        return int(listener.getsockname()[1])

    async def _serve(self) -> None:
        self._tick()
        await self._closed.wait()
        for task in self._tasks:
            task.cancel()
        leave_by = self.now() + LINGER
        while self._lingering and self.now() < leave_by:
            await asyncio.sleep(0.005)

    def _tick(self) -> None:
        self._tick_in(_TICK if self.now() < self._busy_until else _QUIET_TICK)
        self._apply(lambda machine: machine.tick())

    def _tick_in(self, seconds: float) -> None:
        if self._next_tick:
            self._next_tick.cancel()
        self._next_tick = self._loop.call_later(seconds, self._tick)

    def _post(self, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(work)

    def _handle(self, event: Callable[[_Machine], bool | None]) -> None:
        """An event gives False if nothing has changed."""
        if self._apply(event):
            if self._next_tick and self._next_tick.when() > self._loop.time() + _TICK:
                self._tick_in(_TICK)
            self._busy_until = self.now() + _QUIET_AFTER

    def _apply(self, event: Callable[[_Machine], bool | None]) -> bool:
        try:
            if event(self._machine) is False:
                return False
            self._machine.do_due_work()
        except Exception as error:
            self._fail(error)
        if not self._showing:
            self._showing = True
            self._loop.call_soon(self._publish_once)
        return True

    def _publish_once(self) -> None:
        self._showing = False
        self._publish()

    def _deliver(self, event: Callable[[LinkManager], bool | None]) -> None:
        self._handle(lambda machine: event(machine.links))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _accept(self, listener: Any) -> None:
        server = await self._loop.create_server(partial(Socket, self._deliver, None, self._lingering), sock=listener)
        try:
            await self._closed.wait()
        finally:
            server.close()

    async def _adopt(self, connection: socket.socket, dialled: Address | None) -> None:
        await self._loop.create_connection(partial(Socket, self._deliver, dialled, self._lingering), sock=connection)

    async def _dial(self, address: Address, call: Callable[[str | None], Awaitable[socket.socket]]) -> None:
        try:
            await self._adopt(await call(self._config.interface), address)
        except OSError as error:
            failure = Failure(failure_of(error))
            self._deliver(lambda links: links.dial_failed(address, failure))

    def _discover(self) -> "Discovery | None":
        if self._discovery is None and self._config.discovery:
            from net.lan.discovery import Discovery

            self._discovery = Discovery(self._config.interface, self._service)
        return self._discovery
