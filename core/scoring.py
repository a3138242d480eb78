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


def standing(state: State, player: str) -> Standing:
    held = [planet for planet, owner in zip(state.board.planets, state.owners, strict=True) if owner == player]
    fuel = sum(ship.fuel for ship in state.ships if ship.owner == player)
    return Standing(sum(planet.points for planet in held), len(held), player in state.returned, fuel)


def place_of(state: State, player: str) -> int:
    """1 for the leaders; players who are level share a place."""
    ours = standing(state, player)
    return 1 + sum(standing(state, other) > ours for other in state.players)


def result(state: State) -> Result | None:
    if not state.over:
        return None
    scores = {player: standing(state, player).points for player in state.players}
    return Result(scores, tuple(player for player in state.players if place_of(state, player) == 1))
