"""The real Environment: runs one Peer on an asyncio loop."""

import logging
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import cast

from core.actions import Action
from core.bots.levels import plan_turn
from core.state import State
from net.links.guesses import Guesses
from net.peer import Peer
from net.runtime import doorway
from net.runtime.driver import Driver
from net.runtime.sockets import Socket
from net.runtime.thinking import think
from net.types.addresses import USUAL_PORT
from net.types.adverts import GAMES
from net.types.environment import BotTask
from net.types.reasons import Reason, Trouble
from net.types.requests import Request, TurnRequest
from net.types.session import PeerConfig
from net.types.snapshots import Phase, Snapshot

_QUICK_LEVELS = ("random", "easy")
_KNOCK_EVERY = 3.0

_GUESSES = Guesses()  # For all sessions, or false adverts could earn more from a projector with each that it opens.
_logger = logging.getLogger(__name__)


class RealEnvironment(Driver[Peer]):
    def __init__(
        self, config: PeerConfig, requests: SimpleQueue[tuple[Request, State | None]], show: Callable[[Snapshot], None]
    ) -> None:
        super().__init__(config, GAMES)
        self._requests = requests
        self._show = show
        self._machine = self._peer = Peer(self, config, _GUESSES)
        self._port = 0
        self._knock_at = 0.0
        self._peer.links.on_knock = lambda wire: doorway.pass_to_room(config, cast(Socket, wire).duplicate)

    def take_requests(self) -> None:
        """Have the peer handle all that is queued. Any thread may call this."""
        self._post(self._handle_requests)

    def listen(self, last_port: int = 0) -> int:
        if not self._port:
            chosen = self._config.port
            ports = [last_port or USUAL_PORT] if chosen is None else [chosen or last_port]
            self._port = self._listen_on(ports)
            if chosen and chosen != self._port:
                self._peer.context.chat.announce(Reason("port_taken", wanted=chosen, port=self._port))
        return self._port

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

    def _tick(self) -> None:
        super()._tick()
        if self._port and self._peer.links.by_key and self.now() >= self._knock_at:
            self._knock_at = self.now() + _KNOCK_EVERY
            self._lead_room_to_others()

    def _lead_room_to_others(self) -> None:
        """To the players whose adverts do not come this far."""
        links = self._peer.links
        if (room := doorway.rooms.get(self._config)) and links.credentials:
            near = {advert.key for advert in self.adverts()}
            for key, link in links.by_key.items():
                if link.dialled and key not in near and links.state.knows_key(key):
                    room.knock_at(doorway.Door(link.address, key, links.credentials.identity))

    def _handle_requests(self) -> None:
        while not self._requests.empty():
            request, position = self._requests.get()
            match = self._peer.match
            if not isinstance(request, TurnRequest) or (match and match.log.now.state == position):
                self._handle(partial(Peer.handle, request=request))

    def _publish(self) -> None:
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


def _solve(task: BotTask, level: str | None = None) -> tuple[Action, ...]:
    return plan_turn(level or task.level, task.view, task.seed, cards=task.cards)
