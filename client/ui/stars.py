"""The stars that puzzles earn. An earned one is filled and the others are outlines, so colour never stands alone."""

from client.graphics.painter import Painter
from client.graphics.palette import CAUTION, MUTED, fade
from client.graphics.shapes import Point, Shape, polar
from core.puzzles.puzzle import MOST_STARS

_STAR = Shape(polar(0, 0, 0.46 if index % 2 else 1, 36 * index - 90) for index in range(10))


def draw_star(paint: Painter, at: Point, radius: float, earned: bool = True) -> None:
    if earned:
        paint.shape(_STAR, at, radius, CAUTION)
    else:
        paint.shape(_STAR, at, radius * 0.9, fade(MUTED, 0.55), stroke=max(1, radius / 9))


def draw_stars(paint: Painter, middle: Point, radius: float, earned: int) -> None:
    for index in range(MOST_STARS):
        draw_star(paint, (middle[0] + 2.2 * radius * (index - 1), middle[1]), radius, index < earned)
