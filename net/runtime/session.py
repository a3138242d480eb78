"""A Session whose peer runs on a thread of its own. Requests go in by one queue, and snapshots come out."""

import logging
import threading
from collections.abc import Callable
from queue import SimpleQueue

from core.state import State
from net.types.reasons import Reason, Trouble
from net.types.requests import Close, Request
from net.types.session import PeerConfig
from net.types.snapshots import Phase, Snapshot

_CLOSING_TIME = 2.0
_logger = logging.getLogger(__name__)


class LiveSession:
    def __init__(self, config: PeerConfig, first_request: Request, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._changed = threading.Condition()
        self._requests: SimpleQueue[tuple[Request, State | None]] = SimpleQueue()  # With the position last shown.
        self._wake: Callable[[], None] = lambda: None
        self.send(first_request)
        self._thread = threading.Thread(target=self._run, args=(config,), name="session", daemon=True)
        self._thread.start()

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def next_snapshot(self, seen: Snapshot | None, timeout: float) -> Snapshot:
        with self._changed:
            self._changed.wait_for(lambda: self._snapshot is not seen, timeout)
            return self._snapshot

    def send(self, request: Request) -> None:
        """RealEnvironment.take_requests passes it to Peer.handle."""
        self._requests.put((request, self._snapshot.state))
        self._wake()

    def close(self) -> None:
        self.send(Close())
        self._thread.join(_CLOSING_TIME)

    def _show(self, snapshot: Snapshot) -> None:
        if snapshot != self._snapshot:
            with self._changed:
                self._snapshot = snapshot
                self._changed.notify_all()

    def _run(self, config: PeerConfig) -> None:
        try:
            from net.runtime.environment import RealEnvironment  # Here, so that the window does not wait for it.

            env = RealEnvironment(config, self._requests, self._show)
            self._wake = env.take_requests
            env.take_requests()
            env.run()
        except Exception as error:
            _logger.exception("the session's thread failed")
            trouble = Trouble(Reason("runtime_failed"), causes=(Reason("diagnostic", cause=repr(error)),))
            self._show(Snapshot(Phase.CLOSED, trouble=trouble))
