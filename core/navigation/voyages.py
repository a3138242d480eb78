"""The route planner: a ship's best, quickest or cheapest way to a planet, through the cards that are on the board.

It is an A* search over the ship's real moves. `Approach` guides it so well that it seldom leaves the final route.
"""

from collections.abc import Callable, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from core.actions import Action, Refuel
from core.engine import apply_all, first_steps
from core.events import Entered, Jumped
from core.navigation.approach import LONGEST_VOYAGE, approach_in
from core.navigation.flights import answers, flights
from core.navigation.tradeoff import Tradeoff
from core.routes import Route, as_next_turn
from core.rules.landing import supply_at
from core.rules.turn import movable_ships
from core.state import FULL_TANK, MoveQuestion, Ship, State, with_item

_Turn = tuple[Action, ...]
_Rank = tuple[float, ...]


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


class _Progress(NamedTuple):
    """How far a voyage has come."""

    ship: Ship  # On arriving, before any supply.
    turns: int = 0
    burnt: int = 0
    refuels: int = 0
    stopovers: tuple[int, ...] = ()  # The planets colonized on the way.
    arrived: bool = False


class _Attempt(NamedTuple):
    """The start of a voyage. Of those with the same rank, the longest is tried first, then one that stays aloft."""

    rank: _Rank  # The best that it could come to.
    shortness: int
    landing: bool
    order: int
    plan: tuple[_Turn, ...]
    progress: _Progress


_Ranking = Callable[[_Progress], _Rank | None]  # None if it cannot land in time.


def best(state: State, number: int, target: int) -> Voyage | None:
    """The way that a good player would fly: see `Tradeoff`. None past LONGEST_VOYAGE."""
    state = _on_turn(state, number)
    approach, cost = approach_in(state, target), cache(Tradeoff(state, state.ships[number], target).cost)

    def rank(done: _Progress) -> _Rank | None:
        ways = [(0, done.ship.fuel)] if done.arrived else approach.ways(done.ship, LONGEST_VOYAGE - done.turns)
        costs = [
            cost(done.turns + turns, max(0, left), done.refuels + max(0, -left), len(done.stopovers))
            for turns, left in ways
        ]
        return (min(costs),) if costs else None

    return _voyage(state, number, target, rank)


def quickest(state: State, number: int, target: int) -> Voyage | None:
    """The fewest turns to a new landing on the planet at `target`, then the least fuel."""
    return _voyage(_on_turn(state, number), number, target, _exactly(state, target, thrifty=False))


def cheapest(state: State, number: int, target: int) -> Voyage | None:
    """The least fuel within LONGEST_VOYAGE turns, then the fewest turns."""
    return _voyage(_on_turn(state, number), number, target, _exactly(state, target, thrifty=True))


def _exactly(state: State, target: int, thrifty: bool) -> _Ranking:
    approach = approach_in(state, target)

    def rank(done: _Progress) -> _Rank | None:
        rest = (0, 0) if done.arrived else approach.bound(done.ship, LONGEST_VOYAGE - done.turns, thrifty)
        if rest is None:
            return None
        turns, fuel = done.turns + rest[0], done.burnt + rest[1]
        return (fuel, turns) if thrifty else (turns, fuel)

    return rank


def _on_turn(state: State, number: int) -> State:
    """The turn under way if it is that of the ship's owner, or else the owner's next."""
    owner = state.ships[number].owner
    if owner != state.turn:
        return as_next_turn(state, owner)._replace(over=state.over)
    in_mid_move = isinstance(state.pending, MoveQuestion) and state.pending.ship == number
    return state if in_mid_move else state._replace(pending=None)


def _voyage(state: State, number: int, target: int, rank: _Ranking) -> Voyage | None:
    found = None if state.over or state.ships[number].at is None else _search(state, number, target, rank)
    if found is None:
        return None
    legs = []
    for actions in found.plan:
        after, events = apply_all(state, actions)
        legs.append(Route(actions, tuple(events), after))
        state = as_next_turn(after, state.ships[number].owner)
    return Voyage(tuple(legs), found.progress.burnt)


def _search(state: State, number: int, target: int, rank: _Ranking) -> _Attempt | None:
    later = as_next_turn(state, state.turn)
    queue: list[_Attempt] = []
    seen: set[tuple[object, ...]] = set()
    order = count()
    plan: tuple[_Turn, ...] = ()
    done, now = _Progress(state.ships[number]), state
    while True:
        for actions, ship in _turns(now, number):
            after = _advance(state, target, done, ship)
            if (key := (after.ship, after.turns, after.burnt, after.stopovers)) not in seen:
                seen.add(key)
                if found := rank(after):
                    landing = after.burnt > done.burnt and state.is_landed(ship)
                    heappush(queue, _Attempt(found, -after.turns, landing, next(order), (*plan, actions), after))
        if not queue:
            return None
        first = heappop(queue)
        if first.progress.arrived:
            return first
        plan, done = first.plan, first.progress
        now = later._replace(ships=with_item(state.ships, number, done.ship))


def _advance(state: State, target: int, done: _Progress, ship: Ship) -> _Progress:
    """One turn on, at the end of which the ship is like this."""
    burnt, stopovers = done.ship.fuel - ship.fuel, done.stopovers
    landing = ship.at if burnt > 0 and state.is_landed(ship) else None
    is_free = landing is not None and state.owners[state.board.planet_at[landing]] is None
    if landing is not None and is_free and landing not in (target, *stopovers):
        ship = ship._replace(fuel=min(FULL_TANK, ship.fuel + supply_at(state, landing)))
        stopovers = (*stopovers, landing)
    refuels = done.refuels + (burnt < 0)
    return _Progress(ship, done.turns + 1, done.burnt + max(0, burnt), refuels, stopovers, landing == target)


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
