"""When only one ship moves in a turn (house rules `fleet` and `opening`)."""

from core.options import Fleet, Opening
from core.state import State

_ONE = Fleet.ONE  # Looking up an enum's member is slow, and this is asked at nearly every step.
_LONGEST_OPENING = 3


def opening_rounds(opening: Opening, players: int, seat: int) -> int:
    """For how many rounds a player moves only one ship. Seat 0 moves first."""
    if opening == Opening.STAGGERED:
        return min(players - seat, _LONGEST_OPENING)
    return int(opening == Opening.SHORT and seat < players // 2)


def is_opening_turn(state: State) -> bool:
    """Whether `opening` holds the player on turn to one ship."""
    return state.round <= opening_rounds(state.options.opening, len(state.players), state.players.index(state.turn))


def moves_one_ship(state: State) -> bool:
    return state.options.fleet == _ONE or (state.round <= _LONGEST_OPENING and is_opening_turn(state))
