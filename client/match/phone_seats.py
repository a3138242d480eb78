"""What a match's screen does for the seats that it serves to browsers: it calls their players, and hands seats over."""

import math
from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import MUTED, PANEL, PLAYER, TEXT, fade
from client.match.panels.places import places_on
from client.overlays.frame import frame
from client.overlays.phone_code import show_code
from client.table.mode import Mode
from client.table.view import Button, TableView
from client.text.catalogue import tr
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.screen import Screen
from client.ui.widgets import button
from net.types.session import Session

CALL_SECONDS, CALL_EVERY = 4.0, 30.0
_ROW = 56


class PhoneCalls:
    """A locked phone cannot ring, so the screen that serves it does."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._turn: tuple[str, int] | None = None  # The home that is awaited, and after how many turns.
        self._called_at = -math.inf
        self._is_calling = False

    def follow(self, awaited: str | None, turns: int) -> bool:
        """True if the picture has changed."""
        now, before = self._app.now, (self._turn, self._is_calling)
        self._turn = (awaited, turns) if awaited else None
        if self._turn and (self._turn != before[0] or now > self._called_at + CALL_EVERY):
            self._called_at = now
            self._app.sound("chime")
        self._is_calling = self._turn is not None and now < self._called_at + CALL_SECONDS
        return before != (self._turn, self._is_calling)

    def reworded(self, view: TableView) -> TableView:
        line = view.headline
        if self._turn and view.mode in (Mode.WATCHING, Mode.PLANNING) and not line.alarm and not _is_planning(view):
            line = line._replace(text=tr("{name}, it is your turn on your phone.", name=view.people.who(self._turn[0])))
        guests = self._app.phones.status().guests
        if not line.buttons and (home := next((guest.home for guest in guests if guest.needs_code), None)):
            label = tr("A code for {name}", name=view.people.name_of(home))
            tip = tr("That phone must scan a new one to go on.")
            line = line._replace(buttons=(Button(label, partial(show_code, self._app, home), "", "primary", tip),))
        return view if line is view.headline else view._replace(headline=line)

    def draw(self, canvas: Canvas, view: TableView) -> None:
        if self._turn and self._is_calling and not _is_planning(view):
            draw_call(canvas, places_on(canvas.page).board, view.people.name_of(self._turn[0]), self._turn[0])


def draw_call(canvas: Canvas, area: Rect, name: str, home: str) -> None:
    """At the top of `area`."""
    fit = canvas.fit(tr("{name}, your turn", name=name), 34, "ExtraBold", 0.8 * area.width)
    rect = Rect(area.centre[0] - fit.width / 2 - 56, area.y + 16, fit.width + 112, 72)
    canvas.box(rect, fade(PANEL, 0.95), PLAYER[home], 36, 2)
    icons.phone(canvas, (rect.x + 48, rect.centre[1]), 19, PLAYER[home])
    canvas.block(rect.x + 78, rect.centre[1], fit, TEXT)


class PhonesOverlay(Screen):
    """Moves this computer's seats to a phone and back, as when a battery runs out."""

    def __init__(self, app: App, session: Session) -> None:
        self._app = app
        self._session = session

    def draw(self, canvas: Canvas) -> None:
        app, seats = self._app, [seat for seat in self._session.snapshot().seats if seat.local]
        guests = {guest.home: guest for guest in app.phones.status().guests}
        rect = frame(app, canvas, 760, 96 + _ROW * len(seats), tr("Phones"))
        for number, seat in enumerate(seats):
            row, guest = Rect(rect.x + 28, rect.y + 80 + _ROW * number, rect.width - 52, 44), guests.get(seat.home)
            first, second = row._replace(x=row.right - 408, width=408).columns(2, 8)
            icons.emblem(canvas, (row.x + 9, row.centre[1]), 9, seat.home)
            canvas.text(row.x + 30, row.y + 11, seat.name, 17, TEXT, "Bold", room=first.x - row.x - 40)
            where = tr("On a phone") if guest else tr("At this computer")
            canvas.text(row.x + 30, row.y + 34, where, 13, MUTED, room=first.x - row.x - 40)
            code = partial(self._show_code, seat.home)
            label = tr("New code") if guest else tr("Move to a phone")
            button(canvas, first, label, code, name=f"Code: {seat.home}")
            if guest:
                back, tip = partial(app.phones.withdraw, guest.id), tr("This screen then shows that seat's cards.")
                button(canvas, second, tr("Play it here"), back, tip=tip, name=f"Play it here: {seat.home}")
            else:
                own, tip = partial(code, in_own_browser=True), tr("The page works with a screen reader.")
                button(canvas, second, tr("Open in a browser"), own, tip=tip, name=f"Open in a browser: {seat.home}")

    def _show_code(self, home: str, *, in_own_browser: bool = False) -> None:
        self._app.close_overlay()
        show_code(self._app, home, in_own_browser=in_own_browser)


def _is_planning(view: TableView) -> bool:
    """The window's own player is busy on the board."""
    return view.mode is Mode.PLANNING and (view.preview.ship is not None or view.preview.card is not None)
