"""What the replay viewer and the review share: a finished match, shown at any of its turns."""

from dataclasses import replace
from functools import partial

from client.app import App
from client.match.board_screen import BoardScreen
from client.match.panels.log_panel import LogPanel
from client.table.presenter import MatchPresenter
from client.text.catalogue import tr
from client.text.names import seat_label
from client.ui.canvas import Canvas
from client.ui.screen import Key
from client.ui.widgets import button
from net.types.snapshots import Snapshot


class RecordScreen(BoardScreen):
    def __init__(self, app: App, record: Snapshot, played: int) -> None:
        seats = tuple(replace(seat, local=False) for seat in record.seats)
        self._record = replace(
            record, seats=seats, acting=None, hands={}, timer=0, trouble=None, networked=False, chat=()
        )
        self._so_far = self._after(played)
        super().__init__(app, MatchPresenter(self._so_far, None, app), LogPanel(None))

    @property
    def played(self) -> int:
        return len(self._so_far.turns)

    def snapshot(self) -> Snapshot:
        return self._so_far

    def menu_label(self) -> str:
        return tr("Close")

    def open_menu(self) -> None:
        self.app.close_overlay()

    def jump(self, played: int) -> None:
        raise NotImplementedError

    def step(self, turns: int) -> None:
        self.jump(self.played + turns)

    def on_key(self, key: Key) -> bool:
        if super().on_key(key):
            return True
        jumps = {"home": 0, "end": len(self._record.turns)}
        jumps |= {"up": self.played - len(self._record.seats), "down": self.played + len(self._record.seats)}
        if key.name in jumps:
            self.jump(jumps[key.name])
        return key.name in jumps

    def _draw_step_buttons(self, canvas: Canvas) -> None:
        back, forward = self.places.fleet.rows(2, 4)[1].columns(2, canvas.flex(8, 4))
        at_start = tr("This is the start.") * (not self.played)
        at_end = tr("This is the end.") * (self.played == len(self._record.turns))
        button(canvas, back, tr("Back"), partial(self.step, -1), "left", blocked=at_start, repeats=True)
        button(canvas, forward, tr("Step"), partial(self.step, 1), "right", blocked=at_end, repeats=True)

    def _name(self, home: str) -> str:
        return next(seat_label(seat) for seat in self._record.seats if seat.home == home)

    def _after(self, played: int) -> Snapshot:
        return replace(self._record, turns=self._record.turns[: max(0, played)])
