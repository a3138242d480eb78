"""When the game will end, and whether a player wants it to."""

from core.bots.styles import BRISK, Style
from core.navigation.reach import turns_to_land
from core.rules import clock
from core.rules.landing import is_guarded
from core.rules.turn import awaited_home
from core.scoring import homecoming_points, place_of, standing
from core.state import FULL_TANK, HOMES, State

_FOREVER = 99
_RESTLESS_ROUNDS = 13
_TRIP_HOME_ROUNDS = 6
_TRIP_HOME_FUEL = 3
_HOPELESS_ROUNDS = 4
_FEW_PLANETS = 4


def rounds_left(state: State) -> int:
    """Counting this one."""
    return min(_FOREVER, clock.rounds_left(state) or _FOREVER)


def is_dragging(state: State, rounds: int = _RESTLESS_ROUNDS) -> bool:
    """Whether nothing has been colonized for long, as only a long clock or none allows."""
    allowed = state.options.clock if None in state.owners else clock.last_call_rounds(state)
    return state.round - (state.deadline - allowed) >= rounds


def suited_to_ending(state: State, style: Style) -> Style:
    """Bots hurry under brisk rules, and in a game that drags they play to finish."""
    if is_brisk(state):
        style = BRISK.get(style, style)
    if not is_dragging(state):
        return style
    guard = 0.0 if is_dragging(state, 2 * _RESTLESS_ROUNDS) else style.guard
    return style._replace(
        races=False, reads_plans=False, raid=0.0, guard=guard, caution=0.0, fuel=0.01, card_price=0.01
    )


def is_brisk(state: State) -> bool:
    """Whether a house rule against slow endings is in force. Without one, a seed must always give the same game."""
    return bool(state.options.last_call or homecoming_points(state))


def is_level(state: State, player: str) -> bool:
    """Whether, as things stand, returning and fuel would decide between this player and the best of the others."""

    def once_home(someone: str) -> tuple[int, int]:
        points, planets, returned, _ = standing(state, someone)
        return points + homecoming_points(state) * (not returned), planets

    return once_home(player) == max(once_home(other) for other in state.players if other != player)


def homecoming(state: State, player: str, wily: bool) -> float:
    """The worth of returning home. A wily player puts off an ending that it would lose while it still has hope."""
    free = state.owners.count(None)
    if is_brisk(state):
        return _brisk_homecoming(state, player, wily)
    if free:
        stalled = rounds_left(state) <= _TRIP_HOME_ROUNDS or free <= len(state.players)
        return 0.3 if stalled else 0.1
    urgency = 3.0 if is_level(state, player) else 0.8
    if not wily:
        return urgency
    if awaited_home(state) != [player]:
        # In a crowd, whoever is behind keeps its say in when the game ends.
        has_hope = len(state.players) > 2 and place_of(state, player) > 1 and rounds_left(state) > _HOPELESS_ROUNDS
        return 0.05 if has_hope else urgency
    ours = standing(state, player)
    best = max(standing(state, other) for other in state.players if other != player)
    if ours._replace(returned=True, fuel=ours.fuel - _fuel_to_get_home(state, player)) > best:
        return 4.0
    if rounds_left(state) > _TRIP_HOME_ROUNDS // 2 and _winning_raids(state, player, best.points - ours.points):
        return -1.0
    if rounds_left(state) > _TRIP_HOME_ROUNDS and is_level(state, player) and _may_win_on_fuel(state, player):
        return -1.0
    return urgency


def _brisk_homecoming(state: State, player: str, wily: bool) -> float:
    """Only a raid that could still win is a reason to keep the others waiting."""
    free, point = state.owners.count(None), homecoming_points(state)
    if not wily and len(state.players) == len(HOMES):
        # The planets go in a few rounds, so those who move last depend on raids. An early return would cut these off.
        return (0.3 if free <= _FEW_PLANETS else 0.1) if free else 3.0 if is_level(state, player) else 1.0
    if free:
        ending_soon = rounds_left(state) <= _TRIP_HOME_ROUNDS or free <= _FEW_PLANETS
        return 0.5 + 1.5 * point if ending_soon else 0.1 + 0.6 * point
    if wily and awaited_home(state) == [player]:
        ours = standing(state, player)
        fuel = ours.fuel - _fuel_to_get_home(state, player)
        ours = ours._replace(points=ours.points + point, returned=True, fuel=fuel)
        best = max(standing(state, other) for other in state.players if other != player)
        if ours > best:
            return 4.0
        if any(_is_in_reach(state, player, at) for at in _winning_raids(state, player, best.points - ours.points)):
            return -1.0
    return 2.0 + point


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
        and player not in (planet.home, owner)
        and not is_guarded(state, planet.at)
        and 2 * planet.points >= points_behind
    ]


def _may_win_on_fuel(state: State, player: str) -> bool:
    def most_fuel(owner: str) -> int:
        return sum(FULL_TANK if state.is_landed(ship) else ship.fuel for ship in state.ships if ship.owner == owner)

    return all(most_fuel(player) - _TRIP_HOME_FUEL > most_fuel(other) for other in state.players if other != player)
