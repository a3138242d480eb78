"""Who plays each planet in the match on show, so that sentences can name people.

Like the language, it is set for the whole window. Lessons, puzzles and the command line introduce nobody, and there a
player goes by their planet.
"""

from collections.abc import Sequence
from dataclasses import replace

from core.state import HOMES
from net.types.reasons import Reason, Trouble
from net.types.snapshots import Seat

# Each is drawn as its planet's shape. They are control characters, so no name or chat line can hold one.
MARKS = {home: chr(0x11 + number) for number, home in enumerate(HOMES)}
_LONGEST_IN_A_SENTENCE = 14
_NAMING = ("name", "names", "absent")
_seats: Sequence[Seat] = ()


def introduce(seats: Sequence[Seat]) -> None:
    global _seats
    _seats = seats


def name_of(home: str) -> str:
    """A bot goes by its planet, since two may have one level."""
    return next((seat.name for seat in _seats if seat.home == home and not seat.bot), home)


def who(home: str) -> str:
    """The player's mark and name, short enough for a sentence."""
    name = name_of(home)
    name = name if len(name) <= _LONGEST_IN_A_SENTENCE else f"{name[: _LONGEST_IN_A_SENTENCE - 1].rstrip()}…"
    return MARKS[home] + name if _seats else name


def with_marks(trouble: Trouble) -> Trouble:
    return replace(trouble, reason=_marked(trouble.reason), advice=trouble.advice and _marked(trouble.advice))


def _marked(reason: Reason) -> Reason:
    def mark(name: object) -> object:
        if isinstance(name, tuple):
            return tuple(map(mark, name))
        return next((who(seat.home) for seat in _seats if seat.name == name), name)

    values = {key: mark(value) if key in _NAMING else value for key, value in reason.values.items()}
    return Reason(reason.code, **values)
