"""The bottom strip: a player's ships, hand and buttons, or what stands in for them."""

from functools import partial

from client.graphics.painter import Rect
from client.graphics.palette import EDGE, MUTED, PANEL, PLAYER, RAISED, SPACE, TEXT, Colour, mix
from client.graphics.text import width_of
from client.match.panels.buttons import Use, draw_buttons
from client.match.panels.chart import draw_chart
from client.match.panels.hand import draw_hand
from client.match.panels.places import places_on
from client.table.commands import Do, RefuelTo, SelectShip
from client.table.mode import Mode
from client.table.view import Button, RefuelLevels, ShipRow, TableView
from client.text.catalogue import tr
from client.text.names import label_of
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.widgets import button, key_cap, panel
from core.state import FULL_TANK


def draw_dock(canvas: Canvas, view: TableView, use: Use) -> None:
    dock, places = view.dock, places_on(canvas.page)
    if not any(seat.local for seat in view.snapshot.seats):
        _draw_for_spectator(canvas, view, use)
        return
    if view.mode is Mode.PASSING and view.snapshot.acting:
        _draw_handover(canvas, view, view.snapshot.acting, use)
        return
    canvas.layer(_draw_fleet, dock.ships, use)
    if dock.levels:  # No card can be placed in a refuel turn.
        canvas.layer(_draw_refuel_levels, dock.levels, use)
    elif view.viewer:
        canvas.layer(draw_hand, dock.hand, use)
    canvas.layer(draw_buttons, (*places.turn_buttons.rows(2, 4), places.main_button), dock.buttons, use)


def draw_notice(canvas: Canvas, left: float, right: float, title: str, about: str, ink: Colour = TEXT) -> None:
    """Two lines that stand in for the dock."""
    dock = places_on(canvas.page).dock
    panel(canvas, dock)
    canvas.text(left, dock.centre[1] - 20, title, 22, ink, "Bold", room=right - left, height=34)
    canvas.text(left, dock.centre[1] + 18, about, 17, MUTED, room=right - left, height=38)


def _draw_fleet(canvas: Canvas, rows: tuple[ShipRow, ...], use: Use) -> None:
    for rect, row in zip(places_on(canvas.page).fleet.rows(2, 4), rows, strict=False):
        ship, middle, name = row.ship, rect.centre[1], tr("Ship {letter}", letter=row.letter)
        canvas.box(rect, RAISED if row.selected else PANEL, TEXT if row.selected else EDGE, 9, 1.3)
        if ship.at is not None:
            degrees = icons.UPWARDS if ship.heading is None else 60 * ship.heading
            icons.ship(canvas, (canvas.flex(33, 28), middle), ship.owner, degrees, 0.66)
            size = min(17, canvas.enlarged(14))
            left = rect.right - 19 - width_of(str(ship.fuel), size, "SemiBold")
            icons.fuel(canvas, left, middle, ship.fuel, size=size)
        ink = MUTED if ship.at is None else TEXT
        end = canvas.text(canvas.flex(52, 43), middle, name, 14, ink, "Bold", room=canvas.flex(74, 60))
        ink, room = PLAYER[ship.owner] if row.urgent else MUTED, rect.right - 40 - end - 8 * (ship.fuel > 9)
        canvas.text(end + 6, middle, row.status, 13, ink, room=room, height=rect.height - 4)
        select = partial(use, SelectShip(row.number))
        canvas.controls.append(Control(f"Ship {row.letter}", rect, select, blocked=row.blocked))


def _draw_refuel_levels(canvas: Canvas, levels: RefuelLevels, use: Use) -> None:
    (ship, level, about), rect = levels, places_on(canvas.page).hand
    y, left, title_room = rect.y + canvas.flex(28, 23), rect.x + canvas.flex(16, 10), canvas.flex(108, 68)
    panel(canvas, rect)
    canvas.text(left, y, tr("Refuel to"), 15, TEXT, "Bold", room=title_room, height=40)
    end = key_cap(canvas, key_cap(canvas, rect.right - canvas.flex(12, 6), y, "up") - 4, y, "down") - 6
    cells = Rect(left + title_room + 6, y - 17, end - left - title_room - 6, 34).columns(FULL_TANK, canvas.flex(4, 2))
    colour = PLAYER[ship.owner]
    for fuel, cell in enumerate(cells, 1):
        if fuel <= ship.fuel:
            canvas.box(cell, mix(SPACE, colour, 0.1), radius=6)
            ink = MUTED
        else:
            fill, edge = (mix(SPACE, colour, 0.25), colour) if fuel <= level else (RAISED, EDGE)
            fill, ink = (colour, SPACE) if fuel == level else (fill, TEXT)
            canvas.box(cell, fill, edge, 6)
            canvas.controls.append(Control(f"Refuel to {fuel}", cell, partial(use, RefuelTo(fuel))))
        canvas.text(*cell.centre, str(fuel), 14, ink, "Bold", "middle", room=cell.width - 2, height=30)
    canvas.text(left, rect.bottom - 21, about, 13, MUTED, room=rect.width - 2 * (left - rect.x), height=34)


def _draw_handover(canvas: Canvas, view: TableView, home: str, use: Use) -> None:
    places = places_on(canvas.page)
    right, y = places.dock.right, places.dock.centre[1]
    about = tr("Every hand stays hidden until {player} takes it.", player=view.people.who(home))
    draw_notice(
        canvas, 104, right - 200, tr("Pass the computer to {name}", name=label_of(home, view.snapshot.seats)), about
    )
    icons.emblem(canvas, (60, y), 20, home)
    for index in range(5):
        icons.card_back(canvas, (right - 164 + 28 * index, y + abs(index - 2) ** 2 * 1.5), 9 * (index - 2), 42, 58)
    take, note = partial(use, Do.TAKE_COMPUTER), tr("I am playing {player}", player=home)
    button(canvas, places.main_button, tr("Show my cards"), take, "confirm", style="primary", note=note)


def _draw_for_spectator(canvas: Canvas, view: TableView, use: Use) -> None:
    places, snapshot = places_on(canvas.page), view.snapshot
    assert snapshot.start
    chart = places.chart._replace(x=places.dock.x, width=places.dock.width)
    canvas.layer(draw_chart, chart, snapshot.start, view.told_turns)
    note = tr("You are watching {game}", game=snapshot.game)
    replay = Button(tr("Replay last round"), Do.REPLAY_ROUND, "last_round", note=note)
    canvas.layer(draw_buttons, (places.main_button,), (replay,), use)
