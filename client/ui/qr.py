"""A QR code."""

import math
import re
from functools import lru_cache

from client.graphics.painter import Rect
from client.graphics.palette import SPACE, WHITE
from client.ui.canvas import Canvas

_QUIET = 4  # The margin that a scanner needs, in modules.


def draw_qr(canvas: Canvas, square: Rect, text: str) -> None:
    """Every module is the same whole number of the window's pixels."""
    count, runs = _dark_runs(text)
    module = max(1, math.floor(square.width * canvas.scale / (count + 2 * _QUIET))) / canvas.scale
    left, top = (round((middle - count * module / 2) * canvas.scale) / canvas.scale for middle in square.centre)
    canvas.box(square, WHITE, radius=2 * module)
    for row, start, length in runs:
        canvas.box(Rect(left + start * module, top + row * module, length * module, module), SPACE, radius=0)


@lru_cache(maxsize=4)
def _dark_runs(text: str) -> tuple[int, list[tuple[int, int, int]]]:
    """The modules along one side, and the row, start and length of each dark stretch."""
    import segno  # Here, so that the first screen does not wait for it.

    rows = segno.make_qr(text).matrix
    runs = ((number, run) for number, row in enumerate(rows) for run in re.finditer(b"\x01+", bytes(row)))
    return len(rows), [(number, run.start(), len(run[0])) for number, run in runs]
