"""Exactly how far one planet is from every ship, with every speed allowed and landings and refuelling on the way."""

from functools import lru_cache

from core.board import Board
from core.navigation.search import Field, Lane, Search, slots_of
from core.options import Options
from core.rules.landing import supply_at
from core.state import FULL_TANK, Ship, State

LONGEST_VOYAGE = 20  # Turns. A ship that coasts for longer may hit any planet in the end, which helps nobody.

# Each hex has two lanes, in which bit n says "n fuel is enough". The first never refuels but has a larger tank.
_BITS = 16
_BOTH_LANES = (1 << 2 * _BITS) - 1


class Approach:
    """`depots` are the planets that give the house rule's `supply` on the way.

    The search forgets which it has used, so a ship for which it would pay to colonize one twice seems too quick.
    """

    def __init__(self, board: Board, options: Options, target: int, depots: tuple[int, ...]) -> None:
        self._slots = slots_of(board.grid)
        self._supplies = options.supply * len(depots)
        search = _SearchWithStops(board, options, target, depots)
        self._by_turn = [search.one_turn_with_stops() for _ in range(LONGEST_VOYAGE)]

    def turns(self, ship: Ship) -> int | None:
        """The fewest in which the ship can make a new landing there."""
        return _soonest(self._lanes(ship), ship.fuel)

    def bound(self, ship: Ship, most_turns: int, thrifty: bool) -> tuple[int, int] | None:
        """The turns and fuel that its quickest way, or its cheapest, needs at least. None if it cannot land in time.

        They are exact unless the ship must find a planet to refuel on, since this lets it refuel anywhere.
        """
        by_turn = self._lanes(ship)[:most_turns]
        soonest = _soonest(by_turn, ship.fuel)
        if soonest is None:
            return None
        most_turns = most_turns if thrifty else soonest
        best = soonest, _BITS
        for flying, lanes in enumerate(by_turn[:most_turns], 1):
            fuel = (lanes & -lanes).bit_length() - 1
            if 0 <= fuel < best[1] and (turns := flying + max(0, fuel - ship.fuel - self._supplies)) <= most_turns:
                best = max(turns, soonest), fuel
        return best

    def ways(self, ship: Ship, most_turns: int) -> list[tuple[int, int]]:
        """The turns of each way to land in time, and the fuel that it leaves; below 0, the refuel turns among them.

        Those that must call somewhere for fuel are estimates.
        """
        by_turn = self._lanes(ship)[:most_turns]
        soonest = _soonest(by_turn, ship.fuel)
        if soonest is None:
            return []
        found, least = [], _BITS
        for flying, lanes in enumerate(by_turn, 1):
            if 0 <= (fuel := (lanes & -lanes).bit_length() - 1) < least:
                least = fuel
                found.append((max(soonest, flying + max(0, fuel - ship.fuel)), ship.fuel - fuel))
        return found if any(turns == soonest for turns, _ in found) else [(soonest, 0), *found]

    def _lanes(self, ship: Ship) -> list[int]:
        if ship.at is None:
            return []
        speed, heading, offset = ship.speed, ship.heading or 0, 2 * _BITS * self._slots[ship.at]
        return [fields[speed][heading] >> offset & _BOTH_LANES for fields in self._by_turn]


@lru_cache(maxsize=12)
def approach_to(board: Board, options: Options, target: int, depots: tuple[int, ...] = ()) -> Approach:
    return Approach(board, options, target, depots)


def approach_in(state: State, target: int) -> Approach:
    depots = tuple(at for at in state.board.planet_at if at != target and supply_at(state, at))
    return approach_to(state.board, state.options, target, depots)


def _soonest(by_turn: list[int], fuel: int) -> int | None:
    return next((turn for turn, lanes in enumerate(by_turn, 1) if lanes >> _BITS + fuel & 1), None)


class _SearchWithStops(Search):
    def __init__(self, board: Board, options: Options, target: int, depots: tuple[int, ...]) -> None:
        super().__init__(board, options, (Lane(target), Lane(target)), _BITS)
        tank, slots = (1 << FULL_TANK) - 1 << _BITS + 1, slots_of(board.grid)
        self._refuelled = self._planets // _BOTH_LANES * tank
        self._supplied = sum(tank << 2 * _BITS * slots[at] for at in depots)

    def one_turn_with_stops(self) -> list[list[Field]]:
        landing = landed = self._waiting[0][0] & self._planets
        for _ in range(self._options.supply):
            landing |= (landing & self._supplied) >> 1
        self._land_on(self._spend(self._targets | landing))
        waiting = self.one_turn_further()
        waiting[0] = [waiting[0][0] | (landed & self._refuelled) >> 1] * 6
        return waiting
