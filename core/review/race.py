"""Roughly when each player could land where, and who would get the free planets if everyone took the nearest."""

from math import inf
from typing import NamedTuple

from core.navigation.chart import chart_of
from core.rules.landing import supply_at
from core.state import FULL_TANK, Ship, State

_MOST_TARGETS = 19
_REFUEL_ROUNDS = 1.4  # A turn spent refuelling holds up the other ship too.
_FUEL_ROUNDS = 0.6  # What a unit of fuel is worth, when choosing between a quick way and a cheap one.


class _Trip(NamedTuple):
    effort: float
    arrival: float  # In rounds from now.
    fuel: int  # On landing, before any supply.


class Race:
    def __init__(self, state: State) -> None:
        planets, seats = state.board.planets, state.players
        if len(planets) > _MOST_TARGETS:  # Only a made-up board has so many.
            ranked = sorted(zip(planets, state.owners, strict=True), key=lambda pair: (not pair[0].home, bool(pair[1])))
            planets = tuple(planet for planet, _ in ranked[:_MOST_TARGETS])
        self._state = state
        self._points = {planet.at: planet.points for planet in planets}
        self._chart = chart_of(state.board, state.options, tuple(self._points))
        self.free = [at for at in self._points if state.owners[state.board.planet_at[at]] is None]
        wanted = [planet.at for planet in planets if planet.at in self.free or planet.home in seats]
        self._ships: list[tuple[str, dict[int, _Trip]]] = []
        for ship in state.ships:
            wait = (seats.index(ship.owner) - seats.index(state.turn)) % len(seats) / len(seats)
            if trips := self._first_trips(ship, wait, wanted):
                self._ships.append((ship.owner, trips))

    def working_ships(self, player: str) -> int:
        """How many can still land somewhere."""
        return sum(owner == player for owner, _ in self._ships)

    def arrival(self, player: str, at: int) -> float:
        """In rounds from now; infinite if never."""
        return min((trips[at].arrival for owner, trips in self._ships if owner == player and at in trips), default=inf)

    def spoils(self) -> dict[str, int]:
        """The points that each player gets from the free planets."""
        points, left, ships = dict.fromkeys(self._state.players, 0), list(self.free), list(self._ships)
        while left:
            bids = []
            for index, (_, trips) in enumerate(ships):
                if offers := [(trips[at].effort - self._points[at], at) for at in left if at in trips]:
                    at = min(offers)[1]
                    bids.append((trips[at].arrival, index, at))
            if not bids:
                break
            _, index, at = min(bids)
            owner, trips = ships[index]
            points[owner] += self._points[at]
            left.remove(at)
            ships[index] = owner, self._trips_on(owner, at, trips[at], left)
        return points

    def _first_trips(self, ship: Ship, wait: float, wanted: list[int]) -> dict[int, _Trip]:
        if self._state.is_landed(ship):
            return self._trips(ship, wait, wanted)
        direct = self._trips(ship, wait, list(self._points))
        if not direct:
            return {}
        refuge = min(direct, key=direct.__getitem__)
        beyond = [at for at in wanted if at not in direct]
        return direct | self._trips_on(ship.owner, refuge, direct[refuge], beyond)

    def _trips_on(self, owner: str, at: int, trip: _Trip, targets: list[int]) -> dict[int, _Trip]:
        fuel = min(FULL_TANK, trip.fuel + supply_at(self._state, at))
        return self._trips(Ship(owner, at, fuel=fuel), trip.arrival, targets)

    def _trips(self, ship: Ship, start: float, targets: list[int]) -> dict[int, _Trip]:
        landed, fuel, trips = self._state.is_landed(ship), ship.fuel, {}
        for at in targets:
            best = None
            for turns, burnt in self._chart.legs(ship, at):
                if landed or burnt <= fuel:
                    arrival = start + turns + (_REFUEL_ROUNDS * (burnt - fuel) if burnt > fuel else 0)
                    way = arrival + _FUEL_ROUNDS * burnt, arrival, max(0, fuel - burnt)
                    best = way if best is None or way < best else best
            if best:
                trips[at] = _Trip(*best)
        return trips
