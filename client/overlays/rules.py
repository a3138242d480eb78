"""The rules in pictures, on F1."""

from collections.abc import Sequence
from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, MUTED, RAISED, SPACE, TEXT, fade
from client.overlays import rule_pictures
from client.overlays.frame import frame
from client.overlays.keys import KeysOverlay
from client.text.catalogue import Phrase, tr
from client.text.house_rules import rules_summary
from client.text.rule_pages import Tile, key_rows, pages_for
from client.ui.canvas import Canvas
from client.ui.rows import draw_more
from client.ui.screen import Key, Screen
from client.ui.widgets import button, switch
from core.options import Options

_KEYS = Phrase("Keys")
_TILES_IN_SIGHT = 2  # With larger text.
_KEYS_IN_A_COLUMN = 11  # Larger text shows one column at a time.


class RulesOverlay(Screen):
    place = "settings"

    def __init__(self, app: App, options: Options | None = None) -> None:
        self.app = app
        self._options = options or app.settings.rules
        self._tabs = *pages_for(self._options), _KEYS
        self._page = self._tabs[0]
        self._first = 0  # On a small page, the first tile or key in sight.

    def draw(self, canvas: Canvas) -> None:
        rect = frame(self.app, canvas, 1216, 672, tr("How to play"), title_room=canvas.flex(320, 240))
        tabs = Rect(rect.centre[0] - canvas.flex(240, 205), rect.y + 22, 480, 36)
        switch(canvas, tabs, "Page", [(tab(), tab) for tab in self._tabs], self._page, self._open)
        body = Rect(rect.x + 24, rect.y + 76, rect.width - 48, rect.height - 116)
        if self._page is _KEYS:
            self._draw_keys(canvas, body)
        elif canvas.is_tight:
            self._draw_in_turns(canvas, body, self._tiles)
        else:
            places = [place for row in body.rows(2, 12) for place in row.columns(3, 14)]
            for place, tile in zip(places, self._tiles, strict=False):
                _draw_tile(canvas, place, tile)
        canvas.text(
            rect.x + 28, rect.bottom - 21, rules_summary(self._options), 14, CAUTION, room=rect.width - 56, height=39
        )

    def on_key(self, key: Key) -> bool:
        if key.action == "rules":
            self.app.close_overlay()
        elif key.action in ("left", "right"):
            self.on_wheel(1 if key.action == "right" else -1)
        return key.action in ("rules", "left", "right")

    def on_wheel(self, steps: int) -> None:
        """Leads through every tile or key, and then on to the next tab."""
        is_keys = self._page is _KEYS
        first = self._first + steps * (_KEYS_IN_A_COLUMN if is_keys else _TILES_IN_SIGHT)
        if self.app.canvas.is_tight and 0 <= first < len(key_rows() if is_keys else self._tiles):
            self._first = first
        elif 0 <= (index := self._tabs.index(self._page) + steps) < len(self._tabs):
            self._open(self._tabs[index])

    @property
    def _tiles(self) -> tuple[Tile, ...]:
        return pages_for(self._options).get(self._page, ())

    def _open(self, page: Phrase) -> None:
        self._page, self._first = page, 0

    def _draw_in_turns(self, canvas: Canvas, body: Rect, tiles: Sequence[Tile]) -> None:
        body = body._replace(height=body.height - 28)
        for place, tile in zip(body.rows(_TILES_IN_SIGHT, 10), tiles[self._first :], strict=False):
            _draw_tile(canvas, place, tile)
        below = max(0, len(tiles) - self._first - _TILES_IN_SIGHT)
        draw_more(canvas, (body.centre[0], body.bottom + 5), self._first, below, self.on_wheel)

    def _draw_keys(self, canvas: Canvas, body: Rect) -> None:
        change = Rect(body.x, body.bottom - canvas.flex(42, 32), 260, canvas.flex(40, 32))
        table = body._replace(y=body.y + canvas.flex(4, -6), height=change.y - body.y - canvas.flex(14, -2))
        columns, first = ([table], self._first) if canvas.is_tight else (table.columns(2, 14), 0)
        places = [place for column in columns for place in column.rows(_KEYS_IN_A_COLUMN, canvas.flex(6, 2))]
        keys = key_rows()[first:]
        for row, (key, meaning) in zip(places, keys, strict=False):
            inset, room, y = 18, 220 if canvas.is_tight else 150, row.centre[1]
            canvas.box(row, fade(RAISED, 0.6))
            canvas.text(row.x + inset, y, key, 17, TEXT, "Bold", room=room, height=row.height - 2)
            left = row.x + inset + room + 8
            canvas.text(left, y, meaning, 16, MUTED, room=row.right - left - 9, height=row.height - 2)
        button(canvas, change, tr("Change keys"), partial(self.app.open, KeysOverlay(self.app)), "keys")
        draw_more(canvas, (body.centre[0], change.y + 5), first, max(0, len(keys) - len(places)), self.on_wheel)


def _draw_tile(canvas: Canvas, rect: Rect, tile: Tile) -> None:
    """The words are under the picture, or beside it in a wide tile."""
    canvas.box(rect, fade(RAISED, 0.6))
    picture = Rect(rect.x + 8, rect.y + 8, 364, 156)
    words = Rect(rect.x + 16, picture.bottom + 1, rect.width - 24, 104)
    if rect.width > 2 * picture.width:
        picture = picture._replace(height=rect.height - 16)
        words = Rect(picture.right + 20, rect.centre[1] - 74, rect.right - picture.right - 40, 156)
    canvas.box(picture, SPACE, radius=8)
    figures = () if tile.figure is None else (tile.figure,)
    getattr(rule_pictures, tile.picture)(canvas, picture.centre, *figures)
    size, gap = canvas.flex(14, 16), canvas.flex(38, 48)
    canvas.text(words.x, words.y + 14, tile.title, size + 3, TEXT, "Bold", room=words.width - 8, height=28)
    canvas.paragraph(words.x, words.y + gap, tile.text, words.width, size, MUTED, height=words.height - gap + 10)
