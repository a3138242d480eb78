"""A suggested next step, worked out away from the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from client.table.turn_input import TurnInput
from client.text.catalogue import Phrase, tr
from client.text.hints import hint_text
from core.actions import Action, Place
from core.bots.hint import Hint, hint
from core.engine import apply_all
from core.events import Entered
from core.routes import Route
from core.state import State
from net.connect import think


class Prepared(NamedTuple):
    """A hint written beforehand, as a lesson's are."""

    actions: tuple[Action, ...]
    reason: Phrase


class Hints:
    def __init__(self, prepared: Callable[[State], Prepared | None] = lambda _: None) -> None:
        """A `prepared` hint is given in place of the hard bot's."""
        self._words: Callable[[], str] = str
        self.shown: Route | None = None
        self.ringed: tuple[int, ...] = ()  # Where to click, and the planet that it leads to.
        self._prepared = prepared
        self._about: State | None = None
        self._coming: Future[Hint] | Prepared | None = None

    @property
    def text(self) -> str:
        """Put into words each time, since the language may change while it is on show."""
        return self._words()

    @property
    def thinking(self) -> bool:
        return self._coming is not None

    def ask(self, turn: TurnInput) -> bool:
        """False if this is the hint that was given last."""
        state = turn.state
        if state == self._about:
            if self.shown:
                turn.show_hint(self.shown)
            return False
        self._about, self.shown, self._words = state, None, Phrase("Thinking…")
        self._coming = self._prepared(state) or think(hint, state)
        return True

    def tick(self, turn: TurnInput | None) -> bool:
        """True if what is on show has changed. A hint lasts until the next step is taken."""
        if self._about is None:
            return False
        if not turn or turn.state != self._about:
            self._about, self._coming, self.shown, self.ringed, self._words = None, None, None, (), str
            return True
        if not self._coming or (isinstance(self._coming, Future) and not self._coming.done()):
            return False
        answer, self._coming = self._coming, None
        reason: Callable[[], str]
        if isinstance(answer, Prepared):
            actions, reason, goal = answer.actions, answer.reason, None
        else:
            found = answer.result()
            actions, reason, goal = found.actions, partial(hint_text, turn.state, found, turn.people), found.goal
        state, events = apply_all(turn.state, actions)
        self.shown = Route(actions, tuple(events), state)
        if isinstance(actions[0], Place):
            self._words = lambda: tr("Hint: place the card as drawn. {reason}", reason=reason())
        else:
            self._words = lambda: tr("Hint: {reason}", reason=reason())
        entered = [event.at for event in events if isinstance(event, Entered)]
        self.ringed = tuple({*entered[-1:], *([] if goal is None else [goal])})
        turn.show_hint(self.shown)
        return True
