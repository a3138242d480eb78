"""Tours: the planets that a ship means to land on, in order, and what that is worth."""

from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter

from core.board import Board
from core.bots.strategy.prospects import THIS_TURN, TICKS, Arrival, Curve, Prospects
from core.cards import GRAVITY
from core.navigation.chart import Chart, Legs
from core.state import FULL_TANK, Ship

Tour = tuple[int, ...]
Rated = tuple[float, Tour]

IMPOSSIBLE = -9.0
_LAST_TICK = TICKS - 1
_DODGING_FUEL = (0, 2, 3)
_LOSING = 2.0
_BEAM = 6
_NEXT_STOPS = 4
_TANKS = FULL_TANK + 1  # How many amounts of fuel there are.
_NOTHING = [0.0] * TICKS

_Departure = tuple[int, int, bool, int]  # Ticks, fuel on landing, whether cards can interfere, turns refuelling.


class _Stop:
    """A tour from its first landing on, with the values worked out so far for landing at each tick with each fuel."""

    __slots__ = ("following", "gain", "known", "penalty", "post", "supply", "ways_on")

    def __init__(self, gain: Curve, penalty: float, supply: int) -> None:
        self.gain = gain
        self.penalty = penalty
        self.supply = supply
        self.post = _NOTHING
        self.following: _Stop | None = None
        self.ways_on: list[list[_Departure]] = []  # To the following stop, by fuel.
        self.known: dict[int, tuple[float, int]] = {}


