"""Restart and Skip, for a lesson or a puzzle."""

from collections.abc import Callable

from client.graphics.painter import Rect
from client.match.panels.places import places_on
from client.text.catalogue import tr
from client.ui.canvas import Canvas
from client.ui.widgets import button


def draw_exercise_buttons(canvas: Canvas, restart: Callable[[], object], skip: Callable[[], object]) -> float:
    """Returns the y down to which the side panel is still free."""
    places = places_on(canvas.page)
    side, shelf = places.side, places.shelf
    row = shelf.columns(2, 8)[1] if shelf else Rect(side.x + 8, side.bottom - 44, side.width - 16, 36)
    left, right = row.columns(2, 8)
    button(canvas, left, tr("Restart"), restart, "b")
    button(canvas, right, tr("Skip"), skip, "s")
    return side.bottom - 4 if shelf else row.y - 4
