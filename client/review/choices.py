"""The tags that tell a review's two moves apart on the board."""

from collections.abc import Sequence
from functools import partial
from math import dist

from client.board.geometry import centre
from client.graphics.palette import SPACE, Colour
from client.graphics.shapes import Point
from client.graphics.text import width_of
from client.ui import icons
from client.ui.canvas import Canvas
from core.events import Event, Refuelled
from core.state import State

_CLEAR = 64.0


def end_of(state: State, events: Sequence[Event]) -> int | None:
    """The hex on which these events end."""
    if events and isinstance(events[0], Refuelled):
        return state.ships[events[0].ship].at
    return next((cell for event in reversed(events) if (cell := getattr(event, "at", None)) is not None), None)


def draw_tags(canvas: Canvas, state: State, tags: Sequence[tuple[int, str, Colour]]) -> None:
    """Each goes on the side of its hex that is clearest of planets, cards, ships and the other tag."""
    grid = state.board.grid
    cells = {*state.board.planet_at, *state.board.card_at, *(ship.at for ship in state.ships), *(t[0] for t in tags)}
    taken = [centre(grid, cell) for cell in cells if cell is not None]
    for cell, word, colour in tags:
        x, y = centre(grid, cell)
        half, off = width_of(word, 13 * canvas.tag_scale, "Bold") / 2 + 8, 30 + 9 * canvas.tag_scale
        sides = (x, y - off), (x, y + off), (x + half + 28, y), (x - half - 28, y)
        others = [point for point in taken if point != (x, y)]
        at = max(sides, key=partial(_clearance, others))
        icons.tag(canvas, at, word, SPACE, colour, SPACE, weight="Bold")
        taken.append(at)


def _clearance(others: Sequence[Point], at: Point) -> float:
    return min([_CLEAR, *(dist(at, other) for other in others)])
