"""Which Latin letter or digit each key stands for, on any of X11's layouts."""

import string
from collections.abc import Callable, Iterable

Layout = Callable[[int, int], int]  # The keysym for a key code and a level.

# Key codes name places. These are the rows of a US keyboard, by their first code.
_US_ROWS = {10: "1234567890", 24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"}
_US_PLACES = {ord(cap): code for first, row in _US_ROWS.items() for code, cap in enumerate(row, first)}
# The letter rows come first, and the keys that some keyboards lack come last.
TYPING_CODES = (*range(24, 36), *range(38, 49), *range(52, 62), 51, 49, *range(10, 22), 94, 97, 132)
_LETTERS = frozenset(map(ord, string.ascii_lowercase))
_PLAIN, _SHIFT, _ALT_GR = range(3)
_UNICODE = 0x1000000  # A keysym may be written as this plus a code point.


def caps_of(layouts: Iterable[Layout]) -> dict[int, int]:
    """By key code, as the first Latin one of the user's layouts has them, or else as a US keyboard does.

    Shift counts, since Turkish has I over a dotless letter and French has its digits over signs. What a layout lacks
    goes to a spare key: the one that types it with AltGr, or the one at its US place, or the first that is left.
    """
    layout = next(filter(_is_latin, layouts), lambda code, level: 0)
    caps = {code: cap for code in TYPING_CODES if (cap := _cap(layout, code, _PLAIN) or _cap(layout, code, _SHIFT))}

    def place(cap: int, codes: Iterable[int]) -> None:
        if cap not in caps.values() and (spare := next((code for code in codes if code not in caps), None)):
            caps[spare] = cap

    for code in TYPING_CODES:
        if (cap := _cap(layout, code, _ALT_GR)) in _LETTERS and code not in range(10, 20):  # Those are the digits'.
            place(cap, [code])
    for cap, code in _US_PLACES.items():
        place(cap, [code])
    for cap in _US_PLACES:
        place(cap, TYPING_CODES)
    return caps


def _is_latin(layout: Layout) -> bool:
    return 2 * len({_cap(layout, code, _PLAIN) for code in TYPING_CODES} & _LETTERS) >= len(_LETTERS)


def _cap(layout: Layout, code: int, level: int) -> int:
    """0 if the key types neither a Latin letter nor a digit there."""
    point = layout(code, level) & ~_UNICODE
    return ord(chr(point).lower()) if point < 128 and chr(point).isalnum() else 0
