"""When the game will end, and whether a player wants it to."""

from core.bots.styles import Style
from core.rules import clock
from core.rules.landing import is_guarded
from core.rules.turn import awaited_home
from core.scoring import place_of, standing
from core.state import FULL_TANK, State

_FOREVER = 99
_RESTLESS_ROUNDS = 13
_TRIP_HOME_ROUNDS = 6
_TRIP_HOME_FUEL = 3
_LAST_CALL_ROUNDS = 4


def rounds_left(state: State) -> int:
    """Counting this one."""
    return min(_FOREVER, clock.rounds_left(state) or _FOREVER)


def is_dragging(state: State, rounds: int = _RESTLESS_ROUNDS) -> bool:
    """Whether nothing has been colonized for long, as only a long clock or none allows."""
    allowed = state.options.clock if None in state.owners else clock.last_call_rounds(state)
    return state.round - (state.deadline - allowed) >= rounds


def worn_down(state: State, style: Style) -> Style:
    """In a game that drags, bots play to finish."""
    if not is_dragging(state):
        return style
    guard = 0.0 if is_dragging(state, 2 * _RESTLESS_ROUNDS) else style.guard
    return style._replace(
        races=False, reads_plans=False, raid=0.0, guard=guard, caution=0.0, fuel=0.01, card_price=0.01
    )


def is_level(state: State, player: str) -> bool:
    """Whether, as things stand, returning and fuel would decide between this player and the best of the others."""
    best = max(standing(state, other) for other in state.players if other != player)
    return standing(state, player)[:2] == best[:2]


def homecoming(state: State, player: str, wily: bool) -> float:
    """The worth of returning home. A wily player puts off an ending that it would lose while it still has hope."""
    free = state.owners.count(None)
    if free:
        stalled = rounds_left(state) <= _TRIP_HOME_ROUNDS or free <= len(state.players)
        return 0.3 if stalled else 0.1
    urgency = 3.0 if is_level(state, player) else 0.8
    if not wily:
        return urgency
    if awaited_home(state) != [player]:
        # In a crowd, whoever is behind keeps its say in when the game ends.
        has_hope = len(state.players) > 2 and place_of(state, player) > 1 and rounds_left(state) > _LAST_CALL_ROUNDS
        return 0.05 if has_hope else urgency
    ours = standing(state, player)
    best = max(standing(state, other) for other in state.players if other != player)
    if ours._replace(returned=True, fuel=ours.fuel - _fuel_to_get_home(state, player)) > best:
        return 4.0
    if rounds_left(state) > _TRIP_HOME_ROUNDS // 2 and _may_win_by_raid(state, player, best.points - ours.points):
        return -1.0
    if rounds_left(state) > _TRIP_HOME_ROUNDS and is_level(state, player) and _may_win_on_fuel(state, player):
        return -1.0
    return urgency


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
