"""Puzzles as JSON."""

from typing import Any

from core.notation.actions import read_action, write_action
from core.notation.read_position import read_position
from core.notation.values import read_cell, write_cell
from core.notation.write_position import write_position
from core.puzzles.puzzle import Cost, Puzzle

_SET_UP = ("options", "planets", "ships", "cards", "hands")


def read_puzzle(given: dict[str, Any], theme: str, number: int) -> Puzzle:
    start = read_position(given["position"])
    grid = start.board.grid
    solution = tuple(tuple(read_action(action, grid) for action in turn) for turn in given["solution"])
    target = read_cell(given["target"], "target", grid)
    return Puzzle(theme, number, given["difficulty"], start, target, Cost(**given["par"]), solution)


def write_puzzle(puzzle: Puzzle) -> dict[str, Any]:
    grid, position = puzzle.start.board.grid, write_position(puzzle.start)
    return {
        "difficulty": puzzle.difficulty,
        "target": write_cell(puzzle.target, grid),
        "par": puzzle.par._asdict(),
        "position": {field: position[field] for field in _SET_UP},
        "solution": [[write_action(action, grid) for action in turn] for turn in puzzle.solution],
    }
