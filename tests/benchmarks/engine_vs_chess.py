"""Random playouts of the engine against python-chess's: list the choices, pick one, apply it, test for the end."""

import random
from functools import partial
from statistics import median
from time import process_time

import chess

from core.actions import Place
from core.cards import GRAVITY
from core.engine import apply, choices
from core.options import PRESETS
from core.setup import deal_openly, new_game
from core.state import HOMES

ROUNDS = 5
SECONDS_A_ROUND = 1.0
MOST_ACTIONS = 1000


def new_position(preset, number):
    seed = str(number).encode()
    return deal_openly(new_game(seed, HOMES[: 2 + number % 3], PRESETS[preset]), seed)


def play_ours(state, rng):
    """Each card on offer counts as one choice; its hex is then drawn from the mask."""
    cells = len(state.board.grid.cells)
    played = 0
    while played < MOST_ACTIONS and not state.over:
        actions, placements = choices(state)
        pick = rng.randrange(len(actions) + len(placements))
        if pick < len(actions):
            action = actions[pick]
        else:
            card = list(placements)[pick - len(actions)]
            while not placements[card] >> (at := rng.randrange(cells)) & 1:
                pass
            action = Place(card, at, rng.randrange(6) if card in GRAVITY else None)
        state, _ = apply(state, action)
        played += 1
    return played


def play_chess(board, rng):
    played = 0
    while played < MOST_ACTIONS and not board.is_insufficient_material():
        moves = list(board.generate_legal_moves())
        if not moves:
            break
        board.push(rng.choice(moves))
        played += 1
    return played


def actions_a_second(set_up, play):
    """Of CPU time. Setting a game up is not timed."""
    spent = played = number = 0
    while spent < SECONDS_A_ROUND:
        number += 1
        game, rng = set_up(number), random.Random(number)
        started = process_time()
        played += play(game, rng)
        spent += process_time() - started
    return played / spent


def measure() -> dict[str, float]:
    rounds = [
        (
            actions_a_second(partial(new_position, "classic"), play_ours),
            actions_a_second(lambda _: chess.Board(), play_chess),
            actions_a_second(partial(new_position, "party"), play_ours),
        )
        for _ in range(ROUNDS)
    ]
    return {
        "engine_vs_chess": median(classic / theirs for classic, theirs, _ in rounds),
        "engine_vs_chess_party": median(party / theirs for _, theirs, party in rounds),
        "engine_actions_per_s": median(classic for classic, _, _ in rounds),
        "chess_actions_per_s": median(theirs for _, theirs, _ in rounds),
    }
