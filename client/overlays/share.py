"""Share the game: switches the download page on and off, and shows the address to type."""

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, EDGE, MUTED, SPACE, TEXT
from client.graphics.text import wrapped
from client.overlays.frame import frame
from client.text.catalogue import tr
from client.text.sharing import SYSTEM_NAMES, computers_for, share_problem, size_of
from client.ui.canvas import Canvas
from client.ui.screen import Screen
from client.ui.widgets import button
from net.types.sharing import SYSTEMS, ShareStatus

_WIDTH, _ROOM = 920, 864
_SIZE, _HASH = 220, 324  # Where those columns begin.
_LINE, _ROW = 20, 26
_MOST_ROWS = 6


class ShareOverlay(Screen):
    place = "share"

    def __init__(self, app: App) -> None:
        self.app = app
        self._status = app.sharing.status()

    def tick(self) -> bool:
        before, self._status = self._status, self.app.sharing.status()
        return before != self._status

    def draw(self, canvas: Canvas) -> None:
        status, sharing = self._status, self.app.sharing
        about = tr("Guests on this network can download the game from this computer, with a browser and no internet.")
        rows, hint = _rows(status), self._hint()
        top = 84 + _LINE * len(wrapped(about, _ROOM, 14))
        listing = _ROW * len(rows) + _LINE * len(hint) + 58 * bool(rows)
        box_height = canvas.flex(140, 104)
        rect = frame(self.app, canvas, _WIDTH, top + box_height + 90 + listing, tr("Share the game"))
        left, y = rect.x + 28, rect.y + top + box_height + 56
        canvas.paragraph(left, rect.y + 88, about, _ROOM, 14, MUTED, height=top - 80)
        _draw_state(canvas, Rect(left, rect.y + top + 4, _ROOM, box_height), status)
        canvas.text(left + _HASH, y - _ROW, "SHA-256" * bool(rows), 13, MUTED, "SemiBold", room=100)
        for computers, size, sha256 in rows:
            canvas.text(left, y, computers, 14, TEXT if sha256 else MUTED, "SemiBold", room=_SIZE - 8)
            canvas.text(
                left + _SIZE, y, size, 14, MUTED if sha256 else CAUTION, room=_HASH - _SIZE - 8 if sha256 else 400
            )
            canvas.text(left + _HASH, y, sha256, 13, MUTED)
            y += _ROW
        for index, line in enumerate(hint):
            canvas.text(left, y + 12 + _LINE * index, line, 13, MUTED, room=_ROOM)
        place = Rect(rect.right - 268, rect.bottom - 64, 240, 40)
        if status.state in ("serving", "preparing"):
            canvas.text(
                left, place.centre[1], tr("It stays on until you stop it or quit."), 14, MUTED, room=600, height=40
            )
            button(canvas, place, tr("Stop sharing"), sharing.stop, "share", name="Share")
        else:
            button(canvas, place, tr("Start sharing"), sharing.start, "share", style="primary", name="Share")

    def _hint(self) -> list[str]:
        """How to offer the systems that are missing."""
        if len({build.system for build in self._status.builds}) in (0, len(SYSTEMS)):
            return []
        advice = tr("To offer another system, put its archive from a release into this folder, then share again:")
        return [*wrapped(advice, _ROOM, 13), *wrapped(str(self.app.sharing.builds_folder), _ROOM, 13)[:2]]


def _rows(status: ShareStatus) -> list[tuple[str, str, str]]:
    """For each build its computers, size and SHA-256, and a row for each system that has none."""
    rows = []
    for system in SYSTEMS if status.builds else ():
        builds = [(computers_for(each), size_of(each), each.sha256) for each in status.builds if each.system == system]
        rows += builds or [(SYSTEM_NAMES[system], tr("No build here"), "")]
    return rows[:_MOST_ROWS]


def _draw_state(canvas: Canvas, box: Rect, status: ShareStatus) -> None:
    canvas.box(box, SPACE, EDGE)
    middle, centre = box.centre
    if status.state == "serving":
        canvas.text(
            middle, centre - 0.3 * box.height, tr("Ask them to open"), 14, MUTED, align="middle", room=box.width - 32
        )
        canvas.text(middle, centre, status.urls[0], 32, TEXT, "Bold", "middle")
        if others := status.urls[1:3]:
            elsewhere = tr("From another network: {addresses}", addresses="   ".join(others))
            canvas.text(middle, centre + 0.32 * box.height, elsewhere, 13, MUTED, align="middle", room=box.width - 32)
    elif status.problem:
        sentences, size = share_problem(status.problem), canvas.enlarged(14)
        lines = [
            (line, TEXT if index else CAUTION)
            for index, sentence in enumerate(sentences)
            for line in wrapped(sentence, box.width - 48, size)[:3]
        ]
        for index, (line, colour) in enumerate(lines):
            canvas.text(middle, centre + 24 * (index - (len(lines) - 1) / 2), line, size, colour, align="middle")
    else:
        text = tr("Packing the game…") if status.state == "preparing" else tr("Sharing is off. Nothing is served.")
        canvas.text(middle, centre, text, 17, TEXT, "SemiBold", "middle", room=box.width - 32, height=80)
