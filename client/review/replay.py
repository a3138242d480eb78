"""The replay viewer. It opens over whatever screen asked for it."""

from functools import partial
from pathlib import Path

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, EDGE, SPACE, fade
from client.graphics.shapes import Point
from client.lobby.starting import play_from
from client.match.activity import Activity
from client.match.panels import chart
from client.match.panels.places import places_on
from client.match.screen import TableScreen
from client.review.recording import Recording
from client.review.screen import open_review
from client.table.commands import Do
from client.table.headline import turn_of
from client.table.outcome import why_it_ended
from client.table.table import Table
from client.table.view import Button, Headline, TableView
from client.text.catalogue import Phrase, tr, tr_context
from client.text.names import label_of
from client.text.reasons import sentence
from client.ui.canvas import Canvas
from client.ui.screen import Key
from client.ui.widgets import button
from net import connect
from net.types.reasons import ReplayError
from net.types.snapshots import Snapshot

_PAUSE_BETWEEN_TURNS = 0.45


def open_replay(app: App, match: Snapshot) -> None:
    app.open(TableScreen(app, ReplayViewer(app, match)))


def open_saved_replay(app: App, path: Path) -> None:
    try:
        open_replay(app, connect.load_replay(path))
    except ReplayError as error:
        app.notify(sentence(error.reason))


class ReplayViewer(Activity):
    place = "replay"
    menu_label = Phrase("Close")
    takes_turns = False

    def __init__(self, app: App, match: Snapshot) -> None:
        self.recording = Recording(match, 0)
        super().__init__(app, Table(self.recording.so_far, app.now, app))
        self._playing = True
        self._still_since = app.now

    def tick(self) -> bool:
        recording, now = self.recording, self.app.now
        if not self.table.match.caught_up:
            self._still_since = now
        elif self._playing and now - self._still_since > _PAUSE_BETWEEN_TURNS:
            self._playing = recording.played < recording.total
            recording.wind_to(recording.played + 1)
        return self.table.update(recording.so_far, now)

    def view(self) -> TableView:
        view, recording = self.table.view(), self.recording
        name = label_of(view.state.actor, recording.match.seats)
        text = view.headline.text if view.beat else tr("{name} is next.", name=name)
        aside = tr("Replay, turn {number} of {total}", number=recording.played, total=recording.total)
        line = turn_of(view.state.actor, view.people, text, aside)
        if view.state.over:
            line = Headline(tr("Replay"), why_it_ended(view.state, view.people))
        tip = tr("See the turns that decided it, and try them again")
        return view._replace(headline=line._replace(buttons=(Button(tr("Review"), self._review, "review", tip=tip),)))

    def draw_dock(self, canvas: Canvas, view: TableView) -> float:
        places, recording, state = places_on(canvas.page), self.recording, self.recording.so_far.state
        assert state and recording.match.start
        label = tr("Play again") if recording.played == recording.total else tr_context("a replay", "Play")
        label = tr("Pause") if self._playing else label
        button(canvas, places.row(2), label, self._toggle, "play_replay", style="primary", name="Play")
        recording.draw_step_buttons(canvas, self._step_to)
        canvas.layer(chart.draw_chart, places.chart, recording.match.start, recording.match.turns)
        _draw_scrubber(canvas, chart.plot_of(places.chart), chart.x_of(places.chart, recording.played, recording.total))
        blocked = tr("The game is over here. Go back a turn.") if state.over else ""
        note = blocked or tr("Solo as {player}, with a new deal", player=state.actor)
        play_on = partial(play_from, self.app, state)
        button(canvas, places.main_button, tr("Play from here"), play_on, "play_from_here", note=note, blocked=blocked)
        return places.row(2).y

    def on_key(self, key: Key) -> bool:
        if (played := self.recording.jump_for(key.action)) is not None:
            self._jump(played)
        return played is not None

    def on_press(self, point: Point) -> None:
        if (rect := places_on(self.app.canvas.page).chart).holds(point):
            self._jump(chart.played_at(rect, point[0], self.recording.total))

    def _step_to(self, played: int) -> None:
        self._playing = False
        self.table.handle(Do.SKIP)
        self.recording.wind_to(played)
        self.table.update(self.recording.so_far, self.app.now)

    def _jump(self, played: int) -> None:
        self._step_to(played)
        self.table.handle(Do.SKIP)

    def _review(self) -> None:
        self._jump(self.recording.played)
        open_review(self.app, self.recording.match)

    def _toggle(self) -> None:
        playing = not self._playing
        if playing and self.recording.played == self.recording.total:
            self._jump(0)
        self._playing = playing


def _draw_scrubber(canvas: Canvas, plot: Rect, x: float) -> None:
    canvas.line((plot.x, plot.bottom + 1), (plot.right, plot.bottom + 1), EDGE, 3)
    canvas.line((plot.x, plot.bottom + 1), (x, plot.bottom + 1), ACTION, 3)
    canvas.line((x, plot.y - 3), (x, plot.bottom), fade(ACTION, 0.7), 1.5)
    canvas.disc((x, plot.bottom + 1), 6.5, ACTION, SPACE, 1.5)
