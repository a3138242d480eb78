"""A pair of `hard` bots against a pair that cannot see each other's ships.

python -m tests.core.bots.teamwork GAMES SEED
"""

import sys

from core.bots.levels import plan_turn
from core.engine import apply_all
from core.errors import IllegalAction
from core.options import PRESETS
from core.scoring import result
from core.setup import deal_openly, new_game
from core.state import HOMES, Ship


def play_alone(state):
    partners = set(state.side(state.actor)) - {state.actor}
    view = state._replace(ships=tuple(Ship(s.owner, None, fuel=0) if s.owner in partners else s for s in state.ships))
    try:
        return apply_all(state, plan_turn("hard", view, b""))[0]
    except IllegalAction:  # It laid a card where its partner is.
        return apply_all(state, plan_turn("hard", view, b"", cards=False))[0]


def main(games, seed):
    wins = 0.0
    for number in range(games):
        key = f"{seed} {number}".encode()
        state = deal_openly(new_game(key, HOMES, PRESETS["party"]._replace(teams=2)), key)
        aware = state.teams[1 - number % 2]
        while not state.over:
            state = apply_all(state, plan_turn("hard", state, b""))[0] if state.actor in aware else play_alone(state)
        winners = result(state).winners
        wins += (aware[0] in winners) * len(aware) / len(winners)
    print(f"The pair that plays together won {wins:g} of {games}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
