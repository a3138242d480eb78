"""Keeps the computer from dozing off while other people depend on it."""

import logging
import threading
from typing import Literal

from net.types.snapshots import Phase, Snapshot

Need = Literal["computer", "screen"]  # The screen's includes the computer's.

_log = logging.getLogger(__name__)


def depends_on_us(table: Snapshot) -> bool:
    """A laptop that is left on a result, or on a match of its own, may sleep."""
    return table.networked and table.phase in (Phase.LOBBY, Phase.DEAL, Phase.PLAYING)


class Awake:
    """Never blocks or raises. The desktop is asked on a thread, since it may take seconds to answer."""

    def __init__(self, need: Need | None = None) -> None:
        self._need: Need | None = None
        self._released = threading.Event()
        self.keep(need)

    def keep(self, need: Need | None) -> None:
        if need != self._need:
            self._released.set()
            self._need, self._released = need, threading.Event()
            if need:
                threading.Thread(target=_hold, args=(need, self._released), name="awake", daemon=True).start()

    def close(self) -> None:
        self.keep(None)


def _hold(need: Need, released: threading.Event) -> None:
    from wakepy import keep

    try:
        with (keep.presenting if need == "screen" else keep.running)(on_fail="error"):
            released.wait()
    except Exception:  # Some desktops have no way to ask, and the game goes on without.
        _log.info("could not keep the %s awake", need, exc_info=True)
