"""Every way that one ship's move can end. Like `core.routes`, but with no whole states, for trying thousands."""

from collections.abc import Iterable
from typing import NamedTuple

from core.actions import Action, Exit, Fly, Land, Onward, Steer, Stop
from core.board import Board
from core.events import Entered, Event
from core.options import Options
from core.rules.flight import travel, wormhole_exits
from core.rules.fuel import course_cost
from core.state import MoveQuestion, Ship

_LAND, _ONWARD = Land(), Onward()
_STEERS = tuple(map(Steer, range(6)))


class Flight(NamedTuple):
    actions: tuple[Action, ...]
    ship: Ship  # Afterwards.
    events: list[Event]

    @property
    def path(self) -> list[int]:
        return [event.at for event in self.events if isinstance(event, Entered)]


def flights(board: Board, options: Options, ship: Ship, openings: Iterable[Fly | Stop]) -> list[Flight]:
    owner, at, speed, _, fuel = ship
    found: list[Flight] = []
    landed = not speed and at in board.planet_at
    for opening in openings:
        if isinstance(opening, Stop):
            found.append(Flight((opening,), Ship(owner, at, 0, None, fuel - speed), []))
        else:
            left = fuel - course_cost(ship, landed, opening.speed, opening.heading, options)
            under_way = Flight((opening,), Ship(owner, at, opening.speed, opening.heading, left), [])
            _fly_on(board, options, under_way, 0, found, set())
    return found


def answers(board: Board, options: Options, ship: Ship, question: MoveQuestion) -> list[Flight]:
    """The ways to finish a move that waits at a question."""
    found: list[Flight] = []
    _answer(board, options, Flight((), ship, []), question, found, set())
    return found


def _fly_on(
    board: Board, options: Options, flight: Flight, steps: int, found: list[Flight], seen: set[tuple[Ship, int]]
) -> None:
    actions, ship, events = flight
    ship, question = travel(board, options, 0, ship, steps, events)
    if question is None:
        found.append(Flight(actions, ship, events))
    elif (ship, question.steps) not in seen:  # Clusters of pulsars and wormholes would multiply without end.
        seen.add((ship, question.steps))
        _answer(board, options, Flight(actions, ship, events), question, found, seen)


def _answer(
    board: Board,
    options: Options,
    flight: Flight,
    question: MoveQuestion,
    found: list[Flight],
    seen: set[tuple[Ship, int]],
) -> None:
    owner, at, speed, heading, fuel = flight.ship
    replies: list[tuple[Action, Ship]]
    if question.ask == "land":
        found.append(Flight((*flight.actions, _LAND), Ship(owner, at, 0, None, fuel - speed), flight.events))
        replies = [(_ONWARD, flight.ship)]
    elif question.ask == "steer":
        replies = [(steer, Ship(owner, at, speed, steer.heading, fuel)) for steer in _STEERS]
    else:
        replies = [(Exit(cell), Ship(owner, cell, speed, heading, fuel)) for cell in wormhole_exits(board, at)]
    for reply, ship in replies:
        _fly_on(board, options, Flight((*flight.actions, reply), ship, flight.events[:]), question.steps, found, seen)
