"""How fast one address may try passwords, whether it dials or is dialled."""

import threading

from net.wire.rate_limit import RateLimit

AT_ONCE = 16
_MOST_ADDRESSES = 1024


class Guesses:
    """A try counts from its start, since a guesser need not wait to be told that it was wrong."""

    def __init__(self) -> None:
        self._by_host: dict[str, RateLimit] = {}
        self._mutex = threading.Lock()  # Sessions share it, and each has its own thread.

    def begin(self, host: str, now: float) -> bool:
        with self._mutex:
            allowance = self._by_host.setdefault(host, RateLimit(per_second=1, burst=AT_ONCE))
            if len(self._by_host) > _MOST_ADDRESSES:
                del self._by_host[next(iter(self._by_host))]
            if allowed := allowance.has(now):
                allowance.spend()
            return allowed

    def was_right(self, host: str) -> None:
        with self._mutex:
            if allowance := self._by_host.get(host):
                allowance.spend(-1)
