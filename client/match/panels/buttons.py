"""Buttons that several panels and activities share."""

from collections.abc import Callable, Iterable
from functools import partial

from client.graphics.painter import Rect
from client.match.panels.places import places_on
from client.table.view import Act, Button
from client.text.catalogue import tr
from client.ui.canvas import Canvas
from client.ui.widgets import button

Use = Callable[[Act], object]


def draw_buttons(canvas: Canvas, places: Iterable[Rect], buttons: Iterable[Button], use: Use) -> None:
    for rect, one in zip(places, buttons, strict=False):
        label, act, action, style, tip, name, note, blocked, repeats = one
        act = partial(use, act)
        button(
            canvas,
            rect,
            label,
            act,
            action,
            style=style,
            note=note,
            blocked=blocked,
            tip=tip,
            name=name,
            repeats=repeats,
        )


def draw_exercise_buttons(
    canvas: Canvas, panel: Rect, restart: Callable[[], object], skip: Callable[[], object]
) -> float:
    """Returns the y down to which the panel is still free."""
    row = Rect(panel.x + 6, panel.bottom - 36, panel.width - 12, 30)
    left, right = row.columns(2, 6)
    button(canvas, left, tr("Restart"), restart, "restart")
    button(canvas, right, tr("Skip"), skip, "skip")
    return row.y - 4


def draw_take_back(canvas: Canvas, take_back: Callable[[], object]) -> None:
    """The main button of a lesson or a puzzle that has gone wrong."""
    place = places_on(canvas.page).main_button
    button(canvas, place, tr("Undo"), take_back, "undo", style="primary", note=tr("Take back the last turn"))
