"""Points and tie-breaks (rules 44-45)."""

from typing import NamedTuple

from core.state import State


class Standing(NamedTuple):
    """The fields are in tie-break order, so the greater standing wins."""

    points: int
    planets: int
    returned: bool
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
    return Standing(sum(score_parts(state, player)), state.owners.count(player), player in state.returned, fuel)


def score_parts(state: State, player: str) -> ScoreParts:
    held = [planet for planet, owner in zip(state.board.planets, state.owners, strict=True) if owner == player]
    return ScoreParts(
        homes=sum(planet.points for planet in held if planet.home),
        colonies=sum(planet.points for planet in held if not planet.home),
        homecoming=homecoming_points(state) if player in state.returned else 0,
    )


def homecoming_points(state: State) -> int:
    """What returning home scores (house rule `homecoming`)."""
    return int(state.options.homecoming == "point")


def place_of(state: State, player: str) -> int:
    """1 for the leaders; players who are level share a place."""
    ours = standing(state, player)
    return 1 + sum(standing(state, other) > ours for other in state.players)


def placings(state: State) -> list[Placing]:
    """Every player, best first. Those who are level on every tie-break share a place, in turn order."""
    standings = {player: standing(state, player) for player in state.players}
    found = []
    for player, ours in sorted(standings.items(), key=lambda item: item[1], reverse=True):
        below = max((other for other in standings.values() if other < ours), default=ours)
        differing = (field for field, one, other in zip(Standing._fields, ours, below, strict=True) if one != other)
        found.append(Placing(player, place_of(state, player), next(differing, None)))
    return found


def result(state: State) -> Result | None:
    if not state.over:
        return None
    scores = {player: standing(state, player).points for player in state.players}
    return Result(scores, tuple(player for player in state.players if place_of(state, player) == 1))
