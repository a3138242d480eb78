"""What to try when a friend's game is not in the list."""

from client.graphics.palette import TEXT
from client.graphics.text import wrapped
from client.overlays.overlay import Overlay
from client.text.catalogue import tr
from client.text.network import explain
from client.ui.canvas import Canvas

_ROOM = 624


class FindingGamesOverlay(Overlay):
    def draw(self, canvas: Canvas) -> None:
        advice = explain("none found")[1]
        rect = self.frame(canvas, _ROOM + 56, 108 + 24 * len(wrapped(advice, _ROOM, 17)), tr("If a game is not listed"))
        canvas.paragraph(rect.x + 28, rect.y + 92, advice, _ROOM, 17, TEXT)
