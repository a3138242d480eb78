"""The ranking as rows, at any size of type."""

from collections.abc import Sequence

from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, MUTED, RAISED, SPACE, TEXT, Colour, fade
from client.graphics.text import width_of
from client.text.catalogue import tr, tr_context
from client.ui.canvas import Canvas
from net.types.evening import Evening, RankedPlayer

_COLUMNS = (8.6, 4.9, 0.8)  # From the right edge, in ems.


def evening_title(evening: Evening) -> str:
    return evening.name or (tr("The last evening") if evening.lapsed else tr("This evening"))


def draw_name(canvas: Canvas, x: float, y: float, name: str, tag: str, size: float, room: float, ink: Colour) -> float:
    """The tag, which tells two of one name apart, is never cut. Returns the x at which they end."""
    tag, small = f"#{tag}" if tag else "", max(13, round(0.75 * size))
    end = canvas.text(x, y, name, size, ink, "SemiBold", room=room - (width_of(tag, small) + 6) * bool(tag))
    return canvas.text(end + 6, y, tag, small, MUTED) if tag else end


def draw_column_titles(canvas: Canvas, right: float, y: float, size: float) -> None:
    titles = tr_context("a column: how many matches", "Played"), tr("Wins"), tr("Rating")
    for title, ems in zip(titles, _COLUMNS, strict=True):
        canvas.text(right - ems * size, y, title, max(13, round(0.66 * size)), MUTED, align="right", room=3.5 * size)


def draw_rows(canvas: Canvas, first: Rect, rows: Sequence[RankedPlayer], me: bytes, size: float) -> None:
    """`first` is the first row's place, and the others follow below it."""
    for index, row in enumerate(rows):
        rect = first._replace(y=first.y + first.height * index)
        y, ours, badge = rect.centre[1], row.player == me, rect.x + 1.3 * size
        if ours or index % 2 == 0:
            canvas.box(rect.grown(-1), RAISED if ours else fade(RAISED, 0.4), fade(ACTION, 0.8 * ours), 0.45 * size)
        if row.rank == 1:
            canvas.disc((badge, y), 0.7 * size, CAUTION)
        canvas.text(
            badge,
            y,
            str(row.rank),
            size,
            SPACE if row.rank == 1 else MUTED,
            "Bold",
            "middle",
            room=2.2 * size,
            height=rect.height,
        )
        left, you = rect.x + 2.8 * size, tr("You") if ours else ""
        room = rect.right - (_COLUMNS[0] + 2) * size - left - (width_of(you, 13) + 8) * ours
        canvas.text(draw_name(canvas, left, y, row.name, row.tag, size, room, TEXT) + 8, y, you, 13, ACTION)
        for value, ems in zip((row.played, row.wins), _COLUMNS, strict=False):
            canvas.text(rect.right - ems * size, y, str(value), size, MUTED, align="right", room=3 * size)
        canvas.text(
            rect.right - _COLUMNS[2] * size,
            y,
            str(row.rating),
            size,
            TEXT,
            "Bold",
            "right",
            room=3.8 * size,
            height=rect.height,
        )


class RankingList:
    """Rows that scroll. Until they are scrolled, this computer's player is in sight."""

    def __init__(self, pitch: float, size: float) -> None:
        self.visible = 0
        self._pitch = pitch
        self._size = size
        self._top = 0
        self._scrolled = False

    def scroll(self, rows: int) -> None:
        self._top, self._scrolled = self._top + rows, True

    def draw(self, canvas: Canvas, rect: Rect, evening: Evening) -> tuple[int, int]:
        """Returns how many rows lie above and below those shown."""
        rows, first = evening.standings, rect._replace(height=self._pitch)
        self.visible = int(rect.height // self._pitch)
        if not self._scrolled:
            self._top = next(
                (place + 2 - self.visible for place, row in enumerate(rows) if row.player == evening.me), 0
            )
        self._top = max(0, min(self._top, len(rows) - self.visible))
        draw_rows(canvas, first, rows[self._top : self._top + self.visible], evening.me, self._size)
        if len(rows) > self.visible:
            each = first.height * self.visible / len(rows)
            canvas.box(Rect(first.right + 2, first.y + each * self._top, 3, each * self.visible), MUTED, radius=1.5)
        if not rows:
            nothing = tr("Every match between two or more people counts here, whichever table it is played at.")
            canvas.paragraph(
                first.centre[0],
                first.y + first.height * (self.visible / 2 - 1),
                nothing,
                min(320, rect.width),
                14,
                MUTED,
                "middle",
                height=110,
            )
        return self._top, max(0, len(rows) - self._top - self.visible)
