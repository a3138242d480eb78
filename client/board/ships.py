"""Ships, and the dotted lines along which they will coast."""

import math
from collections.abc import Iterator
from functools import lru_cache

from client.board.geometry import RADIUS, Marker, centre, markers
from client.board.routes import trace
from client.board.tags import Tag
from client.graphics import shapes
from client.graphics.painter import Painter, Rect
from client.graphics.palette import DANGER, EDGE, MUTED, PLAYER, SPACE, TEXT, fade
from client.graphics.shapes import Point, between, polar
from client.table.memory import remembered
from client.text.catalogue import tr, tr_context
from client.text.names import ship_letter
from client.ui import icons
from client.ui.canvas import Canvas
from core.cards import WORMHOLE
from core.events import Entered, Event
from core.hexes import Grid
from core.queries import loss_on
from core.routes import Route, coasting
from core.state import FULL_TANK, Ship, State


def draw_ships(canvas: Canvas, state: State, selected: int | None, fanned: int | None) -> None:
    placed = sorted(markers(state, fanned), key=lambda marker: state.ships[marker.ship].at == fanned)
    for cell in {state.ships[marker.ship].at for marker in placed if marker.form == "free"} - {fanned}:
        if cell is not None and cell in state.board.planet_at:
            shade_planet(canvas, centre(state.board.grid, cell))
    for index, marker in enumerate(placed):
        cell = state.ships[marker.ship].at
        if cell is not None and cell == fanned and (not index or state.ships[placed[index - 1].ship].at != fanned):
            canvas.disc(centre(state.board.grid, cell), 70, edge=fade(SPACE, 0.92), width=46)
            canvas.disc(centre(state.board.grid, cell), 70, edge=EDGE)
        if marker.ship == selected and (marker.form == "docked" or marker.size < 1):
            canvas.disc(marker.at, 15, SPACE, TEXT, 2)
        if marker.form == "pip" and (not index or state.ships[placed[index - 1].ship].at != cell):
            _draw_tray(canvas, [other.at for other in placed if state.ships[other.ship].at == cell])
        letter = ship_letter(state, marker.ship)
        canvas.variant(_draw_marker, (marker, state.ships[marker.ship], letter, marker.ship == selected))


def draw_flying(
    paint: Painter, at: Point, owner: str, letter: str, degrees: float, size: float = 1, zoom: float = 1, speed: int = 1
) -> None:
    draw_engines(paint, at, owner, degrees, size * zoom, speed)
    icons.glow(paint, polar(*at, 8 * size * zoom, degrees), 59 * size * zoom, fade(PLAYER[owner], 0.55))
    icons.ship(paint, polar(*at, 8 * size * zoom, degrees), owner, degrees, 0.95 * size, zoom)
    if zoom > 0.8:
        icons.emblem(paint, polar(*at, -13 * size, degrees), 8.5, owner, letter)


def draw_engines(paint: Painter, at: Point, owner: str, degrees: float, zoom: float, speed: int) -> None:
    """A flame behind each wing. They grow with the ship's velocity."""
    if speed:
        paint.shape(_flames(16 + 5 * speed, 2.6), at, 1, fade(PLAYER[owner], 0.6), 0, degrees, zoom)
        paint.shape(_flames(10 + 3 * speed, 1.3), at, 1, TEXT, 0, degrees, zoom)


@lru_cache
def _flames(length: float, width: float) -> shapes.Shape:
    return shapes.Shape(*([(-4, y), (-9, y + width), (-4 - length, y), (-9, y - width)] for y in (-12.5, 12.5)))


def draw_velocity(paint: Painter, at: Point, speed: int, degrees: float) -> None:
    """A tag beside a ship in space. The sign tells it from a cost, as the letter in the badge tells the ship."""
    abeam = (degrees + 90) % 180 + 180
    icons.tag(paint, polar(*polar(*at, 4, degrees), 23 * paint.tag_scale, abeam), f"»{speed}", TEXT, fade(SPACE, 0.85))


def shade_planet(paint: Painter, at: Point) -> None:
    """Darkens a planet, so that a ship above it stands out."""
    paint.shape(shapes.HEXAGON, at, RADIUS - 4, fade(SPACE, 0.62))


