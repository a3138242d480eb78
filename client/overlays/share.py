"""Share the game: switches the download page on and off, and shows the address to type."""

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, EDGE, MUTED, SPACE, TEXT
from client.overlays.overlay import Overlay
from client.ui.canvas import Canvas
from client.ui.widgets import button


class ShareOverlay(Overlay):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._status = app.sharing.status()

    def tick(self) -> bool:
        before, self._status = self._status, self.app.sharing.status()
        return before != self._status

    def draw(self, canvas: Canvas) -> None:
        status, sharing = self._status, self.app.sharing
        rect = self.frame(canvas, 680, 400, "Share the game")
        left, middle = rect.x + 28, rect.centre[0]
        about = "A guest on this network can download the game from this computer, with a web browser and no internet."
        canvas.paragraph(left, rect.y + 90, about, 624, 14, MUTED)
        canvas.box(Rect(left, rect.y + 136, 624, 176), SPACE, EDGE)
        if status.state == "serving":
            canvas.text(middle, rect.y + 162, "Ask them to open", 14, MUTED, align="middle")
            canvas.text(
                middle, rect.y + 196, next(iter(status.urls), "No network"), 26, TEXT, "Bold", "middle", room=600
            )
            others = f"or {'  or '.join(status.urls[1:3])}" * (len(status.urls) > 1)
            details = others, f"For {status.system} · {status.size / 1e6:.0f} MB · SHA-256:", status.sha256
            for index, line in enumerate(details):
                canvas.text(
                    middle, rect.y + 228 + 28 * index - 6 * (index == 2), line, 13, MUTED, align="middle", room=604
                )
        elif status.state == "failed":
            canvas.paragraph(middle, rect.y + 190, status.problem, 570, 14, CAUTION, "middle")
        else:
            text = "Packing the game…" if status.state == "preparing" else "Sharing is off. Nothing is served."
            canvas.text(middle, rect.y + 224, text, 17, TEXT, "SemiBold", "middle")
        place = Rect(rect.right - 228, rect.bottom - 64, 200, 40)
        if status.state in ("serving", "preparing"):
            canvas.text(left, place.centre[1], "It stays on until you stop it or quit.", 14, MUTED)
            button(canvas, place, "Stop sharing", sharing.stop, "g", name="Share")
        else:
            button(canvas, place, "Start sharing", sharing.start, "g", style="primary", name="Share")
