"""The room on a thread of its own, for as long as the game runs."""

import logging
import threading
from collections.abc import Callable
from dataclasses import replace
from queue import SimpleQueue

from net.types.evening import Evening
from net.types.reasons import Reason
from net.types.requests import Close, Request
from net.types.session import PeerConfig

_CLOSING_TIME = 2.0
_logger = logging.getLogger(__name__)


class LiveRoom:
    """A RoomSession. With discovery off it opens no socket, and ranks what the data folder holds."""

    def __init__(self, config: PeerConfig) -> None:
        self._evening = Evening()
        self._requests: SimpleQueue[Request] = SimpleQueue()
        self._wake: Callable[[], None] = lambda: None
        self._thread = threading.Thread(target=self._run, args=(config,), name="room", daemon=True)
        self._thread.start()

    def evening(self) -> Evening:
        return self._evening

    def send(self, request: Request) -> None:
        self._requests.put(request)
        self._wake()

    def close(self) -> None:
        self.send(Close())
        self._thread.join(_CLOSING_TIME)

    def _show(self, evening: Evening) -> None:
        if evening != self._evening:
            self._evening = evening

    def _run(self, config: PeerConfig) -> None:
        try:
            from net.runtime.room_driver import RoomDriver  # Here, so that the window does not wait for it.

            driver = RoomDriver(config, self._requests, self._show)
            self._wake = driver.take_requests
            driver.take_requests()
            driver.run()
            if driver.failure:
                raise driver.failure
        except Exception as error:
            _logger.exception("the room's thread failed")
            problem = Reason("room_failed", cause=type(error).__name__)
            self._show(replace(self._evening, loaded=True, busy=False, delivered=True, computers=0, problem=problem))
