"""The projector: a screen for the whole room, which needs nobody at its keyboard."""

from dataclasses import replace

from client.app import App
from client.evening.cards import TableCard, live_card, table_card
from client.evening.entry import open_offers
from client.evening.live_tables import LiveTables
from client.evening.podium import CEREMONY_SECONDS, WINNER_AT
from client.evening.projector_match import draw_match
from client.evening.projector_story import draw_ending, draw_story
from client.graphics.painter import Rect
from client.match.phone_seats import CALL_EVERY, CALL_SECONDS, draw_call
from client.overlays.share import ShareOverlay
from client.table.mode import Mode
from client.table.table import Table
from client.text.catalogue import tr
from client.text.evening import organiser_says, stage_text, table_text
from client.ui.canvas import Canvas
from client.ui.screen import Key, Screen
from net import connect
from net.connect import Discovery
from net.types.adverts import GameAdvert
from net.types.evening import RankedPlayer
from net.types.session import Session
from net.types.snapshots import Seat, Snapshot

PAGE_SECONDS = 7.0
PODIUM_SECONDS = 180.0  # No friendly match is shown meanwhile.
NEWS_SECONDS = 20.0  # For which an announcement takes the place of a match's caption.
_CALLS = Rect(8, 76, 932, 0)


class ProjectorScreen(Screen):
    keyboard_focus = False
    place = "share"
    announces = True

    def __init__(self, app: App, password: str = "") -> None:
        """It also watches the matches that have this `password`."""
        self._app = app
        self._password = password
        self._discovery: Discovery | None = None
        self._tables = LiveTables(self._watch, has_password=bool(password))
        self._shown: Session | None = None
        self._table: Table | None = None
        self._since = self._said_at = app.now
        self._podium: tuple[RankedPlayer, ...] = ()
        self._age = 0.0  # Of the podium, in seconds on show.
        self._said = self._followed = ""
        self._drawn: object = None
        app.attendance.watch()
        app.phones.watched = self._tables.sessions
        app.phones.watch(True)

    def tick(self) -> bool:
        app, table, evening = self._app, self._table, self._app.attendance.evening
        if self._discovery is None and app.config.discovery:
            self._discovery = Discovery(app.config.interface)
        self._follow_evening()
        self._tables.tick(
            self._discovery.games() if self._discovery else (),
            app.now,
            finished=bool(table and table.view().mode is Mode.OVER),
            heat=[one.id for one in evening.round.tables] if evening.round else [],
            holding=bool(evening.podium) and self._age < PODIUM_SECONDS,
        )
        if changed := self._tables.shown is not self._shown:
            self._shown, self._since = self._tables.shown, app.now
            self._table = Table(self._shown.snapshot(), app.now, app) if self._shown else None
        if self._shown and self._table:
            changed |= self._table.update(self._shown.snapshot(), app.now)
            if app.on_snapshot:
                app.on_snapshot(self._table.view().snapshot)
        else:
            self._hold_ceremony()
        turns = [len(match.turns) for match in self._tables.matches()]
        before, self._drawn = (
            self._drawn,
            (self._page, self._address, self._news, self._called, turns, min(self._age, CEREMONY_SECONDS)),
        )
        return changed or before != self._drawn

    def draw(self, canvas: Canvas) -> None:
        evening, code = self._app.attendance.evening, self._app.phones.status().watch_url
        canvas.magnify(1 / canvas.zoom)  # Its type is large already, and the whole board must show.
        if not self._news and (evening.podium or self._page % 3 < 2):  # An old announcement only takes its turn.
            evening = replace(evening, announcement=None)
        if self._table:
            view = self._table.view()
            draw_match(
                canvas, view, self._title_of(view.snapshot), self._cards(view.snapshot), self._page, self._news, code
            )
        elif evening.podium:
            age = max(self._age, CEREMONY_SECONDS * self._app.settings.reduced_motion)
            draw_ending(canvas, evening, age, self._page)
        else:
            draw_story(canvas, evening, self._cards(None), self._page, self._address, self._offer_to_share, code)
        for number, seat in enumerate(self._called):
            draw_call(canvas, _CALLS._replace(y=_CALLS.y + 80 * number), seat.name, seat.home)

    def on_key(self, key: Key) -> bool:
        if key.action == "back":
            self._app.window.fill_screen(self._app.settings.full_screen)
            self._app.go_home()
        return key.action == "back"

    def on_leave(self) -> None:
        self._app.phones.watched = tuple
        self._app.phones.watch(False)
        self._tables.close()
        if self._discovery:
            self._discovery.close()

    @property
    def _page(self) -> int:
        return int((self._app.now - self._since) / PAGE_SECONDS)

    @property
    def _called(self) -> list[Seat]:
        awaited = self._tables.phones_on_turn(self._app.now)
        return [seat for seat, waited in awaited if waited % CALL_EVERY < CALL_SECONDS]

    @property
    def _address(self) -> str:
        return next(iter(self._app.sharing.status().urls), "")

    @property
    def _news(self) -> str:
        is_due = self._app.attendance.evening.paused_by or self._app.now < self._said_at + NEWS_SECONDS
        return self._said if is_due else ""

    def _follow_evening(self) -> None:
        """It joins an organised evening by itself, only to watch, once the last one's podium has had its time."""
        evening = self._app.attendance.evening
        offers = open_offers(evening) if not evening.podium or self._age >= PODIUM_SECONDS else []
        if offers and offers[0].id != self._followed:
            self._followed = offers[0].id
            self._app.attendance.watch(self._followed)
        if (said := organiser_says(evening)) != self._said:
            self._said, self._said_at = said, self._app.now
            if said:
                self._app.sound("bell")

    def _hold_ceremony(self) -> None:
        """It begins again if a struck or restored result changes the podium."""
        podium = self._app.attendance.evening.podium
        if [(row.rank, row.player) for row in podium] != [(row.rank, row.player) for row in self._podium]:
            self._podium, self._since = podium, self._app.now
        before, self._age = self._age, self._app.now - self._since if podium else 0
        if before < WINNER_AT <= self._age:
            self._app.sound("fanfare")

    def _title_of(self, match: Snapshot) -> str:
        evening = self._app.attendance.evening
        for heat in evening.rounds:
            for table in (table for table in heat.tables if table.id == match.switches.table):
                return stage_text(evening, heat) + ("" if heat.final else f" · {table_text(table.number)}")
        return match.game

    def _cards(self, shown: Snapshot | None) -> list[TableCard]:
        """The heat's tables or, without one, the matches under way. That on show is left out."""
        evening = self._app.attendance.evening
        live = [match for match in self._tables.matches() if not shown or match.match_id != shown.match_id]
        own = (one for one in evening.rounds if shown and shown.switches.table in (table.id for table in one.tables))
        if not (heat := next(own, evening.round)):  # The next heat may be drawn while a result is on show.
            return [live_card(match.game, match) for match in live]
        cards, by_table = [], {match.switches.table: match for match in live}
        for table in heat.tables:
            card, match = table_card(evening, table), by_table.get(table.id)
            if not shown or shown.switches.table != table.id:
                cards.append(live_card(card.title, match) if match and not table.match else card)
        return cards

    def _offer_to_share(self) -> None:
        self._app.open(ShareOverlay(self._app))

    def _watch(self, game: GameAdvert) -> Session:
        return connect.join(self._app.config, game, (), self._password if game.locked else "", name=tr("Projector"))


def start_projector(app: App, password: str = "") -> None:
    app.show(ProjectorScreen(app, password))
    app.window.fill_screen(True)
