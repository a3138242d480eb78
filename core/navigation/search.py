"""A search backwards from a landing, one turn a pass, on all hexes and for several targets at once.

A `Field` is one big integer. It has a slot for each hex, and in each slot a lane of a few bits for each target. A
lane counts fuel in unary: its lowest bit says "the least amount is enough from here", the next "one more is enough",
and so on. More fuel never hurts, so the set bits are always the top ones, and the lowest of them is the price:

    11111111  the least will do          a | b    the cheaper of two ways, in every lane at once
    11111100  it takes two more          a << 1   the same way, for one more fuel (`_spend`)
    00000000  no amount is enough        a & m    only at the hexes of the mask m, whose lanes are all ones

A shift by whole slots moves every hex's answer to its neighbour, which is one step of a move.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from core.board import Board
from core.cards import GRAVITY, PULSAR
from core.hexes import Grid, opposite
from core.options import Landing, Launch, Options
from core.state import TOP_SPEED

Field = int

_SPEEDS = range(1, TOP_SPEED + 1)
_HEADINGS = range(6)


class Lane(NamedTuple):
    """A planet to land on, and perhaps a hex that the way there must avoid."""

    target: int
    wall: int | None = None


@lru_cache(maxsize=2)
def slots_of(grid: Grid) -> tuple[int, ...]:
    """Each cell's place in a field. Rows are skewed so that a step is the same shift from odd and even rows."""
    return tuple(grid.cell(column - row // 2, row) for column, row in map(grid.column_row, grid.cells))


@lru_cache(maxsize=24)
def _step_shifts(grid: Grid, width: int) -> list[list[tuple[Field, int]]]:
    """For each heading: groups of hexes, and how far to shift each to reach the hexes one step behind them."""
    slots = slots_of(grid)
    shifts = []
    for heading in _HEADINGS:
        groups: dict[int, Field] = defaultdict(int)
        for cell in grid.cells:
            ahead = slots[grid.neighbours[cell][heading]]
            groups[(slots[cell] - ahead) * width] |= (1 << width) - 1 << ahead * width
        shifts.append([(mask, shift) for shift, mask in groups.items()])
    return shifts


class Search:
    """`bits` is the width of one lane at one hex."""

    def __init__(self, board: Board, options: Options, lanes: tuple[Lane, ...], bits: int) -> None:
        slots, width = slots_of(board.grid), bits * len(lanes)
        self._options = options
        self._one_hex = (1 << width) - 1
        self._shifts = _step_shifts(board.grid, width)
        everywhere, one_lane = (1 << len(slots) * width) - 1, (1 << bits) - 1
        lowest_bits = everywhere // one_lane  # As 0xFFFFFF // 0xFF is 0x010101.
        self._no_carry = everywhere - lowest_bits

        def hexes(cells: Iterable[int]) -> Field:
            return sum(self._one_hex << slots[cell] * width for cell in cells)

        def one_hex_a_lane(cells: Iterable[int | None]) -> Field:
            return sum(
                one_lane << slots[cell] * width + bits * lane for lane, cell in enumerate(cells) if cell is not None
            )

        cards = board.cards
        self._planets = hexes(board.planet_at)
        self._pulsars = hexes(card.at for card in cards if card.name == PULSAR)
        self._arrows = [(way, mask) for way in _HEADINGS if (mask := hexes(c.at for c in cards if c.heading == way))]
        self._boosts = [
            (boost, mask) for name, boost in GRAVITY.items() if (mask := hexes(c.at for c in cards if c.name == name))
        ]
        linked = board.wormholes if len(board.wormholes) > 1 else ()
        self._wormholes = [(slots[cell] * width, hexes([cell])) for cell in linked]
        self._all_wormholes = hexes(linked)
        active = hexes(card.at for card in cards if linked or card.at not in board.wormholes)
        self._plain = everywhere & ~active & ~one_hex_a_lane(lane.wall for lane in lanes)
        self._targets = one_hex_a_lane(lane.target for lane in lanes)
        self._land_on(self._targets)
        # By speed and heading, at the start of a turn; speed 0 is a ship that is landed or resting.
        self._waiting = [[0] * 6 for _ in range(TOP_SPEED + 1)]
        # By steps taken, speed and heading, in mid-move.
        self._moving = [[[0] * 6 for _ in range(TOP_SPEED + 1)] for _ in range(TOP_SPEED)]

    def one_turn_further(self, top: int = TOP_SPEED) -> list[list[Field]]:
        """By speed and heading, what is possible with one more turn, in which the ship flies at `top` at most."""
        for steps in range(top, 0, -1):
            assisted: dict[int, Field] = {}
            for speed in range(steps, top + 1):
                self._moving[steps - 1][speed] = self._step_back(speed, steps, assisted)
        self._waiting = self._set_course(self._moving[0])
        return self._waiting

    def _land_on(self, at_speed_one: Field) -> None:
        self._landing = [0, at_speed_one]  # By speed.
        for _ in _SPEEDS[1:]:
            self._landing.append(self._spend(self._landing[-1]))

    def _spend(self, field: Field) -> Field:
        """One more fuel everywhere. The mask drops each lane's top bit, which would spill into the next lane."""
        return field << 1 & self._no_carry

    def _after(self, speed: int, steps: int) -> list[Field]:
        return self._moving[steps][speed] if steps < speed else self._waiting[speed]

    def _step_back(self, speed: int, steps: int, assisted: dict[int, Field]) -> list[Field]:
        """From what is possible after entering a hex on this step, what is possible from the hex before it."""
        onward = self._after(speed, steps)
        # On the target, a pulsar or an arrow, what follows does not depend on the heading with which the ship came.
        any_heading = self._landing[speed] if steps == speed or self._options.landing == Landing.ENTERING else 0
        if self._pulsars:
            any_heading |= (onward[0] | onward[1] | onward[2] | onward[3] | onward[4] | onward[5]) & self._pulsars
        for boost, mask in self._boosts:
            new_speed = min(speed + boost, TOP_SPEED)
            if new_speed not in assisted:
                assisted[new_speed] = self._along_arrows(new_speed, steps)
            any_heading |= assisted[new_speed] & mask
        before = []
        for field, shifts in zip(onward, self._shifts, strict=True):
            entering = field & self._plain | any_heading
            if self._wormholes and field:
                entering |= self._through_wormholes(field)
            behind = 0  # Hexes whose step wraps round an edge need another shift than the rest.
            for mask, shift in shifts:
                behind |= (entering & mask) << shift if shift > 0 else (entering & mask) >> -shift
            before.append(behind)
        return before

    def _along_arrows(self, speed: int, steps: int) -> Field:
        """What is possible from each gravity card, for a ship that it leaves at this speed."""
        if speed <= 0:  # It rests there, and at -1, the lowest that a card leaves, pays 1 to do so (rule 36).
            return self._spend(self._waiting[0][0]) if speed else self._waiting[0][0]
        onward, field = self._after(speed, steps), 0
        for heading, mask in self._arrows:
            field |= onward[heading] & mask
        return field

    def _through_wormholes(self, field: Field) -> Field:
        """At each wormhole, the best of what is possible from any other (rule 37)."""
        if not field & self._all_wormholes:
            return 0
        exits = [(field & mask) >> offset for offset, mask in self._wormholes]  # Each slot, moved down to bit 0.
        by_one = by_two = entering = 0  # The bits that at least one exit has, and at least two.
        for good in exits:
            by_two |= by_one & good
            by_one |= good
        for (offset, _), own in zip(self._wormholes, exits, strict=True):
            # Some other exit has a bit if two have it, or if one has it and that is not this one.
            entering |= (by_two | by_one & ~own) << offset
        return entering

    def _set_course(self, flown: list[list[Field]]) -> list[list[Field]]:
        """Rules 13-18: from what is possible once a speed and a heading are paid for, what is possible before."""
        spend = self._spend
        # Keeping the heading, each unit of speed costs 1. One sweep up and one down reach every speed from every other.
        straight = [list(fields) for fields in flown]
        for speed, other in ((2, 1), (3, 2), (4, 3), (5, 4), (4, 5), (3, 4), (2, 3), (1, 2)):
            straight[speed] = [a | spend(b) for a, b in zip(straight[speed], straight[other], strict=True)]
        # From rest, speed 1 costs 1 in any heading, and `straight` has the price of going faster.
        resting = spend(_best(straight[1]))
        launch = _best(flown[1])
        launch = spend(launch) if self._options.launch == Launch.PAID else launch
        waiting = [[resting & ~self._planets | launch & self._planets] * 6]
        restart = resting
        for speed in _SPEEDS:
            restart = spend(restart)  # Paying the speed to stop, then starting afresh: this covers reversing.
            fields, stop = straight[speed], restart | self._landing[speed]
            # The six headings lie on three axes. A turn of 60 or 120 degrees costs 1, and reaches the other two axes.
            axes = [fields[heading] | fields[opposite(heading)] for heading in range(3)]
            turned = [spend(axes[axis - 1] | axes[axis - 2]) | stop for axis in range(3)]
            waiting.append([fields[heading] | turned[heading % 3] for heading in _HEADINGS])
        return waiting


def _best(fields: list[Field]) -> Field:
    return fields[0] | fields[1] | fields[2] | fields[3] | fields[4] | fields[5]
