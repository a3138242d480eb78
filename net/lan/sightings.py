"""The adverts heard lately. Has no sockets and no clock of its own."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from net.types.adverts import PHASES, GameAdvert

# mDNS keeps a killed host listed for twenty minutes or more, so only an advert that keeps answering counts.
LIFETIME = 11.0
_STRAGGLER_SECONDS = 3.0
_MOST_PEERS = 256


@dataclass(frozen=True)
class _Sighting:
    advert: GameAdvert | None  # None after a goodbye.
    revision: int
    heard_at: float


class Sightings:
    """One thread may write while others read."""

    def __init__(self) -> None:
        self._by_peer: dict[str, _Sighting] = {}

    def hear(self, peer: str, advert: GameAdvert | None, revision: int, now: float) -> None:
        """Note an advert, or with None its withdrawal."""
        kept = {name: seen for name, seen in self._by_peer.items() if now - seen.heard_at < LIFETIME}
        known = kept.get(peer)
        if known is None:
            if len(kept) >= _MOST_PEERS:
                return
        elif now - known.heard_at < _STRAGGLER_SECONDS and _is_overtaken(revision, known):
            return
        kept[peer] = _Sighting(advert, revision, now)
        self._by_peer = kept

    def alive(self, now: float) -> tuple[GameAdvert, ...]:
        """In order of first sight."""
        return tuple(seen.advert for seen in self._by_peer.values() if seen.advert and now - seen.heard_at < LIFETIME)


def _is_overtaken(revision: int, known: _Sighting) -> bool:
    """Answers are sent up to a second late, so an old one can follow a change or a goodbye."""
    return revision < known.revision or (revision == known.revision and known.advert is None)


def one_per_game(adverts: Iterable[GameAdvert]) -> tuple[GameAdvert, ...]:
    """Every peer of a match advertises it. The one furthest along speaks for all."""
    by_lobby: dict[bytes, list[GameAdvert]] = {}
    for advert in adverts:
        by_lobby.setdefault(advert.lobby, []).append(advert)
    return tuple(_merge(peers) for peers in by_lobby.values())


def _merge(peers: list[GameAdvert]) -> GameAdvert:
    speaker = max(peers, key=lambda advert: (PHASES.index(advert.phase), advert.round))
    # An advert has one port, so only peers that listen on the same one can lend their addresses.
    addresses = (address for peer in (speaker, *peers) if peer.port == speaker.port for address in peer.addresses)
    return replace(speaker, addresses=tuple(dict.fromkeys(addresses)))
