"""The bots' portraits."""

from typing import Literal

from client.graphics.painter import Painter
from client.graphics.shapes import Point
from core.bots.levels import LADDER

Mood = Literal["calm", "glad", "upset"]


def draw_face(paint: Painter, at: Point, size: float, level: str, mood: Mood = "calm") -> None:
    paint.picture(f"face-{level if level in LADDER else 'drone'}-{mood}", at, size)
