"""The route planner's first answer on a full board, against one turn of `hard` in the same position."""

from statistics import mean
from time import process_time

from core.bots.levels import plan_turn
from core.navigation.approach import approach_to
from core.navigation.chart import chart_of
from core.navigation.voyages import best
from core.options import PRESETS
from tests.core.bots.positions import opening, turns

GAMES = 6
FEWEST_CARDS = 16


def seconds(work, *arguments):
    """Of CPU time, with nothing known about the board beforehand."""
    approach_to.cache_clear()
    chart_of.cache_clear()
    started = process_time()
    work(*arguments)
    return process_time() - started


def measure() -> dict[str, float]:
    routes, bot_turns = [], []
    for number in range(GAMES):
        states = turns(
            opening(number, 4, PRESETS[("party", "classic")[number % 2]]),
            ["hard", "random", "normal", "random"],
            most_rounds=12,
        )
        full = [state for state in states if len(state.board.cards) >= FEWEST_CARDS and not state.over]
        for state in (state for state in full if state.turn == state.players[0]):
            bot_turns.append(seconds(plan_turn, "hard", state, b""))
            ship = max(state.fleet(state.turn), key=lambda number: state.ships[number].fuel)
            routes += [seconds(best, state, ship, target) for target in list(state.board.planet_at)[::3]]
    return {"route_vs_turn": mean(routes) / mean(bot_turns), "route_ms": 1000 * mean(routes)}
