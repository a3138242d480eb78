"""What the replay viewer and the review share: a finished match, shown at any of its turns."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from client.match.panels.places import GAP, places_on
from client.text.catalogue import tr
from client.ui.canvas import Canvas
from client.ui.widgets import button
from net.types.snapshots import Snapshot


class Recording:
    def __init__(self, match: Snapshot, played: int) -> None:
        self.match = match
        self.total = len(match.turns)
        seats = tuple(replace(seat, local=False) for seat in match.seats)
        self.so_far = replace(
            match, seats=seats, acting=None, hands={}, timer=0, trouble=None, networked=False, chat=()
        )
        self.wind_to(played)

    @property
    def played(self) -> int:
        return len(self.so_far.turns)

    def wind_to(self, played: int) -> None:
        self.so_far = replace(self.so_far, turns=self.match.turns[: max(0, played)])

    def jump_for(self, action: str) -> int | None:
        """How many turns are played after a key's action, if it is one that jumps."""
        played, a_round = self.played, len(self.match.seats)
        return {"replay_start": 0, "replay_end": self.total, "up": played - a_round, "down": played + a_round}.get(
            action
        )

    def draw_step_buttons(self, canvas: Canvas, go_to: Callable[[int], object]) -> None:
        back, forward = places_on(canvas.page).row(1).columns(2, GAP)
        played = self.played
        at_start, at_end = tr("This is the start.") * (not played), tr("This is the end.") * (played == self.total)
        button(canvas, back, tr("Back"), partial(go_to, played - 1), "left", blocked=at_start, repeats=True)
        button(canvas, forward, tr("Step"), partial(go_to, played + 1), "right", blocked=at_end, repeats=True)
