"""A match under way, for its players and its spectators."""

from functools import partial
from itertools import chain

from client.app import App
from client.graphics.shapes import Point
from client.match.activity import Activity
from client.match.menu import MenuOverlay
from client.match.panels.log_panel import chat_panel
from client.match.phone_seats import PhoneCalls
from client.overlays.phone_code import show_code
from client.overlays.prompt import with_name
from client.table.commands import Do
from client.table.hints import Hints
from client.table.kept_plans import PlanFiles
from client.table.table import Table
from client.table.view import Button, TableView
from client.text.catalogue import Phrase, tr
from client.ui.canvas import Canvas
from client.ui.screen import Key
from net.types.requests import AskForSeat, SayToTeam
from net.types.session import Session
from net.types.snapshots import Human, Phase, Snapshot


class LiveMatch(Activity):
    place = "match"
    menu_label = Phrase("Menu")

    def __init__(self, app: App, session: Session, *, from_start: bool = False) -> None:
        snapshot = session.snapshot()
        self._served = app.phones.homes(snapshot)
        super().__init__(app, _table(app, session, snapshot, self._served, from_start), chat_panel(app, session))
        self.side.log.is_drawer = not self.table.view().only_watches
        self._session = session
        self._calls = PhoneCalls(app)
        self._speaker: str | None = None  # Whose team the chat can write to.

    def tick(self) -> bool:
        snapshot = self._session.snapshot()
        changed = self._follow_phones(snapshot) | self.table.update(snapshot, self.app.now)
        match = self.table.match
        is_awaited = snapshot.acting in self._served and match.caught_up and not match.paused
        changed |= self._calls.follow(snapshot.acting if is_awaited else None, len(snapshot.turns))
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
        view = self._calls.reworded(self.table.view())
        if not view.snapshot.free_homes or view.headline.buttons or view.snapshot.phase is Phase.VOID:
            return view
        tip = tr("Take over from a bot, if the players agree.")
        ask = Button(tr("Ask for a seat"), self._ask_for_seat, "take_seat", tip=tip)
        return view._replace(headline=view.headline._replace(buttons=(ask,)))

    def draw_board(self, canvas: Canvas, view: TableView, pointer: Point | None) -> None:
        super().draw_board(canvas, view, pointer)
        self._calls.draw(canvas, view)

    def on_key(self, key: Key) -> bool:
        match = self.table.match
        lent = (guest.home for guest in self.app.phones.status().guests if guest.lent)
        if key.action == "browser" and (home := match.viewer or next(chain(match.locals, lent), None)):
            show_code(self.app, home, in_own_browser=True)
            return True
        if key.action == "chat" and self._speaker:
            self.side.log.write_to(not key.shift)
            return True
        if opens := key.action == "log" and self.side.log.is_shut:
            self.side.log.show_log()
        return opens

    def _follow_phones(self, snapshot: Snapshot) -> bool:
        """True if a seat has gone to a browser or come back, which takes a new table."""
        is_this_match = snapshot.start and snapshot.match_id == self.table.match.snapshot.match_id
        if not is_this_match or (served := self.app.phones.homes(snapshot)) == self._served:
            return False
        self._served, self.table = served, _table(self.app, self._session, snapshot, served, from_start=False)
        self.side.log.is_drawer = not self.table.view().only_watches
        return True

    def _ask_for_seat(self) -> None:
        with_name(self.app, lambda: self._session.send(AskForSeat(Human(self.app.name))))


def _table(app: App, session: Session, snapshot: Snapshot, served: frozenset[str], from_start: bool) -> Table:
    """For the seats of this computer that no browser plays."""
    hinted = not snapshot.switches.daily and (snapshot.switches.hints or not snapshot.networked)
    return Table(
        snapshot,
        app.now,
        app,
        session.send,
        homes={seat.home for seat in snapshot.seats} - served if served else None,
        from_start=from_start,
        thinks_ahead=True,
        files=PlanFiles(app.config.data_dir, snapshot, app.notify),
        hints=Hints() if hinted else None,
    )
