"""The replay viewer. It opens over whatever screen asked for it."""

from functools import partial

from client.app import App
from client.graphics.palette import ACTION, EDGE, SPACE, fade
from client.graphics.shapes import Point
from client.lobby.starting import play_from
from client.match.panels import chart
from client.match.panels.top_bar import TopButton, TopLine, turn_badge
from client.review.record_screen import RecordScreen
from client.review.screen import ReviewScreen
from client.table.outcome import why_it_ended
from client.table.preview import Preview
from client.text.catalogue import tr, tr_context
from client.ui.canvas import Canvas
from client.ui.widgets import button
from net.types.snapshots import Snapshot

_PAUSE_BETWEEN_TURNS = 0.45


class ReplayScreen(RecordScreen):
    def __init__(self, app: App, record: Snapshot) -> None:
        super().__init__(app, record, 0)
        self._whole = record
        self._playing = True
        self._still_since = app.now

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
        name = self._name(state.actor)
        text = tr("{name} is moving.", name=name) if self.match.playback.beat else tr("{name} is next.", name=name)
        aside = tr("Replay, turn {number} of {total}", number=self.played, total=len(self._record.turns))
        return TopLine(turn_badge(state.actor), text, aside, state.actor, buttons=buttons)

    def draw_dock(self, canvas: Canvas, preview: Preview) -> None:
        total = len(self._record.turns)
        label = (
            tr("Pause")
            if self._playing
            else tr("Play again")
            if self.played == total
            else tr_context("a replay", "Play")
        )
        button(canvas, self.places.fleet.rows(2, 4)[0], label, self._toggle, "space", style="primary", name="Play")
        self._draw_step_buttons(canvas)
        canvas.layer(chart.draw_chart, self.places.chart, self.match.start, self._record.turns)
        self._draw_scrubber(canvas, total)
        state = self._so_far.state
        assert state
        blocked = tr("The game is over here. Go back a turn.") if state.over else ""
        note = blocked or tr("Solo as {player}, with a new deal", player=state.actor)
        play_on = partial(play_from, self.app, state)
        button(canvas, self.places.main_button, tr("Play from here"), play_on, "p", note=note, blocked=blocked)

    def on_click(self, point: Point) -> None:
        self.match.skip_animation()
        self.on_drag(point)

    def on_drag(self, point: Point) -> None:
        if self.places.chart.holds(point):
            self.jump(chart.played_at(self.places.chart, point[0], len(self._record.turns)))

    def step(self, turns: int) -> None:
        self._playing = False
        self.match.skip_animation()
        self._show(self.played + turns)

    def jump(self, played: int) -> None:
        self._playing = False
        self._show(played)
        self.match.skip_animation()

    def _draw_scrubber(self, canvas: Canvas, total: int) -> None:
        plot, x = chart.plot_of(self.places.chart), chart.x_of(self.places.chart, self.played, total)
        canvas.line((plot.x, plot.bottom + 1), (plot.right, plot.bottom + 1), EDGE, 3)
        canvas.line((plot.x, plot.bottom + 1), (x, plot.bottom + 1), ACTION, 3)
        canvas.line((x, plot.y - 3), (x, plot.bottom), fade(ACTION, 0.7), 1.5)
        canvas.disc((x, plot.bottom + 1), 6.5, ACTION, SPACE, 1.5)

    def _review(self) -> None:
        self.jump(self.played)
        self.app.open(ReviewScreen(self.app, self._whole))

    def _toggle(self) -> None:
        playing = not self._playing
        if playing and self.played == len(self._record.turns):
            self.jump(0)
        self._playing = playing

    def _show(self, played: int) -> None:
        self._so_far = self._after(played)
        self.match.tick(self._so_far)
