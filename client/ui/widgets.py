"""Buttons, panels and fields. Each draws itself and notes its control on the canvas."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, TypeVar

from client.graphics.direction import direction_mark
from client.graphics.fitting import CLOSE_LINE, Fit, fitted
from client.graphics.painter import WIDTH, Rect
from client.graphics.palette import (
    ACTION,
    CLEAR,
    DANGER,
    EDGE,
    MUTED,
    PANEL,
    RAISED,
    REACH,
    SPACE,
    TEXT,
    Colour,
    fade,
    mix,
)
from client.graphics.text import shortened, width_of, wrapped
from client.text.catalogue import source_of
from client.ui.canvas import Canvas, Control
from client.ui.text_field import TextField

Style = Literal["plain", "primary", "danger", "off"]
_Value = TypeVar("_Value")
_DIALOG_MARGIN = 12

_DIM = mix(MUTED, PANEL, 0.2)
_FIXED = mix(MUTED, PANEL, 0.6)  # A value that is not in force, and cannot be chosen here.
_STYLES: dict[Style, tuple[Colour, Colour, Colour, Colour]] = {  # Fill, edge, label, note.
    "plain": (RAISED, EDGE, TEXT, MUTED),
    "primary": (ACTION, CLEAR, SPACE, EDGE),
    "danger": (DANGER, CLEAR, SPACE, SPACE),
    "off": (PANEL, fade(EDGE, 0.7), _DIM, _DIM),
}


def panel(canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, PANEL, fade(EDGE, 0.7), 12)


def heading(canvas: Canvas, x: float, y: float, text: str, room: float = 240) -> None:
    fit = canvas.fit(text.upper(), 13, "SemiBold", room)._replace(whole=text)
    if fit.width + 0.9 * len(text) > room:
        canvas.block(x, y, fit, MUTED)
    else:
        canvas.spaced(x, y, text.upper(), fit.size, MUTED, "SemiBold", 0.9)


def caption(canvas: Canvas, rect: Rect, title: str, size: float, ink: Colour, note: str, dim: Colour = MUTED) -> float:
    """A title over a note, together centred in `rect`. Returns the x at which the title ends."""
    if not note:
        return canvas.text(rect.x, rect.centre[1], title, size, ink, "SemiBold", room=rect.width, height=rect.height)
    upper = canvas.fit(title, size, "SemiBold", rect.width, min(0.53 * rect.height, 31))
    if upper.size > size:
        upper = upper._replace(line=CLOSE_LINE)
    lower = canvas.fit(note, 13, "Medium", rect.width, rect.height - upper.height)
    if lower.squeeze < 1:  # The title gives up what it has gained, if that wins the note a line.
        plain = canvas.fit(title, size, "SemiBold", rect.width, size)
        longer = canvas.fit(note, 13, "Medium", rect.width, rect.height - plain.height)
        if len(longer.lines) > len(lower.lines):
            upper, lower = plain, longer
    if lower.size >= upper.size > 13:
        lower = fitted(note, 13, upper.size - 1, "Medium", rect.width, rect.height - upper.height)._replace(whole=note)
    gap = min(4, rect.height - upper.height - lower.height)
    top = rect.centre[1] - (upper.height + gap + lower.height) / 2
    end = canvas.block(rect.x, top + upper.height / 2, upper, ink)
    canvas.block(rect.x, top + upper.height + gap + lower.height / 2, lower, dim)
    return end


def key_cap(canvas: Canvas, right: float, y: float, action: str, colour: Colour = MUTED, room: float = WIDTH) -> float:
    """Draws the key that is in force for an action. Returns the x of its left edge."""
    if not canvas.shows_keys:
        return right
    return named_cap(canvas, right, y, canvas.key_for(action), colour, room)


def key_cap_from(canvas: Canvas, left: float, y: float, action: str) -> None:
    """The same, growing to the right."""
    key_cap(canvas, left + _cap_width(canvas.key_for(action), canvas.enlarged(13)), y, action)


def _cap_width(name: str, size: float) -> float:
    return max(20, size + 2, round(width_of(name, size) - size) + 25)


def named_cap(canvas: Canvas, right: float, y: float, name: str, colour: Colour = MUTED, room: float = WIDTH) -> float:
    size = canvas.enlarged(13)
    width = min(_cap_width(name, size), room)
    fit = fitted(name, 13, size, "Medium", width - 6, 0)._replace(whole=name)
    canvas.box(Rect(right - width, y - 10, width, 20), edge=fade(colour, 0.45), radius=5)
    canvas.block(right - width / 2, y, fit, colour, "middle")
    return right - width


def button(
    canvas: Canvas,
    rect: Rect,
    label: str,
    act: Callable[[], object],
    action: str = "",
    *,
    style: Style = "plain",
    note: str = "",
    blocked: str = "",
    tip: str = "",
    name: str = "",
    indent: float = 0,
    repeats: bool = False,
) -> None:
    """Draws a button. `blocked` disables it, and is the reason shown. `name` defaults to the label's English."""
    fill, edge, ink, dim = _STYLES["off" if blocked else style]
    canvas.box(rect, fill, edge)
    size, (centre, middle) = 17 if rect.height > 50 else 14, rect.centre
    if (action and canvas.shows_keys) or note:
        is_roomy = note or width_of(label, canvas.enlarged(size), "SemiBold") + 68 < rect.width
        margin = canvas.flex(16, 12) if is_roomy else canvas.flex(9, 7)
        left, right = rect.x + margin + indent, rect.right - margin + 4
        room = (key_cap(canvas, right, middle, action, dim, right - left - 14) - 4 if action else right) - left
        caption(canvas, Rect(left, rect.y + 3, room, rect.height - 6), label, size, ink, note, dim)
    else:
        room = rect.width - canvas.flex(12, 6)
        canvas.text(centre, middle, label, size, ink, "SemiBold", "middle", room, rect.height - 4)
    canvas.controls.append(
        Control(name or source_of(label), rect, act, action, blocked, tip, repeats=repeats, note=note)
    )


