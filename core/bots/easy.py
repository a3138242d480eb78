"""The `easy` bot: flies slowly to the nearest free planet, and goes home when there is none."""

from core.actions import Accept, Action, End, Refuel
from core.dice import Dice
from core.routes import Route, routes
from core.rules.turn import may_end, movable_ships
from core.state import MoveQuestion, State


def play(state: State, _dice: Dice) -> tuple[Action, ...]:
    if isinstance(state.pending, MoveQuestion):
        return _best_route(state, state.pending.ship).actions
    if state.pending:
        return (Accept(),)
    movable = movable_ships(state)
    for number in movable:
        ship = state.ships[number]
        if ship.speed or (_targets(state) and (ship.fuel >= 3 or not state.is_landed(ship))):
            return _best_route(state, number).actions
    landed = [number for number in state.fleet(state.turn) if state.is_landed(state.ships[number])]
    if landed and not state.moved and not state.placed:
        return (Refuel(min(landed, key=lambda number: state.ships[number].fuel)),)
    return (End(),) if may_end(state, movable) else _best_route(state, movable[0]).actions


def _targets(state: State) -> list[int]:
    free = [planet.at for planet, owner in zip(state.board.planets, state.owners, strict=True) if owner is None]
    if free or state.turn in state.returned:
        return free
    return [planet.at for planet in state.board.planets if planet.home == state.turn]


def _best_route(state: State, number: int) -> Route:
    targets = _targets(state)

    def cost(route: Route) -> int:
        ship = route.state.ships[number]
        if ship.at is None or ship.fuel < ship.speed:
            return 1000
        if ship.at in targets and not ship.speed:
            return -100 - ship.fuel
        steps = state.board.grid.distances_from(ship.at)
        return 3 * min((steps[at] for at in targets), default=0) + 2 * (ship.speed - ship.fuel) + (not ship.speed)

    return min(routes(state, number), key=cost)
