"""What lies behind every screen: the nebula, the stars, and in a match the empty hexes."""

import random

from client.board.pieces import draw_grid
from client.graphics.lens import Lens
from client.graphics.painter import WIDTH, Rect
from client.graphics.palette import ACTION, fade
from client.ui.canvas import Canvas
from core.hexes import Grid

_TOP_STRIP = Rect(0, 0, WIDTH, 76)


def draw_sky(canvas: Canvas, *, starless: Rect = _TOP_STRIP) -> None:
    """Draws a menu's backdrop. Stars behind text read as punctuation, so `starless` is kept clear."""
    canvas.layer(_sky, False, starless)
    canvas.keep_as_backdrop()


def draw_empty_board(canvas: Canvas, grid: Grid, lens: Lens) -> None:
    canvas.layer(_sky, True, _TOP_STRIP)
    canvas.keep_as_backdrop()
    canvas.look_through(lens)
    canvas.board.layer(draw_grid, grid)
    canvas.board.keep_as_backdrop()


def _sky(canvas: Canvas, dim: bool, starless: Rect) -> None:
    canvas.stretched("sky-game" if dim else "sky-menu", canvas.window.grown(1))
    dice = random.Random(23)
    for _ in range(220 if dim else 520):
        at, size = (dice.random() * canvas.page.width, dice.random() * canvas.page.height), dice.random()
        if not starless.holds(at):
            canvas.disc(at, 0.45 + 0.7 * size**5, fade(ACTION, (0.15 + 0.6 * size**2) * (0.5 if dim else 1)))
