"""Puts Arabic and Hebrew into the order and the joined forms in which they are drawn.

Pillow could do it only with FriBiDi, which its wheels leave out and which Windows and macOS lack.
"""

import re
import unicodedata
from functools import cache
from typing import Any

RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff\ufb1d-\ufdff\ufe70-\ufefc]")
_BEYOND_THE_LIBRARY = ("", "B", "LRI", "RLI", "FSI", "PDI")  # Unassigned letters, line ends and isolates.
# Unicode has no joined forms for these two of Urdu's letters, so they borrow those of their twins.
_JOINED_AS = {0x6C2: 0x6C0, 0x6C3: 0x629}
FROM_LEFT = "\u200e"  # Invisible. A line that holds it runs from the left.
_MARK = "\u200f"  # Invisible. A line that begins with it runs from the right.


def as_drawn(line: str) -> str:
    """The line from left to right. A name leaves the sentence round it in its own order."""
    if not RIGHT_TO_LEFT.search(line):
        return line
    # The libraries are imported late, since most evenings have no use for them.
    from bidi.algorithm import get_display  # Unlike the one in Rust, it mirrors brackets.

    line = "".join(letter for letter in line if unicodedata.bidirectional(letter) not in _BEYOND_THE_LIBRARY)
    from_right = line.startswith(_MARK) or "L" not in map(unicodedata.bidirectional, line)
    return str(get_display(_reshaper().reshape(line.translate(_JOINED_AS)), base_dir="R" if from_right else "L"))


def direction_mark(typed: str) -> str:
    """What to put before each line of something that a person typed, so that it runs as its first letter does."""
    first = next((kind for kind in map(unicodedata.bidirectional, typed) if kind in ("L", "R", "AL")), "L")
    return "" if first == "L" else _MARK


@cache
def _reshaper() -> Any:
    from arabic_reshaper import ArabicReshaper

    return ArabicReshaper({"ARABIC LIGATURE ALLAH": False})  # The bundled font has its letters, but not that sign.
