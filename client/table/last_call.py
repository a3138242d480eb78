"""The end of the game drawing near, in words: what is announced, and the countdown."""

from client.text.catalogue import tr, tr_plural
from core.rules.clock import is_last_call, rounds_left
from core.state import State

FINAL_ROUNDS = 3  # From here on, the clock is shown as urgent.


def begins_last_call(before: State, after: State) -> bool:
    return None in before.owners and is_last_call(after)


def is_final_round(state: State) -> bool:
    """Whether the game surely ends with this round. Before last call a new colony could still put the clock back."""
    return rounds_left(state) == 1 and None not in state.owners


def announcement(before: State, after: State) -> str:
    """What everyone is told after this turn, if anything."""
    if begins_last_call(before, after):
        return tr("Last call! Every planet is taken, and round {round} is the last.", round=after.deadline)
    if after.round == before.round or rounds_left(after) != 1:
        return ""
    if is_final_round(after):
        return tr("Last round! The game ends when everyone has played.")
    return tr("Last round, unless somebody colonizes a planet.")


def countdown(state: State) -> str:
    """The rounds left, this one included. Empty while the end is not in sight."""
    left = rounds_left(state)
    if left is None or state.over or (left > FINAL_ROUNDS and not is_last_call(state)):
        return ""
    if left == 1:
        return tr("Last round")
    if is_last_call(state):
        return tr_plural("Last call: {count} round left", "Last call: {count} rounds left", left)
    return tr_plural("Clock: {count} round left", "Clock: {count} rounds left", left)