def switch(
    canvas: Canvas,
    rect: Rect,
    name: str,
    choices: Sequence[tuple[str, _Value]],
    current: _Value,
    choose: Callable[[_Value], object],
    *,
    blocked: str = "",
    tip: str = "",
) -> None:
    """A row of labelled values, one of them lit."""
    canvas.box(rect, SPACE, radius=8)
    size, widths = canvas.enlarged(13), [width_of(label, 1, "SemiBold") for label, _ in choices]
    size = max(13, min(size, (rect.height - 4) // 1.2, (rect.width - 4 - 14 * len(choices)) // max(1, sum(widths))))
    needs = [size * width + 10 for width in widths]
    needs = [1.0] * len(needs) if max(needs) * len(needs) <= rect.width - 4 else needs  # Equal cells, if all fit.
    cell, unlit = Rect(rect.x + 2, rect.y + 2, 0, rect.height - 4), _FIXED if blocked else MUTED
    for (label, value), need in zip(choices, needs, strict=True):
        cell = cell._replace(x=cell.right, width=(rect.width - 4) * need / sum(needs))
        if lit := value == current:
            canvas.box(cell, EDGE, radius=6)
        fit = fitted(label, 13, size, "SemiBold" if lit else "Medium", cell.width - 4, cell.height)
        canvas.block(*cell.centre, fit._replace(whole=label), TEXT if lit else unlit, "middle")
        named = f"{name}: {source_of(label)}".replace("{value}", str(value))
        canvas.controls.append(Control(named, cell, partial(choose, value), blocked=blocked, tip=tip))


def text_entry(canvas: Canvas, rect: Rect, name: str, field: TextField, hint: str, action: str = "") -> None:
    typing, middle, left = canvas.typing is field, rect.centre[1], rect.x + 12
    canvas.box(rect, SPACE, ACTION if typing else EDGE, 8)
    cap = "confirm" if typing else action
    room = (key_cap(canvas, rect.right - 7, middle, cap) if cap else rect.right - 6) - left - 6
    start, size = max(0, field.caret - 120), min(canvas.enlarged(14), rect.height - 12)
    while width_of(field.shown[start : field.caret], size) > room - 16:
        start += 1
    visible = field.shown[start : start + 200]
    if typing and field.selected:
        canvas.box(
            Rect(left - 2, middle - size / 2 - 3, min(room, width_of(visible, size)) + 4, size + 6),
            fade(REACH, 0.5),
            radius=3,
        )
    if visible:
        canvas.text(left, middle, direction_mark(visible) + shortened(visible, room, size), size)
    else:
        canvas.text(left + 4 * typing, middle, hint, 13, MUTED, room=room, height=rect.height - 4)
    if typing:
        caret = width_of(visible[: field.caret - start], size)
        if direction_mark(visible):
            caret = max(0, min(room, width_of(visible, size)) - caret)
        canvas.box(Rect(left + caret, middle - size / 2 - 2, 1.5, size + 4), TEXT, radius=0)
    canvas.controls.append(Control(name, rect, action=action, field=field))


def dialog(
    canvas: Canvas, width: float, height: float, title: str, *, dim: bool = True, title_room: float = WIDTH
) -> Rect:
    """Dims the screen behind, and returns the panel.

    The panel is no larger than the page. Larger text magnifies it if there is room, so place all relative to it.
    """
    if dim:
        canvas.box(canvas.window.grown(2), fade(SPACE, 0.86), radius=0)
    room = canvas.page.width - _DIALOG_MARGIN, canvas.page.height - _DIALOG_MARGIN
    width, height = min(width, room[0]), min(height, room[1])
    canvas.magnify(min(canvas.text_scale, room[0] / width, room[1] / height))
    rect = Rect((canvas.page.width - width) / 2, (canvas.page.height - height) / 2, width, height)
    canvas.box(rect, PANEL, EDGE, 14)
    canvas.text(rect.x + 28, rect.y + 40, title, 22, TEXT, "Bold", room=min(width - 176, title_room), height=40)
    return rect


def tip_box(canvas: Canvas, beside: Rect, text: str) -> None:
    """A note above a control, or below it near the top of the screen."""
    size = canvas.enlarged(13)
    lines, pitch = (
        tuple(line for part in text.split("\n") for line in wrapped(part, 26 * size, size)),
        round(1.4 * size),
    )
    fit = Fit(text, lines, size, "Medium")
    width, height = fit.width + 24, pitch * len(lines) + 14
    left = max(8, min(beside.centre[0] - width / 2, canvas.page.width - 8 - width))
    top = beside.y - height - 6 if beside.y > height + 14 else min(beside.bottom + 6, canvas.page.height - height)
    canvas.box(Rect(left, top, width, height), SPACE, MUTED, 8)
    canvas.block(left + 12, top + height / 2, fit, TEXT, pitch=pitch)
