from typing import NamedTuple

from core.bots.levels import plan_turn
from core.engine import apply_all


class Played(NamedTuple):
    before: object
    actions: tuple
    after: object


def played(state, levels):
    """A whole match: its turns as a replay has them, and its last state with the hands face up."""
    turns = []
    while not state.over:
        before, actions = state, plan_turn(levels[state.players.index(state.actor)], state, b"test")
        state, _ = apply_all(state, actions)
        turns.append(Played(before.seen_by(None), actions, state.seen_by(None)))
    return turns, state
