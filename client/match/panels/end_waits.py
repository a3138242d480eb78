"""What the end of the game still waits for."""

from client.graphics.fonts import Weight
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, DANGER, MUTED, TEXT, UNOWNED, Colour, fade, mix
from client.graphics.shapes import Point
from client.table.last_call import FINAL_ROUNDS
from client.text.catalogue import tr, tr_plural
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.widgets import heading, panel
from core.rules.clock import is_last_call, last_call_rounds, rounds_left
from core.rules.turn import awaited_home
from core.scoring import homecoming_points
from core.state import State

_FULL_HEIGHT, _BRIEF_HEIGHT = 112, 58


def end_waits_in(room: Rect, spare: float) -> Rect:
    """The top of `room`. Signs take the place of its sentences if those would not leave `spare` free."""
    return room._replace(height=_FULL_HEIGHT if room.height - _FULL_HEIGHT >= spare else _BRIEF_HEIGHT)


def draw_end_waits(canvas: Canvas, state: State, rect: Rect) -> None:
    panel(canvas, rect)
    is_brief, (planets, homes, clock) = rect.height < _FULL_HEIGHT, _lines(rect)
    heading(canvas, rect.x + 16, rect.y + (16 if is_brief else 20), tr("The end waits for"))
    awaited, (deadline, ink) = awaited_home(state), _deadline(state)
    returning = tr("Yet to return (+1)") if homecoming_points(state) else tr("Yet to return home")
    tips = ["", _about_returning(state), _about_clock(state)]
    if is_brief:
        sentences = tr("Planets to colonize"), returning, deadline
        tips = ["\n".join(filter(None, parts)) for parts in zip(sentences, tips, strict=True)]
        canvas.picture("living-0", (planets.x + 16, planets.centre[1]), 22)
        icons.house(canvas, (homes.x + 12, homes.centre[1]))
        icons.clock(canvas, (clock.x + 14, clock.centre[1]), ink)
        deadline = "–" if rounds_left(state) is None else tr("Round {round}", round=state.deadline)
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
    weight: Weight = "Medium" if ink == MUTED else "SemiBold"
    canvas.text(left, clock.centre[1], deadline, 13, ink, weight, room=clock.right - 4 - left, height=24)
    for name, line, tip in zip(("Free planets", "Returning", "Clock"), (planets, homes, clock), tips, strict=True):
        canvas.controls.append(Control(name, line, tip=tip))


def draw_clock_flash(canvas: Canvas, rect: Rect, progress: float) -> None:
    canvas.box(_lines(rect)[2], fade(TEXT, 0.35 * (1 - progress)), radius=6)


def planets_pointed_at(state: State, rect: Rect, point: Point) -> tuple[int, ...]:
    planets, (free, homes, _) = state.board.planets, _lines(rect)
    if free.holds(point):
        return tuple(planet.at for planet, owner in zip(planets, state.owners, strict=True) if owner is None)
    if homes.holds(point):
        return tuple(planet.at for planet in planets if planet.home in awaited_home(state))
    return ()


def _deadline(state: State) -> tuple[str, Colour]:
    left = rounds_left(state)
    if left is None:
        return tr("There is no clock"), MUTED
    if is_last_call(state):
        return tr("Or last call: last round is {round}", round=state.deadline), CAUTION
    if left > FINAL_ROUNDS:
        return tr("Or the clock: last round is {round}", round=state.deadline), MUTED
    text = tr_plural("Or the clock: only {count} round left", "Or the clock: only {count} rounds left", left)
    return tr("Or the clock: this is the last round") if left <= 1 else text, mix(DANGER, TEXT, 0.2)


def _about_returning(state: State) -> str:
    once = tr("Each player must land a ship back on their home once. It need not stay.")
    return " ".join((once, tr("That scores 1 point."))) if homecoming_points(state) else once


def _about_clock(state: State) -> str:
    if not state.options.clock:
        return ""
    if None not in state.owners:
        return tr("No planet is free, so nothing can put the end back.")
    about = tr_plural(
        "Each new colony leaves {count} more round.", "Each new colony leaves {count} more rounds.", state.options.clock
    )
    last_call = tr_plural(
        "The last one starts last call, which leaves {count} round.",
        "The last one starts last call, which leaves {count} rounds.",
        last_call_rounds(state),
    )
    return f"{about} {last_call}" if state.options.last_call else about


def _lines(rect: Rect) -> list[Rect]:
    """Those of the free planets, the homecomings and the clock."""
    if rect.height < _FULL_HEIGHT:
        return [Rect(rect.x + x, rect.y + 28, width, 24) for x, width in ((8, 58), (68, 94), (162, 104))]
    return [Rect(rect.x + 8, rect.y + y, 256, 23) for y in (34, 57, 82)]
