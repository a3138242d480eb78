"""Asks before something that cannot be taken back."""

from collections.abc import Callable

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import MUTED
from client.text.catalogue import tr
from client.ui.canvas import Canvas
from client.ui.screen import Screen
from client.ui.widgets import button, dialog


class ConfirmOverlay(Screen):
    """Esc cancels, so pressing it twice does no harm."""

    place = "confirm"

    def __init__(self, app: App, question: str, consequence: str, label: str, act: Callable[[], object]) -> None:
        self.app = app
        self._question = question
        self._consequence = consequence
        self._label = label
        self._act = act

    def draw(self, canvas: Canvas) -> None:
        rect = dialog(canvas, 520, 196, self._question)
        canvas.paragraph(rect.x + 28, rect.y + 82, self._consequence, 464, 14, MUTED, height=56)
        row = Rect(rect.x + 28, rect.bottom - 64, 180, 40)
        button(canvas, row, tr("Cancel"), self.app.close_overlay, "back")
        button(canvas, row._replace(x=rect.right - 248, width=220), self._label, self._act, "really", style="danger")
