"""The ladder's steps below the top one: a style of play, and how often the bot lapses into a worse one."""

from typing import NamedTuple

from core.bots.styles import BEGINNER, HARD, NORMAL, Style
from core.dice import Dice


class Form(NamedTuple):
    style: Style
    lapses: int = 0  # Of 100 turns, how many it plays as a beginner would.

    def style_now(self, dice: Dice) -> Style:
        return BEGINNER if dice.below(100) < self.lapses else self.style


# Weakest first. After a change, measure again: docs/bots.md says how.
FORMS = (
    Form(BEGINNER),
    Form(NORMAL, 87),
    Form(NORMAL, 70),
    Form(NORMAL, 43),
    Form(NORMAL, 5),
    Form(HARD, 24),
    Form(HARD),
)
