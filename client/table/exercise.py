"""What an attempt at a lesson and one at a puzzle share: turns that are played here, and can be taken back."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from client.text.catalogue import tr
from core.actions import Action
from core.state import State
from net.types.requests import Play, Request
from net.types.snapshots import Phase, Seat, Snapshot, Turn
from net.types.switches import Switches


class Exercise(ABC):
    """It is shown to the screen as a session would show a match. The person plays whoever starts."""

    def __init__(self, start: State, name: str) -> None:
        self._home = start.turn
        seats = tuple(
            Seat(player, name if player == self._home else tr("Rival"), local=player == self._home)
            for player in start.players
            if start.fleet(player)
        )
        self.snapshot = Snapshot(Phase.PLAYING, "", seats, start.options, start=start, switches=Switches(routes=False))
        self._publish(())

    @property
    def state(self) -> State:
        assert self.snapshot.state
        return self.snapshot.state

    @property
    @abstractmethod
    def is_open(self) -> bool:
        """Whether it is neither passed nor failed yet."""

    @abstractmethod
    def play(self, actions: Sequence[Action]) -> None:
        """The person's turn, and the rival's reply."""

    def send(self, request: Request) -> None:
        if isinstance(request, Play):
            self.play(request.actions)

    def take_back_turn(self) -> None:
        turns = self.snapshot.turns
        self._publish(turns[: max((turn.seq for turn in turns if turn.home == self._home), default=0)])

    def _publish(self, turns: tuple[Turn, ...]) -> None:
        self.snapshot = replace(self.snapshot, turns=turns)
        acting = self._home if self.is_open else None
        self.snapshot = replace(self.snapshot, acting=acting, hands={self._home: self.state.hand(self._home)})
