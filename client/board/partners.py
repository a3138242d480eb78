"""Teams on the board: whose side a ship or a planet is on, and what partners show each other."""

from collections.abc import Iterator

from client.board.geometry import RADIUS, centre, markers
from client.board.routes import draw_route
from client.board.tags import Box, Tag
from client.graphics import shapes
from client.graphics.painter import Painter
from client.graphics.palette import PLAYER, SPACE, TEXT, fade, mix
from client.graphics.shapes import Point, Shape, polar
from client.table.partners import Pin, Sketched
from client.ui import icons
from client.ui.canvas import Canvas
from core.board import Board
from core.hexes import Grid
from core.state import State

_PIN = Shape([(0, 0), *(polar(0, -18, 11, degrees) for degrees in range(140, 401, 20))])


def draw_plans(canvas: Canvas, board: Board, plans: tuple[Sketched, ...]) -> None:
    for home, events in plans:
        draw_route(canvas, board, events, mix(SPACE, PLAYER[home], 0.75))


def side_tags(state: State, sides: tuple[tuple[str, int], ...]) -> Iterator[Tag]:
    """A team's sign for each of its planets, and for each of its ships that has a hex to itself."""
    side_of, grid = dict(sides), state.board.grid
    for planet, owner in zip(state.board.planets, state.owners, strict=True):
        if owner in side_of:
            yield Tag(centre(grid, planet.at), "", side=side_of[owner])
    for marker in markers(state):
        if (owner := state.ships[marker.ship].owner) in side_of and marker.form == "free" and marker.size == 1:
            yield Tag(marker.at, "", side=side_of[owner])


def draw_pins(canvas: Canvas, grid: Grid, pins: tuple[Pin, ...]) -> None:
    for pin in pins:
        _draw_head(canvas, centre(grid, pin.cell), pin.home, _lean(pin, pins))


def draw_pinned_hexes(canvas: Canvas, grid: Grid, pins: tuple[Pin, ...]) -> None:
    for pin in pins:
        _draw_outline(canvas, centre(grid, pin.cell), pin.home)


def pin_heads(grid: Grid, pins: tuple[Pin, ...]) -> Iterator[Box]:
    return ((*polar(*centre(grid, pin.cell), 32, _lean(pin, pins) - 90), 12, 12) for pin in pins)


def _lean(pin: Pin, pins: tuple[Pin, ...]) -> float:
    return 55 + 50 * [other for other in pins if other.cell == pin.cell].index(pin)


def draw_pin(paint: Painter, at: Point, home: str) -> None:
    _draw_outline(paint, at, home)
    _draw_head(paint, at, home, 0)


def _draw_outline(paint: Painter, at: Point, home: str) -> None:
    paint.shape(shapes.HEXAGON, at, RADIUS + 2, fade(PLAYER[home], 0.3), stroke=8)
    paint.shape(shapes.HEXAGON, at, RADIUS + 2, TEXT, stroke=2)


def _draw_head(paint: Painter, at: Point, home: str, lean: float) -> None:
    """`lean` tilts it, in degrees, away from a planet's stars and from other pins."""
    tip = polar(*at, 14, lean - 90)
    paint.shape(_PIN, tip, 1, SPACE, stroke=4, degrees=lean)
    paint.shape(_PIN, tip, 1, TEXT, degrees=lean)
    icons.emblem(paint, polar(*tip, 18, lean - 90), 5.5, home)
