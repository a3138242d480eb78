"""Games between bots, stored one a line so that they are played only once."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from core.bots.levels import plan_turn
from core.dice import Dice
from core.engine import apply_all
from core.notation.actions import read_action, write_action
from core.notation.read_position import read_position
from core.notation.write_position import write_position
from core.options import PRESETS, PRESETS_OF_VERSION_1
from core.setup import deal_openly, new_game
from core.state import ALL_HOMES, State

RULES = {**PRESETS, "party-1": PRESETS_OF_VERSION_1["party"]}  # Replays of that one are still reviewed.

# Each seat draws from its table's list. Most tables are of equals, since the estimate does not know who plays.
_TABLES = (("normal",), ("normal",), ("easy",), ("easy", "normal"), ("normal", "hard"))
_TURNS_A_SLIP = 12  # Bots seldom lose or strand a ship, as people do. So in every other game some turns are random.

Game = list[State]  # Before each turn, and at the end.


def play(rules: str, sizes: Sequence[int], teams: int, numbers: range, path: Path) -> None:
    """Adds these games to the file. A game's number decides its size, its bots, its board and its deal."""
    options = RULES[rules]._replace(teams=teams)
    with path.open("a", encoding="utf-8") as file:
        for number in numbers:
            seed = f"review {rules} {number}".encode()
            state = deal_openly(new_game(seed, ALL_HOMES[: sizes[number % len(sizes)]], options), seed)
            start, dice, turns = write_position(state), Dice(seed, "bots"), []
            bots = {player: dice.pick(_TABLES[number % len(_TABLES)]) for player in state.players}
            while not state.over:
                slips = number % 2 and not dice.pick(range(_TURNS_A_SLIP))
                actions = plan_turn("random" if slips else bots[state.actor], state.seen_by(state.actor), seed)
                turns.append([write_action(action, state.board.grid) for action in actions])
                state, _ = apply_all(state, actions)
            print(json.dumps({"start": start, "bots": list(bots.values()), "turns": turns}), file=file, flush=True)


def read(paths: Iterable[Path]) -> Iterator[Game]:
    for path in paths:
        for line in path.read_text(encoding="utf-8").splitlines():
            stored = json.loads(line)
            states = [read_position(stored["start"])]
            for turn in stored["turns"]:
                actions = (read_action(action, states[0].board.grid) for action in turn)
                states.append(apply_all(states[-1], actions)[0])
            yield states
