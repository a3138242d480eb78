"""Picks the screen for a session's snapshot: browser, lobby, deal, game, result, and round again."""

from functools import partial

from client.app import App
from client.daily.daily import record_daily
from client.daily.screens import daily_result
from client.home.screen import BrowserScreen
from client.lobby.connecting import ConnectingScreen
from client.lobby.ladder import finished_duel
from client.lobby.screen import LobbyScreen
from client.match.deal import DealScreen
from client.match.live import LiveMatch
from client.match.screen import TableScreen
from client.result.ladder import draw_ladder, leads_upwards, record_duel
from client.result.screen import ResultScreen
from client.table.mode import Mode
from client.ui.screen import Screen
from net.types.session import Session
from net.types.snapshots import Phase, Snapshot


class Routing:
    def first_screen(self, app: App) -> Screen:
        return BrowserScreen(app)

    def open_evening(self, app: App) -> None:
        from client.evening.screen import open_evening  # Late, since it is large and many runs never open it.

        open_evening(app)

    def record(self, app: App, snapshot: Snapshot) -> str:
        if snapshot.phase is Phase.OVER and app.phones.guests_homes(snapshot):
            return ""  # A guest's duel is no step on the owner's ladder.
        return record_duel(app, snapshot) or record_daily(app, snapshot)

    def screen_for(self, app: App, snapshot: Snapshot) -> Screen | None:
        session, shown = app.session, app.screens[0]
        assert session
        if snapshot.phase in (Phase.CONNECTING, Phase.CLOSED):
            return None if isinstance(shown, ConnectingScreen) else ConnectingScreen(app, session)
        if snapshot.phase is Phase.LOBBY:
            return None if isinstance(shown, LobbyScreen) else LobbyScreen(app, session)
        if _match_on(shown) != snapshot.match_id:
            in_progress = snapshot.resumed and snapshot.start and snapshot.phase is not Phase.DEAL
            return _game(app, session) if in_progress else DealScreen(app, session)
        if isinstance(shown, DealScreen) and shown.finished:
            return _game(app, session, from_start=True)
        if isinstance(shown, TableScreen) and shown.table.match.mode is Mode.OVER:
            return _result(app, session, snapshot)
        if isinstance(shown, ResultScreen) and not (snapshot.state and snapshot.state.over):
            return _game(app, session)  # The last turn was rewound.
        return None


def _match_on(screen: Screen) -> str | None:
    if isinstance(screen, TableScreen):
        return screen.table.match.snapshot.match_id
    return screen.match_id if isinstance(screen, DealScreen | ResultScreen) else None


def _game(app: App, session: Session, *, from_start: bool = False) -> Screen:
    return TableScreen(app, LiveMatch(app, session, from_start=from_start))


def _result(app: App, session: Session, snapshot: Snapshot) -> Screen:
    if snapshot.switches.daily:
        return daily_result(app, session)
    if not (duel := finished_duel(snapshot)) or app.phones.guests_homes(snapshot):
        return ResultScreen(app, session)
    climbs = leads_upwards(app, duel)
    return ResultScreen(app, session, partial(draw_ladder, app, duel), rematch_style="plain" if climbs else "primary")
