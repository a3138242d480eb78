"""Which screen suits a table: browser, lobby, deal, game, result, and round again."""

from client.app import App
from client.screens.browser import BrowserScreen
from client.screens.connecting import ConnectingScreen
from client.screens.deal import DealScreen
from client.screens.game import GameScreen
from client.screens.lobby import LobbyScreen
from client.screens.result import ResultScreen
from client.ui.screen import Screen
from net.views import Phase, Snapshot


class Routing:
    def first_screen(self, app: App) -> Screen:
        return BrowserScreen(app)

    def screen_for(self, app: App, snapshot: Snapshot) -> Screen | None:
        table, shown = app.table, app.screens[0]
        assert table
        if snapshot.phase in (Phase.CONNECTING, Phase.CLOSED):
            return None if isinstance(shown, ConnectingScreen) else ConnectingScreen(app, table)
        if snapshot.phase is Phase.LOBBY:
            return None if isinstance(shown, LobbyScreen) else LobbyScreen(app, table)
        if not isinstance(shown, DealScreen | GameScreen | ResultScreen) or shown.match_id != snapshot.match_id:
            in_progress = snapshot.resumed and snapshot.start and snapshot.phase is not Phase.DEAL
            return GameScreen(app, table) if in_progress else DealScreen(app, table)
        if isinstance(shown, DealScreen) and shown.finished:
            return GameScreen(app, table, from_start=True)
        if isinstance(shown, GameScreen) and shown.finished:
            return ResultScreen(app, table)
        if isinstance(shown, ResultScreen) and not (snapshot.state and snapshot.state.over):
            return GameScreen(app, table)  # The last turn was rewound.
        return None
