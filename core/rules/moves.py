"""Starting a move and answering its questions (rules 8, 12-18, 21, 37-39)."""

from core.actions import Action, Exit, Fly, Land, Onward, Steer, Stop
from core.errors import IllegalAction
from core.events import CourseSet, Event, Jumped, Rested, Steered
from core.rules.flight import travel, wormhole_exits
from core.rules.fuel import course_cost
from core.rules.landing import land
from core.state import TOP_SPEED, MoveQuestion, Ship, State, with_item

_OPEN_QUESTION = {
    "land": (21, "the ship must first land or go onward"),
    "steer": (39, "the ship must first pick a heading at the pulsar"),
    "exit": (37, "the ship must first pick a wormhole to leave by"),
}


def own_ship(state: State, number: int) -> tuple[Ship, int]:
    """A ship of the player on turn that is still on the board, and its cell."""
    if not 0 <= number < len(state.ships):
        raise IllegalAction(8, f"there is no ship {number}")
    ship = state.ships[number]
    if ship.owner != state.turn:
        raise IllegalAction(8, f"ship {number} is {ship.owner}'s, and it is {state.turn}'s turn")
    if ship.at is None:
        raise IllegalAction(40, f"ship {number} is lost")
    return ship, ship.at


def fly(state: State, action: Fly, events: list[Event]) -> State:
    number, speed, heading = action.ship, action.speed, action.heading
    ship, at = _ship_to_move(state, number)
    landed = state.is_landed(ship)
    if not 1 <= speed <= TOP_SPEED:
        raise IllegalAction(12, f"a ship flies at speed 1 to {TOP_SPEED}")
    _check_heading(heading)
    if landed and speed != 1:
        raise IllegalAction(17, "a ship leaves a planet at speed 1")
    cost = course_cost(ship, landed, speed, heading, state.options)
    if cost > ship.fuel:
        raise IllegalAction(14 if ship.speed else 17, f"that course needs {cost} fuel, and the ship has {ship.fuel}")
    events.append(CourseSet(number, speed, heading, cost))
    ship = Ship(ship.owner, at, speed, heading, ship.fuel - cost)
    ship, question = travel(state.board, state.options, number, ship, 0, events)
    return state._replace(ships=with_item(state.ships, number, ship), moved=(*state.moved, number), pending=question)


def stop(state: State, action: Stop, events: list[Event]) -> State:
    number = action.ship
    ship, at = _ship_to_move(state, number)
    if not ship.speed:
        raise IllegalAction(18, "only a flying ship can stop")
    if ship.speed > ship.fuel:
        raise IllegalAction(13, f"stopping needs {ship.speed} fuel, and the ship has {ship.fuel}")
    state = state._replace(moved=(*state.moved, number))
    if at in state.board.planet_at:
        return land(state, number, at, events)
    events.append(Rested(number, at, ship.speed))
    return state._replace(ships=with_item(state.ships, number, Ship(ship.owner, at, 0, None, ship.fuel - ship.speed)))


def answer(state: State, question: MoveQuestion, action: Action, events: list[Event]) -> State:
    number = question.ship
    ship, at = own_ship(state, number)
    match question.ask, action:
        case "land", Land():
            return land(state, number, at, events)
        case "land", Onward():
            pass
        case "steer", Steer(heading):
            _check_heading(heading)
            events.append(Steered(number, at, heading))
            ship = ship._replace(heading=heading)
        case "exit", Exit(exit_cell):
            if exit_cell not in wormhole_exits(state.board, at):
                raise IllegalAction(38, "the ship must leave by another wormhole")
            events.append(Jumped(number, at, exit_cell))
            ship = ship._replace(at=exit_cell)
        case _:
            raise IllegalAction(*_OPEN_QUESTION[question.ask])
    ship, next_question = travel(state.board, state.options, number, ship, question.steps, events)
    return state._replace(ships=with_item(state.ships, number, ship), pending=next_question)


def _ship_to_move(state: State, number: int) -> tuple[Ship, int]:
    found = own_ship(state, number)
    if number in state.moved:
        raise IllegalAction(8, "a ship moves once in a turn")
    if state.moved and state.options.fleet == "one":
        raise IllegalAction("fleet", "only one ship moves in a turn")
    return found


def _check_heading(heading: int) -> None:
    if not 0 <= heading < 6:
        raise IllegalAction(2, "a hex has six headings")
