"""The route planner: a ship's quickest and cheapest way to a planet, through the cards on the board and with no other.

It is an A* search over the ship's real moves. `Approach` guides it so well that it seldom leaves the final route.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from core.actions import Action, Refuel
from core.engine import apply_all, first_steps
from core.events import Entered, Jumped
from core.navigation.approach import LONGEST_VOYAGE, approach_to
from core.navigation.flights import answers, flights
from core.routes import Route, as_next_turn
from core.rules.turn import movable_ships
from core.state import FULL_TANK, MoveQuestion, Ship, State, with_item

_Turn = tuple[Action, ...]


class Voyage(NamedTuple):
    """One ship's way to a landing, as the engine plays it while every other ship stands still.

    Each leg is one of its owner's turns: a whole move without the End, or a Refuel. The first is the turn under way,
    or else the owner's next, and has no actions if the ship can do nothing more of use in it.
    """

    legs: tuple[Route, ...]
    fuel: int  # All that it burns, the landing included.

    @property
    def turns(self) -> int:
        return len(self.legs)

    @property
    def refuels(self) -> int:
        return sum(isinstance(action, Refuel) for leg in self.legs for action in leg.actions)

    @property
    def paths(self) -> list[list[int]]:
        """For each turn, the hexes that the ship enters or jumps to."""
        return [[event.at for event in leg.events if isinstance(event, Entered | Jumped)] for leg in self.legs]


class _Attempt(NamedTuple):
    """The start of a voyage. Of those with the same bound, the longest is tried first, then one that stays aloft."""

    bound: tuple[int, int]  # The best that it could come to.
    shortness: int
    landing: bool
    order: int
    plan: tuple[_Turn, ...]
    burnt: int
    ship: Ship
    arrived: bool


def quickest(state: State, number: int, target: int) -> Voyage | None:
    """The fewest turns to a new landing on the planet at `target`, then the least fuel. None past LONGEST_VOYAGE."""
    return _voyage(state, number, target, thrifty=False)


def cheapest(state: State, number: int, target: int) -> Voyage | None:
    """The least fuel within LONGEST_VOYAGE turns, then the fewest turns."""
    return _voyage(state, number, target, thrifty=True)


def _voyage(state: State, number: int, target: int, thrifty: bool) -> Voyage | None:
    owner = state.ships[number].owner
    if state.over or state.ships[number].at is None:
        return None
    if owner != state.turn:
        state = as_next_turn(state, owner)
    elif not (isinstance(state.pending, MoveQuestion) and state.pending.ship == number):
        state = state._replace(pending=None)
    found = _search(state, number, target, thrifty)
    if found is None:
        return None
    legs = []
    for actions in found[0]:
        after, events = apply_all(state, actions)
        legs.append(Route(actions, tuple(events), after))
        state = as_next_turn(after, owner)
    return Voyage(tuple(legs), found[1])


def _search(state: State, number: int, target: int, thrifty: bool) -> tuple[tuple[_Turn, ...], int] | None:
    approach = approach_to(state.board, state.options, target)
    later = as_next_turn(state, state.turn)
    queue: list[_Attempt] = []
    seen: set[tuple[Ship, int, int]] = set()
    order = count()
    plan: tuple[_Turn, ...] = ()
    burnt, now = 0, state
    while True:
        ship, used = now.ships[number], len(plan) + 1
        for actions, after in _turns(now, number):
            fuel = burnt + max(0, ship.fuel - after.fuel)
            if (after, used, fuel) in seen:
                continue
            seen.add((after, used, fuel))
            landing = after.fuel < ship.fuel and state.is_landed(after)
            arrived = landing and after.at == target
            rest = (0, 0) if arrived else approach.bound(after, LONGEST_VOYAGE - used, thrifty)
            if rest:
                turns, total = used + rest[0], fuel + rest[1]
                bound = (total, turns) if thrifty else (turns, total)
                heappush(queue, _Attempt(bound, -used, landing, next(order), (*plan, actions), fuel, after, arrived))
        if not queue:
            return None
        best = heappop(queue)
        if best.arrived:
            return best.plan, best.burnt
        plan, burnt, now = best.plan, best.burnt, later._replace(ships=with_item(state.ships, number, best.ship))


def _turns(state: State, number: int) -> Iterator[tuple[_Turn, Ship]]:
    """All that the ship can do in the rest of this turn. Refuelling comes first, so that it wins ties."""
    ship, begun = state.ships[number], bool(state.moved or state.placed)
    if isinstance(state.pending, MoveQuestion):
        yield from (flight[:2] for flight in answers(state.board, state.options, ship, state.pending))
        return
    if not begun and state.is_landed(ship) and ship.fuel < FULL_TANK:
        yield (Refuel(number),), ship._replace(fuel=ship.fuel + 1)
    movable = number in movable_ships(state)
    if movable:
        yield from (flight[:2] for flight in flights(state.board, state.options, ship, first_steps(state, number)))
    if begun and not (movable and ship.speed):
        yield (), ship
