"""The projector's code, with which any phone can watch."""

from client.graphics.painter import Rect
from client.graphics.palette import RAISED, TEXT, fade
from client.text.catalogue import tr
from client.ui.canvas import Canvas
from client.ui.qr import draw_qr


def draw_watchers_code(canvas: Canvas, rect: Rect, url: str) -> None:
    canvas.box(rect, fade(RAISED, 0.55), radius=12)
    square = Rect(rect.right - rect.height, rect.y, rect.height, rect.height)
    canvas.layer(draw_qr, square, url)
    words, size = rect._replace(width=square.x - rect.x).grown(-12), 30 if rect.width > 400 else 22
    canvas.text(*words.centre, tr("Watch on your phone"), size, TEXT, "Bold", "middle", words.width, words.height)
