"""The daily board: a duel whose layout, turn order, hands and bot all follow from a date."""

from core.actions import Action
from core.bots.levels import plan_turn
from core.options import PRESETS_OF_VERSION_1
from core.setup import deal_openly, new_game
from core.state import State

PLAYER, BOT = "Zarv", "Cyra"
BOT_LEVEL = "normal"


def daily_start(day: str) -> State:
    """`day` is a date such as 2026-12-26."""
    return deal_openly(new_game(_seed(day), (PLAYER, BOT), PRESETS_OF_VERSION_1["quick"]), _seed(day))


def daily_bot_turn(day: str, state: State) -> tuple[Action, ...]:
    """The same position gets the same reply, from the actor's own view."""
    return plan_turn(BOT_LEVEL, state, _seed(day))


def _seed(day: str) -> bytes:
    return f"daily board {day}".encode()
