"""The daily board: a duel whose layout, turn order, hands and bot all follow from a date."""

from core.actions import Action
from core.bots.levels import plan_turn
from core.options import PRESETS_OF_VERSION_1, Options
from core.setup import deal_openly, new_game
from core.state import State

PLAYER, BOT = "Zarv", "Cyra"
BOT_LEVEL = "normal"


def daily_start(day: str, options: Options = PRESETS_OF_VERSION_1["quick"]) -> State:
    """`day` is a date such as 2026-12-26. Stored matches are dealt again from it, so this must never change."""
    return deal_openly(new_game(daily_seed(day), (PLAYER, BOT), options), daily_seed(day))


def daily_seed(day: str) -> bytes:
    return f"daily board {day}".encode()


def daily_bot_turn(day: str, state: State) -> tuple[Action, ...]:
    return plan_turn(BOT_LEVEL, state, daily_seed(day))
