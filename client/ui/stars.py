"""The stars that puzzles earn, and those that break ties."""

from client.graphics.painter import Painter, Rect
from client.graphics.palette import CAUTION, MUTED, SPACE, WHITE, fade
from client.graphics.shapes import Point, Shape, polar
from core.puzzles.puzzle import MOST_STARS

_STAR = Shape(polar(0, 0, 0.46 if index % 2 else 1, 36 * index - 90) for index in range(10))
# White and with thin rays, so that it is taken neither for Vora's five-pointed mark nor for Zarv's diamond.
_TWINKLE = Shape(polar(0, 0, (1, 0.25, 0.52, 0.25)[index % 4], 22.5 * index) for index in range(16))


def draw_star(paint: Painter, at: Point, radius: float, earned: bool = True) -> None:
    """An earned one is filled and the others are outlines, so colour never stands alone."""
    if earned:
        paint.shape(_STAR, at, radius, CAUTION)
    else:
        paint.shape(_STAR, at, radius * 0.9, fade(MUTED, 0.55), stroke=max(1, radius / 9))


def draw_stars(paint: Painter, middle: Point, radius: float, earned: int) -> None:
    for index in range(MOST_STARS):
        draw_star(paint, (middle[0] + 2.2 * radius * (index - 1), middle[1]), radius, index < earned)


def draw_tie_stars(paint: Painter, middle: Point, count: int, radius: float = 7) -> None:
    """A planet's stars on a dark band, or nothing if it has none."""
    if not count:
        return
    (x, y), pitch = middle, 1.85 * radius
    half, height = pitch * count / 2 + 2, 2 * radius + 3
    paint.box(Rect(x - half, y - height / 2, 2 * half, height), fade(SPACE, 0.85), radius=height / 2)
    for index in range(count):
        paint.shape(_TWINKLE, (x + pitch * (index - (count - 1) / 2), y), radius, WHITE)
