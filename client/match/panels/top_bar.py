"""The top line, which always says what to do or who is awaited."""

from collections.abc import Callable
from typing import NamedTuple

from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, DANGER, MUTED, PANEL, PLAYER, SPACE, TEXT, fade, mix
from client.graphics.text import width_of
from client.match.panels.places import places_on
from client.text.catalogue import tr
from client.text.people import name_of
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.widgets import Style, button

BADGE = Rect(12, 12, 132, 38)
_MIDDLE = 31
_BADGE_ROOM = 102
_SMALL_BUTTON = 170  # Such as Hint, which must never hide a hex.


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
    places = places_on(canvas.page)
    for place, entry in zip(places.main_button._replace(y=12, height=38).columns(2, 8), menu, strict=False):
        button(canvas, place, entry.label, entry.act, entry.key)
    right = _draw_corner(canvas, corner, places.dock.right) - 14
    if seconds is not None:
        clock, colour = Rect(right - 56, 17, 56, 28), DANGER if seconds <= 10 else MUTED
        canvas.box(clock, PANEL, colour, 14)
        canvas.text(
            *clock.centre, f"{seconds // 60}:{seconds % 60:02}", 14, mix(colour, TEXT, 0.4), "Bold", "middle", room=50
        )
        right -= 66
    widths = [_width_for(canvas, entry) for entry in line.buttons]
    beside = canvas.fit(line.text, 17, "SemiBold", max(1, right - sum(widths) - 8 * len(widths) - 162), 40)
    # Words that would be crushed keep the line, and the buttons go below it.
    is_crowded = canvas.is_tight and sum(widths) > _SMALL_BUTTON and (beside.cut or beside.squeeze < 0.85)
    edge, top = (places.board.right - 4, places.board.y + 2) if is_crowded else (right, 14)
    for entry, width in reversed(list(zip(line.buttons, widths, strict=True))):
        rect = Rect(edge - width, top, width, 34)
        button(canvas, rect, entry.label, entry.act, entry.key, style=entry.style, tip=entry.tip, name=entry.name)
        edge -= width + 8
    right = right if is_crowded else edge
    if line.banner:
        canvas.box(Rect(150, 10, right - 146, 42), mix(PANEL, CAUTION, 0.22), CAUTION, width=2)
    _draw_words(canvas, line, right - 162)


def draw_badge_flash(canvas: Canvas, progress: float) -> None:
    canvas.box(BADGE.grown(10 * progress), edge=fade(TEXT, 1 - progress), radius=10 + 10 * progress, width=2.5)


def _width_for(canvas: Canvas, entry: TopButton) -> float:
    label = round(min(150, width_of(entry.label, canvas.enlarged(14), "SemiBold")))
    return label + (66 + 7 * (len(entry.key) - 1) if entry.key else 30)


def _draw_corner(canvas: Canvas, corner: Corner, right: float) -> float:
    """Returns the x at which it begins."""
    if not corner.countdown:
        fit = canvas.fit(corner.round, 17, "SemiBold", 120)
        return canvas.block(right, _MIDDLE, fit, TEXT, "right") - fit.width
    fit = canvas.fit(corner.countdown, 15, "Bold", canvas.flex(200, 130), 32)
    width = round(fit.width) + 28
    rect = Rect(right - width, 14, width, 34)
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
