"""All that is shown about the way to one planet. It runs in the worker process, so it needs only `core`."""

from typing import NamedTuple

from core.actions import Action, Refuel
from core.events import Claimed, Event
from core.navigation.reach import turns_to_land
from core.navigation.voyages import Voyage, best, cheapest, quickest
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

    @property
    def colonizes(self) -> bool:
        return any(isinstance(event, Claimed) and not event.loser for event in self.events)


class Way(NamedTuple):
    ship: int
    legs: tuple[Leg, ...]
    fuel: int

    @property
    def turns(self) -> int:
        return len(self.legs)


class Ways(NamedTuple):
    offered: tuple[Way, ...]  # The best first. Then the quickest and the cheapest, where they are quicker or cheaper.
    rivals: tuple[tuple[str, int | None], ...]  # The turns that each needs to land there, the soonest first.


def find_ways(state: State, ships: tuple[int, ...], target: int, at_once: bool) -> Ways:
    """The ways of whichever of `ships` can be there first by its best way, for the player on turn.

    With `at_once`, a click would land there in this move, so the way that does comes first.
    """
    rivals = [(player, turns_to_land(state, player, target)) for player in state.rivals(state.turn)]
    rivals.sort(key=lambda rival: (rival[1] is None, rival[1]))
    found = [_way(state, number, voyage) for number in ships if (voyage := best(state, number, target))]
    if not found:
        return Ways((), tuple(rivals))
    first = min(found, key=lambda way: (way.turns, way.fuel))
    quick, cheap = (planner(state, first.ship, target) for planner in (quickest, cheapest))
    others = [quick] if quick and quick.turns < first.turns else []
    others += [cheap] if cheap and cheap.fuel < first.fuel and not (others and cheap.fuel == others[0].fuel) else []
    offered = [first, *(_way(state, first.ship, voyage) for voyage in others)]
    return Ways(tuple(sorted(offered, key=lambda way: at_once and way.turns > 1)), tuple(rivals))


def _way(state: State, number: int, voyage: Voyage) -> Way:
    ships = [state.ships[number], *(leg.state.ships[number] for leg in voyage.legs)]
    legs = (Leg(leg.actions, leg.events, *ships[turn : turn + 2]) for turn, leg in enumerate(voyage.legs))
    return Way(number, tuple(legs), voyage.fuel)
