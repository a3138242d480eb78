"""The log or the chat. In a LAN match they share the panel, with a tab each. For a player it is a drawer."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import takewhile
from typing import NamedTuple

from client.app import App
from client.graphics.direction import FROM_LEFT, direction_mark
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, EDGE, MUTED, PLAYER, SPACE, TEXT
from client.graphics.shapes import Point
from client.graphics.text import width_of, wrapped
from client.table.log import LogLine, is_talk, log_lines
from client.text.catalogue import tr
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.text_field import TextField
from client.ui.widgets import button, heading, key_cap, panel, switch, text_entry
from net.types.requests import Say
from net.types.session import Session
from net.types.snapshots import ChatLine, Snapshot
from net.types.text import LONGEST_CHAT

_TOP = 35
_LEAST_ROWS = 2  # Text grows no further than this allows.
_KEPT_LINES = 120


class _Row(NamedTuple):
    line: LogLine
    start: int  # Its place in the line's text.
    text: str


class LogPanel:
    def __init__(
        self,
        say: Callable[[str], object] | None,
        field: TextField | None = None,
        read: tuple[ChatLine, ...] = (),
        focus: Callable[[TextField], object] = lambda _: None,
    ) -> None:
        """With no `say` there is no chat field. `field` carries an unsent line over from the screen before."""
        self.is_drawer = False
        self._pulled = False  # The drawer is open.
        self._say = say
        self._focus = focus
        self._field = field or TextField(LONGEST_CHAT, self._send)
        self._field.on_submit = self._send
        self._say_to_team: Callable[[str], object] | None = None
        self._team_field = TextField(LONGEST_CHAT, self._send_to_team)  # Its own, so that no line changes audience.
        self._to_team = True
        self._read = read
        self._chatting = False  # Which tab is open.
        self._back = 0  # Rows scrolled back from the newest.
        self._rect = Rect(0, 0, 0, 0)
        self._size = 13.0
        self._rows: tuple[_Row, ...] = ()

    @property
    def is_shut(self) -> bool:
        return self.is_drawer and not self._pulled

    @property
    def look(self) -> object:
        """Changes whenever the same lines would be drawn differently, while nobody is typing."""
        return self.is_shut, self._chatting, self._back, self._read, self.field, self.field.text, self._say_to_team

    @property
    def field(self) -> TextField:
        return self._team_field if self._say_to_team and self._to_team else self._field

    def speak_for_team(self, say: Callable[[str], object] | None) -> None:
        """With None, there is no team to talk to. What the last speaker left unsent is dropped."""
        self._say_to_team = say
        self._team_field.clear()

    def write_to(self, team: bool) -> None:
        self._to_team = team
        self._focus(self.field)

    def is_open(self, canvas: Canvas) -> bool:
        """Typing opens it."""
        if canvas.typing is self.field and not self._chatting:
            self._open_tab(chatting=True)
        return not self.is_shut

    def draw_handle(self, canvas: Canvas, rect: Rect, snapshot: Snapshot) -> None:
        """The button of the drawer."""
        if self._pulled:
            button(canvas, rect, tr("Close"), self._shut, "" if self._chatting else "log", name="Close log")
        elif self._say:
            unread = self._unread(snapshot.chat)
            label = f"{tr('Chat')} ({min(unread, 99)})" if unread else tr("Chat")
            button(canvas, rect, label, self.show_log, "chat", style="primary" if unread else "plain", name="Chat")
            canvas.controls[-1] = canvas.controls[-1]._replace(field=self.field)
        else:
            button(canvas, rect, tr("Log"), self.show_log, "log")

    def show_log(self) -> None:
        self._open_tab(chatting=False)

    def draw(self, canvas: Canvas, rect: Rect, title: str, lines: tuple[LogLine, ...], *, entry: bool = True) -> None:
        entry = entry and self._say is not None
        has_team = entry and self._say_to_team is not None
        height = rect.height - _TOP - (42 if entry else 6) - 30 * has_team
        self._size = max(13, min(canvas.enlarged(13), height // _LEAST_ROWS - 6))
        rows, fitting = _rows(lines[-_KEPT_LINES:], rect.width - 42, self._size), int(height // _pitch(self._size))
        self._back = max(0, min(self._back, len(rows) - fitting))
        last = len(rows) - self._back
        self._rect, self._rows = rect, rows[max(0, last - fitting) : last]
        canvas.layer(_draw_rows, rect, title, self._rows, self._size, self._back > 0)
        if entry:
            place = Rect(rect.x + 8, rect.bottom - 40, rect.width - 16, 32)
            text_entry(canvas, place, "Chat", self.field, tr("Say something"), "chat")
            if has_team:
                audiences, above = (
                    [(tr("Team"), True), (tr("Everyone"), False)],
                    place._replace(y=place.y - 30, height=27),
                )
                switch(canvas, above, "To", audiences, self._to_team, self.write_to)

    def draw_with_tabs(self, canvas: Canvas, rect: Rect, log: tuple[LogLine, ...], chat: tuple[ChatLine, ...]) -> None:
        if self._chatting:
            self._read = chat
        lines = log_lines((), [*filter(is_talk, chat)]) if self._chatting else log
        self.draw(canvas, rect, "", lines, entry=self._chatting)
        log_tab, chat_tab = Rect(rect.x + 6, rect.y + 5, 100, 27), Rect(rect.x + 108, rect.y + 5, 124, 27)
        _draw_tab(canvas, log_tab, tr("Log"), "log", lit=not self._chatting)
        _draw_tab(canvas, chat_tab, tr("Chat"), "chat", lit=self._chatting, unread=self._unread(chat))
        canvas.controls.append(Control("Log tab", log_tab, self.show_log, "log" if self._chatting else ""))
        open_chat = partial(self._open_tab, chatting=True)
        if self._say and not self._chatting:  # The key, and its cap, go straight to typing.
            canvas.controls.append(
                Control("Chat", Rect(chat_tab.right - 30, chat_tab.y, 30, 27), action="chat", field=self.field)
            )
            chat_tab = chat_tab._replace(width=chat_tab.width - 30)
        canvas.controls.append(Control("Chat tab", chat_tab, open_chat, "" if self._say else "chat"))

    def scroll(self, point: Point | None, steps: int) -> bool:
        over = point is not None and self._rect.holds(point)
        self._back -= steps * over
        return over

    def line_at(self, point: Point) -> LogLine | None:
        index = int((point[1] - self._rect.y - _TOP) // _pitch(self._size))
        return self._rows[index].line if self._rect.holds(point) and 0 <= index < len(self._rows) else None

    def _open_tab(self, *, chatting: bool) -> None:
        self._chatting, self._pulled, self._back = chatting, True, 0

    def _shut(self) -> None:
        self._chatting = self._pulled = False
        self._rect = Rect(0, 0, 0, 0)

    def _unread(self, chat: tuple[ChatLine, ...]) -> int:
        last_read = self._read[-1] if self._read else None
        return sum(line.reason is None for line in takewhile(lambda line: line is not last_read, reversed(chat)))

    def _send(self, text: str) -> None:
        if self._say and text.strip():
            self._say(text)
        self._field.clear()
        self._back = 0

    def _send_to_team(self, text: str) -> None:
        if self._say_to_team and text.strip():
            self._say_to_team(text)
        self._team_field.clear()
        self._back = 0


def chat_panel(app: App, session: Session) -> LogPanel:
    """With a field to type in, if this computer has a seat in a LAN game."""
    snapshot = session.snapshot()
    may_speak = snapshot.networked and not snapshot.spectating
    say = (lambda text: session.send(Say(text))) if may_speak else None
    return LogPanel(say, app.chat_field, snapshot.chat, partial(setattr, app, "typing"))


@lru_cache(maxsize=2)
def _rows(lines: tuple[LogLine, ...], room: float, size: float) -> tuple[_Row, ...]:
    rows = []
    for line in lines:
        start = 0
        for text in wrapped(line.text, room, size):
            start = line.text.index(text, start)
            rows.append(_Row(line, start, text))
            start += len(text)
    return tuple(rows)


def _draw_tab(canvas: Canvas, rect: Rect, label: str, action: str, *, lit: bool, unread: int = 0) -> None:
    middle = rect.centre[1]
    if lit:
        canvas.box(rect, EDGE, radius=7)
    right = rect.right - 4 if lit else key_cap(canvas, rect.right - 6, middle, action) - 4
    ink = TEXT if lit or unread else MUTED
    end = canvas.text(
        rect.x + 10, middle, label, 14, ink, "SemiBold", room=right - rect.x - 10 - 32 * bool(unread), height=26
    )
    if unread:
        badge = Rect(end + 6, middle - 9, 26, 18)
        canvas.box(badge, ACTION, radius=9)
        canvas.text(*badge.centre, str(unread) if unread < 10 else "9+", 13, SPACE, "Bold", "middle")


def _draw_rows(canvas: Canvas, rect: Rect, title: str, rows: tuple[_Row, ...], size: float, scrolled: bool) -> None:
    panel(canvas, rect)
    heading(canvas, rect.x + 16, rect.y + 20, title, rect.width - 48)
    if scrolled:
        canvas.text(rect.right - 10, rect.y + 20, "↓", 13, MUTED, align="right")
    for index, row in enumerate(rows):
        y = rect.y + _TOP + _pitch(size) * (index + 0.5)
        if row.line.home and not row.start:
            icons.emblem(canvas, (rect.x + 20, y), 5, row.line.home)
        _draw_row(canvas, rect.x + 32, y, row, size)


def _draw_row(canvas: Canvas, x: float, y: float, row: _Row, size: float) -> None:
    line, ink = row.line, TEXT if row.line.chat else MUTED
    start, end = (max(0, place - row.start) for place in line.name)
    mark = direction_mark(line.text[line.name[1] :]) if line.chat else ""
    name = FROM_LEFT * bool(direction_mark(row.text[start:end])) + row.text[start:end]  # Its colon stays on the right.
    pieces = (row.text[:start], ink), (name, PLAYER[line.home] if line.home else TEXT)
    for text, colour in (*pieces, (mark + row.text[end:], ink)):
        if text.strip():
            canvas.text(x + width_of(text, size) - width_of(text.lstrip(), size), y, text.strip(), size, colour)
        x += width_of(text, size)


def _pitch(size: float) -> int:
    return round(size + 6)
