"""What the end of the game still waits for: free planets, homecomings, and the clock once it is near."""

from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, TEXT, UNOWNED
from client.graphics.shapes import Point
from client.table.last_call import clock_reminder, clock_rule, is_end_fixed
from client.text.catalogue import tr
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.widgets import panel
from core.rules.turn import awaited_home
from core.scoring import homecoming_points
from core.state import State

_SIGNS, _CLOCK = 34, 36


def end_waits_in(room: Rect, state: State) -> Rect:
    return room._replace(height=_SIGNS + _CLOCK * bool(_deadline(state)))


def draw_end_waits(canvas: Canvas, state: State, rect: Rect) -> None:
    panel(canvas, rect)
    (planets, homes), awaited, y = _signs(rect), awaited_home(state), rect.y + _SIGNS / 2
    canvas.picture("living-0", (planets.x + 20, y), 24)
    if free := state.owners.count(None):
        canvas.text(planets.x + 38, y, str(free), 15, UNOWNED, "Bold", room=30, height=_SIGNS)
    else:
        icons.tick(canvas, (planets.x + 44, y))
    icons.house(canvas, (homes.x + 12, y))
    for index, player in enumerate(awaited):
        icons.emblem(canvas, (homes.x + 36 + 20 * index, y), 6, player)
    if not awaited:
        icons.tick(canvas, (homes.x + 36, y))
    returning = tr("Yet to return (+1)") if homecoming_points(state) else tr("Yet to return home")
    once = tr("Each player must land a ship back on their home once. It need not stay.")
    canvas.controls.append(Control("Free planets", planets, tip=tr("Planets to colonize")))
    canvas.controls.append(Control("Returning", homes, tip="\n".join((returning, once))))
    if deadline := _deadline(state):
        clock, ink, tip = rect._replace(y=planets.bottom - 2, height=_CLOCK), TEXT, clock_rule(state)
        if is_end_fixed(state):
            ink, tip = CAUTION, tr("No planet is free, so nothing can put the end back.")
        icons.clock(canvas, (clock.x + 20, clock.centre[1]), ink)
        canvas.text(clock.x + 38, clock.centre[1], deadline, 13, ink, "SemiBold", room=clock.width - 44, height=_CLOCK)
        canvas.controls.append(Control("Clock", clock, tip=tip))


def planets_pointed_at(state: State, rect: Rect, point: Point) -> tuple[int, ...]:
    planets, (free, homes) = state.board.planets, _signs(rect)
    if free.holds(point):
        return tuple(planet.at for planet, owner in zip(planets, state.owners, strict=True) if owner is None)
    if homes.holds(point):
        return tuple(planet.at for planet in planets if planet.home in awaited_home(state))
    return ()


def _deadline(state: State) -> str:
    """No words while the clock is far off and can still be put back."""
    return tr("Round {round} is the last", round=state.deadline) if is_end_fixed(state) else clock_reminder(state)


def _signs(rect: Rect) -> tuple[Rect, Rect]:
    return Rect(rect.x, rect.y, 76, _SIGNS), Rect(rect.x + 76, rect.y, rect.width - 76, _SIGNS)
