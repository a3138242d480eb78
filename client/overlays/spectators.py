"""Who can see this table: a badge with its padlock and its spectators, and the list in which the host removes them."""

from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import EDGE, MUTED, RAISED, TEXT, fade
from client.overlays.frame import frame
from client.text.catalogue import tr
from client.text.names import listed
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.rows import draw_more
from client.ui.screen import Screen
from client.ui.widgets import button, caption
from net.types.requests import RemoveSpectator
from net.types.snapshots import Snapshot, Spectator

_HEIGHT = 28
_SHOWN, _PITCH = 5, 60


def draw_privacy_badges(canvas: Canvas, app: App, snapshot: Snapshot, right: float, y: float, room: float = 0) -> float:
    """Returns the x at which they begin."""
    if snapshot.locked:
        draw_padlock(canvas, right - _HEIGHT / 2, y)
        right -= _HEIGHT + 6
    return draw_spectators(canvas, app, snapshot, right, y, room)


def draw_spectators(canvas: Canvas, app: App, snapshot: Snapshot, right: float, y: float, room: float) -> float:
    """By name if there is `room` for that, or else their number."""
    if snapshot.spectators:
        watching = tr("Watching: {names}", names=listed([one.name or one.address for one in snapshot.spectators]))
        fit = canvas.fit(watching, 13, "SemiBold", room) if room else None
        if not fit or fit.cut or fit.squeeze < 1:
            fit = canvas.fit(str(len(snapshot.spectators)), 13, "SemiBold", 24)
        rect = Rect(right - fit.width - 44, y - _HEIGHT / 2, fit.width + 44, _HEIGHT)
        canvas.box(rect, RAISED, EDGE, _HEIGHT / 2)
        icons.eye(canvas, (rect.x + 18, y))
        canvas.block(rect.x + 32, y, fit, TEXT)
        canvas.controls.append(Control("Spectators", rect, partial(app.open, SpectatorsOverlay(app)), tip=watching))
        right = rect.x - 6
    return right


def draw_padlock(canvas: Canvas, x: float, y: float) -> None:
    canvas.disc((x, y), _HEIGHT / 2, RAISED, EDGE)
    icons.padlock(canvas, x, y, TEXT)
    tip = tr("Private: nobody can join or watch without the password.")
    canvas.controls.append(Control("Padlock", Rect(x, y, 0, 0).grown(_HEIGHT / 2), tip=tip))


class SpectatorsOverlay(Screen):
    def __init__(self, app: App) -> None:
        self._app = app
        self._spectators: tuple[Spectator, ...] = ()
        self._may_remove = False
        self._first = 0
        self._look()

    def tick(self) -> bool:
        before = self._spectators, self._may_remove
        self._look()
        if not self._spectators and self._app.screens[-1] is self:
            self._app.close_overlay()
        return before != (self._spectators, self._may_remove)

    def on_wheel(self, steps: int) -> None:
        self._first += steps

    def on_right_click(self) -> None:
        self._app.close_overlay()

    def draw(self, canvas: Canvas) -> None:
        self._first = max(0, min(self._first, len(self._spectators) - _SHOWN))
        shown = self._spectators[self._first : self._first + _SHOWN]
        rect = frame(self._app, canvas, 560, 112 + _PITCH * len(shown), tr("Spectators"))
        for index, spectator in enumerate(shown):
            self._draw_row(canvas, Rect(rect.x + 24, rect.y + 78 + _PITCH * index, 512, _PITCH - 8), spectator, index)
        below = len(self._spectators) - self._first - len(shown)
        draw_more(
            canvas, (rect.centre[0], rect.bottom - 34), self._first, below, lambda way: self.on_wheel(way * _SHOWN)
        )

    def _look(self) -> None:
        if self._app.session:
            snapshot = self._app.session.snapshot()
            self._spectators, self._may_remove = snapshot.spectators, snapshot.may_remove

    def _draw_row(self, canvas: Canvas, row: Rect, spectator: Spectator, index: int) -> None:
        name, address = spectator
        canvas.box(row, fade(RAISED, 0.45))
        icons.eye(canvas, (row.x + 26, row.centre[1]), MUTED)
        words = Rect(row.x + 50, row.y + 3, row.width - 190, row.height - 6)
        caption(canvas, words, name or address, 17, TEXT, address if name else "")
        if self._may_remove and self._app.session:
            remove = partial(self._app.session.send, RemoveSpectator(address))
            place, tip = Rect(row.right - 128, row.y + 8, 120, 36), tr("That computer cannot come back to this game.")
            button(canvas, place, tr("Remove"), remove, tip=tip, name=f"Remove spectator {index + 1}")
