"""The real Environment: runs one Peer on an asyncio loop."""

import asyncio
import logging
import math
import secrets
import time
import traceback
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from core.actions import Action
from core.bots.levels import plan_turn
from core.state import State
from net.lan.addresses import own_addresses
from net.lan.diagnosis import failure_of
from net.links.manager import LinkManager
from net.links.state import Failure
from net.peer import Peer
from net.runtime.sockets import LINGER, Socket, connect, listening_socket
from net.runtime.thinking import think
from net.storage.folder import DataFolder
from net.types.addresses import USUAL_PORT, Address
from net.types.adverts import GameAdvert
from net.types.environment import BotTask
from net.types.reasons import Reason, Trouble
from net.types.requests import Request, TurnRequest
from net.types.session import PeerConfig
from net.types.snapshots import Phase, Snapshot

if TYPE_CHECKING:
    from net.lan.discovery import Discovery

_TICK = 0.1
_ADDRESS_REFRESH = 5.0
_QUICK_LEVELS = ("random", "easy")

_Event = Callable[[Peer], bool | None]  # False: nothing has changed.
_logger = logging.getLogger(__name__)


class RealEnvironment:
    def __init__(
        self, config: PeerConfig, requests: SimpleQueue[tuple[Request, State | None]], show: Callable[[Snapshot], None]
    ) -> None:
        self.disk = DataFolder(config.data_dir)
        self._config = config
        self._requests = requests
        self._show = show
        # On Windows the default loop stops listening for good if one caller hangs up while being accepted.
        self._loop = asyncio.SelectorEventLoop()
        self._peer = Peer(self, config)
        self._closed = asyncio.Event()
        self._showing = False
        self._port = 0
        self._addresses: tuple[float, tuple[str, ...]] = (-math.inf, ())
        self._discovery: Discovery | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._lingering: set[Socket] = set()

    def take_requests(self) -> None:
        """Have the peer handle all that is queued. Any thread may call this."""
        self._post(self._handle_requests)

    def run(self) -> None:
        """Until the session is closed."""
        self._loop.set_exception_handler(lambda loop, context: None)  # What matters reaches the peer as a lost link.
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

    def listen(self, last_port: int = 0) -> int:
        if not self._port:
            chosen = self._config.port
            ports = [last_port or USUAL_PORT] if chosen is None else [chosen or last_port]
            listener = listening_socket(self._config.interface, ports)
            self._port = listener.getsockname()[1]
            if chosen and chosen != self._port:
                self._peer.context.chat.announce(Reason("port_taken", wanted=chosen, port=self._port))
            self._spawn(self._accept(listener))
        return self._port

    def own_addresses(self) -> tuple[str, ...]:
        if self.now() - self._addresses[0] > _ADDRESS_REFRESH:
            self._addresses = self.now(), own_addresses(self._config.interface)
        return self._addresses[1]

    def dial(self, address: Address) -> None:
        self._spawn(self._dial(address))

    def advertise(self, advert: GameAdvert | None) -> None:
        if discovery := self._discovery if advert is None else self._discover():
            discovery.advertise(advert)

    def adverts(self) -> tuple[GameAdvert, ...]:
        discovery = self._discover()
        return discovery.adverts() if discovery else ()

    def think(self, task: BotTask, done: Callable[[tuple[Action, ...]], None]) -> None:
        def answer(plan: Future[tuple[Action, ...]] | None, peer: Peer) -> None:
            for attempt in (plan.result if plan else partial(_solve, task), partial(_solve, task, "easy")):
                try:
                    return done(attempt())
                except Exception as error:  # Logged without its message, which could name a card.
                    where = "".join(traceback.format_tb(error.__traceback__))
                    _logger.error("the %s bot crashed with %s\n%s", task.level, type(error).__name__, where)
            return done(())

        if task.level in _QUICK_LEVELS:
            self._loop.call_soon(self._handle, partial(answer, None))
        else:
            job = partial(plan_turn, task.level, task.view, task.seed, cards=task.cards)
            think(job).add_done_callback(lambda plan: self._post(partial(self._handle, partial(answer, plan))))

    async def _serve(self) -> None:
        self._tick()
        await self._closed.wait()
        for task in self._tasks:
            task.cancel()
        leave_by = self.now() + LINGER
        while self._lingering and self.now() < leave_by:
            await asyncio.sleep(0.005)

    def _tick(self) -> None:
        self._handle(Peer.tick)
        self._loop.call_later(_TICK, self._tick)

    def _post(self, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(work)

    def _handle_requests(self) -> None:
        while not self._requests.empty():
            request, position = self._requests.get()
            match = self._peer.match
            if not isinstance(request, TurnRequest) or (match and match.log.now.state == position):
                self._handle(partial(Peer.handle, request=request))

    def _handle(self, event: _Event) -> None:
        try:
            if event(self._peer) is False:
                return
            self._peer.do_due_work()
        except Exception as error:
            self._fail(error)
        if not self._showing:
            self._showing = True
            self._loop.call_soon(self._publish)

    def _publish(self) -> None:
        self._showing = False
        try:
            snapshot = self._peer.snapshot()
        except Exception as error:
            self._fail(error)
            snapshot = self._peer.snapshot()
        self._show(snapshot)
        if snapshot.phase is Phase.CLOSED:
            self._closed.set()

    def _fail(self, error: Exception) -> None:
        """After an unexpected error, stop signing at once; the journal has everything that was sent."""
        _logger.error("the peer failed with %s", type(error).__name__)
        cause = Reason("diagnostic", cause=type(error).__name__)
        with suppress(OSError):
            report = "".join(traceback.format_exception(error)).encode(errors="replace")
            cause = Reason("details_saved", path=self.disk.save(f"reports/error-{int(self.date())}.log", report))
        self._peer.context.close(Trouble(Reason("fault"), causes=(cause,)))

    def _deliver(self, event: Callable[[LinkManager], bool | None]) -> None:
        self._handle(lambda peer: event(peer.links))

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

    async def _dial(self, address: Address) -> None:
        try:
            caller = await connect(address, self._config.interface)
            await self._loop.create_connection(partial(Socket, self._deliver, address, self._lingering), sock=caller)
        except OSError as error:
            failure = Failure(failure_of(error))
            self._deliver(lambda links: links.dial_failed(address, failure))

    def _discover(self) -> "Discovery | None":
        if self._discovery is None and self._config.discovery:
            from net.lan.discovery import Discovery

            self._discovery = Discovery(self._config.interface)
        return self._discovery


def _solve(task: BotTask, level: str | None = None) -> tuple[Action, ...]:
    return plan_turn(level or task.level, task.view, task.seed, cards=task.cards)
