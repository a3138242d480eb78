"""The top line, which always says what to do or who is awaited."""

from collections.abc import Callable
from typing import NamedTuple

from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, DANGER, MUTED, PANEL, PLAYER, SPACE, TEXT, fade, mix
from client.graphics.text import width_of
from client.text.catalogue import tr
from client.text.people import name_of
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.widgets import Style, button

BADGE = Rect(12, 12, 132, 38)
_MIDDLE = 31
_BADGE_ROOM = 102


class TopButton(NamedTuple):
    label: str
    act: Callable[[], object]
    key: str = ""
    style: Style = "plain"
    tip: str = ""
    name: str = ""  # Of its control, if its label changes.


class TopLine(NamedTuple):
    badge: str
    text: str
    aside: str = ""
    home: str | None = None
    ours: bool = False  # Someone at this computer must act.
    alarm: bool = False
    detail: str = ""
    buttons: tuple[TopButton, ...] = ()
    caution: bool = False  # In the ink of an alarm, though nothing is wrong.
    banner: bool = False  # News that nobody may miss.


class Corner(NamedTuple):
    round: str
    countdown: str = ""  # Takes the round's place.


def turn_badge(home: str) -> str:
    """Whose turn it is, or just the name if that does not fit."""
    badge = tr("{player}'s turn", player=name_of(home))
    return badge if width_of(badge, 14, "Bold") <= _BADGE_ROOM else name_of(home)


def draw_top_bar(
    canvas: Canvas, line: TopLine, corner: Corner, seconds: int | None, menu: tuple[TopButton, ...]
) -> None:
    _draw_badge(canvas, line)
    for index, entry in enumerate(menu):
        button(canvas, Rect(996 + 140 * index, 12, 132, 38), entry.label, entry.act, entry.key)
    right = _draw_corner(canvas, corner) - 14
    if seconds is not None:
        clock, colour = Rect(right - 56, 17, 56, 28), DANGER if seconds <= 10 else MUTED
        canvas.box(clock, PANEL, colour, 14)
        canvas.text(
            *clock.centre, f"{seconds // 60}:{seconds % 60:02}", 14, mix(colour, TEXT, 0.4), "Bold", "middle", room=50
        )
        right -= 66
    for entry in reversed(line.buttons):
        width = round(min(150, width_of(entry.label, min(18, canvas.enlarged(14)), "SemiBold"))) + (
            30 if not entry.key else 66 + 7 * (len(entry.key) - 1)
        )
        rect = Rect(right - width, 14, width, 34)
        button(canvas, rect, entry.label, entry.act, entry.key, style=entry.style, tip=entry.tip, name=entry.name)
        right -= width + 8
    if line.banner:
        canvas.box(Rect(150, 10, right - 146, 42), mix(PANEL, CAUTION, 0.22), CAUTION, width=2)
    _draw_words(canvas, line, right - 162)


def draw_badge_flash(canvas: Canvas, progress: float) -> None:
    canvas.box(BADGE.grown(10 * progress), edge=fade(TEXT, 1 - progress), radius=10 + 10 * progress, width=2.5)


def _draw_corner(canvas: Canvas, corner: Corner) -> float:
    """Returns the x at which it begins."""
    if not corner.countdown:
        fit = canvas.fit(corner.round, 17, "SemiBold", 120)
        return canvas.block(984, _MIDDLE, fit, TEXT, "right") - fit.width
    fit = canvas.fit(corner.countdown, 15, "Bold", 200, 32)
    width = round(fit.width) + 28
    rect = Rect(984 - width, 14, width, 34)
    canvas.box(rect, CAUTION, radius=17)
    canvas.block(*rect.centre, fit, SPACE, "middle")
    canvas.controls.append(Control("Countdown", rect, tip=corner.round))
    return rect.x


def _draw_badge(canvas: Canvas, line: TopLine) -> None:
    colour = PLAYER[line.home] if line.home else ACTION
    if line.ours:
        canvas.box(BADGE, colour)
        canvas.text(*BADGE.centre, line.badge, 18, SPACE, "Bold", "middle", room=BADGE.width - 16, height=36)
        return
    canvas.box(BADGE, mix(PANEL, colour, 0.12), fade(colour, 0.6))
    if line.home:
        icons.emblem(canvas, (27, _MIDDLE), 6, line.home)
    room = _BADGE_ROOM if line.home else BADGE.width - 16
    canvas.text(BADGE.centre[0] + 12 * bool(line.home), _MIDDLE, line.badge, 14, colour, "Bold", "middle", room, 36)


def _draw_words(canvas: Canvas, line: TopLine, room: float) -> None:
    ink = CAUTION if line.alarm or line.caution else TEXT
    words = canvas.fit(line.text, 17, "SemiBold", room, 40 if line.banner else 52)
    aside = canvas.fit(line.aside, 14, "Medium", max(1, room - words.width - 14), 52)
    end = canvas.block(158, _MIDDLE, words, ink)
    if not aside.cut and aside.squeeze == 1 and len(aside.lines) < 3:
        canvas.block(end + 14, _MIDDLE, aside, MUTED)
    if line.alarm:
        canvas.controls.append(Control("Trouble", Rect(158, 12, room, 38), tip=f"{line.text} {line.detail}".strip()))
