"""A turn of `hard` at a table of six, against one at a table of four."""

from time import process_time

from core.bots.levels import plan_turn
from core.engine import apply_all
from core.navigation.chart import chart_of
from core.options import PRESETS
from tests.core.bots.positions import opening

GAMES = 3


def seconds_of_each_turn(state):
    while not state.over:
        chart_of.cache_clear()
        started = process_time()
        actions = plan_turn("hard", state, b"")
        yield process_time() - started
        state, _ = apply_all(state, actions)


def measure() -> dict[str, float]:
    turns = {4: [], 6: []}
    for number in range(GAMES):
        for seats, seconds in turns.items():
            seconds += seconds_of_each_turn(opening(number, seats, PRESETS["party"]))
    usual, large = (sum(seconds) / len(seconds) for seconds in turns.values())
    return {"large_board_vs_usual": large / usual, "large_board_turn_ms": 1000 * large}
