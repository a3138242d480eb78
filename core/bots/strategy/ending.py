"""When the game will end, and whether a player wants it to."""

from core.bots.styles import Style
from core.navigation.reach import turns_to_land
from core.rules import clock
from core.rules.landing import is_guarded
from core.rules.turn import awaited_home
from core.scoring import Standing, homecoming_points, side_standing
from core.state import HOMES, State

_FOREVER = 99
_RESTLESS_ROUNDS = 13
_TRIP_HOME_ROUNDS = 6
_TRIP_HOME_FUEL = 3
_FEW_PLANETS = 4
_LAST_PLANETS = 3


def rounds_left(state: State) -> int:
    """Counting this one."""
    return min(_FOREVER, clock.rounds_left(state) or _FOREVER)


def is_dragging(state: State, rounds: int = _RESTLESS_ROUNDS) -> bool:
    """Whether nothing has been colonized for long, as only a long clock or none allows."""
    allowed = state.options.clock if None in state.owners else clock.last_call_rounds(state)
    return state.round - (state.deadline - allowed) >= rounds


def is_closing(state: State) -> bool:
    """Whether the last planets are going, in a team game or at a large table.

    There, most players are done well before the end, and only their cards can still change it.
    """
    return (bool(state.teams) or len(state.players) > len(HOMES)) and state.owners.count(None) <= _LAST_PLANETS


def is_done(state: State, player: str) -> bool:
    """Whether the player has returned, and has no ship in flight."""
    return player in state.returned and not any(ship.speed for ship in state.ships if ship.owner == player)


def suited_to_ending(state: State, style: Style) -> Style:
    """In a game that drags, bots play to finish."""
    if not is_dragging(state):
        return style
    guard = 0.0 if is_dragging(state, 2 * _RESTLESS_ROUNDS) else style.guard
    return style._replace(
        races=False, reads_plans=False, raid=0.0, guard=guard, caution=0.0, fuel=0.01, card_price=0.01
    )


def is_level(state: State, player: str) -> bool:
    """Whether, as things stand, returning and fuel would decide between this player and the best of the others."""

    def once_home(someone: str) -> Standing:
        return _once_home(state, someone)._replace(fuel=0)

    return once_home(player) == max(once_home(other) for other in state.rivals(player))


def homecoming(state: State, player: str, may_stall: bool) -> float:
    """The worth of returning home. Only a raid that could still win is a reason to keep the others waiting."""
    free, point = state.owners.count(None), homecoming_points(state)
    if free:
        ending_soon = rounds_left(state) <= _TRIP_HOME_ROUNDS or free <= _FEW_PLANETS
        return 0.5 + 1.5 * point if ending_soon else 0.1 + 0.6 * point
    if may_stall and awaited_home(state) == [player]:
        ours = _once_home(state, player)
        ours = ours._replace(fuel=ours.fuel - _fuel_to_get_home(state, player))
        best = max(side_standing(state, other) for other in state.rivals(player))
        if ours > best:
            return 4.0
        if any(_is_in_reach(state, player, at) for at in _winning_raids(state, player, best.points - ours.points)):
            return -1.0
    return 2.0 + point


def _once_home(state: State, player: str) -> Standing:
    """The standing of the player's side when all of it has returned."""
    now, size = side_standing(state, player), len(state.side(player))
    return now._replace(points=now.points + homecoming_points(state) * (size - now.returned), returned=size)


def _is_in_reach(state: State, player: str, at: int) -> bool:
    """Whether the player could land there soon, and still have a round in hand for going home."""
    turns = turns_to_land(state, player, at)
    return turns is not None and turns < min(rounds_left(state), _TRIP_HOME_ROUNDS)


def _fuel_to_get_home(state: State, player: str) -> int:
    return min((ship.speed for ship in state.ships if ship.owner == player and ship.speed), default=_TRIP_HOME_FUEL)


def _winning_raids(state: State, player: str, points_behind: int) -> list[int]:
    return [
        planet.at
        for planet, owner in zip(state.board.planets, state.owners, strict=True)
        if planet.home in state.players
        and {planet.home, owner}.isdisjoint(state.side(player))
        and not is_guarded(state, planet.at)
        and 2 * planet.points >= points_behind
    ]
