"""The velocity bar and the fuel bar: solid stays, outlined changes, white comes from a card or a colony."""

from functools import lru_cache
from typing import Literal, NamedTuple

from client.graphics import shapes
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CLEAR, MUTED, PANEL, PLAYER, RAISED, TEXT, Colour, fade, mix
from client.match.panels.places import places_on
from client.table.moves import Move
from client.table.view import TableView
from client.text.catalogue import tr
from client.ui.canvas import Canvas, Control
from core.actions import Fly, Stop
from core.events import Assisted, Refuelled
from core.state import FULL_TANK, TOP_SPEED, Ship

_Kind = Literal["solid", "outlined", "white", "empty"]


class Reading(NamedTuple):
    """A ship now, and what the previewed move makes of it."""

    owner: str
    speed: int
    chosen_speed: int
    last_speed: int  # After any cards, and before a landing.
    fuel: int
    fuel_left: int
    supplied: int = 0  # The part of `fuel_left` that a new colony gives.


class _Gauge(NamedTuple):
    owner: str
    level: int  # The only cell with a number.
    cells: tuple[_Kind, ...]


def reading_in(view: TableView) -> Reading | None:
    """Of the ship that is moving, else the one pointed at, else the selected one."""
    preview, state, beat = view.preview, view.preview.state, view.beat
    if preview.move:
        return reading_of(state.ships[preview.move.ship], preview.move)
    here = [number for number, ship in enumerate(state.ships) if ship.at is not None and ship.at == preview.cursor]
    pointed = [preview.pick, view.pointer.ship, *here] if preview.note else []
    own = [number for number in state.fleet(view.viewer or state.turn) if state.ships[number].at is not None]
    candidates = [getattr(beat.event, "ship", None) if beat else None, *pointed, preview.ship]
    candidates += [number for number in state.moved[-1:] if beat or number in own] + own
    number = next((number for number in candidates if number is not None), None)
    if number is None:
        return None
    return reading_of(state.ships[number], refuelling=preview.refuelling and number == preview.ship)


def reading_of(ship: Ship, move: Move | None = None, refuelling: bool = False) -> Reading:
    if move is None:
        fuel_left = min(FULL_TANK, ship.fuel + refuelling)
        return Reading(ship.owner, ship.speed, ship.speed, ship.speed, ship.fuel, fuel_left)
    opening, after = move.opening, move.route.state.ships[move.ship]
    unpowered = 0 if isinstance(opening, Stop) else ship.speed
    chosen = opening.speed if isinstance(opening, Fly) else unpowered
    speeds = [chosen, *(max(0, event.speed) for event in move.route.events if isinstance(event, Assisted))]
    supplied = sum(event.gained for event in move.route.events if isinstance(event, Refuelled))
    return Reading(ship.owner, ship.speed, chosen, speeds[-1], ship.fuel, after.fuel, supplied)


def draw_gauges(canvas: Canvas, reading: Reading | None) -> None:
    """Each gauge keeps its latest looks, since pointing at moves goes back and forth between a few."""
    shown = reading or Reading("Zarv", 0, 0, 0, 0, 0)
    speeds = tuple(_speed_cell(shown, level) for level in range(1, TOP_SPEED + 1))
    tank = tuple(_fuel_cell(shown, level) for level in range(1, FULL_TANK + 1))
    canvas.variant(_draw_velocity, _Gauge(shown.owner, shown.last_speed, speeds))
    canvas.variant(_draw_fuel, _Gauge(shown.owner, shown.fuel_left, tank))


def _draw_velocity(canvas: Canvas, gauge: _Gauge) -> None:
    rect = places_on(canvas.page).velocity
    tip = tr("Hexes a ship flies each turn. It keeps its velocity for free; each change costs 1 fuel.")
    canvas.text(rect.centre[0], rect.y + 9, "»", canvas.enlarged(17), MUTED, "Bold", "middle")
    canvas.controls.append(Control("Velocity", rect, tip="\n".join((tr("Velocity"), tip))))
    _draw_cells(canvas, rect, gauge)


def _draw_fuel(canvas: Canvas, gauge: _Gauge) -> None:
    rect = places_on(canvas.page).fuel
    tip = tr("Turning costs 1 fuel, and landing costs the velocity. A refuel turn gives back 1.")
    canvas.shape(shapes.DROP, (rect.centre[0], rect.y + 10), 1.3, MUTED)
    canvas.controls.append(Control("Fuel", rect, tip="\n".join((tr("Fuel"), tip))))
    _draw_cells(canvas, rect, gauge)


def _speed_cell(reading: Reading, level: int) -> _Kind:
    now, chosen, last = reading.speed, reading.chosen_speed, reading.last_speed
    if level <= min(now, chosen, last):
        return "solid"
    if min(chosen, last) < level <= max(chosen, last):
        return "white"
    return "outlined" if level <= max(now, chosen) else "empty"


def _fuel_cell(reading: Reading, level: int) -> _Kind:
    low, high = sorted((reading.fuel, reading.fuel_left))
    if reading.fuel_left - reading.supplied < level <= reading.fuel_left:
        return "white"
    if level > high:
        return "empty"
    return "solid" if level <= low else "outlined"


def _draw_cells(canvas: Canvas, rect: Rect, gauge: _Gauge) -> None:
    looks, places = _looks(gauge.owner), _places(rect, len(gauge.cells))
    for level, (kind, cell) in enumerate(zip(gauge.cells, places, strict=True), 1):
        canvas.box(cell, *looks[kind], 5)
        if level == gauge.level:
            canvas.text(*cell.centre, str(level), canvas.enlarged(13), TEXT, "Bold", "middle")


@lru_cache
def _places(rect: Rect, count: int) -> list[Rect]:
    """From the bottom up."""
    return rect._replace(y=rect.y + 26, height=rect.height - 26).rows(count, 3)[::-1]


@lru_cache
def _looks(owner: str) -> dict[_Kind, tuple[Colour, Colour]]:
    colour = PLAYER[owner]
    return {
        "solid": (mix(PANEL, colour, 0.42), CLEAR),
        "outlined": (mix(PANEL, colour, 0.08), mix(PANEL, colour, 0.7)),
        "white": (mix(PANEL, ACTION, 0.22), ACTION),
        "empty": (fade(RAISED, 0.7), CLEAR),
    }
