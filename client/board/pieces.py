"""The grid, the planets and the cards."""

from client.board.geometry import RADIUS, centre, centres
from client.graphics import shapes
from client.graphics.painter import Painter, Rect
from client.graphics.palette import DANGER, GRID, PLAYER, SPACE, TEXT, TILE, UNOWNED, fade, mix
from client.graphics.shapes import Point, polar
from client.graphics.text import width_of
from client.text.catalogue import tr_plural
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.stars import draw_tie_stars
from core.board import Board, Planet
from core.cards import BLACK_HOLE
from core.hexes import Grid
from core.state import Ship

BORDER = RADIUS - 2.5


def draw_grid(canvas: Canvas, grid: Grid) -> None:
    for at in centres(grid):
        canvas.shape(shapes.HEXAGON, at, RADIUS - 1, TILE)
        canvas.shape(shapes.HEXAGON, at, RADIUS - 1.4, GRID, stroke=0.9)


def draw_planets(
    canvas: Canvas, planets: tuple[Planet, ...], grid: Grid, owners: tuple[str | None, ...], with_stars: bool
) -> None:
    """Without their labels, which go over any route."""
    for index, (planet, owner) in enumerate(zip(planets, owners, strict=True)):
        _draw_globe(canvas, centre(grid, planet.at), planet.home, owner, index, planet.stars * with_stars)


def draw_labels(canvas: Canvas, planets: tuple[Planet, ...], grid: Grid, owners: tuple[str | None, ...]) -> None:
    for planet, owner in zip(planets, owners, strict=True):
        _draw_label(canvas, centre(grid, planet.at), planet.home, owner)


def label_place(at: Point, home: str | None, owner: str | None, scale: float) -> Rect:
    if owner and not home:
        return Rect(at[0] - 7, at[1] + 15, 14, 14)
    size = round(13 * scale)
    width = width_of(_label(home, owner), size, "Bold") + 11 * scale * bool(owner) + 11
    return Rect(at[0] - width / 2, at[1] + 19.5 * scale - size / 2 - 2, width, size + 4)


def planet_picture(home: str | None, index: int) -> str:
    return home.lower() if home else f"living-{index % 8}"


def draw_planet(paint: Painter, at: Point, home: str | None, owner: str | None, index: int = 0, stars: int = 0) -> None:
    _draw_globe(paint, at, home, owner, index, stars)
    _draw_label(paint, at, home, owner)


def _draw_globe(paint: Painter, at: Point, home: str | None, owner: str | None, index: int, stars: int) -> None:
    x, y = at
    colour = PLAYER[owner] if owner else UNOWNED
    icons.glow(paint, at, 106, fade(colour, 0.35 if owner else 0.45))
    paint.shape(shapes.HEXAGON, at, BORDER, mix(SPACE, colour, 0.36 if owner else 0.13))
    paint.shape(shapes.HEXAGON if owner else shapes.BROKEN_HEXAGON, at, BORDER, colour, stroke=2.2)
    if owner in (None, home):
        paint.picture(planet_picture(home, index), at, 46 if home else 40)
    else:
        paint.picture("colony", at, 46 if home else 40, colour)
    draw_tie_stars(paint, (x, y - 28), stars)  # Clear of the landing's price, and nearly so of landed ships.


def _draw_label(paint: Painter, at: Point, home: str | None, owner: str | None) -> None:
    x, y = at
    if home and owner:  # The owner's mark is below, which leaves the top to the ships.
        icons.tag(paint, (x, y + 19.5 * paint.tag_scale), home, TEXT, SPACE, PLAYER[owner], owner)
    elif owner:
        icons.emblem(paint, (x, y + 22), 6, owner)
    else:
        icons.tag(paint, (x, y + 19.5 * paint.tag_scale), _label(home, owner), SPACE, UNOWNED, weight="Bold")


def _label(home: str | None, owner: str | None) -> str:
    return home if home and owner else tr_plural("{count} pt", "{count} pts", Planet(0, home).points)


def draw_cards(canvas: Canvas, board: Board, ships: tuple[Ship, ...]) -> None:
    """Draws the placed cards. A card under a ship shrinks aside, so that the ship stays readable."""
    headings = {ship.at: ship.heading for ship in ships}
    for card in board.cards:
        x, y = centre(board.grid, card.at)
        if card.name == BLACK_HOLE:
            canvas.shape(shapes.HEXAGON, (x, y), RADIUS - 1.5, fade(DANGER, 0.1))
        if card.at in headings:
            abeam = 180 + (60 * (headings[card.at] or 0) + 90) % 180  # The upper of the ship's two sides.
            icons.card_face(canvas, polar(x, y, 25, abeam), card.name, card.heading, zoom=0.66)
        else:
            icons.card_face(canvas, (x, y), card.name, card.heading)
