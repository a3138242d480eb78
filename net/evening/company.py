"""What the other computers say of themselves: who is there, what they offer, and which casual evening is the room's."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from net.evening.items import ID_SIZE, Charter, check_item, player_id, split
from net.evening.messages import Here, Standing
from net.evening.proofs import proved_key
from net.links.link import Link
from net.types.environment import Outside
from net.types.evening import Offer
from net.types.reasons import Reason
from net.wire.codec import Malformed

# One computer that was here outweighs two that come from elsewhere, but not a party that has changed networks.
_VOTES: dict[int, int] = {Standing.SETTLED: 5, Standing.TRAVELLED: 2}


class Neighbour(NamedTuple):
    here: Here
    key: bytes = b""  # Empty unless it is proved.
    host: str | None = None  # None for this computer.
    charter: Charter | None = None

    @property
    def players(self) -> dict[bytes, str]:
        return {player_id(self.key, name): name for name in self.here.names if self.key}


class Company:
    def __init__(self, env: Outside) -> None:
        self._env = env
        self.heard: dict[Link, Neighbour] = {}

    def hear(self, link: Link, here: Here) -> None:
        """Raises Malformed."""
        last = self.heard.get(link) or Neighbour(Here())
        split(here.sees, ID_SIZE)
        key = last.key if here.proof == last.here.proof else proved_key(here.proof, link.key) or b""
        charter = last.charter if here.charter == last.here.charter else _charter_in(here.charter)
        self.heard[link] = Neighbour(here, key, link.wire.host, charter)

    def of(self, evening: bytes) -> dict[Link, Neighbour]:
        return {link: one for link, one in self.heard.items() if one.here.evening == evening}

    def charters(self) -> dict[bytes, Charter]:
        return {one.charter.id: one.charter for one in self.heard.values() if one.charter}

    def offer(self, charter: Charter) -> Offer:
        heres = [one.here for one in self.of(charter.id).values()]
        players, finished = max((here.players for here in heres), default=0), any(here.finished for here in heres)
        return Offer(charter.id.hex(), charter.plan, charter.organiser, len(heres), players, finished)

    def twin_of(self, own: Neighbour) -> Reason | None:
        """A copy of this computer's key elsewhere. In a casual evening, two names are enough to tell them apart."""
        for one in self.heard.values():
            is_confusing = own.players.keys() & one.players.keys() or (own.here.charter and own.players and one.players)
            if one.key == own.key and is_confusing and one.host not in self._env.own_addresses():
                return Reason("shared_player_key", address=one.host)
        return None

    def casual_evening(self, own: Here, matches: Collection[str], barred: Collection[bytes]) -> bytes:
        """The one to be in: that of the most computers that have settled. A latecomer is outnumbered, and comes over.

        A computer leaves results that it got on this network only for an evening that has some too, and on a tie only
        after a match that both sides played.
        """
        sides: dict[bytes, list[Here]] = defaultdict(list, {own.evening: [own]})
        # By address, so that two copies of the game on one computer have one vote.
        voters = {"": own}
        for one in self.heard.values():
            if len(one.here.evening) == ID_SIZE and one.here.evening not in barred and not one.here.charter:
                sides[one.here.evening].append(one.here)
                if one.host and one.host not in self._env.own_addresses() and one.here.standing in _VOTES:
                    voters[one.host] = one.here

        def weight(evening: bytes) -> tuple[int, int, bytes]:
            matches = max((here.matches for here in sides[evening] if here.standing != Standing.YOUNG), default=-1)
            return (
                sum(_VOTES.get(here.standing, 0) for here in voters.values() if here.evening == evening),
                matches,
                evening,
            )

        def draws_us(evening: bytes) -> bool:
            if own.standing not in _VOTES or not own.matches:
                return True
            has_met_us = any(here.latest.hex() in matches for here in sides[evening])
            is_worth_it = weight(evening)[1] > 0 or own.standing == Standing.TRAVELLED
            return is_worth_it and (weight(evening)[0] > weight(own.evening)[0] or has_met_us)

        return max((evening for evening in sides if evening == own.evening or draws_us(evening)), key=weight)


def _charter_in(data: bytes) -> Charter | None:
    with suppress(Malformed):  # A later version may have rules that this one lacks.
        if isinstance(charter := check_item(data), Charter):
            return charter
    return None
