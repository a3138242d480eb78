"""The real RoomEnvironment: runs one Room on an asyncio loop."""

import os
import socket
import sys
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, partial
from queue import SimpleQueue

from net.evening.items import Outcome
from net.evening.outcomes import check_replay
from net.evening.room import Room
from net.runtime import doorway
from net.runtime.driver import Driver
from net.runtime.thinking import check_apart
from net.types.adverts import ROOM
from net.types.evening import Evening
from net.types.requests import Close, Request
from net.types.session import PeerConfig

_USUAL_PORT = 24881
_LEAST_GAP = 0.05  # So that no flood of messages has the tables drawn without pause.


class RoomDriver(Driver[Room]):
    def __init__(self, config: PeerConfig, requests: SimpleQueue[Request], show: Callable[[Evening], None]) -> None:
        super().__init__(config, ROOM)
        self.failure: Exception | None = None
        self._requests = requests
        self._show = show
        self._show_at = 0.0
        self._machine = Room(self, networked=config.discovery, patience=config.patience)
        if config.discovery:
            doorway.rooms[config] = self

    def take_requests(self) -> None:
        """Have the room handle all that is queued. Any thread may call this."""
        self._post(self._handle_requests)

    def knock_at(self, door: doorway.Door) -> None:
        def call() -> None:
            if door.address not in (busy := self._machine.links.dialler.busy):
                busy.add(door.address)
                self._spawn(self._dial(door.address, partial(doorway.knock, door)))

        self._post(call)

    def take_in(self, connection: socket.socket) -> None:
        self._post(lambda: self._spawn(self._adopt(connection, None)))

    def listen(self, last_port: int = 0) -> int:
        return self._listen_on([_USUAL_PORT])

    def check(self, replay: bytes, done: Callable[[Outcome | None], None]) -> None:
        def answer(checked: Future[Outcome | None]) -> None:
            self._handle(lambda room: done(None if checked.exception() else checked.result()))

        check_apart(_check_gently, replay).add_done_callback(lambda checked: self._post(partial(answer, checked)))

    def _handle_requests(self) -> None:
        while not self._requests.empty():
            self._handle(partial(Room.handle, request=self._requests.get()))

    def _publish(self) -> None:
        try:
            if self.now() >= self._show_at:  # Or else the next tick shows it.
                self._show(self._machine.evening())
                self._show_at = self.now() + _LEAST_GAP
        except Exception as error:
            self._fail(error)
        if self._machine.closed:
            self._closed.set()

    def _fail(self, error: Exception) -> None:
        self.failure = error
        self._closed.set()
        self._machine.handle(Close())


def _check_gently(replay: bytes) -> Outcome | None:
    _give_way()
    return check_replay(replay)


@cache
def _give_way() -> None:
    """To the window and the match. Windows itself favours the program in front."""
    if sys.platform != "win32":
        os.nice(5)
