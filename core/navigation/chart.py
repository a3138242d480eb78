"""The bots' estimate of the turns and fuel needed to land on each target, from every hex, heading and speed.

A lane is one byte, whose bit n says "n + 1 fuel is enough from here". The ship lands nowhere on the way.
"""

from collections.abc import Iterable
from functools import lru_cache

from core.board import Board
from core.navigation.search import Lane, Search, slots_of
from core.options import Options
from core.state import TOP_SPEED, Ship

Legs = tuple[tuple[int, int], ...]  # (turns, fuel), quickest first; each takes longer and burns less than the last.

HORIZON = 12
_MOST_FUEL = 8
# Further than this many turns from the landing, only slow moves are searched: fast ones cost most and seldom help.
_FAST_TURNS = 4
_SLOW_SPEED = 2


class Chart:
    def __init__(self, board: Board, options: Options, lanes: Iterable[Lane], horizon: int = HORIZON) -> None:
        lanes = tuple(lanes)
        self._lane_numbers = {lane: number for number, lane in enumerate(lanes)}
        self._slots = slots_of(board.grid)
        self._size = len(self._slots) * len(lanes)
        search = Search(board, options, lanes, _MOST_FUEL)
        turns = [search.one_turn_further(TOP_SPEED if turn < _FAST_TURNS else _SLOW_SPEED) for turn in range(horizon)]
        # For each speed and heading, the fields of every turn, end to end.
        self._fields = [[[turn[speed][heading] for turn in turns] for heading in range(6)] for speed in range(6)]
        self._bytes: dict[tuple[int, int | None], bytes] = {}

    def legs(self, ship: Ship, target: int, wall: int | None = None) -> Legs:
        """The ways to land there, whatever is in the tank now."""
        _, at, speed, heading, _ = ship
        if at is None:
            return ()
        table, numbers = self._bytes.get((speed, heading)) or self._table(speed, heading), self._lane_numbers
        return _legs_of(table[self._slots[at] * len(numbers) + numbers[target, wall] :: self._size])  # type: ignore[index]

    def _table(self, speed: int, heading: int | None) -> bytes:
        fields = self._fields[speed][heading or 0]
        table = self._bytes[speed, heading] = b"".join([field.to_bytes(self._size, "little") for field in fields])
        return table


@lru_cache(maxsize=2)  # Each takes up to 2 MB, and a new card makes the old ones useless.
def chart_of(board: Board, options: Options, targets: tuple[int, ...]) -> Chart:
    return Chart(board, options, map(Lane, targets))


@lru_cache(maxsize=4096)
def _legs_of(enough_by_turn: bytes) -> Legs:
    return tuple(
        (turn + 1, _MOST_FUEL + 1 - enough.bit_count())
        for turn, enough in enumerate(enough_by_turn)
        if enough != (enough_by_turn[turn - 1] if turn else 0)
    )
