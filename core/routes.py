"""Whole moves: an opening action with the answers that follow it, played out on the real engine."""

from collections.abc import Iterator
from typing import NamedTuple

from core.actions import Action, Fly, Onward
from core.engine import apply, choices, first_steps
from core.events import Event
from core.rules.turn import movable_ships
from core.state import MoveQuestion, State

EVERY_QUESTION = ("land", "steer", "exit")


class Route(NamedTuple):
    actions: tuple[Action, ...]
    events: tuple[Event, ...]
    state: State  # Afterwards. Its `pending` is set if the route stops at a question.

    def then(self, action: Action) -> "Route":
        state, events = apply(self.state, action)
        return Route((*self.actions, action), (*self.events, *events), state)


def routes(state: State, ship: int, answering: tuple[str, ...] = EVERY_QUESTION) -> Iterator[Route]:
    """Each way to make this ship's move, or to go on with it. A route stops at a question not in `answering`."""
    start = Route((), (), state)
    if isinstance(state.pending, MoveQuestion):
        if state.pending.ship == ship:
            for action in choices(state).actions:
                yield from branches(start.then(action), answering)
    elif not state.pending and not state.over and ship in movable_ships(state):
        for action in first_steps(state, ship):
            yield from branches(start.then(action), answering)


def branches(route: Route, answering: tuple[str, ...] = EVERY_QUESTION) -> Iterator[Route]:
    question = route.state.pending
    if isinstance(question, MoveQuestion) and question.ask in answering:
        for action in choices(route.state).actions:
            yield from branches(route.then(action), answering)
    else:
        yield route


def as_next_turn(state: State, player: str) -> State:
    """The same board at the start of this player's turn, for looking ahead."""
    return state._replace(turn=player, moved=(), placed=(), offered=(), pending=None, over=None)


def coasting(state: State, number: int) -> Route | None:
    """Where a flying ship goes next if it burns nothing, as far as its first pulsar or choice of wormhole."""
    ship = state.ships[number]
    if ship.heading is None:
        return None
    route = Route((), (), as_next_turn(state, ship.owner)).then(Fly(number, ship.speed, ship.heading))
    while isinstance(route.state.pending, MoveQuestion) and route.state.pending.ask == "land":
        route = route.then(Onward())
    return route
