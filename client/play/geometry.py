"""Where hexes and ships are on the screen."""

import math
from collections import Counter, defaultdict
from functools import lru_cache
from typing import Literal, NamedTuple

from client.graphics.painter import Rect
from client.graphics.shapes import Point, polar
from core.hexes import STANDARD_SIZE, Grid
from core.state import State

RADIUS = 29
STEP = RADIUS * math.sqrt(3)
AREA = Rect(80, 66, 836, 540)
DOCKS = ((22, -16), (-22, -16), (26, 6), (-26, 6))

_FIRST_CENTRE = 108, 97
_CROWD = 3
_FAN_RADIUS = 46
_PICK_RADIUS = 13


class Marker(NamedTuple):
    """How one ship is shown. A "count" stands for all of its owner's ships in a crowded hex."""

    ship: int
    at: Point
    form: Literal["free", "docked", "count"]
    size: float = 1
    ships: int = 1


def centre(grid: Grid, cell: int) -> Point:
    column, row = grid.column_row(cell)
    # A larger board, which only a made-up position can have, is squeezed in.
    squeeze = min(1, STANDARD_SIZE[0] / grid.columns, STANDARD_SIZE[1] / grid.rows)
    return _FIRST_CENTRE[0] + squeeze * STEP * (column + row % 2 / 2), _FIRST_CENTRE[1] + squeeze * 1.5 * RADIUS * row


@lru_cache(maxsize=2)
def centres(grid: Grid) -> tuple[Point, ...]:
    return tuple(centre(grid, cell) for cell in grid.cells)


@lru_cache(maxsize=4)
def cell_at(grid: Grid, point: Point) -> int | None:
    if not AREA.holds(point):
        return None
    y = point[1]
    near = [(math.dist(point, at), cell) for cell, at in enumerate(centres(grid)) if -RADIUS < at[1] - y < RADIUS]
    distance, cell = min(near, default=(math.inf, 0))
    return cell if distance <= RADIUS else None


def heading_towards(origin: Point, point: Point) -> int:
    return round(math.degrees(math.atan2(point[1] - origin[1], point[0] - origin[0])) / 60) % 6


def nudged(grid: Grid, cell: int, arrow: str) -> int:
    """Where an arrow key takes the hex cursor."""
    column, row = grid.column_row(cell)
    return grid.cell(column + (arrow == "right") - (arrow == "left"), row + (arrow == "down") - (arrow == "up"))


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
    near = [marker for marker in markers(state) if math.dist(point, marker.at) <= _PICK_RADIUS]
    return min(near, key=lambda marker: math.dist(point, marker.at)).ship if near else None


def _arrange(state: State, cell: int, crew: list[int], fanned: bool) -> list[Marker]:
    x, y = centre(state.board.grid, cell)
    docks = [(x + across, y + down) for across, down in DOCKS]
    landed = [number for number in crew if state.is_landed(state.ships[number])]
    if len(crew) >= _CROWD and fanned:
        places = [polar(x, y, _FAN_RADIUS, 360 * index / len(crew) - 90) for index in range(len(crew))]
        return [Marker(n, at, "docked" if n in landed else "free", 0.7) for n, at in zip(crew, places, strict=True)]
    if len(crew) >= _CROWD:
        counts = Counter(state.ships[number].owner for number in crew)
        firsts = {state.ships[number].owner: number for number in reversed(crew)}
        huddle = [(x - 11, y - 10), (x + 11, y + 10), (x + 11, y - 10), (x - 11, y + 10)]
        pairs = zip(counts.items(), docks if cell in state.board.planet_at else huddle, strict=False)
        return [Marker(firsts[owner], at, "count", ships=count) for (owner, count), at in pairs]
    free = [number for number in crew if number not in landed]
    docked = [Marker(number, at, "docked") for number, at in zip(landed, docks, strict=False)]
    if len(free) < 2:
        return docked + [Marker(number, (x, y), "free") for number in free]
    aside = 60 * (state.ships[free[0]].heading or 0) + 90
    return [Marker(free[0], polar(x, y, -12, aside), "free", 0.7), Marker(free[1], polar(x, y, 12, aside), "free", 0.7)]
