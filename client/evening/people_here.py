"""Who plays at this computer."""

from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import MUTED, RAISED, TEXT, fade
from client.overlays.confirm import ConfirmOverlay
from client.overlays.frame import frame
from client.overlays.phone_code import add_phone, renew_code
from client.overlays.prompt import PromptOverlay
from client.text.catalogue import tr
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.screen import Screen
from client.ui.widgets import button
from core.setup import most_seats
from net.types.text import LONGEST_NAME, clean_name

_PITCH = 48


class PeopleHereOverlay(Screen):
    def __init__(self, app: App) -> None:
        self.app = app

    def draw(self, canvas: Canvas) -> None:
        app, attendance, plan = self.app, self.app.attendance, self.app.attendance.evening.plan
        phones = {guest.name: guest.id for guest in app.phones.status().guests if guest.name and not guest.lent}
        names = tuple(dict.fromkeys((app.name, *attendance.guests, *phones)))
        rect = frame(app, canvas, 720, 192 + _PITCH * len(names), tr("At this computer"))
        pitch = (rect.height - 192) / len(names)  # Less than usual, if large text leaves little room.
        row = Rect(rect.x + 28, rect.y + 116, rect.width - 56, pitch - 4)
        about = tr("Everyone here sits at the same table, and has points of their own.")
        canvas.text(row.x, rect.y + 88, about, 14, MUTED, room=row.width, height=44)
        full = tr("A table has no more seats.") if plan and len(attendance.names) >= most_seats(plan.options) else ""
        for number, name in enumerate(names):
            canvas.box(row, fade(RAISED, 0.55))
            ink, left = TEXT if name in attendance.names else MUTED, row.x + 14
            place = Rect(row.right - 164, row.y + 2, 162, row.height - 4)
            spare = place._replace(x=place.x - place.width - 6) if number and name in phones else place
            if spare != place:
                icons.phone(canvas, (left + 7, row.centre[1]), 11, ink)
                tip, left = tr("For another phone, or if the page was closed."), left + 24
                code = partial(renew_code, app, phones[name])
                button(canvas, spare, tr("New code"), code, tip=tip, name=f"New code {number}")
            canvas.text(left, row.centre[1], name, 16, ink, "SemiBold", room=spare.x - left - 12)
            if number:
                button(canvas, place, tr("Remove"), partial(self._remove, name, phones), name=f"Remove {number}")
            elif name not in attendance.names:
                button(canvas, place, tr("Deal me in"), partial(attendance.sit_out, False), blocked=full)
            else:
                tip = tr("Nobody at this computer is seated. Their points stay.")
                tip = tr("Only the phones play, and this screen shows the board to everyone.") if phones else tip
                button(canvas, place, tr("Sit out"), partial(attendance.sit_out, True, phones), tip=tip)
            row = row._replace(y=row.y + pitch)
        leave, person, phone = row._replace(y=rect.bottom - 64, height=42).columns(3, 12)
        button(canvas, leave, tr("Leave the evening"), self._ask_to_leave)
        tip = tr("Seat another person at this computer.")
        button(canvas, person, tr("Add a person"), self._ask_name, blocked=full, tip=tip)
        tip = tr("A guest plays in their phone's browser.")
        button(canvas, phone, tr("Add a phone"), partial(add_phone, app), blocked=full, tip=tip)

    def _remove(self, name: str, phones: dict[str, str]) -> None:
        if name in phones:
            self.app.phones.withdraw(phones[name])
        self.app.attendance.remove_guest(name)

    def _ask_name(self) -> None:
        PromptOverlay(self.app, tr("Add a person"), tr("The other players see it."), "", LONGEST_NAME, self._add).open()

    def _add(self, typed: str) -> None:
        name, here = clean_name(typed), (self.app.name, *self.app.attendance.guests)
        if name.casefold() in (other.casefold() for other in here):
            self.app.notify(tr("{name} is already at this computer.", name=name))
        elif name:
            self.app.attendance.add_guest(name)

    def _ask_to_leave(self) -> None:
        def leave() -> None:
            self.app.attendance.leave()
            self.app.close_overlay()
            self.app.close_overlay()

        stays = tr("Your points stay, and you can join again.")
        self.app.open(ConfirmOverlay(self.app, tr("Leave the evening?"), stays, tr("Leave the evening"), leave))
