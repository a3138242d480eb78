"""A match as a review gets it: the public positions, and the cards that are known."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from core.actions import Action, Place
from core.cards import HIDDEN
from core.state import State

Unplayed = Mapping[str, tuple[str, ...]]  # The cards left at the end, of the players whose cards are known.


class PlayedTurn(Protocol):
    @property
    def before(self) -> State: ...
    @property
    def actions(self) -> tuple[Action, ...]: ...
    @property
    def after(self) -> State: ...


def position_at(turns: Sequence[PlayedTurn], index: int, unplayed: Unplayed) -> State:
    """Before that turn, with every card face up that its holder went on to place, or is known to have kept."""
    state = turns[index].before
    for player in state.players:
        later = (action for turn in turns[index:] if turn.before.actor == player for action in turn.actions)
        known = sorted([*(action.card for action in later if isinstance(action, Place)), *unplayed.get(player, ())])
        state = state.with_hand(player, (*known, *[HIDDEN] * (len(state.hand(player)) - len(known))))
    return state
