"""What a rival could do, with no new card: where its ships can go next turn, and how soon it could land somewhere."""

from typing import NamedTuple

from core.engine import first_steps
from core.navigation.approach import approach_in
from core.navigation.flights import flights
from core.state import State


class Reach(NamedTuple):
    stops: frozenset[int]  # The hexes where a move can end with the ship still whole.
    landings: frozenset[int]  # Those of them where it can land.


def reach(state: State, player: str) -> Reach:
    """Of all the player's ships, in their next move."""
    ships = {
        flight.ship
        for number in state.fleet(player)
        if state.ships[number].at is not None
        for flight in flights(state.board, state.options, state.ships[number], first_steps(state, number))
    }
    ends = [(ship.at, state.is_landed(ship)) for ship in ships if ship.at is not None]
    return Reach(frozenset(at for at, _ in ends), frozenset(at for at, landed in ends if landed))


def turns_to_land(state: State, player: str, target: int) -> int | None:
    """The fewest of its own turns that the player needs: 0 if it has a ship landed there, None past LONGEST_VOYAGE."""
    ships = [ship for ship in state.ships if ship.owner == player]
    if any(ship.at == target and not ship.speed for ship in ships):
        return 0
    return min(filter(None, map(approach_in(state, target).turns, ships)), default=None)
