"""Copy invite: puts the table's invite on the clipboard, and says what else a friend at home needs."""

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, EDGE, MUTED, SPACE, TEXT
from client.overlays.frame import frame
from client.text.catalogue import tr
from client.text.reasons import sentence
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.screen import Screen
from client.ui.text_field import TextField
from client.ui.widgets import button, heading, text_entry
from net.types.addresses import BadAddress, parse_address
from net.types.invite import Invite
from net.types.requests import InviteFriend
from net.types.session import Session

_ROOM = 700


class InviteOverlay(Screen):
    """The clipboard follows the invite for as long as this is open."""

    def __init__(self, app: App, session: Session) -> None:
        self._app = app
        self._session = session
        self._snapshot = session.snapshot()
        self._copied: Invite | None = None
        self._problem = ""
        public = self._snapshot.public
        typed = "{}:{}".format(*public).removesuffix(":0") if public else ""
        self._address = TextField(260, self._use_address, typed, modal=True)
        session.send(InviteFriend(public))

    def tick(self) -> bool:
        before, self._snapshot = self._snapshot, self._session.snapshot()
        invite = self._snapshot.invite
        if self._snapshot.invited and invite and invite != self._copied:  # Not before it has its password.
            self._copied = invite
            self._app.window.set_clipboard_text(invite.text)
            return True
        return before is not self._snapshot

    def draw(self, canvas: Canvas) -> None:
        snapshot = self._snapshot
        rect = frame(self._app, canvas, _ROOM + 56, 452, tr("Invite a friend at home"))
        left, top = rect.x + 28, rect.y + 76
        canvas.box(Rect(left, top, _ROOM, 76), SPACE, EDGE)
        if self._copied:
            icons.tick(canvas, (left + 30, top + 38))
            copied = tr("The invite is copied. Send it to your friend, who pastes it into the game's first screen.")
            canvas.text(left + 56, top + 38, copied, 17, TEXT, "SemiBold", room=_ROOM - 76, height=68)
        heading(canvas, left, top + 106, tr("Password"))
        canvas.paragraph(left, top + 132, self._about_password(), _ROOM - 212, 14, TEXT, height=48)
        if snapshot.password:
            chip = Rect(left + _ROOM - 200, top + 104, 200, 48)
            canvas.box(chip, SPACE, EDGE)
            canvas.text(*chip.centre, snapshot.password, 24, TEXT, "Bold", "middle")
        heading(canvas, left, top + 198, tr("The way to this computer"), _ROOM)
        way = tr(
            "On the same VPN, such as Tailscale, nothing more is needed. Otherwise have your router forward "
            "TCP port {port} to {address}, and type the public address that the router shows.",
            port=snapshot.port,
            address=next(iter(snapshot.addresses), ""),
        )
        canvas.paragraph(left, top + 224, way, _ROOM, 14, TEXT, height=68)
        entry = Rect(left, rect.bottom - 84, _ROOM - 212, 40)
        text_entry(canvas, entry, "Public address", self._address, tr("Public address, such as 203.0.113.7"))
        again = entry._replace(x=entry.right + 12, width=200)
        button(canvas, again, tr("Copy invite"), self._address.submit, style="primary", name="Copy again")
        colour = CAUTION if self._problem else MUTED
        canvas.text(left, entry.bottom + 22, self._problem or self._leads_to(), 13, colour, room=_ROOM, height=36)

    def _about_password(self) -> str:
        if not self._snapshot.locked:
            return tr("This table has none, so anyone who finds it can join or watch.") if self._copied else ""
        return tr("The invite lets your friend in. Anyone else must type the password.")

    def _leads_to(self) -> str:
        addresses = ["{}:{}".format(*address) for address in self._copied.addresses[:3]] if self._copied else []
        return tr("It leads to {addresses}", addresses="   ".join(addresses)) if addresses else ""

    def _use_address(self, typed: str) -> None:
        try:
            self._session.send(InviteFriend(parse_address(typed, 0) if typed.strip() else None))
        except BadAddress as error:
            self._problem, self._app.typing = sentence(error.reason), self._address
        else:
            self._problem, self._copied = "", None
