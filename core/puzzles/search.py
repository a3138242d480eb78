"""The exhaustive search that proves a par: every turn open to one ship with at most one card, breadth first.

It leaves out only what cannot matter. A ship that is lost, or aloft with no fuel, can never land. A card changes
nothing until a ship enters it, so it is tried only on the hexes that the ship can enter in that turn and on the rival's
way ahead. A wormhole also changes the other wormholes, and is tried everywhere.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from core.actions import End, Place, Refuel
from core.board import Board, Card
from core.cards import GRAVITY, HOLES, WORMHOLE
from core.engine import first_steps
from core.events import Entered
from core.hexes import cells_in
from core.navigation.flights import Flight, flights
from core.puzzles.puzzle import RIVAL, SHIP, SOLVER, Actions, Cost
from core.puzzles.rival import rival_turn
from core.rules.placing import open_masks
from core.state import FULL_TANK, Ship, State

# Whether a move may be used, given the card that the solver has placed so far.
Permit = Callable[[Flight, Card | None], bool]


class Solution(NamedTuple):
    cost: Cost
    turns: tuple[Actions, ...]


class _Position(NamedTuple):
    ship: Ship
    rival: tuple[Ship, ...]  # Its ship, if it has one.
    card: Card | None  # Once it is placed.


def solve(
    start: State, target: int, most_turns: int, most_fuel: int | None = None, permit: Permit | None = None
) -> Solution | None:
    """The fewest turns, and in them the least fuel, to land on `target` before the rival. None past the limits."""
    search = _Search(start, target, permit)
    layer: dict[_Position, tuple[int, tuple[Actions, ...]]] = {search.first: (0, ())}
    for turn in range(1, most_turns + 1):
        best, reached, layer = None, layer, {}
        for position, (burnt, plan) in reached.items():
            for actions, ship, card in search.turns(position, most_turns - turn):
                fuel = burnt + max(0, position.ship.fuel - ship.fuel)
                arrived = ship.at == target and not ship.speed
                if most_fuel is not None and fuel + (not arrived) > most_fuel:  # A landing burns at least 1.
                    continue
                if arrived:
                    if best is None or fuel < best.cost.fuel:
                        best = Solution(Cost(turn, fuel), (*plan, actions))
                elif turn < most_turns and (after := search.after_reply(_Position(ship, position.rival, card))):
                    known = layer.get(after)
                    layer[after] = known if known and known[0] <= fuel else (fuel, (*plan, actions))
        if best:
            return best
    return None


class _Search:
    def __init__(self, start: State, target: int, permit: Permit | None) -> None:
        owners, hand = tuple(ship.owner for ship in start.ships), start.hand(SOLVER)
        if owners not in ((SOLVER,), (SOLVER, RIVAL)) or len(hand) > 1 or start.players != (SOLVER, RIVAL):
            raise ValueError(f"a puzzle gives {SOLVER} one ship and at most one card, and {RIVAL} at most one ship")
        self.first = _Position(start.ships[SHIP], start.ships[SHIP + 1 :], None)
        self._start, self._target, self._permit = start, target, permit
        self._held = hand[0] if hand else None
        self._board = cache(self._board_with)
        self._reply = cache(self._rival_move)

    def turns(self, position: _Position, turns_after: int) -> Iterator[tuple[Actions, Ship, Card | None]]:
        """Each turn, with the ship and the placed card after it. Those that keep the card come first, to win ties."""
        ship, _, placed = position
        state = self._state(position)
        if state.is_landed(ship):
            yield (Refuel(SHIP),), ship._replace(fuel=min(FULL_TANK, ship.fuel + 1)), placed
        moves = flights(state.board, state.options, ship, first_steps(state, SHIP)) or [Flight((), ship, [])]
        permitted = self._permitted(moves, placed)
        for move in permitted:
            yield (*move.actions, End()), move.ship, placed
        if self._held is None or placed:
            return
        yield from self._card_then_move(state, moves)
        if in_its_way := self._rival_way(position.rival, turns_after):
            for move in permitted:
                for card in self._placements(self._state(position._replace(ship=move.ship)), in_its_way):
                    yield (*move.actions, Place(card.name, card.at, card.heading), End()), move.ship, card

    def after_reply(self, position: _Position) -> _Position | None:
        """None if the puzzle is lost by then."""
        ship, rival, card = position
        if not ship.fuel and not self._start.is_landed(ship):
            return None
        if not rival:
            return position
        moved, _ = self._reply(rival[0], card)
        return None if moved.at == self._target and not moved.speed else _Position(ship, (moved,), card)

    def _card_then_move(self, state: State, moves: list[Flight]) -> Iterator[tuple[Actions, Ship, Card]]:
        entering: dict[int, list[int]] = {}  # For each hex, which of the openings lead into it.
        openings = first_steps(state, SHIP)
        for move in moves:
            for cell in move.path:
                entering.setdefault(cell, []).append(openings.index(move.actions[0]))
        diverted = {index for cell in state.board.wormholes for index in entering.get(cell, ())}
        diverted = diverted if self._held == WORMHOLE else set()
        for card in self._placements(state, state.board.grid.cells if diverted else entering):
            changed = [openings[index] for index in sorted(diverted.union(entering.get(card.at, ())))]
            for move in self._permitted(flights(self._board(card), state.options, state.ships[SHIP], changed), card):
                yield (Place(card.name, card.at, card.heading), *move.actions, End()), move.ship, card

    def _placements(self, state: State, cells: Iterable[int]) -> list[Card]:
        assert self._held
        open_mask = open_masks(state)[self._held in HOLES] & sum(1 << cell for cell in set(cells))
        headings = range(6) if self._held in GRAVITY else (None,)
        return [Card(cell, self._held, heading) for cell in cells_in(open_mask) for heading in headings]

    def _rival_way(self, rival: tuple[Ship, ...], turns: int) -> Iterable[int]:
        """The hexes on which the card could change the rival's next turns."""
        way: list[int] = []
        for ship in rival:
            for _ in range(turns):
                ship, entered = self._reply(ship, None)
                way += entered
        board = self._start.board
        return board.grid.cells if self._held == WORMHOLE and not set(way).isdisjoint(board.wormholes) else way

    def _rival_move(self, ship: Ship, card: Card | None) -> tuple[Ship, list[int]]:
        state = self._state(_Position(self.first.ship, (ship,), card))._replace(turn=RIVAL)
        route = rival_turn(state, self._target)
        return route.state.ships[-1], [event.at for event in route.events if isinstance(event, Entered)]

    def _permitted(self, moves: list[Flight], card: Card | None) -> list[Flight]:
        return [move for move in moves if self._permit(move, card)] if self._permit else moves

    def _board_with(self, card: Card | None) -> Board:
        return self._start.board.with_card(card) if card else self._start.board

    def _state(self, position: _Position) -> State:
        return self._start._replace(board=self._board(position.card), ships=(position.ship, *position.rival))