class Appraiser:
    """Rates tours for one player, choosing for each leg between haste and thrift, and refuelling where it must."""

    def __init__(self, board: Board, chart: Chart, targets: tuple[int, ...], prospects: Prospects) -> None:
        self.prospects = prospects
        self._safety, self._fuel_worth, self._alive = prospects.safety, prospects.fuel, prospects.alive
        self._planets, self._grid = board.planet_at, board.grid
        self._has_brakes = any(GRAVITY.get(card.name, 0) < 0 for card in board.cards)
        self._chart = chart
        self._targets = targets
        self._margins = _DODGING_FUEL if prospects.safety[0] < 1 else (0,)
        self._hops: dict[tuple[int, int], Legs] = {}
        self._onward: dict[int, list[int]] = {}
        self._stops: dict[Tour, _Stop] = {}
        self._prizes: dict[Tour, set[int]] = {}

    def rate(self, ship: Ship, tick: int, tour: Tour, legs: Legs | None = None, arrived: bool = False) -> float:
        """`tick` is two before the ship's next move, and `arrived` says that it has only just landed."""
        return self._first_leg(ship, tick, tour, legs, arrived)[0]

    def best(self, ship: Ship, tick: int, tours: Iterable[Tour], arrived: bool = False) -> Rated:
        best: Rated = (self._first_leg(ship, tick, (), None, arrived)[0], ())
        if ship.speed and ship.fuel < (1 if self._has_brakes else ship.speed):  # It can pay for no landing.
            return best
        for tour in tours:
            value = self._first_leg(ship, tick, tour, None, arrived)[0]
            if value > best[0]:
                best = value, tour
        return best

    def tours(self, ship: Ship, tick: int, stops: int) -> list[Rated]:
        """The promising ones, best first, by beam search. The empty tour is to stay put, or to drift."""
        gains, posts = self.prospects.gains, self.prospects.posts
        if ship.at is None:
            return [(self.rate(ship, tick, ()), ())]
        legs = {at: self._chart.legs(ship, at) for at in self._targets}

        def rated(tours: Iterable[Tour]) -> list[Rated]:
            found = [(self._first_leg(ship, tick, tour, legs[tour[0]], False)[0], tour) for tour in tours]
            return sorted((pair for pair in found if pair[0] > IMPOSSIBLE), key=itemgetter(0), reverse=True)

        landed = self._is_landed(ship)
        layer = rated((at,) for at in self._targets if at in gains or at in posts or not landed)
        every = [(self.rate(ship, tick, ()), ()), *layer]
        for length in range(1, stops + 1):
            # A ship in flight may have to call somewhere worthless first, to refuel.
            stems = [tour for _, tour in layer if tour[-1] in gains or (length == 1 and not landed)][:_BEAM]
            every += rated((*tour, at) for tour in stems for at in self._posts_after(tour))
            if length < stops:
                layer = rated((*tour, at) for tour in stems for at in self._gains_after(tour))
                every += layer
        return sorted(every, key=itemgetter(0), reverse=True)

    def prizes(self, tour: Tour) -> set[int]:
        """What a second ship would gain nothing by also going for."""
        if tour not in self._prizes:
            gains, posts = self.prospects.gains, self.prospects.posts
            self._prizes[tour] = {at for at in tour if at in gains or (at == tour[-1] and at in posts)}
        return self._prizes[tour]

    def arrivals(self, ship: Ship, tick: int, tour: Tour, chance: float) -> list[Arrival]:
        """When the tour lands where, each stop less certain than the one before."""
        found = []
        _, when = self._first_leg(ship, tick, tour, None, False)
        for index, at in enumerate(tour):
            tick, fuel = divmod(when, _TANKS)
            found.append(Arrival(ship.owner, at, tick, chance))
            when, chance = self._having_landed(self._stop_of(tour[index:]), tick, fuel)[1], chance * 0.75
        return found

    def _is_landed(self, ship: Ship) -> bool:
        return not ship.speed and ship.at in self._planets

    def _gains_after(self, tour: Tour) -> list[int]:
        origin = tour[-1]
        if origin not in self._onward:
            appeal = [
                (max(gain[min(_LAST_TICK, 6 + 2 * turns + 3 * fuel)] / (turns + 2 * fuel) for turns, fuel in legs), at)
                for at, gain in self.prospects.gains.items()
                if at != origin and (legs := self._hop(origin, at))
            ]
            self._onward[origin] = [at for _, at in sorted(appeal, reverse=True)]
        return [at for at in self._onward[origin] if at not in tour][:_NEXT_STOPS]

    def _posts_after(self, tour: Tour) -> list[int]:
        posts = self.prospects.posts
        return sorted((at for at in posts if at != tour[-1]), key=lambda at: -posts[at][0])[:2]

    def _hop(self, origin: int, target: int) -> Legs:
        legs = self._hops.get((origin, target))
        if legs is None:
            legs = self._hops[origin, target] = self._chart.legs(Ship("", origin), target)
        return legs

    def _stop_of(self, tour: Tour) -> _Stop:
        stop = self._stops.get(tour)
        if stop is None:
            at, prospects = tour[0], self.prospects
            stop = _Stop(
                prospects.gains.get(at, _NOTHING), _LOSING * (at == prospects.shunned), prospects.supplies.get(at, 0)
            )
            if len(tour) > 1:
                stop.following, stop.ways_on = self._stop_of(tour[1:]), self._ways(self._hop(at, tour[1]))
            else:
                stop.post = prospects.posts.get(at, _NOTHING)
            self._stops[tour] = stop
        return stop

    def _ways(self, legs: Legs) -> list[list[_Departure]]:
        return _departures_by_fuel(legs, self.prospects.refuel_ticks, self._margins)

    # The methods below give a value, and the tick and fuel of the next landing packed into one number.

    def _first_leg(self, ship: Ship, tick: int, tour: Tour, legs: Legs | None, arrived: bool) -> tuple[float, int]:
        _, at, speed, _, fuel = ship
        prospects = self.prospects
        landed = not speed and at in self._planets
        if landed and arrived and at == prospects.shunned:
            return -_LOSING, 0
        if not tour:
            if not landed:
                return -0.1 if at is None else prospects.drifting_fuel * fuel - 0.001 * speed, 0
            return prospects.alive + prospects.fuel * fuel, 0
        target, stop = tour[0], self._stops.get(tour) or self._stop_of(tour)
        if landed and at == target and arrived:
            return self._having_landed(stop, tick, fuel)[0], tick * _TANKS + fuel
        if legs is None:
            legs = self._chart.legs(ship, target)
        if landed:
            leaving = self._launch(self._ways(legs)[fuel], stop, tick)
            if at != target or target in prospects.gains:
                return leaving
            # It guards by staying, but only a new landing counts as a return (rule 42).
            return max((prospects.alive + prospects.fuel * fuel + prospects.stays.get(target, 0.0), fuel), leaving)
        best, when, known = IMPOSSIBLE, 0, stop.known
        for turns, burnt in legs:
            if burnt <= fuel:
                landing, spare = tick + 2 * turns, fuel - burnt
                packed = landing * _TANKS + spare
                value = (known.get(packed) or self._having_landed(stop, landing, spare))[0]
                # No card can come between a ship and a planet that it reaches this turn, or is next to.
                if turns > 1 or (tick >= THIS_TURN and self._grid.distances_from(target)[at or 0] > 1):
                    value *= self._safety[spare]
                if value > best:
                    best, when = value, packed
        return best, when

    def _launch(self, ways: list[_Departure], stop: _Stop, tick: int) -> tuple[float, int]:
        known, safety, fuel_worth = stop.known, self._safety, self._fuel_worth
        best, when = IMPOSSIBLE, 0
        for ticks, spare, exposed, wait in ways:
            landing = tick + ticks if tick + ticks < TICKS else _LAST_TICK
            packed = landing * _TANKS + spare
            value = (known.get(packed) or self._having_landed(stop, landing, spare))[0]
            value = (value * safety[spare] if exposed else value) - fuel_worth * wait
            if value > best:
                best, when = value, packed
        return best, when

    def _having_landed(self, stop: _Stop, tick: int, fuel: int) -> tuple[float, int]:
        tank = min(fuel + stop.supply, FULL_TANK)
        if stop.following:
            value, when = self._launch(stop.ways_on[tank], stop.following, tick)
        else:
            value, when = self._alive + self._fuel_worth * tank + stop.post[tick], 0
        if value > IMPOSSIBLE:
            value += stop.gain[tick] - stop.penalty
        found = stop.known[tick * _TANKS + fuel] = value, when
        return found


