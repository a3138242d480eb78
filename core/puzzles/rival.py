"""A rival that holds its course, and lands on one planet if it gets there."""

from core.actions import Action, End, Fly, Land, Onward, Steer
from core.engine import choices
from core.routes import Route
from core.state import MoveQuestion, State


def rival_turn(state: State, target: int) -> Route:
    """The whole turn of the player on turn, who has one ship at most."""
    route = Route((), (), state)
    while route.state.turn == state.turn and not route.state.over:
        route = route.then(_next_action(route.state, target))
    return route


def _next_action(state: State, target: int) -> Action:
    legal = choices(state).actions
    if End() in legal:
        return End()
    number = state.fleet(state.turn)[0]
    _, at, speed, heading, _ = state.ships[number]
    assert at is not None
    if heading is None:  # A brake stopped it, so it sets off again.
        distances, neighbours = state.board.grid.distances_from(target), state.board.grid.neighbours[at]
        return Fly(number, 1, min(range(6), key=lambda way: distances[neighbours[way]]))
    if not isinstance(state.pending, MoveQuestion):
        return Fly(number, speed, heading)
    if state.pending.ask == "land":
        return Land() if at == target else Onward()
    return Steer(heading) if state.pending.ask == "steer" else legal[0]
