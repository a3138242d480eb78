"""What the end of the game still waits for."""

from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, DANGER, MUTED, TEXT, UNOWNED, fade, mix
from client.graphics.shapes import Point
from client.play.last_call import FINAL_ROUNDS
from client.text.catalogue import tr, tr_plural
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.widgets import heading, panel
from core.rules.clock import is_last_call, last_call_rounds, rounds_left
from core.rules.turn import awaited_home
from core.scoring import homecoming_points
from core.state import State

END_WAITS_HEIGHT = 112


def draw_end_waits(canvas: Canvas, state: State, top: float) -> None:
    panel(canvas, Rect(996, top, 272, END_WAITS_HEIGHT))
    heading(canvas, 1012, top + 20, tr("The end waits for"))
    canvas.text(1012, top + 45, tr("Planets to colonize"), room=214, height=23)
    if None in state.owners:
        canvas.text(1252, top + 45, str(state.owners.count(None)), 15, UNOWNED, "Bold", "right", room=26, height=23)
    else:
        icons.tick(canvas, (1246, top + 45))
    canvas.text(
        1012,
        top + 68,
        tr("Yet to return (+1)") if homecoming_points(state) else tr("Yet to return home"),
        room=min(214, 236 - 21 * len(awaited_home(state))),
        height=23,
    )
    awaited = awaited_home(state)
    for index, player in enumerate(reversed(awaited)):
        icons.emblem(canvas, (1246 - 21 * index, top + 68), 6, player)
    if not awaited:
        icons.tick(canvas, (1246, top + 68))
    left = rounds_left(state)
    for name, middle, tip in (("Returning", 68, _about_returning(state)), ("Clock", 93, _about_clock(state))):
        canvas.controls.append(Control(name, _line(top, middle), tip=tip))
    if left is None:
        canvas.text(1012, top + 93, tr("There is no clock"), 13, MUTED, room=244, height=24)
    elif is_last_call(state):
        text = tr("Or last call: last round is {round}", round=state.deadline)
        canvas.text(1012, top + 93, text, 13, CAUTION, "SemiBold", room=244, height=24)
    elif left <= FINAL_ROUNDS:
        text = tr_plural("Or the clock: only {count} round left", "Or the clock: only {count} rounds left", left)
        text = tr("Or the clock: this is the last round") if left <= 1 else text
        canvas.text(1012, top + 93, text, 13, mix(DANGER, TEXT, 0.2), "SemiBold", room=244, height=24)
    else:
        canvas.text(
            1012,
            top + 93,
            tr("Or the clock: last round is {round}", round=state.deadline),
            13,
            MUTED,
            room=244,
            height=24,
        )


def draw_clock_flash(canvas: Canvas, top: float, progress: float) -> None:
    canvas.box(_line(top, 93), fade(TEXT, 0.35 * (1 - progress)), radius=6)


def planets_pointed_at(state: State, top: float, point: Point) -> tuple[int, ...]:
    planets = state.board.planets
    if _line(top, 45).holds(point):
        return tuple(planet.at for planet, owner in zip(planets, state.owners, strict=True) if owner is None)
    if _line(top, 68).holds(point):
        return tuple(planet.at for planet in planets if planet.home in awaited_home(state))
    return ()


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


def _line(top: float, middle: float) -> Rect:
    return Rect(1004, top + middle - 11, 256, 23)