@lru_cache(maxsize=4096)
def _departures_by_fuel(legs: Legs, refuel_ticks: int, margins: tuple[int, ...]) -> list[list[_Departure]]:
    return [_departures(legs, fuel, refuel_ticks, margins) for fuel in range(_TANKS)]


def _departures(legs: Legs, fuel: int, refuel_ticks: int, margins: tuple[int, ...]) -> list[_Departure]:
    """The sensible ways off a planet."""
    ways = {
        (refuel_ticks * wait + 2 * turns, fuel + wait - burnt, turns > 1, wait)
        for turns, burnt in legs
        for margin in margins
        for wait in [max(0, min(FULL_TANK, burnt + margin) - fuel)]
    }
    kept: list[_Departure] = []
    for way in sorted(ways, key=lambda way: (way[0], -way[1], way)):
        if not any(spare >= way[1] and exposed <= way[2] for _, spare, exposed, _ in kept):
            kept.append(way)
    return kept


def assign(appraiser: Appraiser, choices: list[list[Rated]]) -> list[Tour]:
    """One tour for each ship, no prize in two of them: the best pair for two ships, and greedily for any more."""
    if len(choices) < 2:
        return [rated[0][1] for rated in choices]
    best = 2 * IMPOSSIBLE
    pair: list[Tour] = [(), ()]
    seconds = [(value, tour, appraiser.prizes(tour)) for value, tour in choices[1]]
    for value, tour in choices[0]:
        if value + seconds[0][0] <= best:
            break
        prizes = appraiser.prizes(tour)
        more, other = next((more, other) for more, other, wanted in seconds if prizes.isdisjoint(wanted))
        if value + more > best:
            best, pair = value + more, [tour, other]
    for rated in choices[2:]:
        taken = {at for tour in pair for at in appraiser.prizes(tour)}
        pair.append(next(tour for _, tour in rated if taken.isdisjoint(appraiser.prizes(tour))))
    return pair
