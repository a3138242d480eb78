"""The built-in bots by name."""

from core.actions import HANDS_OVER, Action
from core.bots import aimless, foresight
from core.bots.ladder import FORMS, Form
from core.bots.styles import EASY, HARD, NORMAL
from core.cards import HIDDEN
from core.dice import Dice
from core.engine import apply_all
from core.state import State

# Both are weakest first.
PLAIN_LEVELS = ("random", "easy", "normal", "hard")
LADDER = tuple(f"level{step}" for step in range(1, len(FORMS) + 2))
LEVELS = (*PLAIN_LEVELS, *LADDER)
LEVELS_IN_BRIEF = f"{', '.join(PLAIN_LEVELS)}, {LADDER[0]} to {LADDER[-1]}"

_FORMS = {"easy": Form(EASY), "normal": Form(NORMAL), "hard": Form(HARD), **dict(zip(LADDER[:-1], FORMS, strict=True))}


def plan_turn(level: str, view: State, seed: bytes, *, cards: bool = True) -> tuple[Action, ...]:
    """What `view.actor` does, up to and including the action after which somebody else acts."""
    state = own_view(view, cards=cards)
    dice = Dice(seed, f"bot {state.actor} {state.round} {len(state.moved)} {len(state.placed)} {len(state.offered)}")
    plan: tuple[Action, ...] = ()
    while not state.over and not (plan and isinstance(plan[-1], HANDS_OVER)):
        if level == "random":
            actions = aimless.play(state, dice)
        elif level == LADDER[-1]:
            actions = foresight.play(state, dice)
        else:
            actions = _FORMS[level].play(state, dice)
        state, _ = apply_all(state, actions)
        plan += actions
    return plan


def own_view(state: State, *, cards: bool = True) -> State:
    """The actor's view, with only the cards in hand that it can name and may play."""
    hand = tuple(card for card in state.hand(state.actor) if cards and card != HIDDEN)
    return state.seen_by(state.actor).with_hand(state.actor, hand)
