"""All that is shown about the way to one planet. It runs in the worker process, so it needs only `core`."""

from collections.abc import Iterable
from typing import NamedTuple

from core.actions import Action, Refuel
from core.events import Event
from core.navigation.reach import turns_to_land
from core.navigation.voyages import Voyage, cheapest, quickest
from core.state import Ship, State


class Leg(NamedTuple):
    """What one ship does in one turn. It holds no state, so it is cheap to pass between processes."""

    actions: tuple[Action, ...]  # Empty if the ship waits for the next turn.
    events: tuple[Event, ...]
    before: Ship
    after: Ship

    @property
    def refuels(self) -> bool:
        return any(isinstance(action, Refuel) for action in self.actions)


class Way(NamedTuple):
    ship: int
    legs: tuple[Leg, ...]
    fuel: int

    @property
    def turns(self) -> int:
        return len(self.legs)


class Ways(NamedTuple):
    quickest: Way | None
    cheapest: Way | None  # None unless it burns less than the quickest.
    rivals: tuple[tuple[str, int | None], ...]  # The turns that each needs to land there, the soonest first.


def find_ways(state: State, ships: tuple[int, ...], target: int) -> Ways:
    """The ways of whichever of `ships` can be there first, for the player on turn."""
    ways = _ways(state, ((number, quickest(state, number, target)) for number in ships))
    quick = min(ways, key=lambda way: (way.turns, way.fuel), default=None)
    thrifty = _ways(state, [(quick.ship, cheapest(state, quick.ship, target))]) if quick else []
    cheap = next((way for way in thrifty if quick and way.fuel < quick.fuel), None)
    rivals = [(player, turns_to_land(state, player, target)) for player in state.players if player != state.turn]
    return Ways(quick, cheap, tuple(sorted(rivals, key=lambda rival: (rival[1] is None, rival[1]))))


def _ways(state: State, voyages: Iterable[tuple[int, Voyage | None]]) -> list[Way]:
    ways = []
    for number, voyage in voyages:
        if voyage:
            ships = [state.ships[number], *(leg.state.ships[number] for leg in voyage.legs)]
            legs = (Leg(leg.actions, leg.events, *ships[turn : turn + 2]) for turn, leg in enumerate(voyage.legs))
            ways.append(Way(number, tuple(legs), voyage.fuel))
    return ways
