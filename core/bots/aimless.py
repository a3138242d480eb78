"""The `random` bot."""

from core.actions import Action, Place
from core.cards import GRAVITY
from core.dice import Dice
from core.engine import choices
from core.hexes import cells_in
from core.state import State


def play(state: State, dice: Dice) -> tuple[Action, ...]:
    """Any legal action. All the placements of one card count as one choice, or they would drown the rest."""
    actions, placements = choices(state)
    pick = dice.below(len(actions) + len(placements))
    if pick < len(actions):
        return (actions[pick],)
    card = list(placements)[pick - len(actions)]
    at = dice.pick(list(cells_in(placements[card])))
    return (Place(card, at, dice.below(6) if card in GRAVITY else None),)
