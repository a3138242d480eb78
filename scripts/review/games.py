"""Games between bots, stored one a line so that they are played only once."""

import json
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from core.bots.levels import plan_turn
from core.dice import Dice
from core.engine import apply_all
from core.notation.actions import read_action, write_action
from core.options import PRESETS
from core.setup import deal_openly, new_game
from core.state import HOMES, State

KINDS = tuple(product(("party", "classic"), (2, 3, 4)))
# Each seat draws from its table's list. Most tables are of equals, since the estimate does not know who plays.
_TABLES = (*[("normal",)] * 4, *[("easy",)] * 3, *[("easy", "normal")] * 2, ("normal", "hard", "hard"))
# Bots seldom lose or strand a ship, as people do. So in every other run of games, some turns are played at random.
_RUN, _TURNS_A_SLIP = 600, 12


class Game(NamedTuple):
    number: int
    states: list[State]  # Before each turn, and at the end.


def play(numbers: range, path: Path) -> None:
    """Adds these games to the file. A game's number decides its rules, its bots, its board and its deal."""
    with path.open("a", encoding="utf-8") as file:
        for number in numbers:
            state, dice = _opening(number), Dice(_seed(number), "bots")
            table = _TABLES[number // len(KINDS) % len(_TABLES)]
            bots = {player: dice.pick(table) for player in state.players}
            turns = []
            while not state.over:
                slips = number // _RUN % 2 and not dice.pick(range(_TURNS_A_SLIP))
                actions = plan_turn("random" if slips else bots[state.actor], state.seen_by(state.actor), _seed(number))
                turns.append([write_action(action, state.board.grid) for action in actions])
                state, _ = apply_all(state, actions)
            print(json.dumps({"number": number, "bots": list(bots.values()), "turns": turns}), file=file, flush=True)


def read(path: Path, numbers: range) -> Iterator[Game]:
    for line in path.read_text(encoding="utf-8").splitlines():
        stored = json.loads(line)
        number = stored["number"]
        if number not in numbers:
            continue
        states = [_opening(number)]
        for turn in stored["turns"]:
            states.append(apply_all(states[-1], (read_action(action, states[0].board.grid) for action in turn))[0])
        yield Game(number, states)


def _seed(number: int) -> bytes:
    return f"review {number}".encode()


def _opening(number: int) -> State:
    preset, players = KINDS[number % len(KINDS)]
    return deal_openly(new_game(_seed(number), HOMES[:players], PRESETS[preset]), _seed(number))
