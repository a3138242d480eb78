"""A review under way. The worker process does the work, in pieces, so that bots and hints get their turn."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from threading import Thread
from typing import Any
from weakref import WeakSet

from core.actions import Action
from core.engine import apply_all
from core.events import Event
from core.review.match import Review, review
from core.review.played import Unplayed
from core.review.reasons import steps_of
from core.state import State
from net.connect import think
from net.types.snapshots import Snapshot


class Reviewing:
    def __init__(self, record: Snapshot, unplayed: Unplayed) -> None:
        self.progress = 0.0
        self.outcome: Future[Review] = Future()
        self.subject = _subject(record, unplayed)
        self.wanted = 1  # By so many screens.
        Thread(target=self._conduct, args=(record, unplayed), name="review", daemon=True).start()

    def cancel(self) -> None:
        self.wanted -= 1

    def _conduct(self, record: Snapshot, unplayed: Unplayed) -> None:
        try:
            self.outcome.set_result(review(record.turns, unplayed, played_by_people(record), self._run, self._report))
        except Exception as error:
            self.outcome.set_exception(error)

    def _run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        if not self.wanted:
            raise CancelledError
        return think(function, *arguments).result()

    def _report(self, share: float) -> None:
        self.progress = share


_held: WeakSet[Reviewing] = WeakSet()


def review_of(record: Snapshot, unplayed: Unplayed) -> Reviewing:
    """The one that another screen holds, finished or not, or else a new one."""
    for work in _held:
        has_failed = work.outcome.done() and work.outcome.exception()
        if work.wanted and not has_failed and work.subject == _subject(record, unplayed):
            work.wanted += 1
            return work
    _held.add(work := Reviewing(record, unplayed))
    return work


def _subject(record: Snapshot, unplayed: Unplayed) -> object:
    return record.turns, unplayed, played_by_people(record)


def played_by_people(record: Snapshot) -> list[str]:
    return [seat.home for seat in record.seats if not seat.bot]


def step_events(state: State, actions: tuple[Action, ...]) -> list[tuple[Event, ...]]:
    """The events of each move and card of a turn, to be drawn one by one."""
    found = []
    for step in steps_of(actions):
        state, events = apply_all(state, step)
        found.append(tuple(events))
    return found
