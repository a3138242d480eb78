"""The code that gives a seat to a browser. It is valid only while it is on show."""

import threading
from urllib.parse import urlsplit

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, EDGE, MUTED, SPACE, TEXT
from client.overlays.frame import frame
from client.phones.status import GuestStatus
from client.text.catalogue import tr
from client.text.reasons import sentence
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.qr import draw_qr
from client.ui.screen import Screen
from client.ui.widgets import button
from net.types.reasons import Reason

_SIDE, _ROOM = 400, 456
_PATIENCE = 45.0  # For this phone, when others have got through.


class PhoneCodeOverlay(Screen):
    def __init__(self, app: App, guest_id: str, *, in_own_browser: bool = False, seatless: bool = False) -> None:
        """A `seatless` code is for the evening, and has done its work once the guest has a name."""
        self._app = app
        self._guest = GuestStatus(guest_id)
        self._seatless = seatless
        self._in_own_browser = in_own_browser
        self._advise_at = app.now + _PATIENCE
        self._trouble = ""
        self._has_shown_code = False

    def tick(self) -> bool:
        app, status, before = self._app, self._app.phones.status(), (self._guest, self._trouble)
        guest = next((guest for guest in status.guests if guest.id == self._guest.id), None)
        has_place = guest and (guest.home or (guest.name and self._seatless))
        if guest is None or (self._has_shown_code and guest.claimed and has_place and not guest.url):
            if app.screens[-1] is self:
                app.sound("pop")
                app.close_overlay()
            return True
        if guest.url and self._in_own_browser and not self._has_shown_code:
            _open_in_browser(guest.local_url)
        self._has_shown_code |= bool(guest.url)
        self._guest = guest
        self._trouble = status.problem or self._advice(status.unreached or app.now > self._advise_at)
        return before != (self._guest, self._trouble)

    def on_leave(self) -> None:
        self._app.phones.withdraw_code(self._guest.id)

    def draw(self, canvas: Canvas) -> None:
        guest = self._guest
        title = tr("A code for {name}", name=guest.name) if self._is_renewal else tr("Add a phone")
        rect = frame(self._app, canvas, _SIDE + _ROOM + 84, _SIDE + 104, title)
        square = Rect(rect.x + 28, rect.y + 76, _SIDE, _SIDE)
        column = square._replace(x=square.right + 28, width=_ROOM)
        if guest.url:
            draw_qr(canvas, square, guest.url)
            self._draw_ways_in(canvas, column)
        else:
            _draw_progress(canvas, square, guest)
        note = self._trouble or tr("The code works once. This computer holds that seat's cards, and never shows them.")
        colour = CAUTION if self._trouble else MUTED
        canvas.paragraph(column.x, column.y + 240, note, _ROOM, 14, colour, height=116)
        place = column._replace(y=column.bottom - 40, height=40)
        button(canvas, place, tr("Withdraw the code"), self._withdraw)

    @property
    def _is_renewal(self) -> bool:
        return bool(self._guest.name and (self._guest.home or self._guest.url))

    def _draw_ways_in(self, canvas: Canvas, column: Rect) -> None:
        how = tr("Scan this with a phone that is on the same Wi-Fi. There is nothing to install.")
        how = tr("Your seat is opening in this computer's browser.") if self._in_own_browser else how
        canvas.text(column.x, column.y + 38, how, 20, TEXT, "SemiBold", room=_ROOM, height=80)
        canvas.text(column.x, column.y + 104, tr("Or type this into a browser, as one line:"), 14, MUTED, room=_ROOM)
        box = Rect(column.x, column.y + 124, _ROOM, 84)
        canvas.box(box, SPACE, EDGE)
        site, mark, code = self._guest.short_url.partition("#")
        for shift, text in ((-16, site + mark), (16, code)):
            canvas.text(box.centre[0], box.centre[1] + shift, text, 20, TEXT, "Bold", "middle", room=_ROOM - 16)

    def _advice(self, is_overdue: bool) -> str:
        site = urlsplit(self._guest.url)
        if not self._guest.url or self._in_own_browser:
            return ""
        if site.hostname == "127.0.0.1" and not self._app.config.interface:
            return sentence(Reason("offline"))
        advice = tr(
            "The phone has not got through yet. Put it on this computer's Wi-Fi, not a guest network, and turn its "
            "mobile data off. Then let TCP port {port} through this computer's firewall.",
            port=site.port,
        )
        return advice if is_overdue else ""

    def _withdraw(self) -> None:
        if not (self._guest.home or self._is_renewal):  # Also from a phone that has scanned it, and has no seat yet.
            self._app.phones.withdraw(self._guest.id)
        self._app.close_overlay()


def add_phone(app: App, home: str | None = None) -> None:
    """Without a `home`, the guest is for the evening, which will seat them."""
    app.open(PhoneCodeOverlay(app, app.phones.add(home), seatless=home is None))


def renew_code(app: App, guest_id: str) -> None:
    app.phones.renew(guest_id)
    app.open(PhoneCodeOverlay(app, guest_id, seatless=True))


def show_code(app: App, home: str, *, in_own_browser: bool = False) -> None:
    """For a seat at this computer, whether a browser has it already or not."""
    if guest := next((guest for guest in app.phones.status().guests if guest.home == home), None):
        app.phones.renew(guest.id)
    app.open(PhoneCodeOverlay(app, guest.id if guest else app.phones.lend(home), in_own_browser=in_own_browser))


def _open_in_browser(url: str) -> None:
    import webbrowser  # Here, so that the first screen does not wait for it.

    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()  # Some do not return.


def _draw_progress(canvas: Canvas, square: Rect, guest: GuestStatus) -> None:
    canvas.box(square, SPACE, EDGE)
    x, y = square.centre
    icons.phone(canvas, (x, y - 50), 56, TEXT if guest.claimed else EDGE)
    if guest.claimed:
        icons.tick(canvas, (x, y - 52))
        text = tr("Waiting for a free seat…") if guest.name else tr("Connected. Now type a name on the phone.")
        canvas.text(x, y + 60, text, 17, TEXT, "SemiBold", "middle", room=square.width - 48, height=72)
