"""The velocity bar and the fuel bar: solid stays, outlined changes, white comes from a card or a colony."""

from typing import Literal, NamedTuple

from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CLEAR, MUTED, PANEL, PLAYER, RAISED, SPACE, TEXT, mix
from client.match.panels.places import places_on
from client.table.moves import Move
from client.table.view import TableView
from client.text.catalogue import source_of, tr, tr_context
from client.ui.canvas import Canvas, Control
from client.ui.widgets import panel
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
    change: str
    cells: tuple[tuple[_Kind, str], ...]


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
    canvas.variant(
        _draw_velocity, _Gauge(shown.owner, _change(shown.speed, shown.last_speed) if reading else "–", speeds)
    )
    canvas.variant(_draw_fuel, _Gauge(shown.owner, _change(shown.fuel, shown.fuel_left) if reading else "–", tank))


def _draw_velocity(canvas: Canvas, gauge: _Gauge) -> None:
    tip = tr("Hexes a ship flies each turn. It keeps its velocity for free; each change costs 1 fuel.")
    _draw_gauge(canvas, places_on(canvas.page).velocity, tr("Velocity"), tip, gauge)


def _draw_fuel(canvas: Canvas, gauge: _Gauge) -> None:
    tip = tr("Turning costs 1 fuel, and landing costs the velocity. A refuel turn gives back 1.")
    _draw_gauge(canvas, places_on(canvas.page).fuel, tr("Fuel"), tip, gauge)


def _draw_gauge(canvas: Canvas, rect: Rect, title: str, tip: str, gauge: _Gauge) -> None:
    panel(canvas, rect)
    canvas.text(rect.centre[0], rect.y + 19, title, 13, MUTED, "SemiBold", "middle", room=62)
    canvas.text(rect.centre[0], rect.y + 42, gauge.change, 16, TEXT, "Bold", "middle", room=60)
    canvas.controls.append(Control(source_of(title), rect._replace(height=56), tip=tip))
    _draw_cells(canvas, rect, gauge.cells, gauge.owner)


def _change(before: int, after: int) -> str:
    return str(before) if before == after else f"{before}\u2009→\u2009{after}"


def _speed_cell(reading: Reading, level: int) -> tuple[_Kind, str]:
    now, chosen, last = reading.speed, reading.chosen_speed, reading.last_speed
    mark = tr_context("gauge", "now") if level == now else ""
    if level <= min(now, chosen, last):
        return "solid", mark
    if min(chosen, last) < level <= max(chosen, last):
        return "white", tr_context("gauge", "boost") if last > chosen else tr_context("gauge", "brake")
    if level <= max(now, chosen):
        faster = (
            tr_context("gauge", "burn")
            if reading.fuel_left - reading.supplied < reading.fuel
            else tr_context("costs no fuel", "free")
        )
        return "outlined", mark or (faster if chosen > now else tr_context("gauge", "slow"))
    return "empty", ""


def _fuel_cell(reading: Reading, level: int) -> tuple[_Kind, str]:
    if reading.fuel_left - reading.supplied < level <= reading.fuel_left:
        return "white", f"+{reading.supplied}" if level == reading.fuel_left else ""
    low, high = sorted((reading.fuel, reading.fuel_left))
    after = tr_context("fuel that remains", "left") if reading.fuel_left == low else "+1"
    marks = {reading.fuel: tr_context("gauge", "now"), reading.fuel_left: after} if low < high else {}
    if level > high:
        return "empty", ""
    return "solid" if level <= low else "outlined", marks.get(level, "")


def _draw_cells(canvas: Canvas, rect: Rect, cells: tuple[tuple[_Kind, str], ...], owner: str) -> None:
    colour, pitch, large = PLAYER[owner], (rect.height - 66) / len(cells), len(cells) == TOP_SPEED
    looks = {
        "solid": (colour, CLEAR, SPACE),
        "outlined": (mix(PANEL, colour, 0.12), mix(PANEL, colour, 0.55), colour),
        "white": (mix(PANEL, ACTION, 0.16), ACTION, TEXT),
        "empty": (RAISED, CLEAR, MUTED),
    }
    for index, (kind, mark) in enumerate(cells):
        fill, edge, ink = looks[kind]
        cell = Rect(rect.x + 8, rect.bottom - 4 - pitch * (index + 1), 48, pitch - 4)
        x, middle = cell.centre
        canvas.box(cell, fill, edge, 6)
        if mark and cell.height < 34:  # The word takes the number's place.
            canvas.text(x, middle, mark, 13, ink, "Bold", "middle", room=46, height=cell.height)
            continue
        size, lift, height = (20, 10, 36) if large else (14, 8, 20)
        canvas.text(x, middle - lift * bool(mark), str(index + 1), size, ink, "Bold", "middle", room=44, height=height)
        if mark:
            drop, height = (16, 22) if large else (9, 18)
            canvas.text(x, middle + drop, mark, 13, ink, align="middle", room=46, height=height)
