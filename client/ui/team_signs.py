"""Each team's sign. Colours belong to the players, so a team has only a shape."""

from client.graphics.painter import Painter
from client.graphics.palette import SPACE, TEXT
from client.graphics.shapes import Point, Shape, polar

_SUN = Shape(polar(0, 0, 0.72 if index % 2 else 1.2, 22.5 * index) for index in range(16))
_MOON = Shape(
    [
        *(polar(0.1, 0, 1, degrees) for degrees in range(20, 281, 10)),
        *(polar(0.55, -0.32, 0.82, degrees) for degrees in range(240, 59, -10)),
    ]
)
_COMET = Shape(
    [
        *(polar(-0.4, 0.4, 0.62, degrees) for degrees in range(45, 226, 15)),
        *((0.3, -1.05), (0.1, -0.45), (1.1, -1.1), (0.45, -0.1), (1.05, -0.3)),
    ]
)
_SIGNS = _SUN, _MOON, _COMET


def draw_team_sign(paint: Painter, at: Point, radius: float, side: int) -> None:
    paint.disc(at, radius, SPACE)
    paint.shape(_SIGNS[side], at, 0.8 * radius, TEXT)
