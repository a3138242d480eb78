"""How a good player weighs haste against fuel on the way to one planet. All costs are in turns."""

from functools import cache
from itertools import pairwise
from math import ceil

from core.navigation.approach import approach_in
from core.options import Launch
from core.rules.clock import rounds_left
from core.rules.landing import Claim, claim_on_landing, supply_at
from core.state import FULL_TANK, Ship, State

_PLANET = 12.0  # Losing the planet to a rival, or to the clock.
_STOPOVER = 3.0  # What is gained by colonizing on the way.
_REFUEL = 0.7  # On top of the turn itself, since the other ship waits too.
_NO_SPARE_FUEL = (1.5, 0.75)  # By the fuel to spare, while a rival's card could force a dodge.
_STOPS_AHEAD = 2
_LATER_FUEL = 0.3  # A unit that is left after those stops, if there will still be planets to fly to.
_IDLE_FUEL = 0.05
_CRUISING_SPEEDS = (1, 2, 3, 4)
_RIVAL_COMES = (0.8, 0.3, 0.1)  # By how many other planets lie nearer to its ship.
_RIVAL_HURRIES = 0.85  # The chance that it keeps to its quickest way for one more turn.


class Tradeoff:
    def __init__(self, state: State, ship: Ship, target: int) -> None:
        """The ship's owner is on turn."""
        self._state, self._target = state, target
        self._armed = any(state.hand(player) for player in state.players if player != ship.owner)
        self._rivals = _rivals(state, ship.owner, target)
        self._stops, self._last_price = _stops_after(state, ship.owner, target)
        self._onward = cache(self._cost_of_going_on)

    def cost(self, turns: int, spare: int, refuels: int, stopovers: int) -> float:
        """Of a whole voyage. `spare` is the fuel that is left on landing, before any supply."""
        first = float(turns <= (rounds_left(self._state) or turns))
        for soonest, comes in self._rivals:
            if turns > soonest:
                first *= 1 - comes * (1 - (1 - _RIVAL_HURRIES**soonest) ** (turns - soonest))
        exposed = self._armed and turns > 1 and spare < len(_NO_SPARE_FUEL)
        risks = _PLANET * (1 - first) + (_NO_SPARE_FUEL[spare] if exposed else 0)
        onward = self._onward(0, min(FULL_TANK, spare + supply_at(self._state, self._target)))
        return turns + _REFUEL * refuels - _STOPOVER * stopovers + risks + onward

    def _cost_of_going_on(self, done: int, fuel: int) -> float:
        """Reckoned on an empty board: a launch, a change of course, cruising and a landing."""
        if done == len(self._stops):
            return -self._last_price * fuel
        (distance, supply), costs = self._stops[done], []
        for speed in _CRUISING_SPEEDS:
            burnt = 2 * speed - 1 + (distance > 1) + (self._state.options.launch == Launch.PAID)
            turns = 1 + ceil((distance - 1) / speed) + (1 + _REFUEL) * max(0, burnt - fuel)
            costs.append(turns + self._onward(done + 1, min(FULL_TANK, max(0, fuel - burnt) + supply)))
        return min(costs)


def prizes(state: State, player: str) -> list[int]:
    """The planets that a landing would take."""
    claims = (Claim.COLONIZE, Claim.CAPTURE)
    return [at for at in state.board.planet_at if claim_on_landing(state, player, at) in claims]


def _rivals(state: State, player: str, target: int) -> list[tuple[int, float]]:
    """For each ship that could take the planet first or guard it: the turns that it needs, and whether it will try."""
    approach, found = approach_in(state, target), []
    holder = state.owners[state.board.planet_at[target]]
    at_stake = target in prizes(state, player)
    for ship in state.ships:
        if ship.owner in state.side(player) or ship.at is None:
            continue
        wanted = prizes(state, ship.owner)
        contends = target in wanted or (at_stake and ship.owner == holder)
        if contends and (at_stake or holder == player) and (turns := approach.turns(ship)):
            distances = state.board.grid.distances_from(ship.at)
            nearer = sum(distances[at] < distances[target] for at in wanted)
            found.append((turns, _RIVAL_COMES[min(nearer, len(_RIVAL_COMES) - 1)]))
    return found


def _stops_after(state: State, player: str, target: int) -> tuple[list[tuple[int, int]], float]:
    """The distance to each likely next landing and its supply, and what a unit of fuel is worth after the last."""
    left = [at for at in prizes(state, player) if at != target]
    share = ceil(len(left) / len(state.ships))  # The other ships take the rest.
    route = [target]
    while len(route) <= min(share, _STOPS_AHEAD):
        route.append(min(left, key=state.board.grid.distances_from(route[-1]).__getitem__))
        left.remove(route[-1])
    home = state.board.homes.get(player)
    if len(route) <= _STOPS_AHEAD and home is not None and player not in state.returned:
        route += {state.board.planets[home].at} - {target}
    stops = [(state.board.grid.distances_from(a)[b], supply_at(state, b)) for a, b in pairwise(route)]
    return stops, _LATER_FUEL if left and stops else _IDLE_FUEL
