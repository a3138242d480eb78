"""A match of one person against bots in which this computer knows every card, so it needs none of `net`'s protocol."""

from abc import ABC, abstractmethod
from concurrent.futures import Future, wait
from dataclasses import replace

from core.actions import Action
from core.engine import apply_all
from core.state import State
from net.types.requests import Play, Request
from net.types.snapshots import Phase, Snapshot, Turn


class OpenSession(ABC):
    """A `Session`. A subclass sets the three fields without defaults, and then calls `_publish`."""

    _home: str
    _state: State
    _snapshot: Snapshot
    _thinking: Future[tuple[Action, ...]] | None = None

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

    @abstractmethod
    def _ask_bot(self) -> Future[tuple[Action, ...]]:
        """The turn of whoever must act now."""

    def _person_acts(self) -> bool:
        return self._state.actor == self._home

    def _add(self, actions: tuple[Action, ...]) -> None:
        before, turns = self._state, self._snapshot.turns
        self._state, events = apply_all(before, actions)
        states = before.seen_by(None), self._state.seen_by(None)
        turn = Turn(len(turns), before.actor, actions, tuple(events), *states, "")
        self._snapshot = replace(self._snapshot, turns=(*turns, turn))

    def _publish(self) -> None:
        state = self._state
        self._snapshot = replace(
            self._snapshot,
            phase=Phase.OVER if state.over else Phase.PLAYING,
            acting=self._home if self._person_acts() and not state.over else None,
            hands={self._home: state.hand(self._home)},
        )
        if not (self._person_acts() or state.over or self._thinking):
            self._thinking = self._ask_bot()
