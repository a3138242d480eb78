"""The first screen: the menu, and beside it the games on this network, or else the title's picture."""

from functools import partial
from typing import Literal

from client.app import App
from client.board.sky import draw_sky
from client.evening.entry import evening_rows
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, MUTED, TEXT, fade
from client.home import title
from client.home.finding_games import FindingGamesOverlay
from client.home.first_menu import FirstMenu, Page
from client.lobby import starting
from client.overlays.language import draw_language_button
from client.overlays.prompt import ask_name, with_name
from client.overlays.settings import SettingsOverlay
from client.text.catalogue import tr, tr_context, tr_plural
from client.text.house_rules import PRESET_WORDS
from client.text.reasons import sentence
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.rows import Row, RowList
from client.ui.screen import Key, Screen
from client.ui.text_field import TextField
from client.ui.widgets import button, panel, text_entry
from net.connect import LINK_VERSION, Discovery
from net.types.addresses import BadAddress
from net.types.adverts import GameAdvert
from net.types.invite import LONGEST_PASTE, find_invite, parse_destination

_NAME = Rect(0, 0, 520, 270)
_ROW = 76


class BrowserScreen(Screen):
    place = "first"

    def __init__(self, app: App, wanted: Literal["join", "watch", None] = None, password: str = "") -> None:
        """`wanted` takes the first suitable game without waiting for a click."""
        self._app = app
        self.page: Page = "together" if wanted else "first"
        self._wanted = wanted
        self._password = password
        self._discovery: Discovery | None = None
        self._games: list[GameAdvert] = []
        self._gone: set[bytes] = set()  # Games that keep their rows until the pointer leaves the list.
        self._problem = ""
        self._menu = FirstMenu(app, password, self._turn_to)
        self._list = RowList()
        self._list_place = Rect(0, 0, 0, 0)
        self._address = TextField(LONGEST_PASTE, self._join_address)
        self.on_paste = self._join_invite

    def tick(self) -> bool:
        if not self._discovery:
            if self._app.config.discovery and self._app.screens[-1] is self and not self._app.needs_showing:
                self._discovery = Discovery(self._app.config.interface)  # After the first frame, not before it.
            return False
        before = list(self._games), set(self._gone), self._problem
        self._merge(self._discovery.games())
        self._problem = sentence(self._discovery.problem())
        suitable = [game for game in self._games if _can_join(game) or (self._wanted == "watch" and _can_watch(game))]
        suitable = [game for game in suitable if game.locked or not self._password]
        if self._wanted and suitable:
            starting.join(
                self._app, suitable[0], watching=self._wanted == "watch", password=self._password, or_any=True
            )
        return before != (self._games, self._gone, self._problem)

    def on_leave(self) -> None:
        if self._discovery:
            self._discovery.close()

    def on_wheel(self, steps: int) -> None:
        self._list.scroll(steps)

    def on_key(self, key: Key) -> bool:
        """Each key works on every page."""
        if key.action in ("address", "finding_games") and self.page != "together":
            self._turn_to("together")
            self._app.drawn_canvas()  # Its control then takes the key.
        elif key.action == "name":
            ask_name(self._app)
        return key.action == "name" or self._menu.press(key.action)

    def draw(self, canvas: Canvas) -> None:
        app, rows = self._app, evening_rows(self._app) + [self._row(game) for game in self._games]
        margin, top, width = canvas.flex(80, 24), canvas.flex(292, 166), canvas.flex(420, 390)
        column = Rect(margin, top, width, canvas.page.height - top)
        left, top = column.right + canvas.flex(96, 20), canvas.flex(96, 64)
        games = Rect(left, top, canvas.page.width - canvas.flex(48, 16) - left, canvas.page.height - top)
        games = games._replace(height=games.height - canvas.flex(76, 16))
        draw_sky(canvas, starless=_NAME)
        canvas.layer(title.draw_horizon if rows or self.page == "together" else title.draw_race)
        canvas.layer(title.draw_name)
        may_join = any(row.act for row in rows) and self.page in ("first", "together")
        self._menu.draw(canvas, column, self.page, leads=not may_join)
        self._list_place = Rect(0, 0, 0, 0)
        if rows or self.page == "together":
            self._draw_games(canvas, games, rows, leads=may_join)
        _, language, settings = games._replace(y=games.y - canvas.flex(64, 52), height=40).columns(3, 8)
        draw_language_button(canvas, language, app, tr("Language"))
        button(canvas, settings, tr("Settings"), lambda: app.open(SettingsOverlay(app)), "settings")

    def _turn_to(self, page: Page) -> None:
        self.page = page
        self._app.reset_input()

    def _draw_games(self, canvas: Canvas, rect: Rect, rows: list[Row], *, leads: bool) -> None:
        """On its own page the panel has all the room, and help. Elsewhere it is as tall as its rows."""
        head, foot = canvas.flex(72, 56), canvas.flex(80, 72) if self.page == "together" else 12
        if self.page != "together" and head + _ROW * len(rows) + foot < rect.height:
            rect = rect._replace(height=head + _ROW * len(rows) + foot)
        elif self.page != "together":
            foot = 28  # For the buttons that turn the list's pages.
        panel(canvas, rect)
        x, right, y = rect.x + 28, rect.right - 28, rect.y + head / 2 + 2
        canvas.text(x, y, tr("Games on this network"), 22, TEXT, "Bold", room=rect.width - 184, height=40)
        if self._app.config.discovery:
            searching = canvas.fit(tr("Searching"), 13, "Medium", 100)
            canvas.block(right, y, searching, MUTED, "right")
            icons.glow(canvas, (right - 13 - searching.width, y), 26, fade(ACTION, 0.7))
            canvas.disc((right - 13 - searching.width, y), 3.5, ACTION)
        self._list_place = Rect(rect.x + 16, rect.y + head, rect.width - 32, rect.height - head - foot)
        self._list.draw(canvas, self._list_place, _ROW, rows, leads=leads)
        if not rows:
            self._draw_no_games(canvas, self._list_place)
        if self.page == "together":
            entry = Rect(rect.x + 156, rect.bottom - canvas.flex(58, 50), rect.width - 172, 40)
            canvas.text(x, entry.centre[1], tr("Game not listed?"), 14, MUTED, room=122, height=44)
            hint = tr("Paste an invite, or type the host's address")
            text_entry(canvas, entry, "Address", self._address, hint, "address")

    def _draw_no_games(self, canvas: Canvas, rect: Rect) -> None:
        x, y = rect.centre[0], rect.y + canvas.flex(136, 96)
        canvas.picture("barren-2", (x, y - canvas.flex(72, 56)), canvas.flex(96, 72), fade(TEXT, 0.6))
        canvas.text(x, y, tr("No games are open yet"), 17, TEXT, "SemiBold", "middle", room=rect.width - 32, height=32)
        note = self._problem or tr("Host one, or wait here: a friend's game appears by itself.")
        y = canvas.paragraph(x, y + 30, note, rect.width - 52, 14, MUTED, "middle", height=84)
        advise = partial(self._app.open, FindingGamesOverlay(self._app))
        place = Rect(x - 170, y + canvas.flex(16, 4), 340, 40)
        button(canvas, place, tr("Can't see a friend's game?"), advise, "finding_games", name="Advice")

    def _merge(self, live: tuple[GameAdvert, ...]) -> None:
        """Updates the list of games. Rows keep their place while the pointer is over the list."""
        fresh = {game.lobby: game for game in live}
        pointing = self._app.pointer is not None and self._list_place.holds(self._app.pointer)
        kept = [game for game in self._games if pointing or game.lobby in fresh]
        self._gone = {game.lobby for game in kept} - fresh.keys()
        self._games = [fresh.pop(game.lobby, game) for game in kept] + list(fresh.values())

    def _row(self, game: GameAdvert) -> Row:
        name = game.game or tr("Private game at {address}", address=game.addresses[0])
        row = Row(name, "", game.homes[0].lower() if game.homes else "barren-1", game.homes if game.game else ())
        row = row._replace(locked=game.locked, seats=game.seats)
        if game.lobby in self._gone:
            return row._replace(note=tr("This game has closed"))
        if game.protocol > LINK_VERSION:
            return row._replace(homes=(), note=tr("A newer game: ask its host to click Share the game"))
        if game.protocol < LINK_VERSION:
            return row._replace(homes=(), note=tr("An older game: give its host yours with Share the game"))
        enter = partial(starting.join, self._app, game, password=self._password)
        if game.phase != "lobby":
            playing = (
                tr("Continued, round {round}", round=game.round)
                if game.continued
                else tr("Playing, round {round}", round=game.round)
            )
            note = playing if game.phase == "playing" else tr("Finished")
            if saved := next((saved for saved in self._menu.saved if saved.lobby == game.lobby), None):
                return row._replace(note=note, action=tr("Rejoin"), act=partial(starting.resume, self._app, saved.path))
            row = row._replace(note=note, action=tr("Watch"), act=partial(enter, watching=True))
            if not game.bot_seats:
                return row
            ask = partial(with_name, self._app, enter)  # The second button takes the place of the seats' marks.
            return row._replace(homes=(), spare_action=tr("Ask to play"), spare_act=ask)
        rules = tr_plural("{count} house rule", "{count} house rules", game.house_rules)
        if preset := game.preset or (None if game.house_rules else "classic"):
            rules = tr("{preset} rules", preset=PRESET_WORDS[preset].title())
        rules = tr("Continued match") if game.continued else rules
        if not _can_join(game):
            full = tr_context("no seat is free", "full")
            return row._replace(note=f"{rules} · {full}", action=tr("Watch"), act=partial(enter, watching=True))
        free = tr_plural("{count} seat free", "{count} seats free", game.free_seats)
        return row._replace(note=f"{rules} · {free}", action=tr("Join"), act=partial(with_name, self._app, enter))

    def _join_invite(self, pasted: str) -> None:
        """Whatever else is on the clipboard is not for the network."""
        try:
            invite = find_invite(pasted)
        except BadAddress as error:
            self._app.notify(sentence(error.reason))
            return
        if invite:
            self._join_address(invite.text)
        else:
            self._app.notify(tr("There is no invite in what you pasted."))

    def _join_address(self, typed: str) -> None:
        try:
            parse_destination(typed)
        except BadAddress as error:
            self._app.notify(sentence(error.reason))
            self._app.typing = self._address
        else:
            with_name(self._app, partial(starting.join, self._app, typed, password=self._password))


def _can_join(game: GameAdvert) -> bool:
    return game.protocol == LINK_VERSION and game.free_seats > 0


def _can_watch(game: GameAdvert) -> bool:
    return game.protocol == LINK_VERSION and game.phase != "over"
