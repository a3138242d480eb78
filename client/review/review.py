"""A review under way. The worker process does the work, in pieces, so that bots and hints get their turn."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future
from threading import Thread
from typing import Any

from core.actions import Action
from core.engine import apply_all
from core.events import Event
from core.review.match import Review, Unplayed, review
from core.review.reasons import steps_of
from core.state import State
from net.connect import think
from net.types.snapshots import Turn


class Reviewing:
    def __init__(self, turns: Sequence[Turn], unplayed: Unplayed) -> None:
        self.progress = 0.0
        self.outcome: Future[Review] = Future()
        self._wanted = True
        Thread(target=self._conduct, args=(turns, unplayed), name="review", daemon=True).start()

    def cancel(self) -> None:
        self._wanted = False

    def _conduct(self, turns: Sequence[Turn], unplayed: Unplayed) -> None:
        try:
            self.outcome.set_result(review(turns, unplayed, self._run, self._report))
        except Exception as error:
            self.outcome.set_exception(error)

    def _run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        if not self._wanted:
            raise CancelledError
        return think(function, *arguments).result()

    def _report(self, share: float) -> None:
        self.progress = share


def step_events(state: State, actions: tuple[Action, ...]) -> list[tuple[Event, ...]]:
    """The events of each move and card of a turn, to be drawn one by one."""
    found = []
    for step in steps_of(actions):
        state, events = apply_all(state, step)
        found.append(tuple(events))
    return found
