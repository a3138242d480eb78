"""Every puzzle that ships is proved again."""

from collections import Counter

import pytest

from client.puzzles.puzzles import PuzzleAttempt, all_puzzles
from core.actions import End
from core.puzzles.notation import read_puzzle, write_puzzle
from core.puzzles.puzzle import DIFFICULTIES, THEMES, Cost, PuzzleStatus, stars
from core.puzzles.search import solve
from scripts.puzzles import sieve
from scripts.puzzles.__main__ import RECIPES, find


def played(puzzle, turns):
    attempt = PuzzleAttempt(puzzle, "Player 1")
    for actions in turns:
        assert attempt.verdict is PuzzleStatus.OPEN
        attempt.play(actions)
    return attempt


def test_there_are_three_of_each_theme_and_difficulty_easiest_first():
    puzzles = all_puzzles()
    assert Counter((p.theme, p.difficulty) for p in puzzles) == {(t, d): 3 for t in THEMES for d in DIFFICULTIES}
    assert len({puzzle.start for puzzle in puzzles}) == 63
    turns = [sum(puzzle.par.turns for puzzle in puzzles[first : first + 21]) for first in (0, 21, 42)]
    assert turns == sorted(set(turns))


@pytest.mark.parametrize("puzzle", all_puzzles(), ids=lambda puzzle: puzzle.name)
def test_the_solution_meets_par_and_nothing_beats_it(puzzle):
    attempt = played(puzzle, puzzle.solution)
    assert (attempt.verdict, attempt.cost, attempt.stars) == (PuzzleStatus.SOLVED, puzzle.par, 3)
    turns, fuel = puzzle.par
    assert not solve(puzzle.start, puzzle.target, turns - 1) and not solve(puzzle.start, puzzle.target, turns, fuel - 1)
    assert sieve.obvious_moves(puzzle) and sieve.obvious_move_fails(puzzle)
    assert puzzle.difficulty == "hard" or sieve.needs_its_theme(puzzle)  # For those it would double the test's time.
    assert read_puzzle(write_puzzle(puzzle), puzzle.theme, puzzle.number) == puzzle


def test_another_way_to_meet_par_earns_three_stars_too():
    others = 0
    for puzzle in all_puzzles()[:21]:
        first = tuple(action for action in puzzle.solution[0] if not hasattr(action, "card"))[:-1]
        if other := solve(puzzle.start, puzzle.target, *puzzle.par, lambda move, _, first=first: move.actions != first):
            assert other.turns != puzzle.solution and played(puzzle, other.turns).stars == 3
            others += 1
    assert others >= 2


def test_the_sieve_drops_a_puzzle_that_the_obvious_move_solves():
    puzzle = all_puzzles()[0]
    ship = puzzle.start.ships[0]._replace(at=puzzle.start.board.grid.neighbours[puzzle.target][3], speed=1, heading=0)
    easy = puzzle._replace(start=puzzle.start._replace(ships=(ship,)), par=Cost(1, 1))
    assert not sieve.obvious_move_fails(easy) and not sieve.needs_its_theme(easy)
    assert played(easy, [(*sieve.obvious_moves(easy)[0].actions, End())]).stars == 3


def test_the_script_still_finds_what_is_stored():
    assert find(THEMES[0], 1, RECIPES[0]) == all_puzzles()[0]


@pytest.mark.parametrize(("turns", "fuel", "earned"), [(2, 4, 3), (2, 5, 2), (3, 1, 1)])
def test_stars(turns, fuel, earned):
    assert stars(Cost(2, 4), Cost(turns, fuel)) == earned
