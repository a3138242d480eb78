"""Where hexes and ships are on the screen."""

import math
from collections import defaultdict
from functools import lru_cache
from typing import Literal, NamedTuple

from client.graphics.lens import Lens
from client.graphics.painter import Rect
from client.graphics.shapes import Point, polar
from core.hexes import Grid
from core.state import State

RADIUS = 29
STEP = RADIUS * math.sqrt(3)
ROW = 1.5 * RADIUS
AREA = Rect(80, 66, 836, 540)  # Holds a board of the usual size, unmagnified.
DOCKS = ((16, -19), (-16, -19))  # Of landed ships, from the planet's centre.

_FIRST_CENTRE = 108, 97
_MOST_ZOOM = 1.2
_SEAM = 16, 24  # So much of the far edges is seen again.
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


@lru_cache(maxsize=8)
def plain_lens(grid: Grid, area: Rect, round_about: int | None = None) -> Lens:
    """Shows every hex in `area`, with the middle of the board, or else this hex, in the middle."""
    period = STEP * grid.columns, ROW * grid.rows
    zoom = min(_MOST_ZOOM, area.width / (period[0] + _SEAM[0]), area.height / (period[1] + _SEAM[1]))
    x, y = (
        centre(grid, round_about)
        if round_about is not None
        else (_FIRST_CENTRE[0] + period[0] / 2, _FIRST_CENTRE[1] + period[1] / 2)
    )
    return Lens(area, period, (x - STEP / 4, y - ROW / 2), zoom)  # So that the seam runs between hexes.


@lru_cache(maxsize=1024)
def centre(grid: Grid, cell: int) -> Point:
    column, row = grid.column_row(cell)
    return _FIRST_CENTRE[0] + STEP * (column + row % 2 / 2), _FIRST_CENTRE[1] + ROW * row


@lru_cache(maxsize=2)
def centres(grid: Grid) -> tuple[Point, ...]:
    return tuple(centre(grid, cell) for cell in grid.cells)


@lru_cache(maxsize=2)
def pointed_at(state: State, point: Point, lens: Lens) -> tuple[int | None, int | None]:
    """The hex and the ship that are shown at a point of the screen."""
    grid, (x, y), (width, height) = state.board.grid, lens.to_picture(point), lens.period

    def distance(at: Point) -> float:
        return math.hypot(math.remainder(at[0] - x, width), math.remainder(at[1] - y, height))

    if near := [marker for marker in markers(state) if distance(marker.at) <= _pick_radius(marker)]:
        ship = min(near, key=lambda marker: distance(marker.at)).ship
        return state.ships[ship].at, ship
    column, row = math.floor((x - _FIRST_CENTRE[0]) / STEP), math.floor((y - _FIRST_CENTRE[1]) / ROW)
    around = (grid.cell(column + across, row + down) for across in (0, 1) for down in (0, 1))
    return min(around, key=lambda cell: distance(centre(grid, cell))), None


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
