"""What to try when a friend's game is not in the list."""

from client.app import App
from client.graphics.palette import TEXT
from client.graphics.text import wrapped
from client.overlays.frame import frame
from client.text.catalogue import tr
from client.text.network import explain
from client.ui.canvas import Canvas
from client.ui.screen import Screen

_ROOM = 624


class FindingGamesOverlay(Screen):
    def __init__(self, app: App) -> None:
        self.app = app

    def draw(self, canvas: Canvas) -> None:
        advice = explain("none found")[1]
        rect = frame(
            self.app, canvas, _ROOM + 56, 108 + 24 * len(wrapped(advice, _ROOM, 17)), tr("If a game is not listed")
        )
        canvas.paragraph(rect.x + 28, rect.y + 92, advice, _ROOM, 17, TEXT)
