"""A second try at a turn of a finished match, played on against bots. It is practice, and nothing of it is stored."""

from collections import Counter
from concurrent.futures import Future, wait
from dataclasses import replace

from client.text.catalogue import tr
from core.actions import Action
from core.bots.levels import LEVELS, plan_turn
from core.cards import HIDDEN
from core.dice import Dice
from core.engine import apply_all
from core.setup import cards_off_board
from core.state import State
from net.connect import think
from net.types.requests import Play, Request
from net.types.snapshots import Phase, Seat, Snapshot, Turn

_STAND_IN = "normal"


class RetrySession:
    """A `Session` that knows every card. The person here plays for whoever is on turn in `position`."""

    def __init__(self, record: Snapshot, position: State, name: str) -> None:
        self._home, self._seed = position.actor, record.match_id.encode()
        self._thinking: Future[tuple[Action, ...]] | None = None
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

    def snapshot(self) -> Snapshot:
        if self._thinking and self._thinking.done():
            thought, self._thinking = self._thinking, None
            try:
                self._add(thought.result())
            finally:  # If the worker died, this asks a new one.
                self._publish()
        return self._snapshot

    def next_snapshot(self, seen: Snapshot | None, timeout: float) -> Snapshot:
        if self._thinking and self._snapshot is seen:
            wait([self._thinking], timeout)
        return self.snapshot()

    def send(self, request: Request) -> None:
        if isinstance(request, Play) and self._snapshot.acting:
            self._add(request.actions)
            self._publish()

    def close(self) -> None:
        if self._thinking:
            self._thinking.cancel()
        self._thinking = None

    def _add(self, actions: tuple[Action, ...]) -> None:
        before, turns = self._state, self._snapshot.turns
        self._state, events = apply_all(before, actions)
        states = before.seen_by(None), self._state.seen_by(None)
        turn = Turn(len(turns), before.actor, actions, tuple(events), *states, "")
        self._snapshot = replace(self._snapshot, turns=(*turns, turn))

    def _publish(self) -> None:
        state, ours = self._state, self._state.actor == self._home
        self._snapshot = replace(
            self._snapshot,
            phase=Phase.OVER if state.over else Phase.PLAYING,
            acting=self._home if ours and not state.over else None,
            hands={self._home: state.hand(self._home)},
        )
        if not (ours or state.over or self._thinking):
            self._thinking = think(plan_turn, self._bots[state.actor], state.seen_by(state.actor), self._seed)


def _dealt(position: State, seed: bytes) -> State:
    """Each card that is not known is drawn from those that nobody is known to hold."""
    known = Counter(card for hand in position.hands for card in hand)
    rest = Counter(cards_off_board(position)) - known
    deck = Dice(seed, "retry").shuffled(list(rest.elements()))
    hands = (
        tuple(deck.pop() if card == HIDDEN else card for card in hand if card != HIDDEN or deck)
        for hand in position.hands
    )
    return position._replace(hands=tuple(hands))
