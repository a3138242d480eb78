"""The guided match at the table: the coach has the top line, and rings what it speaks of."""

from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.lessons.coach import Coach
from client.lessons.guided import GUIDED, RIVAL, RIVAL_LEVEL, GuidedMatch
from client.lessons.lessons import PUPIL
from client.lobby.solo import open_solo
from client.match.activity import Activity
from client.match.panels.dock import draw_notice
from client.match.panels.places import GAP, places_on
from client.match.screen import TableScreen
from client.overlays.confirm import ConfirmOverlay
from client.table.hints import Hints
from client.table.mode import Mode
from client.table.table import Table
from client.table.view import Headline, TableView
from client.text.catalogue import Phrase, tr, tr_context
from client.ui.canvas import Canvas
from client.ui.faces import draw_face
from client.ui.screen import Key
from client.ui.widgets import button
from core.scoring import place_of, standing

_DEAF_SECONDS = 1.5


def start_guided_match(app: App) -> None:
    app.show(TableScreen(app, GuidedPlay(app)))


class GuidedPlay(Activity):
    place = "match"
    menu_label = Phrase("Leave")

    def __init__(self, app: App) -> None:
        self.match, self.coach, self._hints = GuidedMatch(app.name), Coach(), Hints()
        table = Table(self.match.snapshot, app.now, app, self.match.send, thinks_ahead=True, hints=self._hints)
        super().__init__(app, table)
        self.side.log.is_drawer = True
        self._ended = False
        self._ended_at = 0.0

    def open_menu(self) -> None:
        if not self.match.snapshot.turns or self._ended:
            self.app.go_home()
            return
        leave = ConfirmOverlay(self.app, tr("Leave the match?"), tr("It is not saved."), tr("Leave"), self.app.go_home)
        self.app.open(leave)

    def tick(self) -> bool:
        changed = self.table.update(self.match.snapshot, self.app.now)
        if self.table.match.mode is Mode.OVER and not self._ended:
            self._ended, self._ended_at = True, self.app.now
            self.app.sound("fanfare" if self._has_won else "chime")
            self.app.change_settings(lessons_done=tuple(dict.fromkeys((*self.app.settings.lessons_done, GUIDED))))
        return changed

    def view(self) -> TableView:
        view = self.table.view()
        line, preview = view.headline, view.preview
        if self._ended:
            text = tr("You know the game now. A full match has more planets, and more cards.")
            return view._replace(headline=Headline(tr("Game over"), text), announcement="")
        is_busy = preview.card or preview.refuelling or preview.state.pending or view.inspecting or view.beat
        # An order that stops for a threat only names it, where the coach says what to do.
        warns = line.caution and not (view.marks.threat and self.coach.is_news("threat", preview.state.round))
        if is_busy or warns or not self.table.match.turn or line.alarm or self._hints.text or view.announcement:
            return view
        if not (tip := self.coach.tip(preview, threatened=bool(view.marks.threat))):
            return view
        aside = line.aside if self.table.match.turn.by_keyboard else ""
        line = line._replace(text=tip.words(view.people.who(RIVAL)), aside=aside, banner=True, doer=None)
        return view._replace(headline=line, marks=view.marks._replace(ringed=(*view.marks.ringed, *tip.ringed)))

    def on_key(self, key: Key) -> bool:
        """A press that was meant for the last turn must not skip the ending."""
        return self._ended and key.action == "end_turn" and self.app.now < self._ended_at + _DEAF_SECONDS

    def draw_side(self, canvas: Canvas, view: TableView, rect: Rect) -> None:
        if not self._ended or self.side.log.is_open(canvas):  # The end no longer waits for anything.
            super().draw_side(canvas, view, rect)

    def draw_dock(self, canvas: Canvas, view: TableView) -> float:
        if not self._ended:
            return super().draw_dock(canvas, view)
        places, won = places_on(canvas.page), self._has_won
        title = tr("You win!") if won else tr("{name} wins", name=view.people.name_of(RIVAL))
        points = sorted((standing(view.state, home).points for home in (PUPIL, RIVAL)), reverse=True)
        score = tr_context("between scores: 9 to 7", " to ").join(map(str, points))
        rect = draw_notice(canvas, places.main_button.y - GAP, title, score)
        draw_face(canvas, (rect.centre[0], rect.y + 32), 52, RIVAL_LEVEL, "upset" if won else "glad")
        go_on = partial(open_solo, self.app)
        button(canvas, places.main_button, tr("Play a full match"), go_on, "end_turn", style="primary", name="Next")
        return rect.y

    @property
    def _has_won(self) -> bool:
        return place_of(self.match.state, PUPIL) == 1
