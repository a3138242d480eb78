"""Trying addresses, all at once, and again after 1, 2, 4 and then every 8 seconds."""

import math
from collections.abc import Iterable

from net.types.addresses import Address
from net.types.environment import Outside

_FIRST_WAIT = 1.0
_LONGEST_WAIT = 8.0
_MOST_AT_ONCE = 100


class Dialler:
    def __init__(self, env: Outside) -> None:
        self._env = env
        self.busy: set[Address] = set()  # Being dialled, or connected.
        self._retries: dict[Address, tuple[float, float]] = {}  # When, and the wait that led there.

    def seek(self, addresses: Iterable[Address]) -> None:
        wanted = dict.fromkeys(addresses)
        self._retries = {address: retry for address, retry in self._retries.items() if address in wanted}
        now = self._env.now()
        for address in wanted:
            due = self._retries.get(address, (now, 0))[0] <= now
            if due and address not in self.busy and len(self.busy) < _MOST_AT_ONCE:
                self.busy.add(address)
                self._env.dial(address)

    def start_afresh(self) -> None:
        self._retries.clear()

    def ended(self, address: Address, *, for_good: bool = False) -> None:
        self.busy.discard(address)
        wait = min(2 * self._retries[address][1], _LONGEST_WAIT) if address in self._retries else _FIRST_WAIT
        self._retries[address] = (math.inf if for_good else self._env.now() + wait, wait)
