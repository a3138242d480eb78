"""When the game will end, and whether a player wants it to."""

from core.rules.landing import is_guarded
from core.rules.turn import awaited_home
from core.scoring import standing
from core.state import FULL_TANK, State

_FOREVER = 99
_TRIP_HOME_ROUNDS = 6
_TRIP_HOME_FUEL = 3


def rounds_left(state: State) -> int:
    """Counting this one."""
    return min(_FOREVER, max(1, state.deadline - state.round + 1)) if state.options.clock else _FOREVER


def rounds_since_colonizing(state: State) -> int:
    return state.round - (state.deadline - state.options.clock)


def homecoming(state: State, player: str, wily: bool) -> float:
    """The worth of returning home. A wily player puts off an ending that it would lose while it still has hope."""
    free = state.owners.count(None)
    if free:
        stalled = rounds_left(state) <= _TRIP_HOME_ROUNDS or free <= len(state.players)
        return 0.3 if stalled else 0.1
    if not wily or awaited_home(state) != [player]:
        return 0.8
    ours = standing(state, player)
    best = max(standing(state, other) for other in state.players if other != player)
    if ours._replace(returned=True, fuel=ours.fuel - _fuel_to_get_home(state, player)) > best:
        return 4.0
    if rounds_left(state) > _TRIP_HOME_ROUNDS // 2 and _may_win_by_raid(state, player, best.points - ours.points):
        return -1.0
    if rounds_left(state) > _TRIP_HOME_ROUNDS and ours[:2] == best[:2] and _may_win_on_fuel(state, player):
        return -1.0
    return 0.8


def _fuel_to_get_home(state: State, player: str) -> int:
    return min((ship.speed for ship in state.ships if ship.owner == player and ship.speed), default=_TRIP_HOME_FUEL)


def _may_win_by_raid(state: State, player: str, points_behind: int) -> bool:
    return any(
        planet.home in state.players
        and player not in (planet.home, owner)
        and not is_guarded(state, planet.at)
        and 2 * planet.points >= points_behind
        for planet, owner in zip(state.board.planets, state.owners, strict=True)
    )


def _may_win_on_fuel(state: State, player: str) -> bool:
    def most_fuel(owner: str) -> int:
        return sum(FULL_TANK if state.is_landed(ship) else ship.fuel for ship in state.ships if ship.owner == owner)

    return all(most_fuel(player) - _TRIP_HOME_FUEL > most_fuel(other) for other in state.players if other != player)
