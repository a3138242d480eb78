"""Measuring, shortening and wrapping text. Widths do not depend on the window's scale."""

import re
from functools import lru_cache

from client.graphics.direction import as_drawn
from client.graphics.fonts import Run, Weight, runs
from client.graphics.lettering import run_width
from client.text.people import MARKS

_SPACE_WIDTH = 0.27
_ELLIPSIS = "…"
_ROOMY_STOPS = tuple("。？！")  # They bring their own space.
MARK_WIDTH = 1.2
# Control characters would get lost when a line is reordered, so it is laid out with private letters in their place.
_PRIVATE = {ord(mark): 0x10F000 + ord(mark) for mark in MARKS.values()}
_NO_MARKS = dict.fromkeys(_PRIVATE)
_MARKED = {mark.translate(_PRIVATE): home for home, mark in MARKS.items()}
_WIDE, _CLOSING, _OPENING = "\u2e80-\u9fff\uff00-\uffef", "，。、；：？！）》」』”’…·%,.;:?!)", "（《「『“‘("
# A line may end at a space, or beside a Chinese or Japanese character unless that would strand a punctuation mark.
_BREAK = re.compile(
    f"(?= )|(?<![{_OPENING}{''.join(MARKS.values())} ])(?:(?<=[{_WIDE}])|(?=[{_WIDE}]))(?![{_CLOSING}])"
)
_MARK = re.compile(f"([{''.join(_MARKED)}])")


@lru_cache(maxsize=4096)
def laid_out(text: str, weight: Weight) -> tuple[tuple[tuple[Run | str, float], ...], float]:
    """Each run, or home to be marked, with its offset, and the whole width, in ems.

    Runs are words, so that few need drawing anew.
    """
    placed: list[tuple[Run | str, float]] = []
    pen = width = 0.0
    for word in as_drawn(text.translate(_PRIVATE)).split(" "):
        for piece in filter(None, _MARK.split(word)):
            for run in [_MARKED[piece]] if piece in _MARKED else runs(piece, weight):
                placed.append((run, pen))
                pen += MARK_WIDTH if isinstance(run, str) else run_width(run)
        width, pen = pen, pen + _SPACE_WIDTH * (not word.endswith(_ROOMY_STOPS))
    return tuple(placed), width


def without_marks(text: str) -> str:
    return text.translate(_NO_MARKS)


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
        gap = max((found.start() for found in _BREAK.finditer(text[: cut + 1]) if found.start() <= cut), default=0)
        if gap > 0:
            cut = gap
        elif indent and not lines and width_of(unbreakable(text)[0], size, weight) <= room:
            cut = 0
        lines.append(text[:cut])
        text = text[cut:].lstrip(" ")
    return (*lines, text)


def unbreakable(text: str) -> list[str]:
    return [piece.lstrip(" ") for piece in _BREAK.split(text)]


def _fitting(text: str, room: float, size: float, weight: Weight) -> int:
    """How many of the first characters fit."""
    low, high = 0, min(len(text), 300)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width_of(text[:middle], size, weight) <= room else (low, middle - 1)
    return low
