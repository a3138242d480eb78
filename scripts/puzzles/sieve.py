"""What a position must pass to be kept: the obvious move fails, and par cannot be met without the theme."""

import math

from core.actions import End
from core.board import Card
from core.engine import first_steps
from core.events import Assisted, Entered, Jumped
from core.hexes import Grid
from core.navigation.flights import Flight, flights
from core.puzzles.puzzle import RIVAL, SHIP, SOLVER, Puzzle, PuzzleStatus, fuel_burnt, has_landed, play_round, verdict
from core.puzzles.rival import rival_turn
from core.puzzles.search import Permit, solve
from core.routes import as_next_turn
from core.state import State

EMPTY_TANK = 3  # At most, at the start.


def obvious_moves(puzzle: Puzzle) -> list[Flight]:
    """The first moves that end nearest the target as the eye sees it, of those that leave fuel to land if any do."""
    start, grid = puzzle.start, puzzle.start.board.grid
    moves = flights(start.board, start.options, start.ships[SHIP], first_steps(start, SHIP))
    moves = [move for move in moves if move.ship.at is not None and move.ship.speed <= move.ship.fuel] or moves
    gaps = [
        (round(math.dist(_place(grid, move.ship.at), _place(grid, puzzle.target)), 3), move)
        for move in moves
        if move.ship.at is not None
    ]
    return [move for gap, move in gaps if gap == min(gap for gap, _ in gaps)]


def obvious_move_fails(puzzle: Puzzle) -> bool:
    for move in obvious_moves(puzzle):
        played = play_round(puzzle.start, puzzle.target, (*move.actions, End()))
        state, fuel_left = played[-1].state, puzzle.par.fuel - fuel_burnt(played[0].events)
        if verdict(puzzle, state) is PuzzleStatus.SOLVED and fuel_left >= 0:
            return False
        if verdict(puzzle, state) is PuzzleStatus.OPEN and solve(state, puzzle.target, puzzle.par.turns - 1, fuel_left):
            return False
    return True


def needs_its_card(puzzle: Puzzle) -> bool:
    return not _meets_par(puzzle, puzzle.start.with_hand(SOLVER, ()))


def needs_its_theme(puzzle: Puzzle) -> bool:
    start = puzzle.start

    def without(kind: type, sign: int = 0) -> Permit:
        return lambda move, _: not any(isinstance(e, kind) and sign * getattr(e, "boost", 0) >= 0 for e in move.events)

    match puzzle.theme:
        case "slingshot":
            return not _meets_par(puzzle, start, without(Assisted, 1))
        case "braking":
            return not _meets_par(puzzle, start, without(Assisted, -1))
        case "wormholes":
            return not _meets_par(puzzle, start, without(Jumped))
        case "edge":
            return not _meets_par(puzzle, start, lambda move, _: not _wraps(start.board.grid, move))
        case "raid":  # The guard is home one turn after par.
            return _rival_lands_within(puzzle, puzzle.par.turns)
        case "blocking":  # Past the easy ones, the one card must serve the solver's own ship too.
            serves_both = puzzle.difficulty == "easy" or not _meets_par(puzzle, start, _avoids_own_card)
            return _rival_lands_within(puzzle, puzzle.par.turns - 1) and serves_both
    return start.ships[SHIP].fuel <= min(EMPTY_TANK, puzzle.par.fuel)


def stays_on_the_board(puzzle: Puzzle) -> bool:
    """Whether neither ship crosses an edge in the solution."""
    state = puzzle.start
    for actions in puzzle.solution:
        played = play_round(state, puzzle.target, actions)
        state = played[-1].state
        if any(_wraps(state.board.grid, Flight((), state.ships[SHIP], list(turn.events))) for turn in played):
            return False
    return True


def _meets_par(puzzle: Puzzle, start: State, permit: Permit | None = None) -> bool:
    return solve(start, puzzle.target, *puzzle.par, permit) is not None


def _avoids_own_card(move: Flight, card: Card | None) -> bool:
    return card is None or card.at not in move.path


def _rival_lands_within(puzzle: Puzzle, turns: int) -> bool:
    """If no card is placed."""
    state = puzzle.start
    for _ in range(turns):
        state = rival_turn(as_next_turn(state, RIVAL), puzzle.target).state
        if has_landed(state, RIVAL, puzzle.target):
            return True
    return False


def _wraps(grid: Grid, move: Flight) -> bool:
    steps = (event for event in move.events if isinstance(event, Entered))
    return any(math.dist(_place(grid, step.origin), _place(grid, step.at)) > 1.5 for step in steps)


def _place(grid: Grid, cell: int) -> tuple[float, float]:
    column, row = grid.column_row(cell)
    return column + row % 2 / 2, row * math.sqrt(3) / 2
