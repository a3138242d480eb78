"""What may go wrong with a move or a turn, said before it is final."""

from functools import lru_cache
from typing import NamedTuple

from client.text.names import ordinal, sentence, ship_name
from core.actions import Action
from core.board import Board
from core.cards import BLACK_HOLE
from core.engine import apply
from core.events import Landed, Lost
from core.options import Options
from core.routes import Route, as_next_turn, coasting, routes
from core.rules.landing import is_guarded
from core.scoring import place_of
from core.state import Ship, State


class Danger(NamedTuple):
    text: str
    confirm: bool = False  # End turn takes a second press.
    grave: bool = True


def ship_dangers(before: State, after: State, number: int) -> list[Danger]:
    """For a ship whose move is over. A plight that it was already in needs no confirming."""
    was, ship, name = before.ships[number], after.ships[number], sentence(ship_name(after, number))
    if ship.at is None:
        return [Danger(f"{name} will be lost", confirm=True)] if was.at is not None else []
    if after.pending:
        return []
    dangers = []
    if _cannot_land(after, ship):
        unless = ", unless a gravity brake slows it" if ship.speed and ship.fuel else ""
        dangers.append(Danger(f"{name} can never land again{unless}", confirm=not _cannot_land(before, was)))
    ahead = coasting(after, number)
    if ahead and (lost := loss_on(ahead)):
        cause = "Black hole" if lost.card == BLACK_HOLE else "Deadly brake"
        if all(loss_on(route) for route in routes(as_next_turn(after, ship.owner), number)):
            dangers.append(Danger(f"{cause} ahead, and {ship_name(after, number)} cannot avoid it", confirm=True))
        else:
            dangers.append(Danger(f"{cause} ahead: {ship_name(after, number)} must steer next turn", grave=False))
    return dangers


def home_danger(state: State, player: str) -> Danger | None:
    if not is_home_open(state, player):
        return None
    if raid := raid_on_home(state, player):
        return Danger(f"Home unguarded: {raid[0]} can capture it next turn")
    return Danger("Home unguarded", grave=False)


def turn_dangers(start: State, state: State, closing: Action) -> list[Danger]:
    """All that the player should know before ending the turn with `closing`, the gravest first."""
    player, final = state.turn, apply(state, closing)[0]
    if final.over:
        place = place_of(final, player)
        return [Danger(f"This ends the game: you finish {ordinal(place)}", confirm=True)] if place > 1 else []
    dangers = [danger for number in state.fleet(player) for danger in ship_dangers(start, state, number)]
    dangers += filter(None, [home_danger(state, player)])
    return sorted(dangers, key=lambda danger: (not danger.confirm, not danger.grave))


def is_home_open(state: State, player: str) -> bool:
    """Still the player's, with no ship landed on it, and somebody left who might take it."""
    rivals = any(ship.owner != player and ship.at is not None for ship in state.ships)
    return rivals and state.holder_of_home(player) == player and not is_guarded(state, _home_cell(state, player))


def raid_on_home(state: State, player: str) -> tuple[str, Route] | None:
    """An opponent who can land on this player's open home next turn, and how."""
    if is_home_open(state, player):
        for ship in state.ships:
            if ship.owner != player and ship.at is not None:
                route = _landing_route(state.board, state.options, ship, _home_cell(state, player))
                if route:
                    return ship.owner, route
    return None


def loss_on(route: Route) -> Lost | None:
    return next((event for event in route.events if isinstance(event, Lost)), None)


def _cannot_land(state: State, ship: Ship) -> bool:
    # A resting ship pays 1 to start and 1 to land.
    return ship.fuel < ship.speed if ship.speed else ship.fuel < 2 and not state.is_landed(ship)


def _home_cell(state: State, player: str) -> int:
    return state.board.planets[state.board.homes[player]].at


@lru_cache(maxsize=64)
def _landing_route(board: Board, options: Options, ship: Ship, target: int) -> Route | None:
    """Ships never block each other, so this one flies alone and the answer holds for the whole turn."""
    alone = State(board, options, (ship.owner,), (None,) * len(board.planets), (ship,), ((),), ship.owner, 1, 1)
    landings = (r for r in routes(alone, 0) if any(isinstance(e, Landed) and e.at == target for e in r.events))
    return next(landings, None)
