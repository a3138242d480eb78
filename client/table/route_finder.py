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


class RouteFinder:
    def __init__(self) -> None:
        self.question: RouteQuestion | None = None
        self.answer: Ways | None = None
        self._thrifty = False
        self._coming: Future[Ways] | None = None

    @property
    def thrifty(self) -> bool:
        """Whether the way on show is the cheapest, and not the quickest."""
        return bool(self._thrifty and self.answer and self.answer.cheapest)

    @property
    def way(self) -> Way | None:
        return self.answer and (self.answer.cheapest if self.thrifty else self.answer.quickest)

    def ask(self, question: RouteQuestion | None) -> None:
        """Never waits. The last question is forgotten, so a sweep of the pointer piles up no work."""
        if question == self.question:
            return
        if self._coming:
            self._coming.cancel()
        self.question, self.answer, self._thrifty = question, None, False
        self._coming = think(find_ways, *question) if question else None
        self.tick()

    def show_other_way(self) -> None:
        self._thrifty = not self._thrifty

    def tick(self) -> bool:
        """True if the answer has just come."""
        if not self._coming or not self._coming.done():
            return False
        coming, self._coming = self._coming, None
        self.answer = coming.result()
        return True
