"""Who plays each planet, so that sentences can name people."""

from dataclasses import replace
from typing import NamedTuple

from client.text.names import seat_label
from core.state import ALL_HOMES
from net.types.reasons import Reason, Trouble
from net.types.snapshots import Seat

# Each is drawn as its planet's shape. They are control characters, so no name or chat line can hold one.
MARKS = {home: chr(0x11 + number) for number, home in enumerate(ALL_HOMES)}
_LONGEST_IN_A_SENTENCE = 14
_NAMING = ("name", "names", "absent")


class People(NamedTuple):
    seats: tuple[Seat, ...] = ()

    @property
    def you(self) -> str | None:
        """The home of the one person who plays at this window, if nobody shares it."""
        local = [seat for seat in self.seats if seat.local]
        return local[0].home if len(local) == 1 and not local[0].holder else None

    def name_of(self, home: str) -> str:
        return next((seat_label(seat) for seat in self.seats if seat.home == home), home)

    def who(self, home: str) -> str:
        """The player's mark and name, short enough for a sentence."""
        name = self.name_of(home)
        name = name if len(name) <= _LONGEST_IN_A_SENTENCE else f"{name[: _LONGEST_IN_A_SENTENCE - 1].rstrip()}…"
        return MARKS[home] + name if self.seats else name

    def with_marks(self, trouble: Trouble) -> Trouble:
        advice = trouble.advice and self._marked(trouble.advice)
        return replace(trouble, reason=self._marked(trouble.reason), advice=advice)

    def _marked(self, reason: Reason) -> Reason:
        def mark(name: object) -> object:
            if isinstance(name, tuple):
                return tuple(map(mark, name))
            return next((self.who(seat.home) for seat in self.seats if seat.name == name), name)

        values = {key: mark(value) if key in _NAMING else value for key, value in reason.values.items()}
        return Reason(reason.code, **values)


NOBODY = People()  # In lessons, puzzles and the command line, a player goes by their planet.
