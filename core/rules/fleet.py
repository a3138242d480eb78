"""When only one ship moves in a turn (house rules `fleet` and `opening`)."""

from core.options import Fleet, Opening
from core.state import State

_ONE = Fleet.ONE  # Looking up an enum's member is slow, and this is asked at nearly every step.
_LONGEST_OPENING = 3
# By players and teams: the rounds of a staggered opening, in turn order. They were tuned to even out the wins.
_STAGGERED = {
    (2, 0): (3, 2),
    (3, 0): (3, 2, 1),
    (4, 0): (3, 3, 2, 1),
    (5, 0): (3, 2, 2, 1, 1),
    (6, 0): (3, 3, 2, 2, 1, 1),
    (4, 2): (3, 2, 2, 2),
    (6, 2): (2, 2, 2, 2, 2, 1),
    (6, 3): (2, 2, 2, 2, 2, 1),
}


def opening_rounds(state: State, player: str) -> int:
    """For how many rounds the player moves only one ship."""
    players, seat = len(state.players), state.players.index(player)
    if state.options.opening == Opening.STAGGERED:
        return _STAGGERED.get((players, len(state.teams)), (1,))[seat]  # A search may look at one player alone.
    return int(state.options.opening == Opening.SHORT and seat < players // 2)


def is_opening_turn(state: State) -> bool:
    """Whether `opening` holds the player on turn to one ship."""
    return state.round <= opening_rounds(state, state.turn)


def moves_one_ship(state: State) -> bool:
    return state.options.fleet == _ONE or (state.round <= _LONGEST_OPENING and is_opening_turn(state))
