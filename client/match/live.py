"""A match under way, for its players and its spectators."""

from functools import partial

from client.app import App
from client.match.activity import Activity
from client.match.menu import MenuOverlay
from client.match.panels.log_panel import chat_panel
from client.overlays.prompt import with_name
from client.table.commands import Do
from client.table.hints import Hints
from client.table.kept_plans import PlanFiles
from client.table.table import Table
from client.table.view import Button, TableView
from client.text.catalogue import Phrase, tr
from client.ui.screen import Key
from net.types.requests import AskForSeat, SayToTeam
from net.types.session import Session
from net.types.snapshots import Human, Phase


class LiveMatch(Activity):
    place = "match"
    menu_label = Phrase("Menu")

    def __init__(self, app: App, session: Session, *, from_start: bool = False) -> None:
        snapshot = session.snapshot()
        hinted = not snapshot.switches.daily and (snapshot.switches.hints or not snapshot.networked)
        hints = Hints() if hinted else None
        files = PlanFiles(app.config.data_dir, snapshot, app.notify)
        table = Table(
            snapshot, app.now, app, session.send, from_start=from_start, thinks_ahead=True, files=files, hints=hints
        )
        super().__init__(app, table, chat_panel(app, session))
        self.side.log.is_drawer = not table.view().only_watches
        self._session = session
        self._speaker: str | None = None  # Whose team the chat can write to.

    def tick(self) -> bool:
        changed = self.table.update(self._session.snapshot(), self.app.now)
        match = self.table.match
        if match.start.teams and match.snapshot.networked and (home := match.viewer) != self._speaker:
            self._speaker, changed = home, True
            self.side.log.speak_for_team((lambda text: self._session.send(SayToTeam(home, text))) if home else None)
        return changed

    @property
    def look(self) -> object:
        return self.side.log.look

    def open_menu(self) -> None:
        self.app.open(MenuOverlay(self.app, self._session, partial(self.use, Do.REPLAY_ROUND)))

    def view(self) -> TableView:
        view = self.table.view()
        if not view.snapshot.free_homes or view.headline.buttons or view.snapshot.phase is Phase.VOID:
            return view
        tip = tr("Take over from a bot, if the players agree.")
        ask = Button(tr("Ask for a seat"), self._ask_for_seat, "take_seat", tip=tip)
        return view._replace(headline=view.headline._replace(buttons=(ask,)))

    def on_key(self, key: Key) -> bool:
        if key.action == "chat" and self._speaker:
            self.side.log.write_to(not key.shift)
            return True
        if opens := key.action == "log" and self.side.log.is_shut:
            self.side.log.show_log()
        return opens

    def _ask_for_seat(self) -> None:
        with_name(self.app, lambda: self._session.send(AskForSeat(Human(self.app.name))))
