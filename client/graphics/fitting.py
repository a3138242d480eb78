"""Fits text into a given room: as large as wished, else wrapped, else smaller, else narrower, and only then cut."""

from functools import lru_cache
from typing import NamedTuple

from client.graphics.fonts import Weight
from client.graphics.text import shortened, unbreakable, width_of, wrapped

SMALLEST = 13
LINE = 1.2  # The height of a line, in ems.
CLOSE_LINE = 1.1  # Enlarged type closes its lines up this far before it gives up any size.
_SQUEEZES = (0.94, 0.88, 0.82, 0.76, 0.7)


class Fit(NamedTuple):
    whole: str
    lines: tuple[str, ...]
    size: float
    weight: Weight
    squeeze: float = 1
    cut: bool = False
    line: float = LINE

    @property
    def width(self) -> float:
        return max(width_of(line, self.size, self.weight) for line in self.lines) * self.squeeze

    @property
    def height(self) -> float:
        return self.line * self.size * len(self.lines)


@lru_cache(maxsize=2048)
def fitted(text: str, size: float, largest: float, weight: Weight, room: float, height: float) -> Fit:
    """`size` is that of the design, and `largest` the player's wish. With no `height` there is one line."""
    least = min(size, max(SMALLEST, round(0.7 * size)))
    sizes = [largest - step for step in range(int(largest - least) + 1)]
    sizes = [each for each in sizes if each <= size or not height or CLOSE_LINE * each <= height]
    for trial, squeeze in (*((each, 1.0) for each in sizes), *((least, each) for each in _SQUEEZES)):
        space, most = room / squeeze, max(1, int(height / ((CLOSE_LINE if trial > size else LINE) * trial)))
        if (width := width_of(text, trial, weight)) <= space:
            return Fit(text, (text,), trial, weight, squeeze)
        # One line that is a little smaller reads better than two, unless the player has asked for larger type.
        if most == 1 or width > most * space or (trial <= size and width * max(least, trial - 2) / trial <= room):
            continue
        if all(width_of(piece, trial, weight) <= space for piece in unbreakable(text)):
            lines = wrapped(text, space, trial, weight)
            if len(lines) <= most:
                return Fit(text, lines, trial, weight, squeeze, line=min(LINE, height / (len(lines) * trial)))
    squeeze = _SQUEEZES[2]
    lines = wrapped(text, room / squeeze, least, weight)
    kept = lines[: max(1, int(height / (LINE * least))) - 1]
    rest = text
    for line in kept:
        rest = rest.removeprefix(line).lstrip(" ")
    last = shortened(rest, room / squeeze, least, weight)
    return Fit(text, (*kept, last) if last else kept, least, weight, squeeze, cut=True)
