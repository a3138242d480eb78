"""The single house rules behind the lobby's presets."""

from collections.abc import Callable
from functools import partial
from typing import Any

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, MUTED, RAISED, TEXT, fade
from client.lobby.house_rules import draw_choices
from client.overlays.frame import frame
from client.text.catalogue import tr
from client.text.house_rules import HOUSE_RULES, PRESET_WORDS, nearest_preset
from client.ui.canvas import Canvas
from client.ui.rows import draw_more
from client.ui.screen import Screen
from core.options import PRESETS, Options

_PITCH = 60


class SingleRulesOverlay(Screen):
    """The screen behind it has the window redrawn whenever the rules change."""

    def __init__(
        self, app: App, rules: Callable[[], Options], change: Callable[[Options], object], blocked: str = ""
    ) -> None:
        self.app = app
        self._rules = rules
        self._change = change
        self._blocked = blocked
        self._first = 0

    def on_wheel(self, steps: int) -> None:
        self._first += steps

    def draw(self, canvas: Canvas) -> None:
        preset = nearest_preset(options := self._rules())
        rect = frame(self.app, canvas, 1080, 96 + _PITCH * len(HOUSE_RULES), tr("Custom rules"))
        table = Rect(rect.x + 24, rect.y + 76, rect.width - 48, rect.height - 102)
        visible = int((table.height + 6) // (_PITCH + canvas.flex(0, 10)))
        self._first = max(0, min(self._first, len(HOUSE_RULES) - visible))
        below = len(HOUSE_RULES) - self._first - visible
        at = rect.centre[0], table.bottom + 2
        draw_more(canvas, at, self._first, below, lambda way: self.on_wheel(way * visible))
        for row, (key, words) in zip(table.rows(visible, 6), list(HOUSE_RULES.items())[self._first :], strict=False):
            value = getattr(options, key)
            canvas.box(row, fade(RAISED, 0.6))
            end = canvas.text(row.x + 16, row.y + 14, words.title(), 15, TEXT, "SemiBold", room=400, height=22)
            if value != getattr(PRESETS[preset], key):
                differs = tr("differs from {preset}", preset=PRESET_WORDS[preset].title())
                canvas.text(end + 12, row.y + 14, differs, 13, CAUTION, room=300, height=22)
            canvas.text(
                row.x + 16, row.centre[1] + 10, words.tip(), 13, MUTED, room=row.width - 302, height=row.height - 22
            )
            place, choose = Rect(row.right - 276, row.centre[1] - 16, 264, 32), partial(self._choose, key)
            draw_choices(canvas, place, key, words, value, choose, self._blocked)

    def _choose(self, key: str, value: Any) -> None:
        self._change(self._rules()._replace(**{key: value}))
