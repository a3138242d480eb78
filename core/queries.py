"""Questions about a position that a player's screen asks, answered here so that it restates no rule."""

from functools import lru_cache

from core.actions import Action, Fly, Stop
from core.board import Board
from core.events import Landed, Lost
from core.options import Colonies, Options
from core.routes import Route, as_next_turn, coasting, routes
from core.rules.fleet import moves_one_ship
from core.rules.fuel import course_cost, course_costs
from core.rules.landing import is_guarded
from core.state import TOP_SPEED, Ship, State


def opening_costs(state: State, opening: Action) -> dict[str, int]:
    """The fuel that the first action of a move burns, item by item, whether or not the ship has it."""
    if isinstance(opening, Fly):
        ship = state.ships[opening.ship]
        return course_costs(ship, state.is_landed(ship), opening.speed, opening.heading, state.options)
    return {"stop": state.ships[opening.ship].speed} if isinstance(opening, Stop) else {}


def open_speeds(state: State, ship: Ship) -> range:
    """The speeds that the ship may choose, fuel aside. 0 is a stop."""
    return range(0 if ship.speed else 1, 2 if state.is_landed(ship) else TOP_SPEED + 1)


def landing_cost(speed: int) -> int:
    return speed


def can_land_again(state: State, ship: Ship) -> bool:
    """Whether its fuel pays for any landing, with no help from a card."""
    if ship.speed:
        return ship.fuel >= landing_cost(ship.speed)
    return state.is_landed(ship) or ship.fuel >= 1 + landing_cost(1)


def is_dry(state: State, ship: Ship) -> bool:
    """Whether a landed ship has too little fuel to lift off and land again."""
    return ship.fuel < course_cost(ship, True, 1, 0, state.options) + landing_cost(1)


def must_move(state: State, ship: Ship) -> bool:
    """Whether a turn that is no refuel turn has to move this ship."""
    return bool(ship.speed) and not moves_one_ship(state)


def stays_with_first_owner(state: State, cell: int) -> bool:
    """Whether this planet can never be captured."""
    home = state.board.planets[state.board.planet_at[cell]].home
    return home not in state.players and state.options.colonies == Colonies.PERMANENT


def loss_on(route: Route) -> Lost | None:
    return next((event for event in route.events if isinstance(event, Lost)), None)


def loss_ahead(state: State, number: int) -> Lost | None:
    """How the ship is lost next turn if it only coasts."""
    ahead = coasting(state, number)
    return loss_on(ahead) if ahead else None


def is_doomed(state: State, number: int) -> bool:
    """Whether every move open to a flying ship next turn loses it."""
    return all(loss_on(route) for route in routes(as_next_turn(state, state.ships[number].owner), number))


def home_cell(state: State, player: str) -> int:
    return state.board.planets[state.board.homes[player]].at


def is_home_open(state: State, player: str) -> bool:
    """Whether the home is still the player's, with no ship landed on it and a rival left who might take it."""
    rivals = any(ship.owner not in state.side(player) and ship.at is not None for ship in state.ships)
    return rivals and state.holder_of_home(player) == player and not is_guarded(state, home_cell(state, player))


def raid_on_home(state: State, player: str) -> tuple[str, Route] | None:
    """An opponent who can land on this player's open home next turn, and how."""
    if is_home_open(state, player):
        for ship in state.ships:
            if ship.owner not in state.side(player) and ship.at is not None:
                route = _landing_route(state.board, state.options, ship, home_cell(state, player))
                if route:
                    return ship.owner, route
    return None


@lru_cache(maxsize=64)
def _landing_route(board: Board, options: Options, ship: Ship, target: int) -> Route | None:
    """Ships never block each other, so this one flies alone and the answer holds for the whole turn."""
    alone = State(board, options, (ship.owner,), (None,) * len(board.planets), (ship,), ((),), ship.owner, 1, 1)
    landings = (r for r in routes(alone, 0) if any(isinstance(e, Landed) and e.at == target for e in r.events))
    return next(landings, None)
