"""The rules in pictures, on F1."""

from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, MUTED, RAISED, SPACE, TEXT, fade
from client.overlays import rule_pictures
from client.overlays.keys import KeysOverlay
from client.overlays.overlay import Overlay
from client.text.catalogue import Phrase, tr
from client.text.house_rules import rules_summary
from client.text.rule_pages import PAGES, Tile, key_rows
from client.ui.canvas import Canvas
from client.ui.screen import Key
from client.ui.widgets import button, switch
from core.options import Options

_TABS = (*PAGES, Phrase("Keys"))


class RulesOverlay(Overlay):
    place = "settings"

    def __init__(self, app: App, options: Options | None = None) -> None:
        super().__init__(app)
        self._options = options or app.settings.rules
        self._page = _TABS[0]

    def draw(self, canvas: Canvas) -> None:
        rect = self.frame(canvas, 1216, 672, tr("How to play"), title_room=320)
        tabs = Rect(rect.centre[0] - 240, rect.y + 22, 480, 36)
        switch(canvas, tabs, "Page", [(tab(), tab) for tab in _TABS], self._page, partial(setattr, self, "_page"))
        for index, tile in enumerate(PAGES[self._page](self._options) if self._page in PAGES else ()):
            _draw_tile(canvas, Rect(rect.x + 24 + 394 * (index % 3), rect.y + 76 + 284 * (index // 3), 380, 272), tile)
        for index, (key, meaning) in enumerate(key_rows() if self._page == _TABS[-1] else ()):
            row = Rect(rect.x + 24 + 591 * (index // 11), rect.y + 80 + 46 * (index % 11), 577, 40)
            canvas.box(row, fade(RAISED, 0.6))
            canvas.text(row.x + 18, row.centre[1], key, 17, TEXT, "Bold", room=150, height=38)
            canvas.text(row.x + 176, row.centre[1], meaning, 16, MUTED, room=392, height=38)
        if self._page == _TABS[-1]:
            change = partial(self.app.open, KeysOverlay(self.app))
            button(canvas, Rect(rect.x + 24, rect.y + 590, 260, 40), tr("Change keys"), change, "k")
        canvas.text(
            rect.x + 28, rect.bottom - 21, rules_summary(self._options), 14, CAUTION, room=rect.width - 56, height=34
        )

    def on_key(self, key: Key) -> bool:
        if key.name == "f1":
            self.app.close_overlay()
        elif key.name in ("left", "right"):
            self.on_wheel(1 if key.name == "right" else -1)
        return key.name in ("f1", "left", "right")

    def on_wheel(self, steps: int) -> None:
        self._page = _TABS[max(0, min(_TABS.index(self._page) + steps, len(_TABS) - 1))]


def _draw_tile(canvas: Canvas, rect: Rect, tile: Tile) -> None:
    canvas.box(rect, fade(RAISED, 0.6))
    canvas.box(Rect(rect.x + 8, rect.y + 8, rect.width - 16, 156), SPACE, radius=8)
    figures = () if tile.figure is None else (tile.figure,)
    getattr(rule_pictures, tile.picture)(canvas, (rect.centre[0], rect.y + 86), *figures)
    canvas.text(rect.x + 16, rect.y + 179, tile.title, 17, TEXT, "Bold", room=rect.width - 32, height=28)
    canvas.paragraph(rect.x + 16, rect.y + 203, tile.text, rect.width - 24, 14, MUTED, height=76)
