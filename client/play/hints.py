"""A suggested next step, worked out away from the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future

from client.play.turn_input import TurnInput
from core.actions import Place
from core.bots.hint import Hint, hint
from core.engine import apply_all
from core.events import Entered
from core.routes import Route
from core.state import State
from net.connect import think


class Hints:
    def __init__(self, prepared: Callable[[State], Hint | None] = lambda _: None) -> None:
        """A `prepared` hint is given in place of the hard bot's."""
        self.text = ""
        self.shown: Route | None = None
        self.ringed: tuple[int, ...] = ()  # Where to click, and the planet that it leads to.
        self._prepared = prepared
        self._about: State | None = None
        self._coming: Future[Hint] | None = None

    def ask(self, state: State) -> None:
        if state == self._about:
            return
        self._about, self.text = state, "Thinking…"
        if ready := self._prepared(state):
            self._coming = Future()
            self._coming.set_result(ready)
        else:
            self._coming = think(hint, state)

    def tick(self, turn: TurnInput | None) -> bool:
        """True if what is on show has changed. A hint lasts until the next step is taken."""
        if self._about is None:
            return False
        if not turn or turn.state != self._about:
            self._about, self._coming, self.shown, self.ringed, self.text = None, None, None, (), ""
            return True
        if not self._coming or not self._coming.done():
            return False
        answer, self._coming = self._coming, None
        actions, reason, goal = answer.result()
        state, events = apply_all(turn.state, actions)
        placing = isinstance(actions[0], Place)
        lead = "Hint: place it on the ring." if placing else "Hint:"
        self.shown, self.text = Route(actions, tuple(events), state), f"{lead} {reason}"
        entered = [event.at for event in events if isinstance(event, Entered)]
        self.ringed = tuple({*entered[-1:], *([] if goal is None or placing else [goal])})
        turn.point_out(actions[0])
        return True
