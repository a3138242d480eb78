"""Reusing what was drawn."""

from client.graphics.painter import Rect
from client.ui.canvas import Canvas


def test_a_variant_is_drawn_once_while_it_is_among_the_latest():
    canvas, drawn, shown = Canvas((1280, 720)), [], []

    def draw(canvas, width):
        drawn.append(width)
        canvas.box(Rect(0, 0, width, 10))

    for width in (1, 2, 1, 2, *range(3, 50), 1):
        canvas.begin()
        canvas.variant(draw, width)
        shown.append(b"".join(canvas.quads))
    assert drawn == [*range(1, 50), 1] and shown[0] == shown[2] != shown[1] == shown[3]
