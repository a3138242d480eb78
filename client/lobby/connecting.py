"""Shown while joining a game, and when that has failed."""

from client.app import App
from client.board.sky import draw_sky
from client.graphics.painter import Rect
from client.graphics.palette import MUTED, TEXT
from client.graphics.text import wrapped
from client.lobby import starting
from client.text.catalogue import tr
from client.text.reasons import detail, headline
from client.ui.canvas import Canvas
from client.ui.screen import Screen
from client.ui.text_field import TextField
from client.ui.widgets import button, dialog, text_entry
from net.types.reasons import Remedy
from net.types.session import Session
from net.types.snapshots import Phase

_ROOM = 584
_PATIENCE = 0.4
LONGEST_PASSWORD = 64


class ConnectingScreen(Screen):
    def __init__(self, app: App, session: Session) -> None:
        self._app = app
        self._session = session
        self._snapshot = session.snapshot()
        self._asked = False
        self._began = app.now
        self._patient = True  # A quick connection shows no dialog.
        self._password = TextField(LONGEST_PASSWORD, self._try_again, secret=True, modal=True)

    def tick(self) -> bool:
        before, self._snapshot = self._snapshot, self._session.snapshot()
        if self._wants_password and not self._asked:
            self._app.typing, self._asked = self._password, True
            return True
        patient, self._patient = self._patient, self._app.now - self._began < _PATIENCE
        return before is not self._snapshot or patient

    def draw(self, canvas: Canvas) -> None:
        draw_sky(canvas)
        failed = self._snapshot.phase is Phase.CLOSED
        if self._patient and not failed:
            return
        text, more = tr("You have left the game.") if failed else tr("Looking for the game…"), ""
        if trouble := self._snapshot.trouble:
            text, more = headline(trouble), detail(trouble)
        height = 168 + 24 * len(wrapped(text, _ROOM, 17)) + 20 * len(wrapped(more, _ROOM, 14))
        title = tr("Not connected") if failed else tr("Connecting")
        title = tr("Password needed") if self._wants_password else title
        rect = dialog(canvas, _ROOM + 56, height, title, dim=False)
        y = canvas.paragraph(rect.x + 28, rect.y + 82, text, _ROOM, 17, TEXT)
        canvas.paragraph(rect.x + 28, y + 4, more, _ROOM, 14, MUTED)
        row = Rect(rect.x + 28, rect.bottom - 64, 140, 40)
        button(canvas, row, tr("Back") if failed else tr("Cancel"), self._app.go_home, "back")
        if self._wants_password:
            entry = row._replace(x=row.right + 12, width=272)
            text_entry(canvas, entry, "Password", self._password, tr("Ask the host for it"))
        if self._wants_password or (failed and self._app.rejoin):
            again = row._replace(x=rect.right - 176, width=148)
            label = tr("Join") if self._wants_password else tr("Try again")
            action = "confirm" if canvas.typing else "end_turn"
            button(canvas, again, label, self._password.submit, action, style="primary")

    @property
    def _wants_password(self) -> bool:
        trouble = self._snapshot.trouble
        return bool(trouble and Remedy.PASSWORD in trouble.remedies)

    def _try_again(self, password: str) -> None:
        if self._wants_password and (trouble := self._snapshot.trouble):
            starting.join(self._app, trouble.address, watching=self._snapshot.spectating, password=password)
        elif self._app.rejoin:
            self._app.enter_session(self._app.rejoin(), self._app.rejoin)
