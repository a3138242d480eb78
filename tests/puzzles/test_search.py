"""The search's short cuts lose nothing: it agrees with trying every legal action on the engine."""

from itertools import islice

import pytest

from core.actions import HANDS_OVER, Place
from core.board import Card, Planet, board_of
from core.cards import CARD_NAMES, GRAVITY
from core.dice import Dice
from core.engine import apply, legal_actions
from core.hexes import grid_of
from core.notation.read_position import read_position
from core.options import Options
from core.puzzles.puzzle import RIVAL, SOLVER, Cost, fuel_burnt, has_landed, play_round
from core.puzzles.rival import rival_turn
from core.puzzles.search import solve
from core.state import Ship, State


def small_position(seed, card):
    grid = grid_of(5, 4) if card in GRAVITY else grid_of(6, 6)
    dice = Dice(f"{seed} {card}".encode(), "small")
    target, other, ours, theirs, *spare = dice.shuffled(grid.cells)
    names = "wormhole", dice.pick(CARD_NAMES)
    cards = [Card(at, name, dice.below(6) if name in GRAVITY else None) for at, name in zip(spare, names, strict=False)]
    ship = Ship(SOLVER, ours, 1 + dice.below(2), dice.below(6), 2 + dice.below(2))
    ships = (Ship(SOLVER, other, fuel=dice.below(3)) if dice.below(4) == 0 else ship,)
    if seed % 2:
        (column, row), speed = grid.column_row(target), 1 + dice.below(3)
        ships += (Ship(RIVAL, grid.cell(column + speed, row) if seed % 8 < 7 else theirs, speed, 3, speed),)
    board = board_of(grid, [Planet(target), Planet(other), Planet(spare[-1])], cards)
    options = Options(launch=dice.pick(("free", "paid")), clock=0)
    return State(board, options, (SOLVER, RIVAL), (None,) * 3, ships, ((card,), ()), SOLVER, 1, 0), target


def whole_turns(state, fuel, last):
    for action in legal_actions(state):
        if last and state.moved and isinstance(action, Place):
            continue
        after, events = apply(state, action)
        if isinstance(action, HANDS_OVER):
            yield after, fuel + fuel_burnt(events)
        else:
            yield from whole_turns(after, fuel + fuel_burnt(events), last)


def brute_force(start, target, most_turns):
    layer = {(start, 0)}
    for turn in range(1, most_turns + 1):
        ends = {end for state, fuel in layer for end in whole_turns(state, fuel, turn == most_turns)}
        if arrived := [fuel for state, fuel in ends if has_landed(state, SOLVER, target)]:
            return Cost(turn, min(arrived))
        replies = ((rival_turn(state, target).state, fuel) for state, fuel in ends if turn < most_turns)
        layer = {(state, fuel) for state, fuel in replies if not has_landed(state, RIVAL, target)}
    return None


@pytest.mark.parametrize("card", ["gravity+1", "gravity-1", "wormhole", "pulsar", "blackhole"])
def test_the_search_agrees_with_brute_force(card):
    positions = (small_position(seed, card) for seed in range(5000))
    decided_by_the_card = (
        (start, target)
        for start, target in positions
        if solve(start, target, 2) and not solve(start.with_hand(SOLVER, ()), target, 2)
    )
    for start, target in *islice(positions, 2), *(next(decided_by_the_card) for _ in range(2)):
        found = solve(start, target, 2)
        assert (found and found.cost) == brute_force(start, target, 2)
        for actions in found.turns if found else ():
            start = play_round(start, target, actions)[-1].state
        assert has_landed(start, SOLVER, target) == bool(found)


def test_a_second_card_is_refused_since_the_proof_would_not_hold():
    start, target = small_position(0, "pulsar")
    with pytest.raises(ValueError, match="at most one card"):
        solve(start.with_hand(SOLVER, ("pulsar", "pulsar")), target, 2)


def test_a_wormhole_is_also_tried_as_an_exit_that_the_ship_could_not_reach():
    start = read_position(
        {
            "planets": [{"at": [12, 8]}, {"at": [0, 0]}],
            "cards": [{"at": [3, 2], "card": "wormhole"}],
            "ships": [{"at": [2, 2], "speed": 3, "dir": "E", "fuel": 3}],
            "hands": {SOLVER: ["wormhole"]},
        }
    )
    target = start.board.planets[0].at
    assert solve(start, target, 1).cost == brute_force(start, target, 1) == Cost(1, 3)
