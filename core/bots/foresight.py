"""The top of the ladder: near the end of a game, it plays the rest out in its head before it chooses a turn.

In a play-out every seat plays as `hard`, the rivals with cards that they are likely to hold. If the turn that `hard`
would take ends in a loss, other good turns are played out until one wins or the work allowed is done.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, islice

from core.actions import Action
from core.bots import pilot
from core.bots.strategy.ending import rounds_left, suited_to_ending
from core.bots.styles import HARD, SECOND_THOUGHTS
from core.cards import DECK, HIDDEN
from core.dice import Dice
from core.engine import apply_all
from core.hexes import STANDARD_SIZE
from core.scoring import standing
from core.setup import deck_list
from core.state import State

Turn = tuple[Action, ...]
Lead = tuple[int, ...]  # Over the best rival: in points, then in each tie-break.

_LEVEL: Lead = (0, 0, 0, 0)
_WORK = 160  # For one turn. See `_work_of`.
# The end is in sight with so few planets free, or so few rounds left.
_FEW_PLANETS, _FEW_ROUNDS = 3, 3
_HOPELESS = -4  # A lead in points that not even a captured home would make good.
_CLOSE = 0.5  # A turn that seems this much worse than the best is not played out.


def play(state: State, dice: Dice) -> Turn:
    usual = usual_turn(state)
    if state.pending or (state.owners.count(None) > _FEW_PLANETS and rounds_left(state) > _FEW_ROUNDS):
        return usual
    future = _Future(with_likely_hands(state, dice))
    best, lead = usual, future.lead_after(usual)
    if lead is None or lead > _LEVEL or lead[0] < _HOPELESS:
        return usual
    enough = (_WORK - future.work) // 2  # With less than this, another play-out would hardly reach the end.
    tried = {usual}
    for turn in _other_turns(state, future):
        if turn not in tried:
            tried.add(turn)
            other = future.lead_after(turn)
            if other is not None and other > lead:
                best, lead = turn, other
        if lead > _LEVEL or future.work <= enough:
            break
    return best


@lru_cache(maxsize=512)
def usual_turn(view: State) -> Turn:
    """What `hard` does. The play-outs of one turn and the next have most of their positions in common."""
    return pilot.actions_of(pilot.plan(view, HARD))


def with_likely_hands(view: State, dice: Dice) -> State:
    """Deals the rivals the cards that are neither on the board nor in our hand. With one rival and one deck, that is
    the very hand that it holds."""
    left = Counter(deck_list(view.options, view.board.cards)) - Counter(view.hand(view.actor))
    unseen = cycle(dice.shuffled(left.elements()) or DECK)  # A custom position may hold more than a deck.
    hands = (tuple(sorted(islice(unseen, len(hand)))) if HIDDEN in hand else hand for hand in view.hands)
    return view._replace(hands=tuple(hands))


class _Future:
    def __init__(self, state: State) -> None:
        self._state = state
        self.work = _WORK - _work_of(state)  # What is left.

    def lead_after(self, turn: Turn) -> Lead | None:
        """At the end of the game. None if the work runs out first."""
        player = self._state.actor
        state, _ = apply_all(self._state, turn)
        while not state.over:
            self.work -= _work_of(state)
            if self.work < 0:
                return None
            state, _ = apply_all(state, usual_turn(state.seen_by(state.actor)))
        best = max(standing(state, other) for other in state.players if other != player)
        return tuple(ours - theirs for ours, theirs in zip(standing(state, player), best, strict=True))


def _other_turns(state: State, future: _Future) -> Iterator[Turn]:
    """The best turn in each other frame of mind, then the runners-up in the usual one."""
    style = suited_to_ending(state, HARD)
    for change in SECOND_THOUGHTS:
        future.work -= _work_of(state) // 2
        yield pilot.actions_of(pilot.plan(state, change(style)))
    future.work -= _work_of(state) // 2
    yield from map(pilot.actions_of, pilot.good_turns(state, style, _CLOSE))


def _work_of(state: State) -> int:
    """What it takes to plan a turn, where 1 is a turn of a standard duel in which no planet is free."""
    columns, rows = STANDARD_SIZE
    boards = max(1, len(state.board.grid.cells) // (columns * rows))
    return (1 + min(5, state.owners.count(None))) * boards * max(8, len(state.ships) + 4) // 8
