"""Measuring, shortening, wrapping and rasterizing text. Widths do not depend on the window's scale."""

import math
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from client.paint.fonts import Run, Weight, font_at, runs

_MEASURING_SIZE = 256
_SPACE_WIDTH = 0.27
_BITMAP_WIDTH = 1.25
_ELLIPSIS = "…"


class Stamp(NamedTuple):
    """A drawn run, and its top left corner from the pen on the baseline."""

    image: Image.Image
    left: int
    top: int
    coloured: bool


@lru_cache(maxsize=4096)
def laid_out(text: str, weight: Weight) -> tuple[tuple[tuple[Run, float], ...], float]:
    """Each run with its offset, and the whole width, in ems. Runs are words, so that few need drawing anew."""
    placed, pen = [], 0.0
    for word in text.split(" "):
        for run in runs(word, weight) if word else ():
            placed.append((run, pen))
            pen += _run_width(run)
        pen += _SPACE_WIDTH
    return tuple(placed), pen - _SPACE_WIDTH


def width_of(text: str, size: float, weight: Weight = "Medium") -> float:
    return laid_out(text, weight)[1] * size


@lru_cache(maxsize=1024)
def shortened(text: str, room: float, size: float, weight: Weight = "Medium") -> str:
    if width_of(text, size, weight) <= room:
        return text
    return text[: _fitting(text, room - width_of(_ELLIPSIS, size, weight), size, weight)].rstrip() + _ELLIPSIS


@lru_cache(maxsize=1024)
def wrapped(text: str, room: float, size: float, weight: Weight = "Medium", indent: float = 0) -> tuple[str, ...]:
    """Lines no wider than `room`, the first `indent` less. Only a word too long for a line is broken."""
    lines: list[str] = []
    while width_of(text, size, weight) > (space := room - (0 if lines else indent)):
        cut = max(1, _fitting(text, space, size, weight))
        gap = text.rfind(" ", 0, cut + 1)
        if gap > 0:
            cut = gap
        elif indent and not lines and width_of(text.split(" ")[0], size, weight) <= room:
            cut = 0
        lines.append(text[:cut])
        text = text[cut:].lstrip(" ")
    return (*lines, text)


def stamp(run: Run, pixels: float, shift: float) -> Stamp:
    """`shift` moves it right by a part of a pixel, which keeps the gaps between words even."""
    # Drawn larger and reduced, since hinting at small sizes would bend the measured widths.
    zoom = 3 if pixels < 24 else 2
    font = font_at(run.face, pixels * zoom)
    shrink = run.face.only_size / pixels if run.face.only_size else zoom
    left, top, right, bottom = (edge / shrink for edge in font.getbbox(run.text, anchor="ls"))
    left, top = math.floor(left), math.floor(max(top, -1.3 * pixels))
    size = max(1, math.ceil(right + shift) - left), max(1, math.ceil(min(bottom, 0.5 * pixels)) - top)
    large, pen = (
        (round(size[0] * shrink), round(size[1] * shrink)),
        (round((shift - left) * shrink), round(-top * shrink)),
    )
    if run.face.coloured:
        picture = Image.new("RGBA", large)
        ImageDraw.Draw(picture).text(pen, run.text, "white", font, "ls", embedded_color=True)
        return Stamp(picture.convert("RGBa").resize(size, Image.Resampling.LANCZOS), left, top, coloured=True)
    mask = Image.new("L", large)
    ImageDraw.Draw(mask).text(pen, run.text, 255, font, "ls")
    return Stamp(mask.resize(size, Image.Resampling.BOX), left, top, coloured=False)


@lru_cache(maxsize=8192)
def _run_width(run: Run) -> float:
    return (
        _BITMAP_WIDTH
        if run.face.only_size
        else font_at(run.face, _MEASURING_SIZE).getlength(run.text) / _MEASURING_SIZE
    )


def _fitting(text: str, room: float, size: float, weight: Weight) -> int:
    """How many of the first characters fit."""
    low, high = 0, min(len(text), 200)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width_of(text[:middle], size, weight) <= room else (low, middle - 1)
    return low
