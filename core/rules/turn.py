"""Ending a turn, by moving or by refuelling, and with it perhaps the game (rules 7-11, 41-43)."""

from core.actions import End, Refuel
from core.errors import Illegal, IllegalAction
from core.events import Event, Refuelled, TurnEnded
from core.rules.fleet import moves_one_ship
from core.rules.fuel import can_move
from core.rules.moves import own_ship
from core.state import FULL_TANK, Ending, State, with_item


def movable_ships(state: State) -> list[int]:
    """The ships that the player on turn can still move."""
    if state.moved and moves_one_ship(state):
        return []
    turn, moved = state.turn, state.moved
    return [
        number
        for number, ship in enumerate(state.ships)
        if ship.owner == turn and number not in moved and can_move(ship, state.is_landed(ship), state.options)
    ]


def may_end(state: State, movable: list[int]) -> bool:
    return not movable or (bool(state.moved) and not any(state.ships[number].speed for number in movable))


def awaited_home(state: State) -> list[str]:
    """The players whose return the end still waits for."""
    return [
        player
        for player in state.players
        if player not in state.returned
        and any(ship.owner == player and (ship.fuel or state.is_landed(ship)) for ship in state.ships)
    ]


def end(state: State, _action: End, events: list[Event]) -> State:
    if not may_end(state, movable_ships(state)):
        raise IllegalAction(Illegal.FLYING_SHIP_UNMOVED if state.moved else Illegal.NOTHING_MOVED)
    return _pass_turn(state, events)


def refuel(state: State, action: Refuel, events: list[Event]) -> State:
    ship, _ = own_ship(state, action.ship)
    if state.moved or state.placed:
        raise IllegalAction(Illegal.TURN_BEGUN)
    if not state.is_landed(ship):
        raise IllegalAction(Illegal.NOT_LANDED)
    fuel = min(ship.fuel + 1, FULL_TANK)
    events.append(Refuelled(action.ship, fuel - ship.fuel))
    return _pass_turn(state._replace(ships=with_item(state.ships, action.ship, ship._replace(fuel=fuel))), events)


def _pass_turn(state: State, events: list[Event]) -> State:
    events.append(TurnEnded(state.turn))
    following = (state.players.index(state.turn) + 1) % len(state.players)
    if ending := _ending(state, round_complete=following == 0):
        return state._replace(moved=(), placed=(), offered=(), over=ending)
    turn, round_number = state.players[following], state.round + (following == 0)
    return state._replace(moved=(), placed=(), offered=(), turn=turn, round=round_number)


def _ending(state: State, round_complete: bool) -> Ending | None:
    if None not in state.owners and not awaited_home(state):
        return "conquest"
    if round_complete and state.options.clock and state.round >= state.deadline:
        return "clock"
    return None
