"""A list of games, saved matches, replays or lessons, a few rows at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CLEAR, MUTED, RAISED, TEXT, fade
from client.graphics.shapes import Point
from client.text.catalogue import source_of, tr_plural
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.widgets import button, caption
from core.setup import MOST_SEATS
from core.state import ALL_HOMES, HOMES


class Row(NamedTuple):
    title: str
    note: str
    picture: str
    homes: tuple[str, ...] = ()  # The seats taken.
    action: str = ""
    act: Callable[[], object] | None = None
    locked: bool = False
    done: bool = False
    spare_action: str = ""
    spare_act: Callable[[], object] | None = None
    seats: int = MOST_SEATS  # Those that are not taken are drawn empty.
    crowned: bool = False  # It is an organised evening.


class RowList:
    def __init__(self) -> None:
        self._first = 0

    def scroll(self, rows: int) -> None:
        self._first += rows

    def draw(self, canvas: Canvas, rect: Rect, least_pitch: float, rows: Sequence[Row], *, leads: bool = True) -> None:
        """`leads` if its likeliest row is the screen's main button."""
        visible = int(rect.height // least_pitch)
        self._first = max(0, min(self._first, len(rows) - visible))
        shown, pitch = rows[self._first : self._first + visible], rect.height / visible
        likeliest = next((index for index, row in enumerate(shown) if leads and row.act and not row.done), None)
        for index, row in enumerate(shown):
            place = rect._replace(y=rect.y + pitch * index, height=pitch - 8)
            _draw_row(canvas, place, row, self._first + index + 1, index == likeliest)
        below = len(rows) - self._first - len(shown)
        draw_more(canvas, (rect.centre[0], rect.bottom - 4), self._first, below, lambda way: self.scroll(way * visible))


def draw_more(canvas: Canvas, at: Point, above: int, below: int, turn_page: Callable[[int], object]) -> None:
    """A button for the rows that lie out of sight on either side. `turn_page` takes -1 or 1."""
    for count, way, arrow, x in ((above, -1, "↑", -134), (below, 1, "↓", 4)):
        if count:
            label = tr_plural("{arrow} {count} more", "{arrow} {count} more", count, arrow=arrow)
            button(canvas, Rect(at[0] + x, at[1], 130, 22), label, partial(turn_page, way), name=arrow, repeats=True)


def _draw_row(canvas: Canvas, rect: Rect, row: Row, number: int, likeliest: bool) -> None:
    y, right = rect.centre[1], rect.right - 16
    canvas.box(rect, RAISED if likeliest else fade(RAISED, 0.45), ACTION if likeliest else CLEAR, 10, 1.3)
    if row.crowned:
        canvas.picture(row.picture, (rect.x + 40, y + 6), 44)
        icons.crown(canvas, (rect.x + 40, y - 17), 11)
    else:
        canvas.picture(row.picture, (rect.x + 40, y), 56 if rect.height > 60 else 46)
    if row.act:
        place = Rect(right - 96, y - 20, 96, 40)
        name = f"{source_of(row.action)} {number}"
        button(canvas, place, row.action, row.act, style="primary" if likeliest else "plain", name=name)
        if likeliest:
            canvas.controls[-1] = canvas.controls[-1]._replace(action="end_turn")
        right -= 104
    if row.spare_act:
        button(canvas, Rect(right - 96, y - 20, 96, 40), row.spare_action, row.spare_act, name=f"Spare {number}")
        right -= 104
    if row.done:
        icons.tick(canvas, (right - 16, y))
    if row.homes:
        right -= 120
        _draw_seats(canvas, (right + 102, y), row)
    room = right - rect.x - 82
    ink = TEXT if row.act else MUTED
    words = Rect(rect.x + 78, rect.y + 3, room - 24 * row.locked, rect.height - 6)
    end = caption(canvas, words, row.title, 17, ink, row.note)
    if row.locked:
        icons.padlock(canvas, end + 15, y - 11)


def _draw_seats(canvas: Canvas, last: Point, row: Row) -> None:
    """As in the lobby, a fifth or sixth seat shows once all before it are taken."""
    offered = min(row.seats, max(len(HOMES), len(row.homes) + 1))
    free = [home for home in ALL_HOMES if home not in row.homes][: max(0, offered - len(row.homes))]
    shown = [home for home in ALL_HOMES if home in row.homes or home in free]
    pitch, radius = (28, 8) if len(shown) <= len(HOMES) else (19, 6.5)
    for index, home in enumerate(reversed(shown)):
        at = last[0] - pitch * index, last[1]
        if home in row.homes:
            icons.emblem(canvas, at, radius, home)
        else:
            canvas.disc(at, radius - 1, edge=fade(MUTED, 0.5), width=1.3)
