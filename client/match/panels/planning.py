"""The controls for thinking ahead: routes, a rival's reach, standing orders and how far to refuel."""

from collections.abc import Callable
from functools import partial

from client.graphics.painter import Rect
from client.graphics.palette import EDGE, MUTED, PLAYER, RAISED, SPACE, TEXT, mix
from client.match.panels.places import places_on
from client.text.catalogue import tr, tr_plural
from client.text.keys import key_for
from client.text.names import ship_letter
from client.ui.canvas import Canvas, Control
from client.ui.widgets import button, key_cap, panel
from core.state import FULL_TANK, State

_Act = Callable[[], object]


def draw_views(canvas: Canvas, row: Rect, next_planet: _Act, no_routes: str, next_rival: _Act) -> None:
    tip = tr(
        "Point at a planet to see the quickest way there. {key} goes from planet to planet.", key=key_for("routes")
    )
    left, right = row.columns(2, 8)
    button(canvas, left, tr("Routes"), next_planet, "p", blocked=no_routes, tip="" if no_routes else tip, repeats=True)
    tip = tr("Shows where a rival can end its next move. Press again for the next rival.")
    button(canvas, right, tr("Reach"), next_rival, "w", tip=tip, repeats=True)


def draw_orders(canvas: Canvas, row: Rect, summary: str, automatic: bool, toggle: _Act, cancel: _Act) -> None:
    left, right = row.columns(2, 8)
    tip = tr("With Auto on, your orders are played without a click until something needs you.")
    label = tr("Auto: on") if automatic else tr("Auto: off")
    button(canvas, left, label, toggle, "a", style="primary" if automatic else "plain", tip=tip, name="Auto")
    button(canvas, right, tr("End orders"), cancel, "x", tip=summary)


def draw_refuel_levels(
    canvas: Canvas, state: State, number: int, level: int, automatic: bool, choose: Callable[[int], object]
) -> None:
    """Stands in for the hand during a refuel turn, in which no card can be placed."""
    ship, rect = state.ships[number], places_on(canvas.page).hand
    y, left, title_room = rect.y + canvas.flex(28, 23), rect.x + canvas.flex(16, 10), canvas.flex(108, 68)
    panel(canvas, rect)
    canvas.text(left, y, tr("Refuel to"), 15, TEXT, "Bold", room=title_room, height=40)
    end = key_cap(canvas, key_cap(canvas, rect.right - canvas.flex(12, 6), y, "up") - 4, y, "down") - 6
    cells = Rect(left + title_room + 6, y - 17, end - left - title_room - 6, 34).columns(FULL_TANK, canvas.flex(4, 2))
    for fuel, cell in enumerate(cells, 1):
        colour = PLAYER[ship.owner]
        if fuel <= ship.fuel:
            canvas.box(cell, mix(SPACE, colour, 0.1), radius=6)
        else:
            fill = colour if fuel == level else mix(SPACE, colour, 0.25) if fuel < level else RAISED
            canvas.box(cell, fill, colour if fuel <= level else EDGE, 6)
            canvas.controls.append(Control(f"Refuel to {fuel}", cell, partial(choose, fuel)))
        ink = SPACE if fuel == level else TEXT if fuel > ship.fuel else MUTED
        canvas.text(*cell.centre, str(fuel), 14, ink, "Bold", "middle", room=cell.width - 2, height=30)
    line = _refuel_line(state, number, level, automatic)
    canvas.text(left, rect.bottom - 21, line, 13, MUTED, room=rect.width - 2 * (left - rect.x), height=34)


def _refuel_line(state: State, number: int, level: int, automatic: bool) -> str:
    letter, more = ship_letter(state, number), level - state.ships[number].fuel - 1
    if not more:
        return tr("Pick a higher level, and ship {letter} keeps refuelling in the turns to come.", letter=letter)
    if automatic:
        return tr_plural(
            "{count} more refuel turn follows, played without a click.",
            "{count} more refuel turns follow, played without a click.",
            more,
        )
    return tr_plural(
        "{count} more refuel turn follows. Press {key} to have it played without a click.",
        "{count} more refuel turns follow. Press {key} to have them played without a click.",
        more,
        key=key_for("auto"),
    )
