"""Small drawings shared by the board, the panels and the menus."""

from client.graphics import shapes
from client.graphics.fonts import Weight
from client.graphics.painter import Painter, Rect
from client.graphics.palette import (
    ACTION,
    CAUTION,
    CLEAR,
    MUTED,
    PANEL,
    PLAYER,
    REACH,
    SPACE,
    TEXT,
    UNOWNED,
    WARP,
    WHITE,
    Colour,
    fade,
    mix,
)
from client.graphics.shapes import Point, polar
from client.graphics.text import width_of
from client.text.names import signed
from core.cards import GRAVITY

_HULL_LIGHT = {home: mix(colour, TEXT, 0.15) for home, colour in PLAYER.items()}
_HULL_DARK = {home: mix(colour, SPACE, 0.25) for home, colour in PLAYER.items()}
_CIRCLE = [polar(0, 0, 1, degrees) for degrees in range(0, 360, 10)]
_EYE = shapes.Shape([(x, 0.65 * y * abs(y)) for x, y in _CIRCLE])
_GLOBE = shapes.Shape(_CIRCLE, [(0.42 * x, y) for x, y in _CIRCLE], [(-1, 0), (1, 0)])
_CLOCK = shapes.Shape([*_CIRCLE, _CIRCLE[0]], [(0, -0.6), (0, 0), (0.45, 0.25)], closed=False)
CROWN = shapes.Shape([(-0.8, 0.7), (-1, -0.55), (-0.45, 0), (0, -0.8), (0.45, 0), (1, -0.55), (0.8, 0.7)])
_HOUSE = shapes.Shape([(0, -1), (1, 0), (0.7, 0), (0.7, 0.9), (-0.7, 0.9), (-0.7, 0), (-1, 0)])
_UNDER_A_NUMBER = (0.68, 0.68, 0.68, 1.0)  # Dark enough for white type.
UPWARDS = 270


def glow(paint: Painter, at: Point, size: float, colour: Colour) -> None:
    paint.stretched("glow", Rect(at[0] - size / 2, at[1] - size / 2, size, size), colour)


def emblem(paint: Painter, at: Point, radius: float, home: str, label: str = "") -> None:
    """The player's shape in the player's colour: colour never stands alone."""
    radius *= paint.tag_scale if label else 1
    paint.shape(shapes.EMBLEMS[home], at, radius, SPACE, stroke=3)
    paint.shape(shapes.EMBLEMS[home], at, radius, PLAYER[home])
    if label:
        paint.text(*at, label, round(13 * paint.tag_scale), SPACE, "Bold", "middle")


def tag(
    paint: Painter,
    at: Point,
    text: str,
    ink: Colour,
    fill: Colour,
    edge: Colour = CLEAR,
    home: str = "",
    weight: Weight = "SemiBold",
) -> None:
    """A small label on the board, with the mark of `home` before it."""
    grown, (x, y) = paint.tag_scale, at
    size, mark = round(13 * grown), 11 * grown * bool(home)
    half, height = max(9.5 * grown, (width_of(text, size, weight) + mark) / 2 + 5.5), size + 4
    paint.box(Rect(x - half, y - height / 2, 2 * half, height), fill, edge, height / 2)
    if home:
        emblem(paint, (x - half + 9 * grown, y), 4 * grown, home)
    paint.text(x + mark / 2, y, text, size, ink, weight, "middle")


def ship(paint: Painter, at: Point, home: str, degrees: float, size: float = 1, zoom: float = 1) -> None:
    paint.shape(shapes.HULL, at, size, SPACE, 3.5, degrees, zoom)
    paint.shape(shapes.HULL, at, size, _HULL_LIGHT[home], 0, degrees, zoom)
    paint.shape(shapes.HULL_SHADE, at, size, _HULL_DARK[home], 0, degrees, zoom)


def card_face(
    paint: Painter, at: Point, card: str, heading: int | None = 0, zoom: float = 1, opacity: float = 1
) -> None:
    if card not in GRAVITY:
        paint.picture(card, at, 48, fade(WHITE, opacity), zoom=zoom)
        return
    if heading is not None:
        at = polar(*at, -3 * zoom, 60 * heading)
        tip = polar(*at, 18.5 * zoom, 60 * heading)
        paint.shape(shapes.ARROWHEAD, tip, 1.1, fade(ACTION, opacity), 0, 60 * heading, zoom)
    paint.disc(at, 16.5 * zoom, fade(SPACE, opacity))
    paint.picture(f"barren-{abs(GRAVITY[card])}", at, 36, fade(_UNDER_A_NUMBER, opacity), zoom=zoom)
    size = round((14 if zoom > 0.8 else 13) * paint.tag_scale)
    paint.text(*at, signed(GRAVITY[card]), size, fade(TEXT, opacity), "Bold", "middle")


def card_back(paint: Painter, at: Point, degrees: float = 0, width: float = 34, height: float = 46) -> None:
    paint.tile(at, (width, height), degrees, mix(PANEL, WARP, 0.3), UNOWNED, height / 9)
    paint.tile(at, (width * 0.78, height * 0.84), degrees, mix(PANEL, REACH, 0.12), fade(WARP, 0.7), height / 14)
    paint.shape(shapes.SPARKLE, at, 20, UNOWNED, 0, degrees, width / 72)


def fuel(paint: Painter, x: float, y: float, amount: int | str, colour: Colour = TEXT, size: float = 14) -> float:
    """The fuel sign and a number. Returns the x at which they end."""
    paint.shape(shapes.DROP, (x + 4, y), 1, colour)
    return paint.text(x + 11, y, str(amount), size, colour, "SemiBold")


def hand(paint: Painter, x: float, y: float, count: int) -> None:
    for shift, degrees in ((0, -14), (4, 12)):
        paint.tile((x + shift, y), (10, 13), degrees, MUTED, PANEL, 1)
    paint.text(x + 13, y, str(count), 13, MUTED)


def tick(paint: Painter, at: Point, colour: Colour = TEXT) -> None:
    paint.shape(shapes.TICK, at, 1, colour, stroke=2)


def padlock(paint: Painter, x: float, y: float, colour: Colour = MUTED) -> None:
    paint.box(Rect(x - 4, y - 8, 8, 12), edge=colour, radius=4, width=1.5)
    paint.box(Rect(x - 6, y - 2, 12, 9), colour, radius=2)


def eye(paint: Painter, at: Point, colour: Colour = TEXT) -> None:
    paint.shape(_EYE, at, 8, colour, stroke=1.4)
    paint.disc(at, 2.4, colour)


def clock(paint: Painter, at: Point, colour: Colour) -> None:
    paint.shape(_CLOCK, at, 7, colour, stroke=1.4)


def crown(paint: Painter, at: Point, radius: float = 7) -> None:
    paint.shape(CROWN, at, radius, CAUTION)


def house(paint: Painter, at: Point, colour: Colour = MUTED) -> None:
    paint.shape(_HOUSE, at, 8, colour, stroke=1.4)


def globe(paint: Painter, at: Point) -> None:
    paint.shape(_GLOBE, at, 9, TEXT, stroke=1.3)


def phone(paint: Painter, at: Point, radius: float, colour: Colour) -> None:
    (x, y), stroke = at, max(1.4, radius / 12)
    paint.box(Rect(x - 0.6 * radius, y - radius, 1.2 * radius, 2 * radius), SPACE, colour, radius / 4, stroke)
    paint.line((x - radius / 6, y + 0.7 * radius), (x + radius / 6, y + 0.7 * radius), colour, stroke)
