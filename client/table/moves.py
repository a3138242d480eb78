"""Where a ship can end its move, and by which routes. Every route is played out by the engine."""

from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import NamedTuple

from core.actions import Action, Exit, Fly, Land, Steer
from core.events import Claimed, CourseSet, Entered, Landed, Lost, Rested, Returned
from core.routes import Route, branches, routes
from core.state import State


class Move(NamedTuple):
    ship: int
    route: Route
    end: int
    paid: int
    lands: bool
    lost: bool
    beyond: bool = False  # It goes on past a pulsar or a choice of wormholes.

    @property
    def opening(self) -> Action:
        return self.route.actions[0]


def move_of(state: State, ship: int, route: Route) -> Move:
    end, paid, lands, lost = route.state.ships[ship].at, 0, False, False
    for event in route.events:
        if isinstance(event, CourseSet | Landed | Rested):
            paid += event.paid
            lands = isinstance(event, Landed)
        elif isinstance(event, Lost):
            end, lost = event.at, True
    assert end is not None
    return Move(
        ship, route, end, paid, lands, lost, any(isinstance(later, Steer | Exit) for later in route.actions[1:])
    )


class _Opening(NamedTuple):
    """All that can follow one first action."""

    action: Action
    moves: list[Move]
    entered: set[int]


def _play_out(state: State, ship: int, begun: Route) -> _Opening:
    near = list(branches(begun, ("land",)))
    far = [whole for route in near if route.state.pending for whole in branches(route)]
    landings = [route for route in far if isinstance(route.actions[-1], Land)]
    entered = {event.at for route in near + far for event in route.events if isinstance(event, Entered)}
    return _Opening(begun.actions[0], [move_of(state, ship, route) for route in near + landings], entered)


class MoveMap:
    """A ship's moves, by where they end.

    A move stops at a pulsar or a choice of wormholes, where a new map goes on. Only landings are followed further.
    """

    def __init__(self, state: State, ship: int, openings: list[_Opening]) -> None:
        self.state = state
        self.ship = ship
        self._openings = openings
        self.moves = tuple(sorted([move for each in openings for move in each.moves], key=_preference))
        self.ending = _by_hex([(move.end, move) for move in sorted(self.moves, key=lambda move: not move.lands)])
        # A pulsar's arrows, or the wormholes to leave by.
        answers = self.moves if state.pending else ()
        self.handles = _by_hex([(self._handle(move.opening), move) for move in answers if not move.beyond])

    @cached_property
    def entered(self) -> set[int]:
        """Every hex on any of the routes."""
        return {cell for opening in self._openings for cell in opening.entered}

    def with_card(self, after: State, cells: Collection[int]) -> "MoveMap":
        """Only to be shown: the moves that enter none of `cells` are not played again, and lack the card."""
        openings = [
            old if old.entered.isdisjoint(cells) else _play_out(after, self.ship, Route((), (), after).then(old.action))
            for old in self._openings
        ]
        return MoveMap(after, self.ship, openings)

    def offered_at(self, cell: int, fly_on: bool = False) -> list[Move]:
        """The routes that a click on this hex can take, the one offered first."""
        ending = list(self.ending.get(cell, ()))
        if fly_on and cell in self.state.board.planet_at:
            return [move for move in ending if not move.lands] + self._passing(cell)
        if cell == self.state.ships[self.ship].at and self.state.pending:
            return ending
        more = [move for move in self.handles.get(cell, ()) if move.end != cell]
        is_piece = cell in self.state.board.card_at or cell in self.state.board.planet_at
        return ending + more or (self._passing(cell) if is_piece else [])

    def beginning_with(self, opening: Action, fly_on: bool = False) -> list[Move]:
        """The moves that open with this action, a landing that gains something first."""
        moves = [move for move in self.moves if move.opening == opening]
        if fly_on:
            return [move for move in moves if not move.lands] or moves
        return sorted(moves, key=lambda move: (not _gains(move), move.beyond, not move.lands))

    def _passing(self, cell: int) -> list[Move]:
        return [
            move
            for move in self.moves
            if move.end != cell and any(isinstance(event, Entered) and event.at == cell for event in move.route.events)
        ]

    def _handle(self, opening: Action) -> int | None:
        at = self.state.ships[self.ship].at
        if isinstance(opening, Steer) and at is not None:
            return self.state.board.grid.neighbours[at][opening.heading]
        return opening.at if isinstance(opening, Exit) else None


@lru_cache(maxsize=16)
def move_map(state: State, ship: int) -> MoveMap:
    return MoveMap(state, ship, [_play_out(state, ship, begun) for begun in routes(state, ship, answering=())])


def _by_hex(moves: list[tuple[int | None, Move]]) -> Mapping[int, tuple[Move, ...]]:
    found: dict[int, tuple[Move, ...]] = {}
    for cell, move in moves:
        if cell is not None:
            found[cell] = (*found.get(cell, ()), move)
    return MappingProxyType(found)


def _preference(move: Move) -> tuple[bool, int, int, int]:
    return (
        move.lost,
        move.paid,
        len(move.route.actions) * move.beyond,
        move.opening.speed if isinstance(move.opening, Fly) else 0,
    )


def _gains(move: Move) -> bool:
    return any(isinstance(event, Claimed | Returned) for event in move.route.events)
