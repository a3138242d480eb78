"""What the end of the game still waits for."""

from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, TEXT, UNOWNED, Colour
from client.graphics.shapes import Point
from client.table.last_call import clock_reminder, clock_rule, is_end_fixed
from client.text.catalogue import tr, tr_plural
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.widgets import heading, panel
from core.rules.clock import rounds_left
from core.rules.turn import awaited_home
from core.scoring import homecoming_points
from core.state import State

_FULL_HEIGHT, _BRIEF_HEIGHT = 112, 58


def end_waits_in(room: Rect, spare: float) -> Rect:
    """The top of `room`. Signs take the place of its sentences if those would not leave `spare` free."""
    return room._replace(height=_FULL_HEIGHT if room.height - _FULL_HEIGHT >= spare else _BRIEF_HEIGHT)


def draw_end_waits(canvas: Canvas, state: State, rect: Rect) -> None:
    panel(canvas, rect)
    is_brief, (planets, homes, clock) = rect.height < _FULL_HEIGHT, _lines(state, rect)
    heading(canvas, rect.x + 16, rect.y + (16 if is_brief else 20), tr("The end waits for"))
    awaited, (deadline, ink) = awaited_home(state), _deadline(state)
    returning = tr("Yet to return (+1)") if homecoming_points(state) else tr("Yet to return home")
    tips = ["", _about_returning(state), _about_clock(state)]
    if is_brief:
        sentences = tr("Planets to colonize"), returning, deadline
        tips = ["\n".join(filter(None, parts)) for parts in zip(sentences, tips, strict=True)]
        canvas.picture("living-0", (planets.x + 16, planets.centre[1]), 22)
        icons.house(canvas, (homes.x + 12, homes.centre[1]))
        if deadline:
            icons.clock(canvas, (clock.x + 14, clock.centre[1]), ink)
            deadline = tr_plural("{count} round", "{count} rounds", rounds_left(state) or 0)
    else:
        canvas.text(planets.x + 8, planets.centre[1], tr("Planets to colonize"), room=214, height=23)
        canvas.text(homes.x + 8, homes.centre[1], returning, room=min(214, 236 - 21 * len(awaited)), height=23)
    if None in state.owners:
        free = str(state.owners.count(None))
        canvas.text(planets.right - 8, planets.centre[1], free, 15, UNOWNED, "Bold", "right", room=26, height=23)
    else:
        icons.tick(canvas, (planets.right - 14, planets.centre[1]))
    first, pitch = (homes.x + 32, 17) if is_brief else (homes.right - 14 - 21 * max(0, len(awaited) - 1), 21)
    for index, player in enumerate(awaited):
        icons.emblem(canvas, (first + pitch * index, homes.centre[1]), 6, player)
    if not awaited:
        icons.tick(canvas, (first, homes.centre[1]))
    left = clock.x + (26 if is_brief else 8)
    canvas.text(left, clock.centre[1], deadline, 13, ink, "SemiBold", room=clock.right - 4 - left, height=24)
    for name, line, tip in zip(("Free planets", "Returning", "Clock"), (planets, homes, clock), tips, strict=True):
        if deadline or line is not clock:
            canvas.controls.append(Control(name, line, tip=tip))


def planets_pointed_at(state: State, rect: Rect, point: Point) -> tuple[int, ...]:
    planets, (free, homes, _) = state.board.planets, _lines(state, rect)
    if free.holds(point):
        return tuple(planet.at for planet, owner in zip(planets, state.owners, strict=True) if owner is None)
    if homes.holds(point):
        return tuple(planet.at for planet in planets if planet.home in awaited_home(state))
    return ()


def _deadline(state: State) -> tuple[str, Colour]:
    """No words while the clock is far off and can still be put back."""
    if is_end_fixed(state):
        return tr("Round {round} is the last", round=state.deadline), CAUTION
    return clock_reminder(state), TEXT


def _about_returning(state: State) -> str:
    once = tr("Each player must land a ship back on their home once. It need not stay.")
    return " ".join((once, tr("That scores 1 point."))) if homecoming_points(state) else once


def _about_clock(state: State) -> str:
    return tr("No planet is free, so nothing can put the end back.") if is_end_fixed(state) else clock_rule(state)


def _lines(state: State, rect: Rect) -> list[Rect]:
    """Those of the free planets, the homecomings and the clock."""
    if rect.height < _FULL_HEIGHT:
        return [Rect(rect.x + x, rect.y + 28, width, 24) for x, width in ((8, 58), (68, 94), (162, 104))]
    tops = (34, 57, 82) if _deadline(state)[0] else (40, 71, 82)
    return [Rect(rect.x + 8, rect.y + y, 256, 23) for y in tops]
