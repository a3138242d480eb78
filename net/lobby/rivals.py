"""Finding a second lobby that follows the same match, opened while its players could not reach each other.

An opener looks only for those before it in that match's roster, so of any two exactly one gives way.
"""

import math
from collections.abc import Collection

from net.context import CarriedOver, GiveWay, PeerContext
from net.types.addresses import Address
from net.types.adverts import GameAdvert
from net.wire.identity import is_as_late
from net.wire.messages import Hello

_MOST_ADDRESSES = 48
_REST_AFTER_FAILURE = 10.0


class RivalLobbies:
    def __init__(self, context: PeerContext, carried: CarriedOver) -> None:
        self.found: GiveWay | None = None
        self._context = context
        self._seniors = carried.seniors
        self._shunned_until: dict[bytes, float] = {}  # By lobby.

    def look(self, here: Collection[bytes]) -> None:
        if away := [key for key in self._seniors if key not in here]:
            known = [address for key in away for address in self._seniors[key]]
            advertised = [(host, advert.port) for advert in self._adverts(away) for host in advert.addresses]
            self._context.links.dialler.seek([*known, *advertised][:_MOST_ADDRESSES])

    def on_hello(self, hello: Hello, address: Address, people: int) -> None:
        """A hello proves nothing, and is the same once the match has begun. The handshake there will tell."""
        is_shunned = self._context.env.now() < self._shunned_until.get(hello.lobby, -math.inf)
        if hello.key not in self._seniors or is_shunned or not is_as_late(hello.lobby, self._context.credentials.lobby):
            return
        if all(advert.free_seats >= people for advert in self._adverts([hello.key]) if advert.lobby == hello.lobby):
            self.found = GiveWay(address, hello.lobby, hello.key)

    def shun(self, *, for_good: bool) -> None:
        """The lobby that was found came to nothing."""
        assert self.found
        self._shunned_until[self.found.lobby] = math.inf if for_good else self._context.env.now() + _REST_AFTER_FAILURE
        self.found = None

    def _adverts(self, keys: Collection[bytes]) -> list[GameAdvert]:
        return [advert for advert in self._context.env.adverts() if advert.key in keys]
