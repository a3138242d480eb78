"""The daily board: a duel whose layout, turn order, hands and bot all follow from a date."""

from core.options import Options
from core.setup import deal_openly, new_game
from core.state import State

PLAYER, BOT = "Zarv", "Cyra"
BOT_LEVEL = "level4"
FIRST_BOT_LEVEL = "normal"  # Boards that were begun in 1.1 finish against it.
BOT_LEVELS = FIRST_BOT_LEVEL, BOT_LEVEL


def daily_start(day: str, options: Options) -> State:
    """`day` is a date such as 2026-12-26. Stored matches are dealt again from it, so this must never change."""
    return deal_openly(new_game(daily_seed(day), (PLAYER, BOT), options), daily_seed(day))


def daily_seed(day: str) -> bytes:
    return f"daily board {day}".encode()
