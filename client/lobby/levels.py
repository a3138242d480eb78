"""Choosing a bot's level in the lobby."""

from collections.abc import Callable

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import MUTED
from client.lobby.ladder_rows import draw_steps
from client.overlays.overlay import Overlay
from client.text.catalogue import tr
from client.text.names import PLAIN_BOTS
from client.ui.canvas import Canvas
from client.ui.widgets import switch


class LevelsOverlay(Overlay):
    place = "levels"

    def __init__(self, app: App, level: str, choose: Callable[[str], object]) -> None:
        super().__init__(app)
        self._level = level
        self._choose = choose

    def draw(self, canvas: Canvas) -> None:
        rect = self.frame(canvas, 880, 632, tr("Choose a level"))
        about = tr("Your record counts solo duels: you against one bot. A star marks each level that you have beaten.")
        canvas.text(rect.x + 28, rect.y + 76, about, 14, MUTED, room=rect.width - 56, height=34)
        draw_steps(
            canvas, Rect(rect.x + 24, rect.y + 100, 832, rect.height - 174), self.app.progress, self._level, self._pick
        )
        plain = [(words[0](), level) for level, words in PLAIN_BOTS.items()]
        switch(canvas, Rect(rect.right - 324, rect.bottom - 56, 300, 36), "Plain bot", plain, self._level, self._pick)
        canvas.text(
            rect.x + 28,
            rect.bottom - 38,
            tr("Or a bot outside the ladder, with no record:"),
            14,
            MUTED,
            room=510,
            height=36,
        )

    def _pick(self, level: str) -> None:
        self.app.close_overlay()
        self._choose(level)
