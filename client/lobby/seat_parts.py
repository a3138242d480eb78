"""The parts of a seat's card in the lobby."""

from collections.abc import Callable

from client.graphics.painter import Rect
from client.graphics.palette import EDGE, MUTED, PANEL, PLAYER, TEXT, WHITE, fade
from client.text.catalogue import source_of
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.faces import draw_face
from client.ui.widgets import button
from net.types.snapshots import Seat

SHADE = (0.5, 0.5, 0.5, 1.0)
_SIGN_WIDTH = 28
Choice = tuple[str, Callable[[], object], str]  # A button's label, act and tip.


def draw_status(canvas: Canvas, rect: Rect, text: str) -> None:
    canvas.box(rect, edge=EDGE)
    canvas.text(*rect.centre, text, 14, MUTED, align="middle", room=rect.width - 12, height=36)


def spare_in(row: Rect, width: float) -> Rect:
    width = width if row.width > 200 else _SIGN_WIDTH
    return row._replace(x=row.right - width, width=width)


def draw_spare(
    canvas: Canvas,
    rect: Rect,
    label: str,
    sign: str,
    act: Callable[[], object],
    home: str,
    blocked: str = "",
    tip: str = "",
) -> None:
    """On a narrow card, the sign stands for the label."""
    name = f"{source_of(label)}: {home}"
    if rect.width == _SIGN_WIDTH:
        label, tip = sign, tip or label
    button(canvas, rect, label, act, blocked=blocked, tip=tip, name=name)


def draw_choices(canvas: Canvas, places: list[Rect], home: str, choices: list[Choice]) -> None:
    for place, (label, act, tip) in zip(places, choices, strict=True):
        button(canvas, place, label, act, tip=tip, name=f"{source_of(label)}: {home}")


def is_narrow(canvas: Canvas, card: Rect) -> bool:
    return card.width < canvas.flex(240, 200)


def planet_in(canvas: Canvas, card: Rect) -> Rect:
    """What the title, the names and the buttons leave."""
    top = canvas.flex(38, 30 if is_narrow(canvas, card) else 14)
    bottom = card.height - (80 if is_narrow(canvas, card) else canvas.flex(118, 111))
    size = min(bottom - top, 0.72 * card.width)
    return Rect(card.centre[0] - size / 2, card.y + (top + bottom - size) / 2, size, size)


def draw_planet(canvas: Canvas, rect: Rect, upper: Rect, home: str, seat: Seat | None) -> None:
    """The card fills `rect`, and is laid out as if it ended with `upper`."""
    colour, ours, planet = PLAYER[home], bool(seat and seat.local), planet_in(canvas, upper)
    canvas.box(rect, PANEL, colour if ours else EDGE, 14, 2 if ours else 1)
    icons.glow(canvas, planet.centre, 1.4 * planet.width, fade(colour, 0.4 if seat else 0.1))
    if seat and seat.bot:
        (x, y), size = planet.centre, planet.width
        canvas.picture(home.lower(), (x + 0.42 * size, y + 0.2 * size), 0.5 * size)
        draw_face(canvas, planet.centre, 0.82 * size, seat.bot)
    else:
        canvas.picture(home.lower(), planet.centre, planet.width, WHITE if seat else SHADE)
    inset, y = (17, rect.y + 20) if is_narrow(canvas, rect) else (canvas.flex(28, 17), rect.y + canvas.flex(28, 20))
    icons.emblem(canvas, (rect.x + inset, y), canvas.flex(9, 7), home)
    left = rect.x + inset + canvas.flex(20, 14)
    room = min(canvas.flex(150, 72), rect.right - 38 - left)
    canvas.text(left, y, home, 18, colour, "Bold", room=room, height=32)
    for index in range(2 if seat and seat.side is None and not is_narrow(canvas, rect) else 0):
        icons.ship(canvas, (rect.right - inset + 2 - 26 * index, y + 2), home, icons.UPWARDS, 0.66)


def draw_phone(canvas: Canvas, card: Rect, home: str) -> None:
    planet = planet_in(canvas, card)
    at = planet.right - 0.06 * planet.width, planet.bottom - 0.24 * planet.width
    icons.phone(canvas, at, max(13, 0.2 * planet.width), PLAYER[home])


def draw_names(canvas: Canvas, rect: Rect, name: str, note: str, *, muted: bool = False) -> None:
    """On a narrow card the note is a tip."""
    narrow = is_narrow(canvas, rect)
    x, y = rect.centre[0], rect.bottom - (66 if narrow else canvas.flex(106, 99))
    room = rect.width - canvas.flex(20, 10)
    canvas.text(x, y, name, 20, MUTED if muted else TEXT, "Bold", "middle", room=room - 4, height=28)
    if narrow:
        canvas.controls.append(Control(f"About {name}", Rect(rect.x, y - 14, rect.width, 28), tip=note))
    else:
        canvas.text(x, y + 30, note, 13, MUTED, align="middle", room=room, height=34)
