"""Teams on the board: whose side a ship or a planet is on, and what partners show each other."""

from client.board.geometry import RADIUS, centre, markers
from client.board.routes import draw_route
from client.graphics import shapes
from client.graphics.painter import Painter
from client.graphics.palette import PLAYER, SPACE, TEXT, fade, mix
from client.graphics.shapes import Point, Shape, polar
from client.table.partners import Pin, Sketched
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.team_signs import draw_team_sign
from core.board import Board
from core.hexes import Grid
from core.state import State

_PIN = Shape([(0, 0), *(polar(0, -18, 11, degrees) for degrees in range(140, 401, 20))])


def draw_plans(canvas: Canvas, board: Board, plans: tuple[Sketched, ...]) -> None:
    for home, events in plans:
        draw_route(canvas, board, events, mix(SPACE, PLAYER[home], 0.75))


def draw_sides(canvas: Canvas, state: State, sides: tuple[tuple[str, int], ...], without: int | None) -> None:
    """A team's sign at a corner of each of its planets, and behind each of its ships that has a hex to itself."""
    side_of, grid = dict(sides), state.board.grid
    for planet, owner in zip(state.board.planets, state.owners, strict=True):
        if owner in side_of:
            draw_team_sign(canvas, polar(*centre(grid, planet.at), RADIUS, 210), 8.5, side_of[owner])
    for marker in markers(state, without):
        ship = state.ships[marker.ship]
        if ship.owner in side_of and marker.form == "free" and marker.size == 1:
            at = polar(*marker.at, 21, 210) if ship.heading is None else polar(*marker.at, -30, 60 * ship.heading)
            draw_team_sign(canvas, at, 8, side_of[ship.owner])


def draw_pins(canvas: Canvas, grid: Grid, pins: tuple[Pin, ...]) -> None:
    for pin in pins:
        together = [other for other in pins if other.cell == pin.cell]
        draw_pin(canvas, centre(grid, pin.cell), pin.home, 55 + 50 * together.index(pin))


def draw_pin(paint: Painter, at: Point, home: str, lean: float = 0) -> None:
    """`lean` tilts it, in degrees, away from a planet's stars and from other pins."""
    paint.shape(shapes.HEXAGON, at, RADIUS + 2, fade(PLAYER[home], 0.3), stroke=8)
    paint.shape(shapes.HEXAGON, at, RADIUS + 2, TEXT, stroke=2)
    tip = polar(*at, 14, lean - 90)
    paint.shape(_PIN, tip, 1, SPACE, stroke=4, degrees=lean)
    paint.shape(_PIN, tip, 1, TEXT, degrees=lean)
    icons.emblem(paint, polar(*tip, 18, lean - 90), 5.5, home)
