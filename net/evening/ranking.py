"""The ranking: a pure function of a set of items, whatever order they came in."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from net.evening.items import Claim, Item, Outcome, SignedAct, player_id
from net.log.genesis import distinct_name
from net.types.evening import POINTS, RankedPlayer

_TAG_LENGTH = 4


class Entrant(NamedTuple):
    player: bytes
    key: bytes  # Empty if the seat is unclaimed, or its computer has no key.
    name: str
    home: str
    place: int
    points: int


class Played(NamedTuple):
    began: int
    outcome: Outcome
    entrants: tuple[Entrant, ...]  # Best first.
    round: int = 0
    final: bool = False
    struck_by: str = ""


def points_for(place: int, places: Collection[int]) -> int:
    is_last = place == max(places) > 1
    return 0 if is_last or place > len(POINTS) else POINTS[place - 1]


def matches_of(items: Collection[Item], renames: Sequence[SignedAct] = ()) -> list[Played]:
    """Oldest first. A match counts once a seat is claimed. Of two results for it, the more confirmed one does."""
    signed = sorted((item for item in items if isinstance(item, Claim)), key=lambda claim: (-claim.at, claim.id))
    claims = {(claim.match, claim.home, claim.seat_key): claim for claim in signed}
    outcomes = sorted((one for one in items if isinstance(one, Outcome)), key=lambda one: (one.confirmations, one.id))
    matches = []
    for outcome in {outcome.match: outcome for outcome in outcomes}.values():
        seats = [claims.get((outcome.match, person.home, person.seat_key)) for person in outcome.people]
        if any(seats):
            began = max(claim.at for claim in seats if claim)
            matches.append(Played(began, outcome, _entrants(outcome, seats, renames)))
    return sorted(matches, key=lambda match: (match.began, match.outcome.match))


def once_each(matches: Sequence[Played]) -> list[Played]:
    """A match can be both played out and continued. Each seat scores in one of them, which it has signed itself."""

    def precedence(one: Outcome) -> tuple[int, int, bytes]:
        """Nobody can go on from an ending that all agreed on. Otherwise a seat has left every sitting but its last."""
        return one.unanimous, -one.sitting if one.unanimous else one.sitting, one.match

    outcomes = sorted((match.outcome for match in matches), key=precedence)
    own = {(outcome.layout, person.seat_key): outcome for outcome in outcomes for person in outcome.people}
    kept = []
    for match in matches:
        outcome = match.outcome
        homes = {person.home for person in outcome.people if own[outcome.layout, person.seat_key] is outcome}
        if homes:
            kept.append(match._replace(entrants=tuple(one for one in match.entrants if one.home in homes)))
    return kept


def standings_of(matches: Sequence[Played], tags: Mapping[bytes, str]) -> tuple[RankedPlayer, ...]:
    counted = [match for match in matches if not match.struck_by]
    latest = max((match.round for match in counted), default=0)
    earlier = [match for match in counted if match.round < latest] if latest else counted[:-1]
    before = {row.player: row.rank for row in _ranked(earlier)}
    return tuple(
        row._replace(tag=tags.get(row.player, ""), moved=before.get(row.player, row.rank) - row.rank)
        for row in _ranked(counted)
    )


def tags_for(names: Mapping[bytes, str]) -> dict[bytes, str]:
    """The start of each player's id, or nothing if no other has that name."""
    counts = Counter(name.casefold() for name in names.values())
    return {player: player.hex()[:_TAG_LENGTH] * (counts[name.casefold()] > 1) for player, name in names.items()}


def _ranked(matches: Iterable[Played]) -> list[RankedPlayer]:
    history: dict[bytes, list[Entrant]] = defaultdict(list)
    met: dict[bytes, list[bytes]] = defaultdict(list)
    finalists: dict[bytes, int] = {}
    for match in matches:
        for one in match.entrants:
            history[one.player].append(one)
            partners = {other.player for other in match.entrants if _are_partners(match.outcome, one, other)}
            met[one.player] += [other.player for other in match.entrants if other.player not in partners]
            finalists |= {one.player: one.place} if match.final else {}
    points = {player: sum(one.points for one in played) for player, played in history.items()}
    opponents = {player: sum(points[other] for other in others) for player, others in met.items()}
    merits = {one: (one in finalists, -finalists.get(one, 0), points[one], opponents[one]) for one in history}
    rows = [
        RankedPlayer(
            rank=1 + sum(merit > merits[player] for merit in merits.values()),
            name=played[-1].name,
            played=len(played),
            wins=sum(one.place == 1 for one in played),
            points=points[player],
            player=player,
            opponents=opponents[player],
            final_place=finalists.get(player, 0),
        )
        for player, played in history.items()
    ]
    return sorted(rows, key=lambda row: (row.rank, -row.wins, row.player))


def _are_partners(outcome: Outcome, one: Entrant, other: Entrant) -> bool:
    sides = {person.home: person.side for person in outcome.people}
    return sides[one.home] == sides[other.home]


def _name_now(name: str, claim: Claim | None, renames: Sequence[SignedAct]) -> str:
    """Whoever takes up a name after its owner has changed it is someone else."""
    for act in renames:
        if claim and act.key == claim.key and act.at >= claim.at and act.text.casefold() == name.casefold():
            [name] = act.names
    return name


def _entrants(outcome: Outcome, claims: Sequence[Claim | None], renames: Sequence[SignedAct]) -> tuple[Entrant, ...]:
    entrants: list[Entrant] = []
    places = [person.place for person in outcome.people]
    for person, claim in zip(outcome.people, claims, strict=True):
        key = claim.key if claim and claim.key != claim.seat_key else b""
        namesakes = [one.name for one in entrants if one.key == key]
        name = own_name = _name_now(person.name, claim, renames)
        while player_id(key, name) in {one.player for one in entrants}:
            name = distinct_name(own_name, namesakes := [*namesakes, name])
        points = points_for(person.place, places)
        entrants.append(Entrant(player_id(key, name), key, name, person.home, person.place, points))
    return tuple(sorted(entrants, key=lambda one: one.place))
