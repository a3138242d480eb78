"""The projector: a screen for the whole room, which needs nobody at its keyboard."""

from client.app import App
from client.evening.live_tables import LiveTables
from client.evening.projector_pictures import draw_match, draw_ranking, pages_of
from client.overlays.share import ShareOverlay
from client.table.mode import Mode
from client.table.table import Table
from client.text.catalogue import tr
from client.ui.canvas import Canvas
from client.ui.screen import Key, Screen
from net import connect
from net.connect import Discovery
from net.types.adverts import GameAdvert
from net.types.session import Session

_PAGE_SECONDS = 7.0


class ProjectorScreen(Screen):
    keyboard_focus = False
    place = "share"

    def __init__(self, app: App, password: str = "") -> None:
        """It also watches the matches that have this `password`."""
        self._app = app
        self._password = password
        self._discovery: Discovery | None = None
        self._tables = LiveTables(self._watch, has_password=bool(password))
        self._shown: Session | None = None
        self._table: Table | None = None
        self._since = app.now
        self._board: tuple[str, int] = "", 0  # The download address, and the ranking's page.
        self._sat_out, app.attendance.sits_out = app.attendance.sits_out, True

    def tick(self) -> bool:
        app, table = self._app, self._table
        if self._discovery is None and app.config.discovery:
            self._discovery = Discovery(app.config.interface)
        finished = bool(table and table.view().mode is Mode.OVER)
        self._tables.tick(self._discovery.games() if self._discovery else (), app.now, finished=finished)
        if changed := self._tables.shown is not self._shown:
            self._shown, self._since = self._tables.shown, app.now
            self._table = Table(self._shown.snapshot(), app.now, app) if self._shown else None
        if self._shown and self._table:
            changed |= self._table.update(self._shown.snapshot(), app.now)
            if app.on_snapshot:
                app.on_snapshot(self._table.view().snapshot)
            return changed
        page = int((app.now - self._since) / _PAGE_SECONDS) % pages_of(app.attendance.evening)
        before, self._board = self._board, (next(iter(app.sharing.status().urls), ""), page)
        return changed or before != self._board

    def draw(self, canvas: Canvas) -> None:
        canvas.magnify(1 / canvas.zoom)  # Its type is large already, and the whole board must show.
        if self._table:
            draw_match(canvas, self._table.view())
        else:
            draw_ranking(canvas, self._app.attendance.evening, *self._board, self._offer_to_share)

    def on_key(self, key: Key) -> bool:
        if key.action == "back":
            self._app.window.fill_screen(self._app.settings.full_screen)
            self._app.go_home()
        return key.action == "back"

    def on_leave(self) -> None:
        self._tables.close()
        self._app.attendance.sits_out = self._sat_out
        if self._discovery:
            self._discovery.close()

    def _offer_to_share(self) -> None:
        self._app.open(ShareOverlay(self._app))

    def _watch(self, game: GameAdvert) -> Session:
        return connect.join(self._app.config, game, (), self._password if game.locked else "", name=tr("Projector"))


def start_projector(app: App, password: str = "") -> None:
    app.show(ProjectorScreen(app, password))
    app.window.fill_screen(True)
