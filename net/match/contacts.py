"""Where the other peers are, and which of them can be reached."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from net.context import PeerContext
from net.links.link import Link
from net.links.manager import SILENCE
from net.log.genesis import Genesis
from net.log.log import Log
from net.types.addresses import Address
from net.types.adverts import GameAdvert

_ADDRESSES_EACH = 6
_MOST_ADVERTISED = 16
_MOST_CHANGES = 1000  # Or a peer that kept reporting new addresses could fill the disk.


class Contacts:
    def __init__(self, context: PeerContext, genesis: Genesis, me: int | None, remember: Callable[[list[Any]], None]):
        self._context = context
        self._genesis = genesis
        self._remember = remember
        self._me = me
        self._others = [peer for peer in range(len(genesis.roster)) if peer != me]
        self._addresses: dict[int, list[Address]] = {peer: [] for peer in self._others}
        self._changes = 0
        self._typed: list[Address] = []
        self._left_at: dict[int, float] = {}
        self._new_lobbies: set[Address] = set()
        self._heeds_lobbies_at = -math.inf
        self._reported: dict[int, set[int]] = {}  # Whom each linked peer says it is linked to.
        self._seen_at: dict[int, str] = {}  # The address at which each of them says it has this peer.
        self._ticked_at = context.env.now(), context.env.date()
        self._reached_at = dict.fromkeys(self._others, context.env.now())
        self._in_company_since = math.inf

    def link_to(self, peer: int) -> Link | None:
        return self._context.links.by_key.get(self._genesis.roster[peer])

    def reaches(self, peer: int) -> bool:
        """Directly or through one relay. A peer always reaches itself."""
        return peer not in self._others or self.link_to(peer) is not None or self.is_relayed(peer)

    def is_relayed(self, peer: int) -> bool:
        return any(peer in linked and relay != peer and self.link_to(relay) for relay, linked in self._reported.items())

    def can_be_called_by_all(self) -> bool:
        """Not if another player is reached only through a relay, or sees a router's address in place of this one's."""
        return all(self._can_be_called_by(peer) for peer in self._others if self.reaches(peer))

    def _can_be_called_by(self, peer: int) -> bool:
        if (link := self.link_to(peer)) is None or not link.dialled:
            return link is not None
        seen = self._seen_at.get(peer)
        return seen is None or seen.startswith("127.") or seen in self._context.env.own_addresses()

    def absence(self, peer: int) -> float:
        return 0.0 if self.reaches(peer) else self._context.env.now() - self._reached_at[peer]

    def excuse_absences(self, seconds: float) -> None:
        now = self._context.env.now()
        self._reached_at = {peer: min(now, then + seconds) for peer, then in self._reached_at.items()}

    def note_leaving(self, peer: int) -> None:
        self._left_at[peer] = self._context.env.now()

    def note_return(self, peer: int) -> None:
        self._left_at.pop(peer, None)

    def has_left(self, peer: int) -> bool:
        """On purpose, so there is no point in waiting."""
        return peer in self._left_at and not self.reaches(peer)

    def time_in_company(self) -> float:
        """How long this peer has been awake and linked to another without a break."""
        return 0.0 if self._has_slept() else max(0.0, self._context.env.now() - self._in_company_since)

    def adverts_of(self, peer: int) -> list[GameAdvert]:
        return [advert for advert in self._context.env.adverts() if advert.key == self._genesis.roster[peer]]

    def addresses_of(self, peer: int) -> list[Address]:
        advertised = [(host, advert.port) for advert in self.adverts_of(peer) for host in advert.addresses]
        return [*self._addresses[peer], *advertised[:_MOST_ADVERTISED]]

    def note_new_lobby(self, address: Address, is_there: bool) -> None:
        (self._new_lobbies.add if is_there else self._new_lobbies.discard)(address)

    def forget_new_lobbies(self, seconds: float) -> None:
        self._new_lobbies.clear()
        self._heeds_lobbies_at = self._context.env.now() + seconds

    def inviter(self) -> int | None:
        """A player who has been seen in a later lobby. Its `next` is not enough: it may have lost power since."""
        if not self._new_lobbies or self._context.env.now() < self._heeds_lobbies_at:
            return None
        away = (peer for peer in self._others if not self.link_to(peer))
        return next((peer for peer in away if not self._new_lobbies.isdisjoint(self.addresses_of(peer))), None)

    def missing_voters(self, log: Log) -> frozenset[int]:
        """Those who alone could decide an open ballot, if none of them can be reached."""
        for ballot in map(log.ballot, log.open_ballots):
            if not ballot.yes.isdisjoint(log.now.active) and not any(map(self.reaches, ballot.undecided)):
                return ballot.undecided
        return frozenset()

    def add_typed(self, address: Address) -> None:
        self._typed = [address, *self._typed][:_ADDRESSES_EACH]
        self._context.links.dialler.start_afresh()

    def restore(self, journalled: Iterable[tuple[int, Address, bool]]) -> None:
        for peer, address, first_hand in journalled:
            self._note(peer, address, first_hand)

    def learn(self, peer: int, address: Address, *, first_hand: bool) -> None:
        if self._note(peer, address, first_hand) and self._changes <= _MOST_CHANGES:
            self._remember(["address", peer, *address, int(first_hand)])

    def report(self) -> tuple[tuple[int, str, int], ...]:
        return tuple((peer, *link.address) for peer in self._others if (link := self.link_to(peer)))

    def on_report(self, link: Link, linked: Iterable[tuple[int, str, int]]) -> None:
        relay, found = self._genesis.peer_of(link.key), {peer: (host, port) for peer, host, port in linked}
        if relay is None:
            return
        self._reported[relay] = set(found)
        if self._me in found:
            self._seen_at[relay] = found[self._me][0]
        for peer, (host, port) in found.items():
            # The relay's loopback is the relay's computer.
            self.learn(peer, (link.wire.host if host.startswith("127.") else host, port), first_hand=False)

    def tick(self, *, dial: bool) -> None:
        now = self._context.env.now()
        missing = [peer for peer in self._others if not self.link_to(peer)]
        woke, self._ticked_at = self._has_slept(), (now, self._context.env.date())
        if woke or missing == self._others:
            self._in_company_since = math.inf
        else:
            self._in_company_since = min(self._in_company_since, now)
        self._reached_at |= {peer: now for peer in self._others if woke or self.reaches(peer)}
        for peer in [peer for peer, then in self._left_at.items() if now - then > SILENCE and self.reaches(peer)]:
            self.note_return(peer)
        if self._me is None:  # A place at each peer would crowd out other spectators.
            missing = [peer for peer in missing if not self.reaches(peer)]
        addresses = [address for peer in missing for address in self.addresses_of(peer)] if dial else []
        self._context.links.dialler.seek([*self._typed, *addresses] if dial and missing else [])

    def _has_slept(self) -> bool:
        """Since the last tick. On Linux and macOS only the date moves on in sleep."""
        (then, date), env = self._ticked_at, self._context.env
        return max(env.now() - then, env.date() - date) > SILENCE

    def _note(self, peer: int, address: Address, first_hand: bool) -> bool:
        """Whether it is news. Hearsay never pushes out the address at which the peer was last met."""
        known = self._addresses.get(peer)
        if known is None or not address[1] or address in (known[:1] if first_hand else known):
            return False
        if address in known:
            known.remove(address)
        known.insert(0 if first_hand else 1, address)
        del known[_ADDRESSES_EACH:]
        self._changes += 1
        return True
