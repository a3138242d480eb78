"""Choosing the language. Each is listed by its own name, for someone who cannot read the one in use."""

from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import MUTED
from client.overlays.frame import frame
from client.text.catalogue import language, languages, own_name, tr
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.screen import Screen
from client.ui.widgets import Style, button


class LanguageOverlay(Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        self._names = {code: own_name(code) for code in languages()}

    def draw(self, canvas: Canvas) -> None:
        choices = [*self._names.items(), ("", tr("The system's language"))]
        rect = frame(self.app, canvas, 600, 140 + 52 * ((len(choices) + 1) // 2), tr("Language"))
        for index, (code, name) in enumerate(choices):
            place = Rect(rect.x + 24 + 280 * (index % 2), rect.y + 80 + 52 * (index // 2), 272, 44)
            style: Style = "primary" if code == language() else "plain"
            button(canvas, place, name, partial(self._choose, code), style=style, name=f"Language: {code or 'system'}")
        note = tr("A language model made the translations, and no speaker has reviewed them.")
        canvas.text(rect.x + 28, rect.bottom - 34, note, 13, MUTED, room=rect.width - 56, height=40)

    def _choose(self, code: str) -> None:
        self.app.change_settings(language=code)
        self.app.close_overlay()


def draw_language_button(canvas: Canvas, rect: Rect, app: App, label: str) -> None:
    """Its globe needs no reading."""
    button(canvas, rect, label, lambda: app.open(LanguageOverlay(app)), "language", indent=24, name="Language")
    icons.globe(canvas, (rect.x + 20, rect.centre[1]))
