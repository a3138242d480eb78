"""The first screen: the games on this network, beside the menu of every other way to begin."""

from functools import partial
from typing import Literal

from client.app import App
from client.board.sky import draw_sky
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, MUTED, PLAYER, TEXT, fade
from client.graphics.shapes import polar
from client.home.finding_games import FindingGamesOverlay
from client.home.first_menu import FirstMenu
from client.lobby import starting
from client.overlays.prompt import with_name
from client.overlays.rules import RulesOverlay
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
from net.types.addresses import BadAddress, parse_address
from net.types.adverts import GameAdvert

_TITLE = Rect(0, 0, 440, 240)


class BrowserScreen(Screen):
    place = "first"

    def __init__(self, app: App, wanted: Literal["join", "watch", None] = None, password: str = "") -> None:
        """`wanted` takes the first suitable game without waiting for a click."""
        self._app = app
        self._wanted = wanted
        self._password = password
        self._discovery: Discovery | None = None
        self._games: list[GameAdvert] = []
        self._gone: set[bytes] = set()  # Games that keep their rows until the pointer leaves the list.
        self._problem = ""
        self._menu = FirstMenu(app, password)
        self._list = RowList()
        self._list_place = Rect(0, 0, 0, 0)
        self._address = TextField(120, self._join_address)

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
        if key.action == "rules":
            self._app.open(RulesOverlay(self._app))
        return key.action == "rules"

    def draw(self, canvas: Canvas) -> None:
        draw_sky(canvas, starless=_TITLE)
        canvas.layer(_draw_title)
        left, top = canvas.flex(612, 440), canvas.flex(96, 60)
        rect = Rect(
            left, top, canvas.page.width - canvas.flex(64, 16) - left, canvas.page.height - canvas.flex(136, 106) - top
        )
        self._menu.draw(canvas, rect)
        panel(canvas, rect)
        x, right, y = rect.x + 28, rect.right - 28, rect.y + canvas.flex(38, 28)
        canvas.text(x, y, tr("Games on this network"), 22, TEXT, "Bold", room=rect.width - 184, height=40)
        if self._app.config.discovery:
            searching = canvas.fit(tr("Searching"), 13, "Medium", 100)
            canvas.block(right, y, searching, MUTED, "right")
            icons.glow(canvas, (right - 13 - searching.width, y), 26, fade(ACTION, 0.7))
            canvas.disc((right - 13 - searching.width, y), 3.5, ACTION)
        entry = Rect(rect.x + 156, rect.bottom - canvas.flex(58, 50), rect.width - 172, 40)
        self._list_place = Rect(
            rect.x + 16, y + canvas.flex(34, 26), rect.width - 32, entry.y - y - canvas.flex(56, 48)
        )
        self._list.draw(canvas, self._list_place, 76, [self._row(game) for game in self._games])
        if not self._games:
            self._draw_no_games(canvas, self._list_place)
        canvas.text(x, entry.centre[1], tr("Game not listed?"), 14, MUTED, room=122, height=44)
        text_entry(canvas, entry, "Address", self._address, tr("Type the address shown in the host's lobby"), "address")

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
        title = game.game or tr("Private game at {address}", address=game.addresses[0])
        row = Row(title, "", game.homes[0].lower() if game.homes else "barren-1", game.homes)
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

    def _join_address(self, typed: str) -> None:
        try:
            parse_address(typed)
        except BadAddress as error:
            self._app.notify(sentence(error.reason))
            self._app.typing = self._address
        else:
            with_name(self._app, partial(starting.join, self._app, typed, password=self._password))


def _can_join(game: GameAdvert) -> bool:
    return game.protocol == LINK_VERSION and game.free_seats > 0


def _can_watch(game: GameAdvert) -> bool:
    return game.protocol == LINK_VERSION and game.phase != "over"


def _draw_title(canvas: Canvas) -> None:
    canvas.stretched("horizon", Rect(canvas.page.width - 690, canvas.window.bottom - 329, 1400, 330))
    if not canvas.is_tight:
        canvas.picture("nexar", (1244, 30), 40)
    size, left, top = canvas.flex(58, 40), canvas.flex(62, 18), canvas.flex(94, 42)
    share = size / 58
    planet = left + 444 * share, top + 34 * share
    canvas.picture("zarv", planet, 104 * share)
    for degrees in range(115, -86, -8):  # A slingshot round the planet.
        at = polar(*planet, (62 + (115 - degrees) / 20) * share, degrees)
        canvas.disc(at, 1.7 * share, fade(PLAYER["Zarv"], (135 - degrees) / 220))
    icons.glow(canvas, polar(*planet, 74 * share, -102), 56 * share, fade(PLAYER["Zarv"], 0.55))
    icons.ship(canvas, polar(*planet, 74 * share, -102), "Zarv", 170, 0.9 * share)
    canvas.spaced(left, top, "COSMIC", size, TEXT, "Light", 9 * share)
    canvas.spaced(left, top + 64 * share, "CONQUEST", size, TEXT, "ExtraBold", 3 * share)
    motto = tr("Ride gravity. Claim planets. Make it home.")
    canvas.text(left + 2, top + 118 * share, motto, 18, MUTED, room=canvas.flex(520, 408), height=32)
