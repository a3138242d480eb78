"""Lists that are longer than their room."""

import math
from collections.abc import Sequence
from typing import TypeVar

from client.graphics.painter import Rect
from client.graphics.shapes import Point
from client.ui.canvas import Canvas
from client.ui.rows import draw_more

_Item = TypeVar("_Item")


def page_of(items: Sequence[_Item], most: int, page: int) -> Sequence[_Item]:
    """For a list that turns its own pages, round and round. They are about equally full."""
    pages = max(1, math.ceil(len(items) / most))
    each = math.ceil(len(items) / pages)
    return items[page % pages * each :][:each]


class Pager:
    """Scrolls by the wheel, or by buttons under the list."""

    def __init__(self, name: str) -> None:
        """`name` tells its buttons from another list's. Without one it has none."""
        self._name = name
        self._rect = Rect(0, 0, 0, 0)
        self._top = 0
        self._scrolled = False

    def on_wheel(self, pointer: Point | None, steps: int) -> None:
        if pointer and self._rect.holds(pointer):
            self._scroll(steps)

    def lay_out(
        self, canvas: Canvas, rect: Rect, pitch: float, items: Sequence[_Item], *, columns: int = 1, in_sight: int = 0
    ) -> list[tuple[_Item, Rect]]:
        """The items on show, and their places. Until the list is scrolled, they include the index `in_sight`."""
        self._rect, rows = rect, math.ceil(len(items) / columns)
        visible = int(rect.height // pitch)
        if rows > visible and self._name:
            visible = int((rect.height - 24) // pitch)
        top = self._top if self._scrolled else in_sight // columns + 1 + (visible > 4) - visible
        self._top = top = max(0, min(top, rows - visible))
        shown, drawn = items[top * columns : (top + visible) * columns], len(canvas.controls)
        if self._name:
            at, below = (rect.centre[0], rect.bottom - 22), len(items) - top * columns - len(shown)
            draw_more(canvas, at, top * columns, below, lambda way: self._scroll(way * visible))
            canvas.controls[drawn:] = [one._replace(name=f"{self._name} {one.name}") for one in canvas.controls[drawn:]]
        lines = (rect._replace(y=rect.y + pitch * row, height=pitch) for row in range(visible))
        return list(zip(shown, (cell for line in lines for cell in line.columns(columns, 8)), strict=False))

    def _scroll(self, rows: int) -> None:
        self._top, self._scrolled = self._top + rows, True
