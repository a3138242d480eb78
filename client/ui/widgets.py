"""Buttons, panels and fields. Each draws itself and notes its control on the canvas."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, TypeVar

from client.graphics.painter import HEIGHT, WIDTH, Rect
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
from client.graphics.text import width_of, wrapped
from client.text.catalogue import source_of
from client.text.keys import key_name
from client.ui.canvas import Canvas, Control
from client.ui.text_field import TextField

Style = Literal["plain", "primary", "danger", "off"]
_Value = TypeVar("_Value")

_DIM = mix(MUTED, PANEL, 0.2)
_STYLES: dict[Style, tuple[Colour, Colour, Colour, Colour]] = {  # Fill, edge, label, note.
    "plain": (RAISED, EDGE, TEXT, MUTED),
    "primary": (ACTION, CLEAR, SPACE, EDGE),
    "danger": (DANGER, CLEAR, SPACE, SPACE),
    "off": (PANEL, fade(EDGE, 0.7), _DIM, _DIM),
}


def panel(canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, PANEL, fade(EDGE, 0.7), 12)


def heading(canvas: Canvas, x: float, y: float, text: str) -> None:
    canvas.spaced(x, y, text.upper(), 13, MUTED, "SemiBold", 0.9)


def key_cap(canvas: Canvas, right: float, y: float, key: str, colour: Colour = MUTED) -> float:
    """Draws the key that is in force for a standard key. Returns the x of its left edge."""
    return named_cap(canvas, right, y, key_name(canvas.key_in_force(key)), colour)


def named_cap(canvas: Canvas, right: float, y: float, name: str, colour: Colour = MUTED) -> float:
    width = max(20, round(width_of(name, 13)) + 12)
    canvas.box(Rect(right - width, y - 10, width, 20), edge=fade(colour, 0.45), radius=5)
    canvas.text(right - width / 2, y, name, 13, colour, align="middle")
    return right - width


def button(
    canvas: Canvas,
    rect: Rect,
    label: str,
    act: Callable[[], object],
    key: str = "",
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
    if key or note:
        left = rect.x + 16 + indent
        room = (key_cap(canvas, rect.right - 12, middle, key, dim) if key else rect.right - 10) - left - 6
        lines = wrapped(note, room, 13)[: 2 if rect.height > 80 else 1] if note else ()
        top = middle - (11 + 9 * (len(lines) - 1) if lines else 0)
        canvas.text(left, top, label, size, ink, "SemiBold", room=room)
        for index, line in enumerate(lines):
            rest = note[len(lines[0]) * index :].lstrip() if index == len(lines) - 1 else line
            canvas.text(left, top + 22 + 18 * index, rest, 13, dim, room=room)
    else:
        canvas.text(centre, middle, label, size, ink, "SemiBold", "middle", room=rect.width - 12)
    canvas.controls.append(Control(name or source_of(label), rect, act, key, blocked, tip, repeats=repeats))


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
    width = (rect.width - 4) / len(choices)
    for index, (label, value) in enumerate(choices):
        cell = Rect(rect.x + 2 + width * index, rect.y + 2, width, rect.height - 4)
        if value == current:
            canvas.box(cell, EDGE, radius=6)
            canvas.text(*cell.centre, label, 13, TEXT, "SemiBold", "middle")
        else:
            canvas.text(*cell.centre, label, 13, MUTED, align="middle")
        named = f"{name}: {source_of(label)}".replace("{value}", str(value))
        canvas.controls.append(Control(named, cell, partial(choose, value), blocked=blocked, tip=tip))


def text_entry(canvas: Canvas, rect: Rect, name: str, field: TextField, hint: str, key: str = "") -> None:
    typing, middle, left = canvas.typing is field, rect.centre[1], rect.x + 12
    canvas.box(rect, SPACE, ACTION if typing else EDGE, 8)
    cap = "enter" if typing else key
    room = (key_cap(canvas, rect.right - 7, middle, cap) if cap else rect.right - 6) - left - 6
    start = max(0, field.caret - 120)
    while width_of(field.shown[start : field.caret], 14) > room - 16:
        start += 1
    visible = field.shown[start : start + 200]
    if typing and field.selected:
        canvas.box(Rect(left - 2, middle - 10, min(room, width_of(visible, 14)) + 4, 20), fade(REACH, 0.5), radius=3)
    if visible:
        canvas.text(left, middle, visible, room=room)
    else:
        canvas.text(left + 4 * typing, middle, hint, 13, MUTED, room=room)
    if typing:
        canvas.box(Rect(left + width_of(visible[: field.caret - start], 14), middle - 9, 1.5, 18), TEXT, radius=0)
    canvas.controls.append(Control(name, rect, key=key, field=field))


def dialog(canvas: Canvas, width: float, height: float, title: str, *, dim: bool = True) -> Rect:
    """Dims the screen behind, and returns the panel."""
    if dim:
        canvas.box(canvas.window.grown(2), fade(SPACE, 0.86), radius=0)
    rect = Rect((WIDTH - width) / 2, (HEIGHT - height) / 2, width, height)
    canvas.box(rect, PANEL, EDGE, 14)
    canvas.text(rect.x + 28, rect.y + 40, title, 22, TEXT, "Bold", room=width - 56)
    return rect


def tip_box(canvas: Canvas, beside: Rect, text: str) -> None:
    """A note above a control, or below it near the top of the screen."""
    lines = [line for part in text.split("\n") for line in wrapped(part, 340, 13)]
    width, height = max(width_of(line, 13) for line in lines) + 24, 18 * len(lines) + 14
    left = max(8, min(beside.centre[0] - width / 2, WIDTH - 8 - width))
    top = beside.y - height - 6 if beside.y > height + 14 else beside.bottom + 6
    canvas.box(Rect(left, top, width, height), SPACE, MUTED, 8)
    for index, line in enumerate(lines):
        canvas.text(left + 12, top + 16 + 18 * index, line, 13)
