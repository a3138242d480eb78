"""Where hexes and ships are on the screen."""

import math
from collections import defaultdict
from functools import lru_cache
from typing import Literal, NamedTuple

from client.graphics.lens import Lens
from client.graphics.painter import Rect
from client.graphics.shapes import Point, polar
from core.hexes import STANDARD_SIZE, Grid
from core.state import State

RADIUS = 29
STEP = RADIUS * math.sqrt(3)
AREA = Rect(80, 66, 836, 540)
DOCKS = ((16, -19), (-16, -19))  # Of landed ships, from the planet's centre.

_FIRST_CENTRE = 108, 97
_CROWD = 3
_FAN_RADIUS = 46
_PICK_RADIUS = 13
_PIP_PITCH = 12
_PIPS_IN_A_ROW = 4


class Marker(NamedTuple):
    """How one ship is shown. In a crowded hex each is only a "pip", until the pointer fans them out."""

    ship: int
    at: Point
    form: Literal["free", "docked", "pip"]
    size: float = 1


def squeeze_of(grid: Grid) -> float:
    """A larger board, which only a made-up position can have, is squeezed in."""
    return min(1, STANDARD_SIZE[0] / grid.columns, STANDARD_SIZE[1] / grid.rows)


def plain_lens(grid: Grid, area: Rect) -> Lens:
    """Shows each hex where it is when the whole board fills `area`, and lets the board repeat."""
    squeeze = squeeze_of(grid)
    period = squeeze * STEP * grid.columns, squeeze * 1.5 * RADIUS * grid.rows
    return Lens.fitting(AREA, area)._replace(period=period)


@lru_cache(maxsize=1024)
def centre(grid: Grid, cell: int) -> Point:
    column, row = grid.column_row(cell)
    squeeze = squeeze_of(grid)
    return _FIRST_CENTRE[0] + squeeze * STEP * (column + row % 2 / 2), _FIRST_CENTRE[1] + squeeze * 1.5 * RADIUS * row


@lru_cache(maxsize=2)
def centres(grid: Grid) -> tuple[Point, ...]:
    return tuple(centre(grid, cell) for cell in grid.cells)


def cell_at(grid: Grid, point: Point) -> int | None:
    if not AREA.holds(point):
        return None
    squeeze, all_centres = squeeze_of(grid), centres(grid)
    column = min(grid.columns - 1, int((point[0] - _FIRST_CENTRE[0]) // (squeeze * STEP)))
    row = min(grid.rows - 2, max(0, int((point[1] - _FIRST_CENTRE[1]) // (squeeze * 1.5 * RADIUS))))
    around = (grid.cell(column + across, row + down) for across in (-1, 0, 1) for down in (0, 1))
    near = [(math.dist(point, all_centres[cell]), cell) for cell in around]
    distance, cell = min(near)
    return cell if distance <= RADIUS else None


@lru_cache(maxsize=2)
def pointed_at(state: State, point: Point, lens: Lens | None) -> tuple[int | None, int | None]:
    """The hex and the ship that are shown at a point of the screen."""
    grid, spots = state.board.grid, [point]
    if lens:
        (x, y), (width, height) = lens.to_picture(point), lens.period
        x, y = AREA.x + (x - AREA.x) % width, AREA.y + (y - AREA.y) % height
        # The edges of the board are ragged, and interlock.
        spots = [(x + across, y + down) for across in (0, width) for down in (-height, 0, height)]
    found = [(math.dist(spot, centre(grid, cell)), cell) for spot in spots if (cell := cell_at(grid, spot)) is not None]
    if not found:
        return None, None
    ship = next((ship for spot in spots if (ship := ship_at(state, spot)) is not None), None)
    return min(found)[1] if ship is None else state.ships[ship].at, ship


def heading_towards(origin: Point, point: Point) -> int:
    return round(math.degrees(math.atan2(point[1] - origin[1], point[0] - origin[0])) / 60) % 6


@lru_cache(maxsize=8)
def markers(state: State, without: int | None = None, fanned: int | None = None) -> tuple[Marker, ...]:
    """Where each ship is drawn. `without` is a ship drawn elsewhere, and `fanned` a cell whose crowd is spread out."""
    by_cell = defaultdict(list)
    for number, ship in enumerate(state.ships):
        if ship.at is not None and number != without:
            by_cell[ship.at].append(number)
    return tuple(marker for cell, crew in by_cell.items() for marker in _arrange(state, cell, crew, cell == fanned))


def is_crowded(state: State, cell: int | None) -> bool:
    return cell is not None and sum(ship.at == cell for ship in state.ships) >= _CROWD


def ship_at(state: State, point: Point) -> int | None:
    near = [marker for marker in markers(state) if math.dist(point, marker.at) <= _pick_radius(marker)]
    return min(near, key=lambda marker: math.dist(point, marker.at)).ship if near else None


def _pick_radius(marker: Marker) -> float:
    return _PIP_PITCH / 2 if marker.form == "pip" else _PICK_RADIUS


def _pips(crew: list[int], x: float, y: float) -> list[Marker]:
    rows = [crew[start : start + _PIPS_IN_A_ROW] for start in range(0, len(crew), _PIPS_IN_A_ROW)]
    return [
        Marker(
            number,
            (x + _PIP_PITCH * (across - (len(row) - 1) / 2), y + _PIP_PITCH * (down - (len(rows) - 1) / 2)),
            "pip",
        )
        for down, row in enumerate(rows)
        for across, number in enumerate(row)
    ]


def _arrange(state: State, cell: int, crew: list[int], fanned: bool) -> list[Marker]:
    x, y = centre(state.board.grid, cell)
    docks = [(x + across, y + down) for across, down in DOCKS]
    landed = [number for number in crew if state.is_landed(state.ships[number])]
    if len(crew) >= _CROWD and fanned:
        places = [polar(x, y, _FAN_RADIUS, 360 * index / len(crew) - 90) for index in range(len(crew))]
        return [Marker(n, at, "docked" if n in landed else "free", 0.7) for n, at in zip(crew, places, strict=True)]
    if len(crew) >= _CROWD:
        return _pips(crew, x, y - 21 * (cell in state.board.planet_at))
    free = [number for number in crew if number not in landed]
    docked = [Marker(number, at, "docked") for number, at in zip(reversed(landed), docks, strict=False)]
    if len(free) < 2:
        at, size = ((x - 5, y + 1), 0.8) if docked else ((x, y), 1)
        return docked + [Marker(number, at, "free", size) for number in free]
    aside = 60 * (state.ships[free[0]].heading or 0) + 90
    return [Marker(free[0], polar(x, y, -12, aside), "free", 0.7), Marker(free[1], polar(x, y, 12, aside), "free", 0.7)]
