"""The built-in bots by name."""

from collections.abc import Callable

from core.actions import HANDS_OVER, Action
from core.bots import aimless, easy
from core.cards import HIDDEN
from core.dice import Dice
from core.engine import apply_all
from core.state import State

# Gives at least one action for the actor, and nothing after one that hands over.
Policy = Callable[[State, Dice], tuple[Action, ...]]

_POLICIES: dict[str, Policy] = {"random": aimless.play, "easy": easy.play}
LEVELS = tuple(_POLICIES)  # Weakest first.


def plan_turn(level: str, view: State, seed: bytes, *, cards: bool = True) -> tuple[Action, ...]:
    """What `view.actor` does, up to and including the action after which somebody else acts."""
    state = own_view(view, cards=cards)
    dice = Dice(seed, f"bot {state.actor} {state.round} {len(state.moved)} {len(state.placed)} {len(state.offered)}")
    plan: tuple[Action, ...] = ()
    while not state.over and not (plan and isinstance(plan[-1], HANDS_OVER)):
        actions = _POLICIES[level](state, dice)
        state, _ = apply_all(state, actions)
        plan += actions
    return plan


def own_view(state: State, *, cards: bool = True) -> State:
    """The actor's view, with only the cards in hand that it can name and may play."""
    hand = tuple(card for card in state.hand(state.actor) if cards and card != HIDDEN)
    return state.seen_by(state.actor).with_hand(state.actor, hand)
