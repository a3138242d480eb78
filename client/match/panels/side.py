"""What lies under the players' rows in a match: what the end waits for, the tools for thinking ahead, and the log."""

from client.board.scene import Sketch
from client.graphics.painter import Rect
from client.graphics.palette import PLAYER
from client.graphics.shapes import Point
from client.match.panels import end_waits
from client.match.panels.buttons import Use, draw_buttons
from client.match.panels.log_panel import LogPanel
from client.match.panels.places import places_on
from client.match.panels.players import as_scored
from client.table.view import Button, Marks, TableView
from client.text.catalogue import tr
from client.ui.canvas import Canvas

_LEAST_LOG, _LEAST_CHAT = 120, 150


class SidePanel:
    def __init__(self, log: LogPanel) -> None:
        self.log = log
        self._end_waits: Rect | None = None  # Where that panel is, if it shows.

    def draw(self, canvas: Canvas, view: TableView, rect: Rect, use: Use) -> None:
        places, top = places_on(canvas.page), rect.y
        self._end_waits = end_waits.end_waits_in(rect, _LEAST_LOG)
        if self.log.shows_chat(canvas) and rect.bottom - self._end_waits.bottom < _LEAST_CHAT:
            self._end_waits = None
        else:
            canvas.layer(end_waits.draw_end_waits, as_scored(view.state), self._end_waits)
            top = self._end_waits.bottom + 8
        if view.tools:
            rows = places.shelf.columns(2, 8) if places.shelf else rect._replace(y=top, height=66).rows(2, 6)
            canvas.layer(_draw_tools, tuple(rows), view.tools, use)
            top = top if places.shelf else rows[len(view.tools) // 2 - 1].bottom + 6
        if view.snapshot.networked:
            self.log.draw_with_tabs(canvas, places.side_from(top), view.log, view.snapshot.chat)
        else:
            self.log.draw(canvas, places.side_from(top), tr("Log"), view.log)

    def pointed_out(self, view: TableView, point: Point | None) -> tuple[Marks, tuple[Sketch, ...]]:
        """The board shows the planets, or the move, that the line under the pointer speaks of."""
        if point and (line := self.log.line_at(point)) and line.home:
            return view.marks, (Sketch(line.events, PLAYER[line.home]),)
        planets = end_waits.planets_pointed_at(view.state, self._end_waits, point) if self._end_waits and point else ()
        return view.marks._replace(ringed=planets or view.marks.ringed), ()


def _draw_tools(canvas: Canvas, rows: tuple[Rect, ...], tools: tuple[Button, ...], use: Use) -> None:
    draw_buttons(canvas, [place for row in rows for place in row.columns(2, 8)], tools, use)
