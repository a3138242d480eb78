"""Outlines, each as the distance to its edge, negative inside. The picture runs from -1 to 1, and y points down."""

from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Shape = NDArray[Any]
Point = tuple[float, float]

SIZE = 432
PIXEL = 2 / SIZE
X, Y = np.meshgrid(*[np.linspace(-1, 1, SIZE, dtype=np.float32)] * 2)


def _about(x: float, y: float, degrees: float) -> tuple[Shape, Shape]:
    cos, sin = float(np.cos(np.radians(degrees))), float(np.sin(np.radians(degrees)))
    return (X - x) * cos + (Y - y) * sin, (Y - y) * cos - (X - x) * sin


def disc(x: float, y: float, radius: float) -> Shape:
    return np.asarray(np.hypot(X - x, Y - y) - radius)


def oval(x: float, y: float, wide: float, tall: float, degrees: float = 0) -> Shape:
    u, v = _about(x, y, degrees)
    reach, slope = np.hypot(u / wide, v / tall) + 1e-6, np.hypot(u / wide**2, v / tall**2) + 1e-6
    return np.asarray((reach - 1) * np.where(reach < 1, min(wide, tall), reach / slope))


def slab(x: float, y: float, wide: float, tall: float, corner: float, degrees: float = 0) -> Shape:
    u, v = _about(x, y, degrees)
    u, v = np.abs(u) - wide + corner, np.abs(v) - tall + corner
    return np.asarray(np.hypot(u.clip(0), v.clip(0)) + np.minimum(np.maximum(u, v), 0) - corner)


def below(x: float, y: float, degrees: float = 0) -> Shape:
    """Everything under a line."""
    return -_about(x, y, degrees)[1]


def _segment(start: Point, end: Point) -> tuple[Shape, Shape]:
    """The distance to it, and how far along it the nearest point is."""
    across, down = end[0] - start[0], end[1] - start[1]
    share = (((X - start[0]) * across + (Y - start[1]) * down) / (across**2 + down**2)).clip(0, 1)
    return np.hypot(X - start[0] - share * across, Y - start[1] - share * down), share


def stroke(start: Point, bend: Point, end: Point, *radii: float) -> Shape:
    """A curve that is pulled towards `bend`, and swells and tapers through the radii."""
    steps = np.linspace(0, 1, 11)
    points = np.outer((1 - steps) ** 2, start) + np.outer(2 * steps * (1 - steps), bend) + np.outer(steps**2, end)
    widths = np.polyval(np.polyfit(np.linspace(0, 1, len(radii)), radii, len(radii) - 1), steps)
    pieces = []
    for (one, other), (first, last) in zip(pairwise(points.tolist()), pairwise(widths.tolist()), strict=True):
        distance, share = _segment(one, other)
        pieces.append(distance - first - share * (last - first))
    return joined(*pieces)


def polygon(corner: float, *points: Point) -> Shape:
    edges = list(pairwise((*points, points[0])))
    inside = np.zeros(X.shape, bool)
    for (x, y), (next_x, next_y) in edges:
        if y != next_y:
            inside ^= ((y > Y) != (next_y > Y)) & (x + (Y - y) * (next_x - x) / (next_y - y) > X)
    distance = joined(*(_segment(*edge)[0] for edge in edges))
    return np.where(inside, -distance, distance) - corner


def star(x: float, y: float, radius: float, points: int = 5, waist: float = 0.48) -> Shape:
    angles = np.arange(2 * points) * np.pi / points
    reach = radius * np.tile([1, waist], points)
    tips = zip((x + reach * np.sin(angles)).tolist(), (y - reach * np.cos(angles)).tolist(), strict=True)
    return polygon(radius / 12, *tips)


def joined(*shapes: Shape) -> Shape:
    return reduce(np.minimum, shapes)


def within(*shapes: Shape) -> Shape:
    """What they have in common. A negated shape is everything outside it."""
    return reduce(np.maximum, shapes)


def melted(softness: float, *shapes: Shape) -> Shape:
    """Joined, with the corners between them filled in."""

    def melt(one: Shape, other: Shape) -> Shape:
        return np.asarray(np.minimum(one, other) - (softness - np.abs(one - other)).clip(0) ** 2 / (4 * softness))

    return reduce(melt, shapes)


def paired(shape: Shape) -> Shape:
    """With its mirror image."""
    return joined(shape, shape[:, ::-1])


def outline(shape: Shape, width: float) -> Shape:
    return np.asarray(np.abs(shape) - width)
