"""The deadline (rule 43 and the house rule `last_call`)."""

from core.state import State

_EXTRA_IN_A_DUEL = 2


def last_call_rounds(state: State) -> int:
    """The rounds that follow the one in which the last free planet is colonized."""
    options = state.options
    if not options.last_call:
        return options.clock
    return min(options.clock, options.last_call + _EXTRA_IN_A_DUEL * (len(state.players) == 2))


def deadline_on_colonizing(state: State) -> int:
    """What the deadline becomes if a free planet is colonized now."""
    return state.round + (last_call_rounds(state) if state.owners.count(None) == 1 else state.options.clock)


def is_last_call(state: State) -> bool:
    """Whether last call is running: no planet is free, so nothing can put the deadline back."""
    return bool(state.options.last_call and state.options.clock) and None not in state.owners and not state.over


def rounds_left(state: State) -> int | None:
    """Until the deadline, counting this round. None with no clock."""
    return max(1, state.deadline - state.round + 1) if state.options.clock else None


def turns_until_deadline(state: State, player: str) -> int | None:
    """The player's own, counting one that is under way. None with no clock."""
    left, has_played = rounds_left(state), state.players.index(player) < state.players.index(state.turn)
    return None if left is None else left - has_played
