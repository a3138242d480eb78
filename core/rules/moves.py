"""Starting a move and answering its questions (rules 8, 12-18, 21, 37-39)."""

from core.actions import Action, Exit, Fly, Land, Onward, Steer, Stop
from core.errors import Illegal, IllegalAction
from core.events import CourseSet, Event, Jumped, Rested, Steered
from core.options import Fleet
from core.rules.fleet import moves_one_ship
from core.rules.flight import travel, wormhole_exits
from core.rules.fuel import course_cost
from core.rules.landing import land
from core.state import TOP_SPEED, MoveQuestion, Ship, State
from core.tuples import make

_UNANSWERED = {
    "land": Illegal.LANDING_UNANSWERED,
    "steer": Illegal.PULSAR_UNANSWERED,
    "exit": Illegal.WORMHOLE_UNANSWERED,
}


def own_ship(state: State, number: int) -> tuple[Ship, int]:
    """A ship of the player on turn that is still on the board, and its cell."""
    ships = state.ships
    if not 0 <= number < len(ships):
        raise IllegalAction(Illegal.NO_SUCH_SHIP, ship=number)
    ship = ships[number]
    if ship.owner != state.turn:
        raise IllegalAction(Illegal.NOT_YOUR_SHIP, ship=number, owner=ship.owner, player=state.turn)
    if ship.at is None:
        raise IllegalAction(Illegal.SHIP_LOST, ship=number)
    return ship, ship.at


def fly(state: State, action: Fly, events: list[Event]) -> State:
    number, speed, heading = action.ship, action.speed, action.heading
    ship, at = own_ship(state, number)
    if state.moved:
        _check_further_move(state, number)
    owner, _, flying, _, fuel = ship
    board, options = state.board, state.options
    landed = not flying and at in board.planet_at
    if not 1 <= speed <= TOP_SPEED:
        raise IllegalAction(Illegal.NO_SUCH_SPEED, top=TOP_SPEED)
    if not 0 <= heading < 6:
        raise IllegalAction(Illegal.NO_SUCH_HEADING)
    if landed and speed != 1:
        raise IllegalAction(Illegal.FAST_LAUNCH)
    cost = course_cost(ship, landed, speed, heading, options)
    if cost > fuel:
        raise IllegalAction(Illegal.COURSE_TOO_DEAR if flying else Illegal.START_TOO_DEAR, cost=cost, fuel=fuel)
    events.append(make(CourseSet, (number, speed, heading, cost)))
    ship, question = travel(board, options, number, (owner, at, speed, heading, fuel - cost), 0, events)
    return state.with_move(number, ship, (*state.moved, number), question)


def stop(state: State, action: Stop, events: list[Event]) -> State:
    number = action.ship
    ship, at = own_ship(state, number)
    if state.moved:
        _check_further_move(state, number)
    if not ship.speed:
        raise IllegalAction(Illegal.NOT_FLYING)
    if ship.speed > ship.fuel:
        raise IllegalAction(Illegal.STOP_TOO_DEAR, cost=ship.speed, fuel=ship.fuel)
    moved = (*state.moved, number)
    if at in state.board.planet_at:
        return land(state.with_move(number, ship, moved, None), number, at, events)
    events.append(Rested(number, at, ship.speed))
    return state.with_move(number, Ship(ship.owner, at, 0, None, ship.fuel - ship.speed), moved, None)


def answer(state: State, question: MoveQuestion, action: Action, events: list[Event]) -> State:
    number = question.ship
    ship, at = own_ship(state, number)
    match question.ask, action:
        case "land", Land():
            return land(state, number, at, events)
        case "land", Onward():
            pass
        case "steer", Steer(heading):
            if not 0 <= heading < 6:
                raise IllegalAction(Illegal.NO_SUCH_HEADING)
            events.append(Steered(number, at, heading))
            ship = ship._replace(heading=heading)
        case "exit", Exit(exit_cell):
            if exit_cell not in wormhole_exits(state.board, at):
                raise IllegalAction(Illegal.NO_SUCH_EXIT)
            events.append(Jumped(number, at, exit_cell))
            ship = ship._replace(at=exit_cell)
        case _:
            raise IllegalAction(_UNANSWERED[question.ask])
    ship, next_question = travel(state.board, state.options, number, ship, question.steps, events)
    return state.with_move(number, ship, state.moved, next_question)


def _check_further_move(state: State, number: int) -> None:
    if number in state.moved:
        raise IllegalAction(Illegal.ALREADY_MOVED)
    if moves_one_ship(state):
        raise IllegalAction(Illegal.SECOND_SHIP if state.options.fleet == Fleet.ONE else Illegal.SECOND_SHIP_IN_OPENING)
