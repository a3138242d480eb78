"""An evening as one picture, to keep or to send round."""

import math

from client.evening.podium import CEREMONY_SECONDS, draw_confetti, draw_podium
from client.evening.ranking_rows import draw_ranked
from client.graphics.atlas import Atlas
from client.graphics.painter import HEIGHT, WIDTH, Rect
from client.graphics.palette import CAUTION, MUTED, TEXT
from client.graphics.picture import as_png
from client.text.evening import day_of, evening_title, partial_text, stage_text
from client.ui.canvas import Canvas
from net.types.evening import Evening

_PITCH, _MARGIN, _ONE_COLUMN = 46, 40, 6


def poster(evening: Evening) -> bytes:
    """A PNG file of the podium, if there is one, and the whole ranking."""
    rows, top = evening.standings, 730 if evening.podium else 150
    columns = 1 + (len(rows) > _ONE_COLUMN)
    each = math.ceil(len(rows) / columns)
    height, canvas = top + _PITCH * each + 80, Canvas((WIDTH, HEIGHT))
    canvas.atlas = Atlas((2048, 1024 + 16 * len(rows)))
    canvas.stretched("sky-menu", Rect(0, 0, WIDTH, height))
    if evening.podium:
        draw_confetti(canvas, Rect(0, 40, WIDTH, HEIGHT), CEREMONY_SECONDS)
    room, partial = WIDTH - 2 * _MARGIN, partial_text(evening)
    canvas.text(WIDTH / 2, 56, evening_title(evening), 52, TEXT, "ExtraBold", "middle", room)
    about = day_of(evening) if evening.podium else f"{day_of(evening)} · {partial or stage_text(evening)}"
    canvas.text(WIDTH / 2, 110, about, 26, CAUTION if partial else MUTED, "SemiBold", "middle", room)
    draw_podium(canvas, Rect(_MARGIN, 144, room, 560), evening)
    places = Rect(_MARGIN, top, room, _PITCH).columns(columns, 16)
    for index, row in enumerate(rows):
        draw_ranked(canvas, places[index // each]._replace(y=top + _PITCH * (index % each)), evening, row, 24)
    canvas.text(WIDTH / 2, height - 38, "COSMIC CONQUEST", 22, MUTED, "Light", "middle")
    return as_png(canvas, (WIDTH, height))
