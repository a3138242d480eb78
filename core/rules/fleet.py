"""When only one ship moves in a turn (house rules `fleet` and `opening`)."""

from core.options import Fleet, Opening
from core.state import State


def is_short_opening(state: State) -> bool:
    """Whether `opening` holds the player on turn to one ship: in round 1, the first player or the first two of four."""
    if state.round != 1 or state.options.opening != Opening.SHORT:
        return False
    return state.players.index(state.turn) < len(state.players) // 2


def moves_one_ship(state: State) -> bool:
    return state.options.fleet == Fleet.ONE or (state.round == 1 and is_short_opening(state))
