"""The replay viewer. It opens over whatever screen asked for it."""

from dataclasses import replace
from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, EDGE, SPACE, fade
from client.graphics.shapes import Point
from client.hud import chart
from client.hud.dock import MAIN_BUTTON
from client.hud.log_panel import LogPanel
from client.hud.top_bar import TopButton, TopLine, turn_badge
from client.play.outcome import why_it_ended
from client.play.presenter import MatchPresenter
from client.play.preview import Preview
from client.screens.board_screen import BoardScreen
from client.screens.review import ReviewScreen
from client.screens.starting import play_from
from client.text.catalogue import tr
from client.text.names import seat_label
from client.ui.canvas import Canvas
from client.ui.screen import Key
from client.ui.widgets import button
from net.types.snapshots import Snapshot

_CHART = Rect(244, 612, 740, 100)
_PAUSE_BETWEEN_TURNS = 0.45


class ReplayScreen(BoardScreen):
    def __init__(self, app: App, record: Snapshot) -> None:
        seats = tuple(replace(seat, local=False) for seat in record.seats)
        self._record = replace(
            record, seats=seats, acting=None, hands={}, timer=0, trouble=None, networked=False, chat=()
        )
        self._whole = record
        self._so_far = replace(self._record, turns=())
        self._playing = True
        self._still_since = app.now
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

    def tick(self) -> bool:
        if not self.match.caught_up:
            self._still_since = self.app.now
        elif self._playing and self.app.now - self._still_since > _PAUSE_BETWEEN_TURNS:
            self._playing = self.played < len(self._record.turns)
            self._show(self.played + 1)
        return super().tick()

    def top_line(self, preview: Preview) -> TopLine:
        state, tip = preview.state, tr("See the turns that decided it, and try them again")
        buttons = (TopButton(tr("Review"), self._review, "e", tip=tip),)
        if state.over:
            return TopLine(tr("Replay"), why_it_ended(state), buttons=buttons)
        name = next(seat_label(seat) for seat in self._record.seats if seat.home == state.actor)
        text = tr("{name} is moving.", name=name) if self.match.playback.beat else tr("{name} is next.", name=name)
        aside = tr("Replay, turn {number} of {total}", number=self.played, total=len(self._record.turns))
        return TopLine(turn_badge(state.actor), text, aside, state.actor, buttons=buttons)

    def draw_dock(self, canvas: Canvas, preview: Preview) -> None:
        total = len(self._record.turns)
        label = tr("Pause") if self._playing else tr("Play again") if self.played == total else tr("Play")
        button(canvas, Rect(12, 620, 224, 42), label, self._toggle, "space", style="primary", name="Play")
        at_start, at_end = tr("This is the start.") * (not self.played), tr("This is the end.") * (self.played == total)
        for x, label, turns, key, edge in (
            (12, tr("Back"), -1, "left", at_start),
            (128, tr("Step"), 1, "right", at_end),
        ):
            button(canvas, Rect(x, 666, 108, 42), label, partial(self._step, turns), key, blocked=edge, repeats=True)
        canvas.layer(chart.draw_chart, _CHART, self.match.start, self._record.turns)
        self._draw_scrubber(canvas, total)
        state = self._so_far.state
        assert state
        blocked = tr("The game is over here. Go back a turn.") if state.over else ""
        note = blocked or tr("Solo as {player}, with a new deal", player=state.actor)
        play_on = partial(play_from, self.app, state)
        button(canvas, MAIN_BUTTON, tr("Play from here"), play_on, "p", note=note, blocked=blocked)

    def on_click(self, point: Point) -> None:
        self.match.skip_animation()
        self.on_drag(point)

    def on_drag(self, point: Point) -> None:
        if _CHART.holds(point):
            self._jump(chart.played_at(_CHART, point[0], len(self._record.turns)))

    def on_key(self, key: Key) -> bool:
        if super().on_key(key):
            return True
        jumps = {"home": 0, "end": len(self._record.turns)}
        jumps |= {"up": self.played - len(self._record.seats), "down": self.played + len(self._record.seats)}
        if key.name in jumps:
            self._jump(jumps[key.name])
        return key.name in jumps

    def _draw_scrubber(self, canvas: Canvas, total: int) -> None:
        plot, x = chart.plot_of(_CHART), chart.x_of(_CHART, self.played, total)
        canvas.line((plot.x, plot.bottom + 1), (plot.right, plot.bottom + 1), EDGE, 3)
        canvas.line((plot.x, plot.bottom + 1), (x, plot.bottom + 1), ACTION, 3)
        canvas.line((x, plot.y - 3), (x, plot.bottom), fade(ACTION, 0.7), 1.5)
        canvas.disc((x, plot.bottom + 1), 6.5, ACTION, SPACE, 1.5)

    def _review(self) -> None:
        self._jump(self.played)
        self.app.open(ReviewScreen(self.app, self._whole))

    def _toggle(self) -> None:
        playing = not self._playing
        if playing and self.played == len(self._record.turns):
            self._jump(0)
        self._playing = playing

    def _step(self, turns: int) -> None:
        self._playing = False
        self.match.skip_animation()
        self._show(self.played + turns)

    def _jump(self, played: int) -> None:
        self._playing = False
        self._show(played)
        self.match.skip_animation()

    def _show(self, played: int) -> None:
        self._so_far = replace(self._record, turns=self._record.turns[: max(0, played)])
        self.match.tick(self._so_far)
