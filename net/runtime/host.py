"""The real World: runs one Node on an asyncio loop."""

import asyncio
import math
import secrets
import time
import traceback
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from core.actions import Action
from core.bots.levels import plan_turn
from net.lan.addresses import USUAL_PORT, own_addresses
from net.lan.adverts import GameAdvert
from net.lan.diagnosis import failure_of
from net.links.stage import Failure
from net.links.switchboard import Switchboard
from net.node import Node
from net.runtime.sockets import LINGER, Socket, connect, listening_socket
from net.storage.folder import DataFolder
from net.table import Computer
from net.thinking import think
from net.views import Phase, Snapshot, Trouble
from net.wire.shapes import Address
from net.world import Puzzle

if TYPE_CHECKING:
    from net.lan.discovery import Discovery

_TICK = 0.1
_ADDRESS_REFRESH = 5.0
_QUICK_LEVELS = ("random", "easy")

Request = Callable[[Node], bool | None]  # False: nothing has changed.


class Host:
    def __init__(self, computer: Computer, show: Callable[[Snapshot], None]) -> None:
        self.disk = DataFolder(computer.data_dir)
        self._computer = computer
        self._show = show
        # On Windows the default loop stops listening for good if one caller hangs up while being accepted.
        self._loop = asyncio.SelectorEventLoop()
        self._node = Node(self, computer)
        self._closed = asyncio.Event()
        self._showing = False
        self._port = 0
        self._addresses: tuple[float, tuple[str, ...]] = (-math.inf, ())
        self._discovery: Discovery | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._lingering: set[Socket] = set()

    def post(self, request: Request) -> None:
        """The one method that other threads may call."""
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(self._handle, request)

    def run(self) -> None:
        """Until the table is closed."""
        self._loop.set_exception_handler(lambda loop, context: None)  # What matters reaches the node as a lost link.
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
            chosen = self._computer.port
            ports = [last_port or USUAL_PORT] if chosen is None else [chosen or last_port]
            listener = listening_socket(self._computer.interface, ports)
            self._port = listener.getsockname()[1]
            if chosen and chosen != self._port:
                self._node.station.chat.announce(f"Port {chosen} is taken, so this game uses port {self._port}.")
            self._spawn(self._accept(listener))
        return self._port

    def own_addresses(self) -> tuple[str, ...]:
        if self.now() - self._addresses[0] > _ADDRESS_REFRESH:
            self._addresses = self.now(), own_addresses(self._computer.interface)
        return self._addresses[1]

    def dial(self, address: Address) -> None:
        self._spawn(self._dial(address))

    def advertise(self, advert: GameAdvert | None) -> None:
        if discovery := self._discovery if advert is None else self._discover():
            discovery.advertise(advert)

    def adverts(self) -> tuple[GameAdvert, ...]:
        discovery = self._discover()
        return discovery.adverts() if discovery else ()

    def think(self, puzzle: Puzzle, done: Callable[[tuple[Action, ...]], None]) -> None:
        def answer(plan: Future[tuple[Action, ...]] | None, node: Node) -> None:
            for attempt in (plan.result if plan else partial(_solve, puzzle), partial(_solve, puzzle, "easy")):
                with suppress(Exception):
                    done(attempt())
                    return
            done(())

        if puzzle.level in _QUICK_LEVELS:
            self._loop.call_soon(self._handle, partial(answer, None))
        else:
            job = partial(plan_turn, puzzle.level, puzzle.view, puzzle.seed, cards=puzzle.cards)
            think(job).add_done_callback(lambda plan: self.post(partial(answer, plan)))

    async def _serve(self) -> None:
        self._tick()
        await self._closed.wait()
        for task in self._tasks:
            task.cancel()
        leave_by = self.now() + LINGER
        while self._lingering and self.now() < leave_by:
            await asyncio.sleep(0.005)

    def _tick(self) -> None:
        self._handle(Node.tick)
        self._loop.call_later(_TICK, self._tick)

    def _handle(self, request: Request) -> None:
        try:
            if request(self._node) is False:
                return
            self._node.settle()
        except Exception as error:
            self._fail(error)
        if not self._showing:
            self._showing = True
            self._loop.call_soon(self._publish)

    def _publish(self) -> None:
        self._showing = False
        try:
            picture = self._node.picture()
        except Exception as error:
            self._fail(error)
            picture = self._node.picture()
        self._show(picture)
        if picture.phase is Phase.CLOSED:
            self._closed.set()

    def _fail(self, error: Exception) -> None:
        """A fault of ours. Stop signing at once; the journal has everything that was sent."""
        detail = type(error).__name__
        with suppress(OSError):
            report = "".join(traceback.format_exception(error)).encode(errors="replace")
            detail = f"The details are in {self.disk.save(f'reports/error-{int(self.date())}.log', report)}"
        self._node.close(Trouble("Something went wrong. A match that had begun is saved: resume it.", detail=detail))

    def _deliver(self, event: Callable[[Switchboard], bool | None]) -> None:
        self._handle(lambda node: event(node.board))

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
            caller = await connect(address, self._computer.interface)
            await self._loop.create_connection(partial(Socket, self._deliver, address, self._lingering), sock=caller)
        except OSError as error:
            failure = Failure(failure_of(error))
            self._deliver(lambda board: board.dial_failed(address, failure))

    def _discover(self) -> "Discovery | None":
        if self._discovery is None and self._computer.discovery:
            from net.lan.discovery import Discovery

            self._discovery = Discovery(self._computer.interface)
        return self._discovery


def _solve(puzzle: Puzzle, level: str | None = None) -> tuple[Action, ...]:
    return plan_turn(level or puzzle.level, puzzle.view, puzzle.seed, cards=puzzle.cards)
