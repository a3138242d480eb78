"""The ranking: a pure function of a set of items, whatever order they came in and whatever any clock says."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from net.evening.items import PREFIX_SIZE, EveningMarker, Item, Outcome, SignedClaim
from net.types.evening import RankedPlayer
from net.wire.codec import digest

FIRST_RATING = 1000
_POINTS_PER_UNIT = 16
_TAG_LENGTH = 4


class Entrant(NamedTuple):
    player: bytes
    name: str
    place: int
    step: int


class RankedMatch(NamedTuple):
    step: int
    match: bytes
    entrants: tuple[Entrant, ...]


def markers_of(items: Iterable[Item]) -> list[EveningMarker]:
    """The markers that count, oldest first. A serial counts only after all lower ones, so none can jump the queue."""
    markers = sorted(
        (item for item in items if isinstance(item, EveningMarker)), key=lambda one: (len(one.closed), one.id)
    )
    by_serial, chain = {marker.serial: marker for marker in markers}, [EveningMarker(0)]
    while len(chain) in by_serial:
        chain.append(by_serial[len(chain)])
    return chain


def matches_of(items: Collection[Item]) -> list[RankedMatch]:
    """The evening's matches, in the order in which they are rated. A match counts once a player has claimed a seat."""
    closed = markers_of(items)[-1].closed
    claims = {
        (claim.match, claim.home, claim.seat_key): claim
        for claim in sorted((item for item in items if isinstance(item, SignedClaim)), key=lambda claim: claim.id)
    }
    outcomes = sorted(
        (item for item in items if isinstance(item, Outcome)), key=lambda one: (one.confirmations, one.id)
    )
    best = {outcome.match: outcome for outcome in outcomes if outcome.match[:PREFIX_SIZE] not in closed}
    entered = {match: _entrants(outcome, claims) for match, outcome in best.items()}
    ranked = (RankedMatch(max(one.step for one in people), match, people) for match, people in entered.items())
    return sorted(match for match in ranked if match.step >= 0)


def rank(matches: Iterable[RankedMatch]) -> tuple[RankedPlayer, ...]:
    """Best first. Equal ratings share a rank."""
    model = BradleyTerryFull()  # It compares every pair, so beating three people is worth more than beating one.
    ratings: dict[bytes, BradleyTerryFullRating] = defaultdict(model.rating)
    history: dict[bytes, list[Entrant]] = defaultdict(list)
    for _, _, entrants in matches:
        rated = model.rate([[ratings[one.player]] for one in entrants], ranks=[one.place for one in entrants])
        for entrant, [rating] in zip(entrants, rated, strict=True):
            ratings[entrant.player] = rating
            history[entrant.player].append(entrant)
    points = {
        player: FIRST_RATING + round(_POINTS_PER_UNIT * (rating.mu - model.mu)) for player, rating in ratings.items()
    }
    names = {player: max(played, key=lambda one: one.step).name for player, played in history.items()}
    tags = tags_for(names)
    rows = (
        RankedPlayer(
            rank=1 + sum(other > points[player] for other in points.values()),
            name=names[player],
            played=len(played),
            wins=sum(one.place == 1 for one in played),
            rating=points[player],
            player=player,
            tag=tags[player],
        )
        for player, played in history.items()
    )
    return tuple(sorted(rows))


def tags_for(names: Mapping[bytes, str]) -> dict[bytes, str]:
    """The start of each player's id, or nothing if no other has that name."""
    counts = Counter(name.casefold() for name in names.values())
    return {player: player.hex()[:_TAG_LENGTH] * (counts[name.casefold()] > 1) for player, name in names.items()}


def _entrants(outcome: Outcome, claims: Mapping[tuple[bytes, str, bytes], SignedClaim]) -> tuple[Entrant, ...]:
    """A key's first seat is its owner's. Others at that computer are the key and a name."""
    entrants: dict[bytes, Entrant] = {}
    for person in outcome.people:
        claim = claims.get((outcome.match, person.home, person.seat_key))
        choices = [claim.player_key, digest("guest", claim.player_key, person.name.casefold())] if claim else []
        stranger = digest("unclaimed", outcome.match, person.home)
        player = next((player for player in choices if player not in entrants), stranger)
        entrants[player] = Entrant(player, person.name, person.place, claim.step if claim else -1)
    return tuple(entrants.values())
