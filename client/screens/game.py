"""A match at a table, for its players and its spectators."""

from client.app import App
from client.hud.chart import draw_chart
from client.hud.dock import DOCK, MAIN_BUTTON
from client.hud.log_panel import LogPanel
from client.hud.top_bar import TopLine
from client.overlays.menu import MenuOverlay
from client.play.hints import Hints
from client.play.presenter import MatchPresenter
from client.play.preview import Preview
from client.screens.remedies import remedy_buttons
from client.screens.turn_screen import TurnScreen
from client.text.catalogue import tr
from client.ui.canvas import Canvas
from client.ui.widgets import button
from net.table import Table
from net.views import Phase, Snapshot


class GameScreen(TurnScreen):
    def __init__(self, app: App, table: Table, *, from_start: bool = False) -> None:
        snapshot = table.snapshot()
        self._table = table
        self.match_id = snapshot.match_id
        log = LogPanel(table.say if snapshot.networked and not snapshot.spectating else None, app.chat_field)
        match = MatchPresenter(snapshot, table.play, app, from_start=from_start)
        super().__init__(app, match, log, None if snapshot.networked else Hints())

    @property
    def finished(self) -> bool:
        return self.match.caught_up and bool(self.match.playback.state.over)

    def snapshot(self) -> Snapshot:
        latest = self._table.snapshot()
        # The table can become a new lobby an instant before this screen is replaced.
        return latest if latest.match_id == self.match_id and latest.start else self.match.snapshot

    def open_menu(self) -> None:
        self.app.open(MenuOverlay(self.app, self._table, self.match.replay_last_round))

    def top_line(self, preview: Preview) -> TopLine:
        line, snapshot = super().top_line(preview), self.match.snapshot
        in_mid_step = line.ours and (line.alarm or preview.card or preview.state.pending)
        if not (trouble := snapshot.trouble) or in_mid_step:
            return line
        if snapshot.phase is Phase.VOID:
            line = TopLine(tr("Stopped"), "")
        buttons = remedy_buttons(self._table, trouble)
        return line._replace(text=trouble.text, aside="", detail=trouble.detail, alarm=True, buttons=buttons)

    def draw_dock(self, canvas: Canvas, preview: Preview) -> None:
        if self.match.locals:
            super().draw_dock(canvas, preview)
            return
        canvas.layer(draw_chart, DOCK, self.match.start, self.match.shown_turns)
        note = tr("You are watching {game}", game=self.match.snapshot.game)
        button(canvas, MAIN_BUTTON, tr("Replay last round"), self.match.replay_last_round, "l", note=note)
