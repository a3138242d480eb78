"""A second try at a turn of a finished match, played on against bots. It is practice, and nothing of it is stored."""

from collections import Counter
from concurrent.futures import Future

from client.table.open_session import OpenSession
from client.text.catalogue import tr
from core.actions import Action
from core.bots.levels import LEVELS, plan_turn
from core.cards import HIDDEN
from core.dice import Dice
from core.setup import deck_list
from core.state import State
from net.connect import think
from net.types.snapshots import Phase, Seat, Snapshot

_STAND_IN = "normal"


class RetrySession(OpenSession):
    """The person here plays for whoever is on turn in `position`."""

    def __init__(self, record: Snapshot, position: State, name: str) -> None:
        self._home, self._seed = position.actor, record.match_id.encode()
        self._state = _dealt(position, self._seed)
        self._bots = {seat.home: seat.bot if seat.bot and seat.bot in LEVELS else _STAND_IN for seat in record.seats}
        seats = tuple(
            Seat(home, name, local=True, host=True) if home == self._home else Seat(home, "", level)
            for home, level in self._bots.items()
        )
        self._snapshot = Snapshot(
            Phase.PLAYING,
            tr("Try it again"),
            seats,
            position.options,
            match_id=f"retry {record.match_id}",
            continued=True,
            start=position.seen_by(None),
        )
        self._publish()

    def _ask_bot(self) -> Future[tuple[Action, ...]]:
        actor = self._state.actor
        return think(plan_turn, self._bots[actor], self._state.seen_by(actor), self._seed)


def _dealt(position: State, seed: bytes) -> State:
    """Each card that is not known is drawn from those that nobody is known to hold."""
    known = Counter(card for hand in position.hands for card in hand)
    rest = Counter(deck_list(position.options, position.board.cards)) - known
    deck = Dice(seed, "retry").shuffled(list(rest.elements()))
    hands = (
        tuple(deck.pop() if card == HIDDEN else card for card in hand if card != HIDDEN or deck)
        for hand in position.hands
    )
    return position._replace(hands=tuple(hands))
