"""The tags that tell a review's two moves apart on the board."""

from collections.abc import Sequence

from client.board.geometry import AREA, centre
from client.graphics.palette import SPACE, Colour
from client.graphics.text import width_of
from client.ui import icons
from client.ui.canvas import Canvas
from core.events import Event, Refuelled
from core.state import State


def end_of(state: State, events: Sequence[Event]) -> int | None:
    """The hex on which these events end."""
    if events and isinstance(events[0], Refuelled):
        return state.ships[events[0].ship].at
    return next((cell for event in reversed(events) if (cell := getattr(event, "at", None)) is not None), None)


def draw_tags(canvas: Canvas, state: State, tags: Sequence[tuple[int, str, Colour]]) -> None:
    """The upper hex has its tag above it and the lower one below, so that neither hides the other or a move."""
    placed = sorted(tags, key=lambda tag: centre(state.board.grid, tag[0])[1])
    for order, (cell, word, colour) in enumerate(placed):
        x, y = centre(state.board.grid, cell)
        half, off = width_of(word, 13 * canvas.tag_scale, "Bold") / 2 + 8, 22 + 9 * canvas.tag_scale
        at = max(AREA.x + half, min(x, AREA.right - half)), y + off if order else y - off
        icons.tag(canvas, at, word, SPACE, colour, SPACE, weight="Bold")
