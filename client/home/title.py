"""The first screen's name and picture: a race for a planet, over a board that runs off into the distance."""

import math
from itertools import pairwise

from client.graphics.painter import Rect
from client.graphics.palette import ACTION, MUTED, PLAYER, REACH, TEXT, UNOWNED, WARP, Colour, fade
from client.graphics.shapes import Point, between, polar
from client.text.catalogue import tr
from client.ui import icons
from client.ui.canvas import Canvas

_FIELD = 4.6  # In hexes from the middle, where the board has faded out.
_STEPS = 36


def draw_name(canvas: Canvas) -> None:
    size, left, top = canvas.flex(68, 44), canvas.flex(76, 22), canvas.flex(108, 44)
    canvas.spaced(left, top, "COSMIC", size, TEXT, "Light", 0.3 * size)
    canvas.spaced(left, top + 1.08 * size, "CONQUEST", size, TEXT, "ExtraBold", 0.045 * size)
    motto = tr("Ride gravity. Claim planets. Make it home.")
    canvas.text(left + 3, top + 1.98 * size, motto, 18, MUTED, room=canvas.flex(480, 440), height=30)


def draw_horizon(canvas: Canvas) -> None:
    canvas.stretched("horizon", Rect(canvas.page.width - 690, canvas.window.bottom - 329, 1400, 330))


def draw_race(canvas: Canvas) -> None:
    share = canvas.page.width / 1280
    _draw_hexes(canvas)
    _draw_planet(canvas, (2, -3), "cyra", 104, PLAYER["Cyra"])
    _draw_planet(canvas, (-2, -2), "wormhole", 84, WARP)
    _draw_planet(canvas, (3, 0), "living-1", 92, UNOWNED)
    _draw_planet(canvas, (0, 0), "zarv", 270, PLAYER["Zarv"])
    for home, size, curve in (
        ("Cyra", 1.3, ((1096, 236), (1190, 214), (1250, 262), (1226, 322))),
        ("Zarv", 2.5, ((742, 268), (470, 400), (720, 570), (1046, 446))),
    ):
        _draw_flight(canvas, home, size * share, [(x * share, y * share) for x, y in curve])


def _seen(canvas: Canvas, across: float, down: float) -> Point:
    """A point of the board, in perspective."""
    near, share = 1 / (1 - 0.075 * down), canvas.page.width / 1280
    return (886 + 104 * across * near) * share, (440 + 46 * down * near) * share


def _middle(column: int, row: int) -> Point:
    return column + row % 2 / 2, row * math.sqrt(3) / 2


def _draw_hex(canvas: Canvas, middle: Point, colour: Colour, width: float) -> None:
    corners = [_seen(canvas, *polar(*middle, 0.54, 30 + 60 * index)) for index in range(7)]
    for start, end in pairwise(corners):
        canvas.line(start, end, colour, width)


def _draw_hexes(canvas: Canvas) -> None:
    for middle in (_middle(column, row) for column in range(-4, 5) for row in range(-5, 5)):
        if (light := 1 - math.hypot(middle[0] - 0.6, middle[1]) / _FIELD) > 0:
            _draw_hex(canvas, middle, fade(REACH, 0.62 * light), 1.3)


def _draw_planet(canvas: Canvas, cell: tuple[int, int], picture: str, size: float, colour: Colour) -> None:
    size *= canvas.page.width / 1280
    x, y = _seen(canvas, *_middle(*cell))
    canvas.stretched("glow", Rect(x - 0.7 * size, y - 0.25 * size, 1.4 * size, 0.5 * size), fade(colour, 0.5))
    _draw_hex(canvas, _middle(*cell), colour, 2.2)
    icons.glow(canvas, (x, y - 0.58 * size), 2.1 * size, fade(colour, 0.3))
    canvas.picture(picture, (x, y - 0.58 * size), size)


def _draw_flight(canvas: Canvas, home: str, size: float, curve: list[Point]) -> None:
    """A ship at the end of a Bézier curve, with its wake."""
    wake = [_along(curve, step / _STEPS) for step in range(_STEPS + 1)]
    for step, at in enumerate(wake[:-1]):
        grown = step / _STEPS
        icons.glow(canvas, at, size * (6 + 16 * grown), fade(PLAYER[home], 0.45 * grown))
        canvas.disc(at, size * (0.5 + 1.1 * grown), fade(PLAYER[home], 0.15 + 0.85 * grown))
    (x, y), nose = wake[-2:]
    icons.glow(canvas, nose, 64 * size, fade(PLAYER[home], 0.6))
    icons.glow(canvas, (x, y), 18 * size, ACTION)
    icons.ship(canvas, nose, home, math.degrees(math.atan2(nose[1] - y, nose[0] - x)), size)


def _along(curve: list[Point], share: float) -> Point:
    while len(curve) > 1:
        curve = [between(start, end, share) for start, end in pairwise(curve)]
    return curve[0]
