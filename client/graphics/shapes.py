"""Outlines round (0, 0), y downwards, and their masks."""

import math
from collections.abc import Iterable

from PIL import Image, ImageDraw

Point = tuple[float, float]
_SUPERSAMPLING = 4


def polar(x: float, y: float, radius: float, degrees: float) -> Point:
    return x + radius * math.cos(math.radians(degrees)), y + radius * math.sin(math.radians(degrees))


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def eased(progress: float) -> float:
    return 1 - (1 - min(1.0, max(0.0, progress))) ** 3


class Shape:
    """One or more paths. Hashed by identity, which keeps look-ups cheap."""

    def __init__(self, *paths: Iterable[Point], closed: bool = True) -> None:
        self._paths = [list(path) for path in paths]
        self._closed = closed
        self._reach = max(max(abs(x), abs(y)) for path in self._paths for x, y in path)

    def mask(self, scale: float, stroke: float) -> Image.Image:
        """Filled, or with a stroke of that many pixels. The origin is the middle of the image."""
        half = math.ceil(self._reach * scale + stroke / 2) + 1
        image = Image.new("L", (2 * half * _SUPERSAMPLING,) * 2)
        draw = ImageDraw.Draw(image)
        for path in self._paths:
            points = [tuple((half + axis * scale) * _SUPERSAMPLING - 0.5 for axis in point) for point in path]
            if stroke:
                line = points + points[:2] if self._closed else points
                draw.line(line, 255, round(stroke * _SUPERSAMPLING), joint="curve")
            else:
                draw.polygon(points, 255)
        return image.reduce(_SUPERSAMPLING)


_CORNERS = [polar(0, 0, 1, 30 + 60 * index) for index in range(6)]
_HULL = [(16.0, 0.0), (-11.0, 12.0), (-5.0, 0.0), (-11.0, -12.0)]
_ARM = (1.26, -24), (1.26, 24), (0.725, 45)  # Of a cross.

HEXAGON = Shape(_CORNERS)
BROKEN_HEXAGON = Shape(
    *(
        (between(corner, _CORNERS[index - 1], 0.3), corner, between(corner, _CORNERS[(index + 1) % 6], 0.3))
        for index, corner in enumerate(_CORNERS)
    ),
    closed=False,
)
HULL = Shape(_HULL)
HULL_SHADE = Shape(_HULL[:3])
ARROWHEAD = Shape([(8, 0), (-6, 7.5), (-6, -7.5)])
ARROW = Shape([(9, 0), (1, 7), (1, 2.2), (-8, 2.2), (-8, -2.2), (1, -2.2), (1, -7)])
SPARKLE = Shape(polar(0, 0, 0.3 if index % 2 else 1, 45 * index) for index in range(8))
DROP = Shape([(0, -6), *(polar(0, 1.5, 3.6, degrees) for degrees in range(-30, 211, 20))])
TICK = Shape([(-5, 0), (-1.5, 4), (5, -4)], closed=False)
EMBLEMS = {
    "Zarv": Shape(polar(0, 0, 1.28, degrees) for degrees in range(0, 360, 90)),
    "Cyra": Shape(polar(0, 0, 1, degrees) for degrees in range(0, 360, 10)),
    "Nexar": Shape(polar(0, 0, 1.24, degrees) for degrees in range(45, 360, 90)),
    "Vora": Shape(polar(0, 0, 0.76 if index % 2 else 1.36, 36 * index - 90) for index in range(10)),
    "Talis": Shape(polar(0, 0.2, 1.5, degrees) for degrees in range(30, 360, 120)),
    "Ombra": Shape(polar(0, 0, radius, 90 * arm + turn) for arm in range(4) for radius, turn in _ARM),
}
