"""The base of the screens before and after a match, which draw straight from the session's latest snapshot."""

from client.app import App
from client.match.panels.log_panel import LogPanel
from client.text.people import introduce
from client.ui.screen import Screen
from net.types.requests import Say
from net.types.session import Session


class SessionScreen(Screen):
    def __init__(self, app: App, session: Session) -> None:
        self._app = app
        self._session = session
        self._snapshot = session.snapshot()
        self.match_id = self._snapshot.match_id
        introduce(self._snapshot.seats)
        self._began = app.now
        self._chat = chat_panel(app, session)


def chat_panel(app: App, session: Session) -> LogPanel:
    """With a field to type in, if this computer has a seat in a LAN game."""
    snapshot = session.snapshot()
    may_speak = snapshot.networked and not snapshot.spectating
    return LogPanel((lambda text: session.send(Say(text))) if may_speak else None, app.chat_field, snapshot.chat)
