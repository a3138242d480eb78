"""Picks the screen for a session's snapshot: browser, lobby, deal, game, result, and round again."""

from client.app import App
from client.daily.daily import DailySession
from client.daily.screens import DailyGameScreen, DailyResultScreen
from client.home.screen import BrowserScreen
from client.lobby.connecting import ConnectingScreen
from client.lobby.ladder import finished_duel
from client.lobby.screen import LobbyScreen
from client.match.deal import DealScreen
from client.match.game import GameScreen
from client.result.ladder import LadderResultScreen, record_duel
from client.result.screen import ResultScreen
from client.ui.screen import Screen
from net.types.session import Session
from net.types.snapshots import Phase, Snapshot


class Routing:
    def first_screen(self, app: App) -> Screen:
        return BrowserScreen(app)

    def screen_for(self, app: App, snapshot: Snapshot) -> Screen | None:
        session, shown = app.session, app.screens[0]
        assert session
        record_duel(app, snapshot)  # At once: the player may leave before the board has shown the last turn.
        if snapshot.phase in (Phase.CONNECTING, Phase.CLOSED):
            return None if isinstance(shown, ConnectingScreen) else ConnectingScreen(app, session)
        if snapshot.phase is Phase.LOBBY:
            return None if isinstance(shown, LobbyScreen) else LobbyScreen(app, session)
        if not isinstance(shown, DealScreen | GameScreen | ResultScreen) or shown.match_id != snapshot.match_id:
            in_progress = snapshot.resumed and snapshot.start and snapshot.phase is not Phase.DEAL
            return _game(app, session) if in_progress else DealScreen(app, session)
        if isinstance(shown, DealScreen) and shown.finished:
            return _game(app, session, from_start=True)
        if isinstance(shown, GameScreen) and shown.finished:
            return _result(app, session, snapshot)
        if isinstance(shown, ResultScreen) and not (snapshot.state and snapshot.state.over):
            return GameScreen(app, session)  # The last turn was rewound.
        return None


def _game(app: App, session: Session, *, from_start: bool = False) -> Screen:
    if isinstance(session, DailySession):
        return DailyGameScreen(app, session, from_start=from_start)
    return GameScreen(app, session, from_start=from_start)


def _result(app: App, session: Session, snapshot: Snapshot) -> Screen:
    if isinstance(session, DailySession):
        return DailyResultScreen(app, session)
    return LadderResultScreen(app, session) if finished_duel(snapshot) else ResultScreen(app, session)
