"""What lies between the players' rows and the dock in a match: what the end waits for, and the log."""

from client.board.scene import Sketch
from client.graphics.painter import Rect
from client.graphics.palette import PLAYER, TEXT
from client.graphics.shapes import Point
from client.match.panels import end_waits
from client.match.panels.log_panel import LogPanel
from client.match.panels.places import GAP, places_on
from client.match.panels.players import as_scored
from client.table.view import Marks, TableView
from client.text.catalogue import tr
from client.text.reasons import chat_text
from client.ui.canvas import Canvas
from client.ui.widgets import panel

_LEAST_LOG = 150


class SidePanel:
    def __init__(self, log: LogPanel) -> None:
        self.log = log
        self._left = 0.0
        self._end_waits: Rect | None = None  # Where that panel is, if it shows.

    def covers_players(self, canvas: Canvas, rect: Rect) -> bool:
        """Whether the log, as an open drawer, needs more than `rect`."""
        return self.log.is_drawer and self.log.is_open(canvas) and rect.height < _LEAST_LOG

    def draw(self, canvas: Canvas, view: TableView, rect: Rect) -> None:
        self._left = rect.x
        self._end_waits, shows_log = end_waits.end_waits_in(rect, view.state), self.log.is_open(canvas)
        if rect.bottom - self._end_waits.bottom < _LEAST_LOG * shows_log:
            self._end_waits = None
        else:
            canvas.layer(end_waits.draw_end_waits, as_scored(view.state), self._end_waits)
            rect = places_on(canvas.page).side_between(self._end_waits.bottom + GAP, rect.bottom)
        if shows_log and view.snapshot.networked:
            self.log.draw_with_tabs(canvas, rect, view.log, view.snapshot.chat)
        elif shows_log:
            self.log.draw(canvas, rect, tr("Log"), view.log)
        elif news := _latest_news(view):
            canvas.layer(_draw_news, rect, news)

    def free_from(self, rect: Rect) -> float:
        """The y from which `rect` is empty, or its bottom."""
        return self._end_waits.bottom + GAP if self._end_waits and self.log.is_shut else rect.bottom

    def pointed_out(self, view: TableView, point: Point | None) -> tuple[Marks, tuple[Sketch, ...]]:
        """The board shows the planets, or the move, that the line under the pointer speaks of."""
        if not point or point[0] < self._left:
            return view.marks, ()
        if (line := self.log.line_at(point)) and line.home:
            return view.marks, (Sketch(line.events, PLAYER[line.home]),)
        planets = end_waits.planets_pointed_at(view.state, self._end_waits, point) if self._end_waits else ()
        return view.marks._replace(ringed=planets or view.marks.ringed), ()


def _latest_news(view: TableView) -> str:
    """What the game has announced in the last round, such as a vote or a return, must not stay in the drawer."""
    since = max(1, len(view.told_turns) - len(view.snapshot.seats) + 1) if view.told_turns else 0
    lines = (line for line in reversed(view.snapshot.chat[-8:]) if line.reason and line.after_turns >= since)
    return next((chat_text(line) for line in lines if line.reason and line.reason.code != "joined"), "")


def _draw_news(canvas: Canvas, rect: Rect, news: str) -> None:
    fit = canvas.fit(news, 13, "Medium", rect.width - 24, max(1, rect.height - 6))
    if fit.height + 6 <= rect.height and not fit.cut:
        rect = rect._replace(height=min(rect.height, fit.height + 16))
        panel(canvas, rect)
        canvas.block(rect.x + 12, rect.centre[1], fit, TEXT)
