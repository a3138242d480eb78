import pytest

from client.puzzles.puzzles import all_puzzles
from core.actions import Place
from core.puzzles.search import solve
from tests.client.puzzle_scenes import named, open_puzzle, play_turns, puzzle_failed


def test_every_puzzle_is_solved_by_mouse_and_leads_to_the_next(make_desk):
    desk = make_desk()
    desk.use("Puzzles")
    desk.press("enter")
    for puzzle in all_puzzles():
        assert desk.screen.activity.attempt.puzzle == puzzle
        play_turns(desk, puzzle.solution)
        assert "That is par" in desk.text and "…" not in desk.text, puzzle.name
        desk.use("Next")
    later = make_desk()
    later.use("Play alone")
    assert "189 stars · 1 day in a row" in later.text


@pytest.mark.parametrize("name", ["blocking-7", "empty-tank-9", "wormholes-5"])
def test_a_puzzle_is_solved_by_keyboard(desk, name):
    play_turns(desk, open_puzzle(desk, name).solution, desk.keyboard)
    assert desk.app.progress.stars == {name: 3}


def test_a_slower_way_earns_one_star_and_a_better_try_replaces_it(desk):
    slow, puzzle = next(
        (found, puzzle)
        for puzzle in all_puzzles()
        if not puzzle.start.hands[0]
        and (found := solve(puzzle.start, puzzle.target, puzzle.last_turn, puzzle.par.fuel - 1))
    )
    open_puzzle(desk, puzzle.name)
    play_turns(desk, slow.turns)
    assert f"Solved in {slow.cost.turns} turns" in desk.text and desk.app.progress.stars == {puzzle.name: 1}
    desk.use("Try again")
    play_turns(desk, puzzle.solution)
    assert desk.app.progress.stars == {puzzle.name: 3}


def test_the_rival_lands_first_unless_blocked_and_undo_goes_back(desk):
    puzzle_failed(desk)
    assert "Cyra landed there first." in desk.text and not desk.app.progress.stars
    desk.use("Undo")
    desk.wait(1)
    assert desk.turn.state == named("blocking-1").start


def test_a_hint_shows_the_card_and_costs_two_stars(desk):
    puzzle = open_puzzle(desk, "slingshot-3")
    desk.use("Hint")
    desk.wait(0.1)
    assert isinstance(puzzle.solution[0][0], Place) and "Par needs the card there." in desk.text
    desk.press("escape")
    play_turns(desk, puzzle.solution)
    assert "You had a hint" in desk.text and desk.app.progress.stars == {puzzle.name: 1}


def test_off_the_solutions_path_a_hint_says_so_and_is_free(desk):
    puzzle = open_puzzle(desk, "slingshot-3")
    desk.run(desk.mouse.play([Place(puzzle.start.hands[0][0], 100, 0)]))
    desk.wait(1)
    desk.use("Hint")
    assert "follow another way" in desk.text and not desk.screen.activity.attempt.hinted
