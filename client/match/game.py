"""A match under way, for its players and its spectators."""

from collections.abc import Sequence
from functools import partial

from client.app import App
from client.match.menu import MenuOverlay, may_pause
from client.match.panels.chart import draw_chart
from client.match.panels.top_bar import TopButton, TopLine
from client.match.planning_screen import PlanningScreen
from client.match.remedies import remedy_buttons
from client.match.session_screen import chat_panel
from client.overlays.prompt import with_name
from client.table.hints import Hints
from client.table.presenter import MatchPresenter
from client.table.preview import Preview
from client.text.catalogue import tr
from client.text.people import with_marks
from client.text.reasons import detail, headline
from client.ui.canvas import Canvas
from client.ui.screen import Key
from client.ui.widgets import button
from core.actions import Action
from net.types.requests import AskForSeat, Play, SetPaused, TakeHint
from net.types.session import Session
from net.types.snapshots import Human, Phase, Snapshot


class GameScreen(PlanningScreen):
    def __init__(self, app: App, session: Session, *, from_start: bool = False) -> None:
        snapshot = session.snapshot()
        self._session = session
        self.match_id = snapshot.match_id
        match = MatchPresenter(snapshot, self._play, app, from_start=from_start, think_ahead=True)
        allowed = snapshot.switches.hints or not snapshot.networked
        hints = Hints(on_asked=self._own_up_to_hint) if allowed else None
        super().__init__(app, match, chat_panel(app, session), hints)

    @property
    def finished(self) -> bool:
        return self.match.caught_up and bool(self.match.playback.state.over)

    def snapshot(self) -> Snapshot:
        latest = self._session.snapshot()
        # The session can become a new lobby an instant before this screen is replaced.
        return latest if latest.match_id == self.match_id and latest.start else self.match.snapshot

    def open_menu(self) -> None:
        self.app.open(MenuOverlay(self.app, self._session, self.match.replay_last_round))

    def top_line(self, preview: Preview) -> TopLine:
        line, snapshot = super().top_line(preview), self.match.snapshot
        if snapshot.playing_out:
            return TopLine(tr("Playing out"), tr("Bots are finishing the match."))
        if self.match.paused:
            line = TopLine(tr("Paused"), "")
        if snapshot.free_homes:
            ask, tip = (
                partial(with_name, self.app, self._ask_for_seat),
                tr("Take over from a bot, if the players agree."),
            )
            line = line._replace(buttons=(TopButton(tr("Ask for a seat"), ask, "s", tip=tip),))
        in_mid_step = line.ours and (line.alarm or preview.card or preview.state.pending)
        if not (trouble := snapshot.trouble) or in_mid_step:
            return line
        if snapshot.phase is Phase.VOID:
            line = TopLine(tr("Stopped"), "")
        buttons = remedy_buttons(self._session, trouble) or (line.buttons if snapshot.spectating else ())
        return line._replace(
            text=headline(with_marks(trouble)), aside="", detail=detail(trouble), alarm=True, buttons=buttons
        )

    def draw_dock(self, canvas: Canvas, preview: Preview) -> None:
        if self.match.locals:
            super().draw_dock(canvas, preview)
            return
        dock, chart = self.places.dock, self.places.chart
        canvas.layer(draw_chart, chart._replace(x=dock.x, width=dock.width), self.match.start, self.match.told_turns)
        note = tr("You are watching {game}", game=self.match.snapshot.game)
        button(canvas, self.places.main_button, tr("Replay last round"), self.match.replay_last_round, "l", note=note)

    def on_key(self, key: Key) -> bool:
        if key.name == "u" and not key.control and may_pause(self.match.snapshot):
            self._session.send(SetPaused(not self.match.paused))
            return True
        return super().on_key(key)

    def _ask_for_seat(self) -> None:
        self._session.send(AskForSeat(Human(self.app.name)))

    def _own_up_to_hint(self) -> None:
        if self.match.snapshot.networked:
            self._session.send(TakeHint())

    def _play(self, actions: Sequence[Action], *, finish: bool = False) -> None:
        self._session.send(Play(tuple(actions), finish))
