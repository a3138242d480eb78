"""The buttons in the corner of a board that has been moved or enlarged."""

from collections.abc import Callable
from functools import partial

from client.graphics.painter import Rect
from client.graphics.palette import EDGE, PANEL
from client.text.catalogue import tr
from client.ui.canvas import Canvas, Control
from client.ui.widgets import button


def view_tools_in(board: Rect) -> Rect:
    return Rect(board.right - 534, board.bottom - 46, 528, 40)


def draw_view_tools(canvas: Canvas, rect: Rect, use: Callable[[str], object], smallest: bool, largest: bool) -> None:
    """`use` takes the standard key of a button."""
    canvas.box(rect, PANEL, EDGE, 12)
    canvas.controls.append(Control("View tools", rect))
    left = rect.x + 4
    for name, label, key, width, blocked in (
        ("Zoom out", "−", "pagedown", 96, tr("This is the smallest size.") * smallest),
        ("Zoom in", "+", "pageup", 96, tr("This is the largest size.") * largest),
        ("Centre", tr("Centre ship"), "d", 156, ""),
        ("Whole board", tr("Whole board"), "0", 160, ""),
    ):
        place = Rect(left, rect.y + 4, width, 32)
        button(canvas, place, label, partial(use, key), key, name=name, blocked=blocked, repeats=True)
        left += width + 4
