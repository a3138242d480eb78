"""The way to the planet that is pointed at, worked out away from the window's thread."""

from concurrent.futures import Future
from typing import NamedTuple

from client.table.survey import Survey, Way, survey
from core.state import State
from net.connect import think


class Question(NamedTuple):
    state: State
    ships: tuple[int, ...]
    target: int


class RouteFinder:
    def __init__(self) -> None:
        self.question: Question | None = None
        self.answer: Survey | None = None
        self._thrifty = False
        self._coming: Future[Survey] | None = None

    @property
    def thrifty(self) -> bool:
        """Whether the way on show is the cheapest, and not the quickest."""
        return bool(self._thrifty and self.answer and self.answer.cheapest)

    @property
    def way(self) -> Way | None:
        return self.answer and (self.answer.cheapest if self.thrifty else self.answer.quickest)

    def ask(self, question: Question | None) -> None:
        """Never waits. The last question is forgotten, so a sweep of the pointer piles up no work."""
        if question == self.question:
            return
        if self._coming:
            self._coming.cancel()
        self.question, self.answer, self._thrifty = question, None, False
        self._coming = think(survey, *question) if question else None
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
