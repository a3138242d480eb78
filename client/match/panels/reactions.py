"""How players take the big moments. A bot shows it on its face for one round."""

from collections.abc import Iterator, Sequence

from client.ui.faces import Mood
from core.events import Claimed, Event, Lost
from core.state import State
from net.types.snapshots import Turn


def moods_after(turns: Sequence[Turn], players: int) -> dict[str, Mood]:
    """By home, for those whom the last round has moved. The latest moment counts."""
    return dict(mood for turn in turns[-players:] for event in turn.events for mood in _moods(turn.before, event))


def _moods(state: State, event: Event) -> Iterator[tuple[str, Mood]]:
    match event:
        case Claimed(player, at, loser) if loser or state.board.planets[state.board.planet_at[at]].home:
            yield from ((winner, "glad") for winner in state.side(player))
            if loser:
                yield from ((robbed, "upset") for robbed in state.side(loser))
        case Lost(ship):
            losers = state.side(state.ships[ship].owner)
            yield from ((player, "upset" if player in losers else "glad") for player in state.players)
