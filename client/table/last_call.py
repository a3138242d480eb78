"""The end of the game drawing near, in words.

While a planet is free, a new colony puts the clock back. So the clock is mentioned only when it is near, and calmly.
Bells and countdowns are for an end that is fixed.
"""

from client.text.catalogue import tr, tr_plural
from core.rules.clock import is_last_call, rounds_left, turns_until_deadline
from core.state import State

_NEAR_ROUNDS = 3


def begins_last_call(before: State, after: State) -> bool:
    return None in before.owners and is_last_call(after)


def is_end_fixed(state: State) -> bool:
    return bool(state.options.clock) and None not in state.owners


def is_final_round(state: State) -> bool:
    """Whether the game surely ends with this round."""
    return is_end_fixed(state) and rounds_left(state) == 1


def is_clock_near(state: State) -> bool:
    """Whether the game will soon end unless somebody colonizes. A short clock must have run half its course."""
    left, near = rounds_left(state), max(1, min(_NEAR_ROUNDS, state.options.clock // 2))
    return left is not None and left <= near and None in state.owners and not state.over


def turns_left(state: State, player: str) -> int | None:
    """The player's, the one under way included. None unless the end is fixed or near."""
    return turns_until_deadline(state, player) if is_end_fixed(state) or is_clock_near(state) else None


def announcement(before: State, after: State) -> str:
    """What everyone is told after this turn, if anything."""
    if begins_last_call(before, after):
        return tr("Last call! Every planet is taken, and round {round} is the last.", round=after.deadline)
    if after.round != before.round and is_final_round(after):
        return tr("Last round! The game ends when everyone has played.")
    return ""


def countdown(state: State) -> str:
    """The rounds left until a fixed end, this one included. Empty while none is in sight."""
    left = rounds_left(state)
    if left is None or state.over or not is_end_fixed(state):
        return ""
    if left == 1:
        return tr("Last round")
    if is_last_call(state):
        return tr_plural("Last call: {count} round left", "Last call: {count} rounds left", left)
    return tr_plural("{count} round left", "{count} rounds left", left) if left <= _NEAR_ROUNDS else ""


def clock_reminder(state: State) -> str:
    """Empty unless the clock is near."""
    left = rounds_left(state)
    if left is None or not is_clock_near(state):
        return ""
    if left == 1:
        return tr("Ends if nobody colonizes this round")
    return tr_plural("Ends if nobody colonizes in {count} round", "Ends if nobody colonizes in {count} rounds", left)


def clock_rule(state: State) -> str:
    return tr_plural(
        "The game ends if nobody colonizes for {count} round.",
        "The game ends if nobody colonizes for {count} rounds.",
        state.options.clock,
    )
