"""Turns a run of text into pixels.

Letters are drawn larger and reduced, since hinting at small sizes would bend the measured widths. Words in the
bundled font are put together from remembered letters, so that a new tooltip costs no dropped frame.
"""

import math
from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from client.graphics.fonts import Face, Run, with_font

_MEASURING_SIZE = 256
_BITMAP_WIDTH = 1.25
# In ems. A pile of accents is cut off here, and cannot cover the next line.
_HIGHEST, _LOWEST = -1.3, 0.5
_WIDEST = 4  # Ems for a letter, whatever its font claims.


class Stamp(NamedTuple):
    """A drawing, and its top left corner from the pen on the baseline."""

    image: Image.Image
    left: int
    top: int
    coloured: bool = False


@lru_cache(maxsize=8192)
def run_width(run: Run) -> float:
    """The run's width, in ems."""
    if run.face.only_size:
        return _BITMAP_WIDTH
    piece, offset = _pieces(run)[-1]
    return offset + _advance(run.face, piece)


def stamp(run: Run, pixels: float, shift: float, squeeze: float = 1) -> Stamp:
    """Draws a run. `shift` moves it right by part of a pixel, which keeps the gaps between words even.

    A `squeeze` under 1 makes it narrower.
    """
    if run.face.coloured:
        return _emoji(run, pixels, squeeze)
    zoom = _zoom(pixels)
    drawn = [(_drawn(run.face, piece, pixels * zoom), offset) for piece, offset in _pieces(run)]
    placed = [(image, round((offset * pixels + shift / squeeze) * zoom) + x, y) for (image, x, y, _), offset in drawn]
    left, top = min(x for _, x, _ in placed) // zoom, min(y for _, _, y in placed) // zoom
    right, bottom = max(x + image.width for image, x, _ in placed), max(y + image.height for image, _, y in placed)
    mask = Image.new("L", (zoom * (right // zoom + 1 - left), zoom * (bottom // zoom + 1 - top)))
    for image, x, y in placed:
        mask.paste(255, (x - zoom * left, y - zoom * top), image)
    if squeeze == 1:
        return Stamp(mask.reduce(zoom), left, top)
    first, width = math.floor(left * squeeze), math.ceil(mask.width / zoom * squeeze) + 1
    start = round(zoom * (first / squeeze - left))
    wide = mask.crop((start, 0, start + round(zoom * width / squeeze), mask.height))
    return Stamp(wide.resize((width, mask.height // zoom), Image.Resampling.HAMMING), first, top)


def prepare(run: Run, pixels: float) -> None:
    """Remember these letters ahead of need."""
    run_width(run)
    for piece, _ in _pieces(run):
        _drawn(run.face, piece, pixels * _zoom(pixels))


def _zoom(pixels: float) -> int:
    return 3 if pixels < 24 else 2


def _pieces(run: Run) -> list[tuple[str, float]]:
    """Letters with their offsets in ems. Other fonts' runs stay whole, as their scripts may need shaping."""
    if not run.face.bundled:
        return [(run.text, 0.0)]
    steps = (_advance(run.face, letter) for letter in run.text[:-1])
    return list(zip(run.text, accumulate(steps, initial=0.0), strict=True))


@lru_cache(maxsize=8192)
def _advance(face: Face, text: str) -> float:
    width = with_font(face, _MEASURING_SIZE, lambda font: font.getlength(text)) / _MEASURING_SIZE
    return min(width, _WIDEST * len(text))


@lru_cache(maxsize=2048)
def _drawn(face: Face, text: str, pixels: float) -> Stamp:
    return with_font(face, pixels, partial(_draw, text, face.coloured))


def _draw(text: str, coloured: bool, font: ImageFont.FreeTypeFont) -> Stamp:
    left, top, right, bottom = font.getbbox(text, anchor="ls")
    right = min(right, left + _WIDEST * len(text) * font.size)
    left, top = math.floor(left), math.floor(max(top, _HIGHEST * font.size))
    size = max(1, math.ceil(right) - left), max(1, math.ceil(min(bottom, _LOWEST * font.size)) - top)
    image = Image.new("RGBA" if coloured else "L", size)
    ImageDraw.Draw(image).text((-left, -top), text, "white", font, "ls", embedded_color=coloured)
    return Stamp(image, left, top)


def _emoji(run: Run, pixels: float, squeeze: float) -> Stamp:
    large = run.face.only_size or 3 * pixels
    (image, left, top, _), shrink = _drawn(run.face, run.text, large), pixels / large
    size = max(1, round(image.width * shrink * squeeze)), max(1, round(image.height * shrink))
    small = image.convert("RGBa").resize(size, Image.Resampling.LANCZOS)
    return Stamp(small, round(left * shrink), round(top * shrink), coloured=True)
