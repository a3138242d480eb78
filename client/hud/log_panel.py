"""The log and chat, in the game and in the lobby."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from client.graphics.painter import Rect
from client.graphics.palette import MUTED, PLAYER, TEXT
from client.graphics.shapes import Point
from client.graphics.text import shortened, width_of, wrapped
from client.play.log import LogLine
from client.text.catalogue import tr
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.text_field import TextField
from client.ui.widgets import heading, panel, text_entry
from net.types.text import LONGEST_CHAT

_PITCH = 22
_KEPT_LINES = 120


class _Row(NamedTuple):
    line: LogLine
    speaker: str  # Empty on all but a line's first row.
    text: str


class LogPanel:
    def __init__(self, say: Callable[[str], object] | None, field: TextField | None = None) -> None:
        """With no `say` there is no chat field. `field` carries an unsent line over from the screen before."""
        self._say = say
        self._field = field or TextField(LONGEST_CHAT, self._send)
        self._field.on_submit = self._send
        self._back = 0  # Rows scrolled back from the newest.
        self._rect = Rect(0, 0, 0, 0)
        self._rows: tuple[_Row, ...] = ()

    def draw(self, canvas: Canvas, rect: Rect, title: str, lines: tuple[LogLine, ...]) -> None:
        rows = _rows(lines[-_KEPT_LINES:], rect.width - 52)
        fitting = int((rect.height - (76 if self._say else 42)) // _PITCH)
        self._back = max(0, min(self._back, len(rows) - fitting))
        last = len(rows) - self._back
        self._rect, self._rows = rect, rows[max(0, last - fitting) : last]
        canvas.layer(_draw_rows, rect, title, self._rows, self._back > 0)
        if self._say:
            entry = Rect(rect.x + 8, rect.bottom - 40, rect.width - 16, 32)
            text_entry(canvas, entry, "Chat", self._field, tr("Say something"), "t")

    def scroll(self, point: Point | None, steps: int) -> bool:
        over = point is not None and self._rect.holds(point)
        self._back -= steps * over
        return over

    def line_at(self, point: Point) -> LogLine | None:
        index = int((point[1] - self._rect.y - 35) // _PITCH)
        return self._rows[index].line if self._rect.holds(point) and 0 <= index < len(self._rows) else None

    def _send(self, text: str) -> None:
        if self._say and text.strip():
            self._say(text)
        self._field.clear()
        self._back = 0


@lru_cache(maxsize=2)
def _rows(lines: tuple[LogLine, ...], room: float) -> tuple[_Row, ...]:
    rows = []
    for line in lines:
        speaker = shortened(line.speaker, room * 0.6, 13, "SemiBold")
        indent = width_of(speaker, 13, "SemiBold") + 5 if speaker else 0
        for index, text in enumerate(wrapped(line.text, room, 13, indent=indent)):
            rows.append(_Row(line, "" if index else speaker, text))
    return tuple(rows)


def _draw_rows(canvas: Canvas, rect: Rect, title: str, rows: tuple[_Row, ...], scrolled: bool) -> None:
    panel(canvas, rect)
    heading(canvas, rect.x + 16, rect.y + 20, title)
    if scrolled:
        canvas.text(rect.right - 16, rect.y + 20, tr("more below ↓"), 13, MUTED, align="right")
    for index, (line, speaker, text) in enumerate(rows):
        x, y = rect.x + 36, rect.y + 46 + _PITCH * index
        if speaker and line.home:
            icons.emblem(canvas, (x - 14, y), 5, line.home)
        if speaker:
            x = canvas.text(x, y, speaker, 13, PLAYER[line.home] if line.home else TEXT, "SemiBold") + 5
        canvas.text(x, y, text, 13, TEXT if line.chat else MUTED)
