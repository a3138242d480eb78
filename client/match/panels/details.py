"""All that there is to say about the hex that is pointed at, beyond the two lines of its tooltip."""

from client.board.tooltip import INKS, at_a_glance
from client.graphics.painter import Rect
from client.graphics.palette import EDGE, PANEL
from client.graphics.text import wrapped
from client.match.panels.places import places_on
from client.table.notes import Note
from client.ui.canvas import Canvas, Control


def draw_details(canvas: Canvas, note: Note, top: float, room: Rect) -> None:
    """From `top` down, or higher to stay within `room`. If that is too small, it lies over the dock, not the scores."""
    places, size = places_on(canvas.page), canvas.enlarged(13)
    lines = [(wrapped(line.text, places.side.width - 24, size), INKS[line.tone]) for line in at_a_glance(note)[1]]
    if not lines:
        return
    pitch = round(1.34 * size)
    height = sum(pitch * len(parts) + 5 for parts, _ in lines) + 13
    y = max(room.y, min(top, room.bottom - height))
    rect = places.side_between(y, y + height)
    canvas.box(rect, PANEL, EDGE, 12)
    canvas.controls.append(Control("Details", rect))
    y += 9 + pitch / 2
    for parts, ink in lines:
        for index, part in enumerate(parts):
            canvas.text(rect.x + 12, y + pitch * index, part, size, ink)
        y += pitch * len(parts) + 5
