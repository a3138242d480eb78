"""The foot of the side column: a player's ships, hand and buttons, or what stands in for them."""

from functools import partial

from client.graphics.painter import Rect
from client.graphics.palette import EDGE, MUTED, PANEL, PLAYER, RAISED, SPACE, TEXT, Colour, mix
from client.graphics.text import width_of
from client.match.panels.buttons import Use, draw_buttons
from client.match.panels.chart import draw_chart
from client.match.panels.hand import draw_hand, hand_above
from client.match.panels.places import GAP, places_on
from client.table.commands import Do, RefuelTo, SelectShip
from client.table.mode import Mode
from client.table.view import Button, Dock, RefuelLevels, ShipRow, TableView
from client.text.catalogue import tr
from client.text.names import label_of
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.widgets import key_cap, panel
from core.state import FULL_TANK

_LEVELS_HEIGHT, _SHIPS_HEIGHT = 146, 46
_NOTICE_PICTURE = 56


def draw_dock(canvas: Canvas, view: TableView, use: Use) -> float:
    """Returns the y at which it begins."""
    if view.only_watches:
        return _draw_for_spectator(canvas, view, use)
    if view.mode is Mode.PASSING and view.snapshot.acting:
        return _draw_handover(canvas, view, view.snapshot.acting, use)
    return canvas.layer(_draw_own, view.dock, use)


def draw_notice(canvas: Canvas, bottom: float, title: str, about: str, ink: Colour = TEXT) -> Rect:
    """A panel that stands in for the hand, with room for a picture at its top."""
    places = places_on(canvas.page)
    room = places.side.width - 24
    fits = canvas.fit(title, 17, "Bold", room, 66), canvas.fit(about, 14, "Medium", room, 130)
    rect = places.side_between(bottom - _NOTICE_PICTURE - sum(fit.height + 10 for fit in fits if fit.whole) - 6, bottom)
    panel(canvas, rect)
    y = rect.y + _NOTICE_PICTURE + 4
    for fit, colour in zip(fits, (ink, MUTED), strict=True):
        canvas.block(rect.centre[0], y + fit.height / 2, fit, colour, "middle")
        y += fit.height + 8
    return rect


def _draw_own(canvas: Canvas, dock: Dock, use: Use) -> float:
    places = places_on(canvas.page)
    draw_buttons(canvas, [places.main_button], [dock.end_turn], use)
    if dock.buttons:
        draw_buttons(canvas, places.row(1).columns(len(dock.buttons), GAP), dock.buttons, use)
    top = places.row(1).y
    if dock.levels:  # No card can be placed in a refuel turn.
        top -= GAP + _LEVELS_HEIGHT
        _draw_refuel_levels(canvas, places.side_between(top, top + _LEVELS_HEIGHT), dock.levels, use)
    elif dock.hand:
        draw_hand(canvas, room := hand_above(canvas, top - GAP, len(dock.hand)), dock.hand, use)
        top = room.y
    if dock.ships:
        top -= GAP + _SHIPS_HEIGHT
        for rect, row in zip(places.side_between(top, top + _SHIPS_HEIGHT).columns(2, 4), dock.ships, strict=False):
            _draw_ship(canvas, rect, row, use)
    if dock.orders:
        top -= GAP + places.row(1).height
        auto, end = places.row(1)._replace(y=top).columns(2, 4)
        shift = canvas.flex(0, 6)  # The second label is the longer.
        halves = auto._replace(width=auto.width - shift), end._replace(x=end.x - shift, width=end.width + shift)
        draw_buttons(canvas, halves, dock.orders, use)
    return top


def _draw_ship(canvas: Canvas, rect: Rect, row: ShipRow, use: Use) -> None:
    ship, y, size = row.ship, rect.y + 14 if row.status else rect.centre[1], canvas.enlarged(15)
    canvas.box(rect, RAISED if row.selected else PANEL, TEXT if row.selected else EDGE, 9, 1.3)
    ink = MUTED if row.blocked else TEXT
    canvas.text(rect.x + 38, y, row.letter, size, ink, "Bold")
    if ship.at is not None:
        icons.ship(
            canvas, (rect.x + 20, y), ship.owner, icons.UPWARDS if ship.heading is None else 60 * ship.heading, 0.6
        )
        icons.fuel(canvas, rect.right - 21 - width_of(str(ship.fuel), size, "SemiBold"), y, ship.fuel, ink, size)
    ink = PLAYER[ship.owner] if row.urgent else MUTED
    canvas.text(rect.centre[0], rect.bottom - 11, row.status, 13, ink, align="middle", room=rect.width - 8, height=19)
    select = None if row.selected or row.blocked else partial(use, SelectShip(row.number))
    canvas.controls.append(Control(f"Ship {row.letter}", rect, select, blocked=row.blocked))


def _draw_refuel_levels(canvas: Canvas, rect: Rect, levels: RefuelLevels, use: Use) -> None:
    (ship, level, about), inner = levels, rect.grown(-8)
    panel(canvas, rect)
    end = key_cap(canvas, key_cap(canvas, inner.right, rect.y + 17, "up") - 4, rect.y + 17, "down")
    canvas.text(inner.x + 2, rect.y + 17, tr("Refuel to"), 15, TEXT, "Bold", room=end - inner.x - 8, height=26)
    colour = PLAYER[ship.owner]
    for fuel, cell in enumerate(inner._replace(y=rect.y + 33, height=30).columns(FULL_TANK, 1), 1):
        if fuel <= ship.fuel:
            canvas.box(cell, mix(SPACE, colour, 0.1), radius=5)
            ink = MUTED
        else:
            fill, edge = (mix(SPACE, colour, 0.25), colour) if fuel <= level else (RAISED, EDGE)
            fill, ink = (colour, SPACE) if fuel == level else (fill, TEXT)
            canvas.box(cell, fill, edge, 5)
            canvas.controls.append(Control(f"Refuel to {fuel}", cell, partial(use, RefuelTo(fuel))))
        canvas.text(*cell.centre, str(fuel), 13, ink, "Bold", "middle", room=cell.width - 1, height=20)
    canvas.text(inner.x + 2, rect.bottom - 42, about, 13, MUTED, room=inner.width - 4, height=80)


def _draw_handover(canvas: Canvas, view: TableView, home: str, use: Use) -> float:
    main = places_on(canvas.page).main_button
    title = tr("Pass the computer to {name}", name=label_of(home, view.snapshot.seats))
    about = tr("Every hand stays hidden until {player} takes it.", player=view.people.who(home))
    rect = draw_notice(canvas, main.y - GAP, title, about)
    for index in range(-2, 3):
        icons.card_back(canvas, (rect.centre[0] + 22 * index, rect.y + 29 + index**2 * 1.2), 9 * index, 29, 40)
    note = tr("I am playing {player}", player=home)
    draw_buttons(canvas, [main], [Button(tr("Show my cards"), Do.TAKE_COMPUTER, "end_turn", "primary", note=note)], use)
    return rect.y


def _draw_for_spectator(canvas: Canvas, view: TableView, use: Use) -> float:
    places, snapshot = places_on(canvas.page), view.snapshot
    assert snapshot.start
    canvas.layer(draw_chart, places.chart, snapshot.start, view.told_turns)
    note = tr("You are watching {game}", game=snapshot.game)
    replay = Button(tr("Replay last round"), Do.REPLAY_ROUND, "last_round", note=note)
    canvas.layer(draw_buttons, (places.main_button,), (replay,), use)
    return places.main_button.y