def draw_docked(paint: Painter, at: Point, owner: str, letter: str) -> None:
    icons.emblem(paint, at, 9, owner, letter)


def draw_coasting(canvas: Canvas, state: State, without: int | None, labelled: frozenset[int]) -> None:
    """Dots the line that each ship will coast along, with a gap for the cost written on each `labelled` hex."""
    for number, (ship, route) in enumerate(zip(state.ships, _coasting_routes(state), strict=True)):
        if not route or number == without:
            continue
        gaps = tuple([event.at for event in route.events if isinstance(event, Entered) and event.at in labelled])
        canvas.variant(_draw_dots, (state.board.grid, route.events, ship.owner, gaps))


def _draw_dots(canvas: Canvas, line: tuple[Grid, tuple[Event, ...], str, tuple[int, ...]]) -> None:
    grid, events, owner, labelled = line
    colour, path = fade(PLAYER[owner], 0.8), trace(grid, events, canvas.seamless)
    labels = {centre(grid, cell) for cell in labelled}
    if canvas.seamless:  # A leg may end on a hex's repeat.
        labels |= {end for (_, end), cell in zip(path.legs, path.cells, strict=True) if cell in labelled}
    for index, (start, end) in enumerate(path.legs):
        length, gap = math.dist(start, end), 17 if start in labels else 3
        for along in range(gap if index else 31, round(length) - (16 if end in labels else 3), 7):
            canvas.disc(between(start, end, along / length), 1.4, colour)
    if path.legs[-1][1] not in labels:
        canvas.disc(path.legs[-1][1], 4, SPACE, colour, 1.4)


def may_divert(state: State, with_card: State) -> bool:
    """Whether the card being placed can change any coasting line."""
    at, card, _ = with_card.board.cards[-1]
    return card == WORMHOLE or at in _coasted_over(state)


@remembered
def _coasted_over(state: State) -> set[int]:
    events = (event for route in _coasting_routes(state) if route for event in route.events)
    return {event.at for event in events if isinstance(event, Entered)}


def peril_tags(state: State) -> Iterator[Tag]:
    """A "!" beside each card in which a coasting ship would be lost."""
    losses = (loss_on(route) for route in _coasting_routes(state) if route)
    for cell in dict.fromkeys(lost.at for lost in losses if lost):
        yield Tag(centre(state.board.grid, cell), "!", SPACE, SPACE, DANGER)


def refuel_tags(state: State, refuelled: int) -> Iterator[Tag]:
    for marker in markers(state):
        ship = state.ships[marker.ship]
        if marker.ship == refuelled or (ship.owner == state.turn and ship.speed):
            text = tr_context("fuel tank", "full") if ship.fuel == FULL_TANK else tr("+1 fuel")
            yield Tag(marker.at, tr("paused") if ship.speed else text, PLAYER[ship.owner])


@remembered
def velocity_tags(state: State) -> list[Tag]:
    alone = (marker for marker in markers(state) if marker.form == "free" and marker.size == 1)
    return [Tag(marker.at, f"»{state.ships[marker.ship].speed}", fill=fade(SPACE, 0.85)) for marker in alone]


@lru_cache(maxsize=4)
def _coasting_routes(state: State) -> list[Route | None]:
    return [coasting(state, number) for number in range(len(state.ships))]


def _draw_tray(paint: Painter, pips: list[Point]) -> None:
    """Gathers a crowd's pips into one badge."""
    xs, ys = zip(*pips, strict=True)
    paint.box(Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).grown(9), SPACE, MUTED, 9)


def _draw_marker(paint: Painter, look: tuple[Marker, Ship, str, bool]) -> None:
    marker, ship, letter, selected = look
    if marker.form == "pip":
        icons.emblem(paint, marker.at, 4, ship.owner)
        if selected:
            paint.disc(marker.at, 7.5, edge=TEXT, width=1.3)
    elif marker.form == "docked":
        draw_docked(paint, marker.at, ship.owner, letter)
    elif ship.heading is None:
        icons.emblem(paint, marker.at, 11 if marker.size == 1 else 9, ship.owner, letter)
    else:
        draw_flying(paint, marker.at, ship.owner, letter, 60 * ship.heading, marker.size, speed=ship.speed)
