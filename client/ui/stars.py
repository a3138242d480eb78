"""The stars that puzzles earn, and those that break ties."""

from client.graphics.painter import Painter
from client.graphics.palette import CAUTION, MUTED, SPACE, fade
from client.graphics.shapes import SPARKLE, Point, Shape, polar
from core.puzzles.puzzle import MOST_STARS

_STAR = Shape(polar(0, 0, 0.46 if index % 2 else 1, 36 * index - 90) for index in range(10))


def draw_star(paint: Painter, at: Point, radius: float, earned: bool = True) -> None:
    """An earned one is filled and the others are outlines, so colour never stands alone."""
    if earned:
        paint.shape(_STAR, at, radius, CAUTION)
    else:
        paint.shape(_STAR, at, radius * 0.9, fade(MUTED, 0.55), stroke=max(1, radius / 9))


def draw_stars(paint: Painter, middle: Point, radius: float, earned: int) -> None:
    for index in range(MOST_STARS):
        draw_star(paint, (middle[0] + 2.2 * radius * (index - 1), middle[1]), radius, index < earned)


def draw_tie_stars(paint: Painter, middle: Point, count: int, radius: float = 8.5) -> None:
    """A planet's stars, if it has any. They are four-pointed and gold, where Vora's mark is five-pointed and green."""
    (x, y), pitch = middle, 1.7 * radius
    places = [(x + pitch * (index - (count - 1) / 2), y) for index in range(count)]
    for at in places:
        paint.shape(SPARKLE, at, radius, SPACE, stroke=4)
    for at in places:
        paint.shape(SPARKLE, at, radius, CAUTION)
