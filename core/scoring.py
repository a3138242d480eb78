"""Points and tie-breaks (rules 44-45)."""

from typing import NamedTuple

from core.board import Planet
from core.options import Homecoming, Ties
from core.state import State


class Standing(NamedTuple):
    """The fields are in tie-break order, so the greater standing wins."""

    points: int
    stars: int  # Of the best starred planet held.
    planets: int
    returned: int  # How many players have.
    fuel: int


class Result(NamedTuple):
    scores: dict[str, int]
    winners: tuple[str, ...]


class ScoreParts(NamedTuple):
    """The points for each thing that scores."""

    homes: int
    colonies: int
    homecoming: int


class Placing(NamedTuple):
    player: str
    place: int
    ahead_on: str | None  # The field of Standing that puts this place above the next. None for the last place.


def standing(state: State, player: str) -> Standing:
    fuel = sum(ship.fuel for ship in state.ships if ship.owner == player)
    points, planets = sum(score_parts(state, player)), state.owners.count(player)
    return Standing(points, best_stars(state, player), planets, player in state.returned, fuel)


def side_standing(state: State, player: str) -> Standing:
    """That of the player and any partners together, which is what places them."""
    if not state.teams:
        return standing(state, player)
    points, stars, planets, returned, fuel = zip(*(standing(state, each) for each in state.side(player)), strict=True)
    return Standing(sum(points), max(stars), sum(planets), sum(returned), sum(fuel))


def stars_of(state: State, planet: Planet) -> int:
    """The stars on it that count: none unless `ties=stars`."""
    return planet.stars if state.options.ties == Ties.STARS else 0


def best_stars(state: State, player: str) -> int:
    held = zip(state.board.planets, state.owners, strict=True)
    return max((stars_of(state, planet) for planet, owner in held if owner == player), default=0)


def score_parts(state: State, player: str) -> ScoreParts:
    held = [planet for planet, owner in zip(state.board.planets, state.owners, strict=True) if owner == player]
    return ScoreParts(
        homes=sum(planet.points for planet in held if planet.home),
        colonies=sum(planet.points for planet in held if not planet.home),
        homecoming=homecoming_points(state) if player in state.returned else 0,
    )


def homecoming_points(state: State) -> int:
    """What returning home scores (house rule `homecoming`)."""
    return int(state.options.homecoming == Homecoming.POINT)


def place_of(state: State, player: str) -> int:
    """1 for the leaders; partners, and sides that are level, share a place."""
    ours = side_standing(state, player)
    return 1 + sum(side_standing(state, side[0]) > ours for side in state.sides)


def is_ahead(state: State, player: str) -> bool:
    """Whether the player would win if the game ended now, and somebody would not."""
    ours, leads_someone = side_standing(state, player), False
    for side in state.sides:
        if player not in side:
            if (theirs := side_standing(state, side[0])) > ours:
                return False
            leads_someone |= theirs < ours
    return leads_someone


def placings(state: State) -> list[Placing]:
    """Every player, best first. Partners, and those who are level on every tie-break, share a place."""
    standings = {player: side_standing(state, player) for side in state.sides for player in side}
    found = []
    for player, ours in sorted(standings.items(), key=lambda item: item[1], reverse=True):
        place = 1 + sum(standings[side[0]] > ours for side in state.sides)
        below = max((other for other in standings.values() if other < ours), default=ours)
        found.append(Placing(player, place, deciding_field(ours, below)))
    return found


def deciding_field(one: Standing, other: Standing) -> str | None:
    """The first in which they differ."""
    return next((field for field, a, b in zip(Standing._fields, one, other, strict=True) if a != b), None)


def result(state: State) -> Result | None:
    if not state.over:
        return None
    scores = {player: standing(state, player).points for player in state.players}
    return Result(scores, tuple(player for player in state.players if place_of(state, player) == 1))
