"""The line that a move takes: through cards, across edges and between wormholes."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from client.board.geometry import STEP, centre
from client.graphics import shapes
from client.graphics.painter import Painter
from client.graphics.palette import SPACE, TEXT, WARP, Colour, fade
from client.graphics.shapes import Point, between, polar
from client.ui import icons
from client.ui.canvas import Canvas
from core.board import Board
from core.events import Entered, Event, Jumped, Landed, Placed
from core.hexes import Grid

_PAST_THE_EDGE = 0.72 * STEP


class Trace(NamedTuple):
    """The parts of a move's line, in screen positions."""

    legs: list[tuple[Point, Point]]
    cells: list[int]  # Those entered.
    rings: list[Point]  # Where it leaves the board and comes back, in pairs.
    jumps: list[tuple[Point, Point]]


def step_legs(grid: Grid, step: Entered, seamless: bool = False) -> list[tuple[Point, Point]]:
    """One leg, or two for a step across the edge: out, then in. Where the edges meet, that too is one."""
    start, end, degrees = centre(grid, step.origin), centre(grid, step.at), 60 * step.heading
    if math.dist(start, end) < 1.5 * STEP:
        return [(start, end)]
    if seamless:
        return [(start, polar(*start, STEP, degrees))]
    return [(start, polar(*start, _PAST_THE_EDGE, degrees)), (polar(*end, -_PAST_THE_EDGE, degrees), end)]


def trace(grid: Grid, events: Sequence[Event], seamless: bool = False) -> Trace:
    path = Trace([], [], [], [])
    for event in events:
        if isinstance(event, Entered):
            legs = step_legs(grid, event, seamless)
            path.legs.extend(legs)
            path.cells.append(event.at)
            path.rings.extend((legs[0][1], legs[1][0]) if len(legs) == 2 else ())
        elif isinstance(event, Jumped):
            path.jumps.append((centre(grid, event.origin), centre(grid, event.at)))
    return path


def draw_threat(paint: Painter, board: Board, events: Sequence[Event], colour: Colour) -> None:
    """Rings the planet that a raid lands on, and points at it from its border, where no ship can hide the arrow."""
    landing = next(event for event in events if isinstance(event, Landed))
    at = centre(board.grid, landing.at)
    paint.disc(at, 33, edge=colour, width=2.5)
    for step in [event for event in events if isinstance(event, Entered)][-1:]:
        tip, degrees = polar(*at, -22, 60 * step.heading), 60 * step.heading
        paint.shape(shapes.ARROWHEAD, tip, 1.2, SPACE, stroke=3.5, degrees=degrees)
        paint.shape(shapes.ARROWHEAD, tip, 1.2, colour, degrees=degrees)


def draw_route(paint: Canvas, board: Board, events: Sequence[Event], colour: Colour, to_middle: bool = False) -> None:
    """Draws a move's line. Also rings a card that the events place, or the hex of a ship that stays.

    The line leaves the middle of its last hex to a cost or a ship, unless it goes `to_middle`.
    """
    path = trace(board.grid, events, paint.seamless)
    legs = list(path.legs)
    last = next((event for event in reversed(events) if isinstance(event, Entered | Jumped)), None)
    if legs and isinstance(last, Entered):
        start, end = legs[-1]
        blocked = last.at in board.planet_at or last.at in board.card_at
        gap = 5 if to_middle else 21
        legs[-1] = start, between(end, start, min(0.9, (31 if blocked else gap) / math.dist(start, end)))
    if legs and (first := next(event for event in events if isinstance(event, Entered))).origin in board.planet_at:
        start, end = legs[0]  # Clear of the planet's name.
        legs[0] = polar(*start, min(28, math.dist(start, end) - 1), 60 * first.heading), end
    for start, end in legs:
        paint.line(start, end, fade(colour, 0.16), 10)
    for start, end in legs:
        paint.line(start, end, colour, 3.4)
    for start, end in path.jumps:
        _draw_arc(paint, start, end)
    for index, cell in enumerate(path.cells):
        if cell in board.card_at:
            paint.disc(centre(board.grid, cell), 22, edge=colour, width=2.2)
        elif index < len(path.cells) - 1:
            paint.disc(centre(board.grid, cell), 5, TEXT, colour, 2)
    for ring in path.rings:
        paint.disc(ring, 6, SPACE, colour, 2.5)
    if legs and isinstance(last, Entered):
        paint.shape(shapes.ARROWHEAD, legs[-1][1], 1, colour, degrees=60 * last.heading)
    for event in events:
        if isinstance(event, Placed):
            if event.at not in board.card_at:
                icons.card_face(paint, centre(board.grid, event.at), event.card, event.heading, opacity=0.8)
            paint.disc(centre(board.grid, event.at), 26, edge=colour, width=2.2)
    if not legs and events and (stay := getattr(events[0], "at", None)) is not None:
        paint.disc(centre(board.grid, stay), 26, edge=colour, width=2.2)


def _draw_arc(paint: Painter, start: Point, end: Point) -> None:
    length = math.dist(start, end)
    dashes = max(4, round(length / 13))
    bend = (end[1] - start[1]) * 0.16, (start[0] - end[0]) * 0.16

    def along(share: float) -> Point:
        (x, y), lift = between(start, end, share), 4 * share * (1 - share)
        return x + bend[0] * lift, y + bend[1] * lift

    for dash in range(1, dashes - 1):
        paint.line(along(dash / dashes), along((dash + 0.5) / dashes), WARP, 2.5)
    paint.disc(end, 22, edge=WARP, width=2.2)
