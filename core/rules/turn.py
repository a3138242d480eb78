"""Ending a turn, by moving or by refuelling, and with it perhaps the game (rules 7-11, 41-43)."""

from core.actions import End, Refuel
from core.errors import Illegal, IllegalAction
from core.events import Event, Refuelled, TurnEnded
from core.options import Launch
from core.rules.fleet import moves_one_ship
from core.rules.moves import own_ship
from core.state import FULL_TANK, Ending, Ship, State, with_item
from core.tuples import make


def movable_ships(state: State) -> list[int]:
    """The ships that the player on turn can still move."""
    turn, moved = state.turn, state.moved
    if moved and moves_one_ship(state):
        return []
    movable = []
    for number, ship in enumerate(state.ships):
        if ship.owner == turn and number not in moved and (ship.fuel or ship.speed or _lifts_off_empty(state, ship)):
            movable.append(number)
    return movable


def _lifts_off_empty(state: State, ship: Ship) -> bool:
    return state.options.launch == Launch.FREE and state.is_landed(ship)


def may_end(state: State, movable: list[int]) -> bool:
    return all(state.moved and not state.ships[number].speed for number in movable)


def awaited_home(state: State) -> list[str]:
    """The players whose return the end still waits for."""
    return [
        player
        for player in state.players
        if player not in state.returned
        and any(ship.owner == player and (ship.fuel or state.is_landed(ship)) for ship in state.ships)
    ]


def end(state: State, _action: End, events: list[Event]) -> State:
    if not state.moved and movable_ships(state):
        raise IllegalAction(Illegal.NOTHING_MOVED)
    for number, ship in enumerate(state.ships):
        if number not in state.moved and ship.owner == state.turn and ship.speed and not moves_one_ship(state):
            raise IllegalAction(Illegal.FLYING_SHIP_UNMOVED)
    return _pass_turn(state, state.ships, events)


def refuel(state: State, action: Refuel, events: list[Event]) -> State:
    ship, _ = own_ship(state, action.ship)
    if state.moved or state.placed:
        raise IllegalAction(Illegal.TURN_BEGUN)
    if not state.is_landed(ship):
        raise IllegalAction(Illegal.NOT_LANDED)
    fuel = min(ship.fuel + 1, FULL_TANK)
    events.append(Refuelled(action.ship, fuel - ship.fuel))
    return _pass_turn(state, with_item(state.ships, action.ship, Ship(ship.owner, ship.at, 0, None, fuel)), events)


def _pass_turn(state: State, ships: tuple[Ship, ...], events: list[Event]) -> State:
    events.append(make(TurnEnded, (state.turn,)))
    players = state.players
    following = players[players.index(state.turn) + 1 - len(players)]
    round_complete = following == players[0]
    after = state.with_new_turn(ships, following, state.round + round_complete)
    ending = _ending(after, round_complete)
    return after._replace(turn=state.turn, round=state.round, over=ending) if ending else after


def _ending(after: State, round_complete: bool) -> Ending | None:
    if None not in after.owners and not awaited_home(after):
        return "conquest"
    if round_complete and after.options.clock and after.round > after.deadline:
        return "clock"
    return None
