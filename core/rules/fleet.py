"""When only one ship moves in a turn (house rules `fleet` and `opening`)."""

from core.options import Fleet, Opening
from core.state import State

_ONE = Fleet.ONE  # Looking up an enum's member is slow, and this is asked at nearly every step.
_OPENING_ROUNDS = 2


def opening_turns(opening: Opening, players: int) -> int:
    """How many of a match's first turns, counting every player's, move only one ship."""
    if opening == Opening.SLOW:
        return _OPENING_ROUNDS * players - 1
    return players // 2 if opening == Opening.SHORT else 0


def is_short_opening(state: State) -> bool:
    """Whether `opening` holds the player on turn to one ship."""
    players = len(state.players)
    turns_played = (state.round - 1) * players + state.players.index(state.turn)
    return turns_played < opening_turns(state.options.opening, players)


def moves_one_ship(state: State) -> bool:
    return state.options.fleet == _ONE or (state.round <= _OPENING_ROUNDS and is_short_opening(state))
