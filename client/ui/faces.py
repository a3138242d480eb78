"""The bots' portraits."""

from typing import Literal

from client.graphics.painter import Painter, Rect
from client.graphics.palette import CAUTION, DANGER, SPACE
from client.graphics.shapes import Point, Shape, polar
from core.bots.levels import LADDER

Mood = Literal["calm", "glad", "upset"]

_SPARK = Shape(polar(0, 0, 0.36 if index % 2 else 1, 45 * index) for index in range(8))


def draw_face(paint: Painter, at: Point, size: float, level: str, mood: Mood = "calm") -> None:
    paint.picture(f"face-{level if level in LADDER else 'drone'}-{mood}", at, size)


def draw_sign(paint: Painter, at: Point, mood: Mood) -> None:
    """A spark or an exclamation mark, since a change of expression is easily missed on a small face."""
    if mood == "glad":
        paint.disc(at, 9.5, CAUTION, SPACE, 1.5)
        paint.shape(_SPARK, at, 6.5, SPACE)
    elif mood == "upset":
        x, y = at
        paint.disc(at, 9.5, DANGER, SPACE, 1.5)
        paint.box(Rect(x - 1.5, y - 5.5, 3, 7), SPACE, radius=1.5)
        paint.disc((x, y + 4.2), 1.6, SPACE)
