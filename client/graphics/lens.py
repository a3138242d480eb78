"""A moved or enlarged view of a picture that repeats in both directions, as the board does."""

import math
from typing import NamedTuple

from client.graphics.painter import Rect
from client.graphics.shapes import Point

_OVERLAP = 72, 56  # The frame may show this much more than one repeat.


class Lens(NamedTuple):
    area: Rect  # On the screen.
    period: Point  # After which the picture repeats.
    middle: Point  # The point of the picture that is shown in the middle of the area.
    zoom: float = 1

    @property
    def frame(self) -> Rect:
        """The part of the area that is filled."""
        width = min(self.area.width, self.period[0] * self.zoom + _OVERLAP[0])
        height = min(self.area.height, self.period[1] * self.zoom + _OVERLAP[1])
        x, y = self.area.centre
        return Rect(x - width / 2, y - height / 2, width, height)

    def to_screen(self, point: Point, near: Point | None = None) -> Point:
        """Where a point of the picture is shown. One that is cut by the frame is shown twice: `near` picks."""
        (x, y), zoom = self.area.centre, self.zoom
        across = math.remainder(point[0] - self.middle[0], self.period[0]) * zoom
        down = math.remainder(point[1] - self.middle[1], self.period[1]) * zoom
        if near:
            across, down = self._nearer(0, across, near[0] - x), self._nearer(1, down, near[1] - y)
        return x + across, y + down

    def to_picture(self, point: Point) -> Point:
        """One of the points that are shown there. The others lie whole periods away."""
        x, y = self.area.centre
        return self.middle[0] + (point[0] - x) / self.zoom, self.middle[1] + (point[1] - y) / self.zoom

    def moved(self, across: float, down: float) -> "Lens":
        """With the picture dragged so far on the screen."""
        x, y = self.area.centre
        return self._replace(middle=self.to_picture((x - across, y - down)))

    def zoomed(self, zoom: float, fixed: Point) -> "Lens":
        """What is shown at `fixed` stays there."""
        x, y = self.area.centre
        return self._replace(middle=self.to_picture(fixed), zoom=zoom).moved(fixed[0] - x, fixed[1] - y)

    def showing(self, point: Point, margin: float) -> "Lens":
        """Moved just enough to have a point of the picture at least `margin` within the frame."""
        (x, y), inner = self.to_screen(point), self.frame.grown(-margin)
        return self.moved(max(inner.x, min(x, inner.right)) - x, max(inner.y, min(y, inner.bottom)) - y)

    def _nearer(self, axis: int, offset: float, near: float) -> float:
        """Of a point and its repeat, if that is in sight. All are measured from the middle."""
        other = offset - math.copysign(self.period[axis] * self.zoom, offset)
        in_sight = abs(other) < self.frame[2 + axis] / 2 + 32 * self.zoom
        return other if in_sight and abs(other - near) < abs(offset - near) else offset
