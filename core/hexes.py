"""The wrapping hex grid. A cell is `row * columns + column`; a heading is an index into HEADINGS."""

from collections.abc import Iterator
from functools import lru_cache

HEADINGS = ("E", "SE", "SW", "W", "NW", "NE")
STANDARD_SIZE = (16, 12)

_STEPS_BY_ROW_PARITY = (
    ((1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)),
    ((1, 0), (1, 1), (0, 1), (-1, 0), (0, -1), (1, -1)),
)


def opposite(heading: int) -> int:
    return (heading + 3) % 6


def cells_in(mask: int) -> Iterator[int]:
    """The cells whose bits are set, ascending."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Grid:
    """Pointy-top hexes with odd rows shifted right. Get one from `grid_of`."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.rows = rows
        self.cells = range(columns * rows)
        self.all_mask = (1 << len(self.cells)) - 1
        self.bits = tuple(1 << cell for cell in self.cells)
        self.neighbours = tuple(self._neighbours_of(cell) for cell in self.cells)
        self._rings = tuple(sum(self.bits[cell] for cell in set(ring)) for ring in self.neighbours)
        self._distances: dict[int, tuple[int, ...]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and (self.columns, self.rows) == (other.columns, other.rows)

    def __hash__(self) -> int:
        return hash((self.columns, self.rows))

    def __repr__(self) -> str:
        return f"grid_of({self.columns}, {self.rows})"

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        return grid_of, (self.columns, self.rows)

    def cell(self, column: int, row: int) -> int:
        return row % self.rows * self.columns + column % self.columns

    def column_row(self, cell: int) -> tuple[int, int]:
        return cell % self.columns, cell // self.columns

    def ring_mask(self, cell: int) -> int:
        """The cells next to this one."""
        return self._rings[cell]

    def distances_from(self, origin: int) -> tuple[int, ...]:
        if origin not in self._distances:
            steps = {origin: 0}
            frontier = [origin]
            for cell in frontier:
                for neighbour in self.neighbours[cell]:
                    if neighbour not in steps:
                        steps[neighbour] = steps[cell] + 1
                        frontier.append(neighbour)
            self._distances[origin] = tuple(steps[cell] for cell in self.cells)
        return self._distances[origin]

    def _neighbours_of(self, cell: int) -> tuple[int, ...]:
        column, row = self.column_row(cell)
        return tuple(self.cell(column + across, row + down) for across, down in _STEPS_BY_ROW_PARITY[row % 2])


@lru_cache(maxsize=8)
def grid_of(columns: int, rows: int) -> Grid:
    return Grid(columns, rows)
