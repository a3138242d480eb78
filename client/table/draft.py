"""A turn in the making. Nothing in it is final until it is handed over."""

from collections.abc import Iterable

from core.actions import Action
from core.engine import apply_all
from core.routes import Route
from core.state import State


class Draft:
    def __init__(self, start: State) -> None:
        self.start = start
        self.steps: list[Route] = []  # One for each move or card, or each part of a move between questions.

    @property
    def state(self) -> State:
        return self.steps[-1].state if self.steps else self.start

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(action for step in self.steps for action in step.actions)

    def add(self, actions: Iterable[Action]) -> Route:
        actions = tuple(actions)
        state, events = apply_all(self.state, actions)
        self.steps.append(Route(actions, tuple(events), state))
        return self.steps[-1]

    def undo(self) -> Route:
        return self.steps.pop()
