"""The way to the planet that is pointed at, worked out away from the window's thread."""

from concurrent.futures import Future
from typing import NamedTuple

from client.table.ways import Way, Ways, find_ways
from core.state import State
from net.connect import think


class RouteQuestion(NamedTuple):
    state: State
    ships: tuple[int, ...]
    target: int
    at_once: bool


class RouteFinder:
    def __init__(self) -> None:
        self.question: RouteQuestion | None = None
        self.answer: Ways | None = None
        self._shown = 0
        self._coming: Future[Ways] | None = None

    @property
    def shows_other_way(self) -> bool:
        return bool(self.answer and self.way and self.way is not self.answer.offered[0])

    @property
    def way(self) -> Way | None:
        return self._offered(self._shown)

    @property
    def next_way(self) -> Way | None:
        """What `show_other_way` would show, if there is another."""
        following = self._offered(self._shown + 1)
        return None if following is self.way else following

    def ask(self, question: RouteQuestion | None) -> None:
        """Never waits. The last question is forgotten, so a sweep of the pointer piles up no work."""
        if question == self.question:
            return
        if self._coming:
            self._coming.cancel()
        self.question, self.answer, self._shown = question, None, 0
        self._coming = think(find_ways, *question) if question else None
        self.tick()

    def show_other_way(self) -> None:
        self._shown += 1

    def tick(self) -> bool:
        """True if the answer has just come."""
        if not self._coming or not self._coming.done():
            return False
        coming, self._coming = self._coming, None
        self.answer = coming.result()
        return True

    def _offered(self, number: int) -> Way | None:
        ways = self.answer.offered if self.answer else ()
        return ways[number % len(ways)] if ways else None
