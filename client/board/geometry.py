"""Where hexes and ships are on the screen."""

import math
from collections import defaultdict
from functools import lru_cache
from typing import Literal, NamedTuple

from client.graphics.lens import Lens
from client.graphics.painter import Rect
from client.graphics.shapes import Point, polar
from client.table.memory import remembered
from core.board import Board, Planet
from core.hexes import Grid
from core.state import Ship, State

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


@lru_cache(maxsize=2)
def open_middle(grid: Grid, planets: tuple[Planet, ...]) -> int:
    """The hex round which a view has the fewest planets at its edges. Homes, with their names, come first."""

    def middle(axis: int, length: int) -> int:
        def crowd(seam: int) -> tuple[int, int]:
            cut = [planet for planet in planets if (seam - grid.column_row(planet.at)[axis]) % length < 2]
            return sum(bool(planet.home) for planet in cut), len(cut)

        return (min(range(length), key=crowd) + length // 2) % length

    return grid.cell(middle(0, grid.columns), middle(1, grid.rows))


@lru_cache(maxsize=8)
def home_middle(grid: Grid, planets: tuple[Planet, ...], home: int) -> int:
    """The hex round which a player sees the board: their home, or one beside it, if the edge would cut a name."""
    (column, row), width = grid.column_row(home), STEP * grid.columns

    def cuts(shift: int) -> int:
        seam = centre(grid, home)[0] + STEP * (shift - 0.25) + width / 2
        gaps = (math.remainder(centre(grid, planet.at)[0] - seam, width) for planet in planets if planet.home)
        return sum(abs(gap) < STEP / 2 for gap in gaps)

    return grid.cell((column + min((0, 1, -1), key=cuts)) % grid.columns, row)


def open_lens(board: Board, area: Rect) -> Lens:
    return plain_lens(board.grid, area, open_middle(board.grid, board.planets))


def centre(grid: Grid, cell: int) -> Point:
    column, row = grid.column_row(cell)
    return _FIRST_CENTRE[0] + STEP * (column + row % 2 / 2), _FIRST_CENTRE[1] + ROW * row


@lru_cache(maxsize=2)
def centres(grid: Grid) -> tuple[Point, ...]:
    return tuple(centre(grid, cell) for cell in grid.cells)


@remembered
def pointed_at(state: State, point: Point, lens: Lens) -> tuple[int | None, int | None]:
    """The hex and the ship that are shown at a point of the screen."""
    grid, (x, y), (width, height) = state.board.grid, lens.to_picture(point), lens.period

    def distance(at: Point) -> float:
        return math.hypot(math.remainder(at[0] - x, width), math.remainder(at[1] - y, height))

    level = [marker for marker in markers(state) if (marker.at[1] - y + _PICK_RADIUS) % height <= 2 * _PICK_RADIUS]
    if near := [marker for marker in level if distance(marker.at) <= _pick_radius(marker)]:
        ship = min(near, key=lambda marker: distance(marker.at)).ship
        return state.ships[ship].at, ship
    across, down = x - _FIRST_CENTRE[0], y - _FIRST_CENTRE[1]
    around = []
    for row in (int(down // ROW), int(down // ROW) + 1):
        column = round(across / STEP - row % 2 / 2)
        around.append((math.hypot(across - STEP * (column + row % 2 / 2), down - ROW * row), column, row))
    return grid.cell(*min(around)[1:]), None


def heading_towards(origin: Point, point: Point) -> int:
    return round(math.degrees(math.atan2(point[1] - origin[1], point[0] - origin[0])) / 60) % 6


def markers(state: State, fanned: int | None = None) -> tuple[Marker, ...]:
    """Where each ship is drawn. `fanned` is a cell whose crowd is spread out."""
    return _markers(state.ships, state.board.planets, state.board.grid, fanned)


@lru_cache(maxsize=8)
def _markers(
    ships: tuple[Ship, ...], planets: tuple[Planet, ...], grid: Grid, fanned: int | None
) -> tuple[Marker, ...]:
    by_cell, globes = defaultdict(list), {planet.at for planet in planets}
    for number, ship in enumerate(ships):
        if ship.at is not None:
            by_cell[ship.at].append(number)
    crews = (_arrange(ships, centre(grid, at), crew, at in globes, at == fanned) for at, crew in by_cell.items())
    return tuple(marker for crew in crews for marker in crew)


def is_crowded(state: State, cell: int | None) -> bool:
    return cell is not None and [ship.at for ship in state.ships].count(cell) >= _CROWD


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


def _arrange(ships: tuple[Ship, ...], middle: Point, crew: list[int], on_planet: bool, fanned: bool) -> list[Marker]:
    x, y = middle
    docks = [(x + across, y + down) for across, down in DOCKS]
    landed = [number for number in crew if on_planet and not ships[number].speed]
    if len(crew) >= _CROWD and fanned:
        places = [polar(x, y, _FAN_RADIUS, 360 * index / len(crew) - 90) for index in range(len(crew))]
        return [Marker(n, at, "docked" if n in landed else "free", 0.7) for n, at in zip(crew, places, strict=True)]
    if len(crew) >= _CROWD:
        return _pips(crew, x, y - 21 * on_planet)
    free = [number for number in crew if number not in landed]
    docked = [Marker(number, at, "docked") for number, at in zip(reversed(landed), docks, strict=False)]
    if len(free) < 2:
        at, size = ((x - 5, y + 1), 0.8) if docked else ((x, y), 1)
        return docked + [Marker(number, at, "free", size) for number in free]
    aside = 60 * (ships[free[0]].heading or 0) + 90
    return [Marker(free[0], polar(x, y, -12, aside), "free", 0.7), Marker(free[1], polar(x, y, 12, aside), "free", 0.7)]
