"""The ladder's steps below the top one: a character, and how often its mind wanders."""

from typing import NamedTuple

from core.actions import Action
from core.bots import pilot
from core.bots.styles import HARD, NORMAL, Style
from core.dice import Dice
from core.state import State


class Form(NamedTuple):
    style: Style
    lapses: int = 0  # Of 100 turns, in how many its mind wanders.

    def play(self, view: State, dice: Dice) -> tuple[Action, ...]:
        style = self.style
        if dice.below(100) < self.lapses:
            view, style = _dimly_seen(view, dice), _dreamy(style)
        return pilot.actions_of(pilot.plan(view, style))


def _dimly_seen(view: State, dice: Dice) -> State:
    """It looks at only one of its cards, and takes most of the free planets for its own already."""
    free = dice.shuffled(index for index, owner in enumerate(view.owners) if owner is None)
    overlooked = free[: 2 * len(free) // 3]
    owners = tuple(view.actor if index in overlooked else owner for index, owner in enumerate(view.owners))
    return view._replace(owners=owners).with_hand(view.actor, tuple(dice.shuffled(view.hand(view.actor))[:1]))


def _dreamy(style: Style) -> Style:
    """It thinks of one planet at a time, is in no hurry, forgets its home, and lays a card for the least reason."""
    return style._replace(stops=1, patience=0.992, raid=min(style.raid, 0.3), guard=0.0, caution=0.0, card_price=-0.04)


_LEARNER = NORMAL._replace(reads_plans=True, block=0.6)

# Weakest first. After a change, measure again: docs/bots.md says how.
FORMS = (
    Form(NORMAL, 100),
    Form(_LEARNER._replace(patience=0.985, fuel=0.12, block=0.3), 97),
    Form(_LEARNER._replace(block=1.8), 76),
    Form(_LEARNER._replace(patience=0.94, fuel=0.06), 61),
    Form(HARD._replace(raid=1.2, guard=0.0, card_price=0.12), 23),
    Form(HARD._replace(raid=0.6, guard=1.6), 23),
    Form(HARD),
)
