"""A dialog that holds one list."""

from collections.abc import Callable

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import MUTED
from client.overlays.frame import frame
from client.ui.canvas import Canvas
from client.ui.rows import Row, RowList
from client.ui.screen import Screen

_ROWS_ABOVE = 3  # The row that is to be in view.


class ListOverlay(Screen):
    def __init__(self, app: App, title: str, rows: Callable[[], list[Row]], empty: str = "", showing: int = 0) -> None:
        """`showing` is the index of a row to have in view."""
        self.app = app
        self._title = title
        self._rows = rows
        self._empty = empty
        self._list = RowList()
        self._list.scroll(showing - _ROWS_ABOVE)

    def draw(self, canvas: Canvas) -> None:
        rect, rows = frame(self.app, canvas, 920, 624, self._title), self._rows()
        self._list.draw(canvas, Rect(rect.x + 24, rect.y + 78, rect.width - 48, rect.height - 113), 70, rows)
        if not rows:
            canvas.text(*rect.centre, self._empty, 17, MUTED, align="middle", room=rect.width - 56, height=100)

    def on_wheel(self, steps: int) -> None:
        self._list.scroll(steps)
