"""A ship's way across the board, through whatever cards it meets (rules 12, 21, 32-40)."""

from core.board import Board
from core.cards import BLACK_HOLE, GRAVITY, PULSAR
from core.events import Assisted, Entered, Event, Jumped, Lost, Rested
from core.options import Options
from core.rules.landing import may_land
from core.state import TOP_SPEED, MoveQuestion, Ship
from core.tuples import make

ShipFields = tuple[str, int | None, int, int | None, int]  # Those of a Ship, which is slower to make.


def travel(
    board: Board, options: Options, number: int, ship: ShipFields, steps: int, events: list[Event]
) -> tuple[Ship, MoveQuestion | None]:
    """Carry a flying ship on from `steps` hexes along, until its move is over or its owner must choose."""
    owner, at, speed, heading, fuel = ship
    assert at is not None and heading is not None
    question, neighbours, card_at = None, board.grid.neighbours, board.card_at
    while steps < speed and not question:
        origin, at = at, neighbours[at][heading]
        steps += 1
        events.append(make(Entered, (number, origin, at, heading)))
        card = card_at.get(at)
        if card is None:
            if at in board.planet_at and may_land(speed, fuel, steps, options):
                question = MoveQuestion("land", number, steps)
        elif card.heading is not None:
            speed, heading = min(speed + GRAVITY[card.name], TOP_SPEED), card.heading
            events.append(Assisted(number, at, GRAVITY[card.name], speed, heading))
            if -speed > fuel:
                return _lose(number, owner, at, card.name, events), None
            if speed <= 0:
                events.append(Rested(number, at, -speed))
                return Ship(owner, at, 0, None, fuel + speed), None
        elif card.name == BLACK_HOLE:
            return _lose(number, owner, at, card.name, events), None
        elif card.name == PULSAR:
            question = MoveQuestion("steer", number, steps)
        elif len(exits := wormhole_exits(board, at)) > 1:
            question = MoveQuestion("exit", number, steps)
        elif exits:
            events.append(Jumped(number, at, exits[0]))
            at = exits[0]
    return make(Ship, (owner, at, speed, heading, fuel)), question


def wormhole_exits(board: Board, entrance: int | None) -> list[int]:
    return [cell for cell in board.wormholes if cell != entrance]


def _lose(number: int, owner: str, at: int, card: str, events: list[Event]) -> Ship:
    events.append(Lost(number, at, card))
    return Ship(owner, None, 0, None, 0)
