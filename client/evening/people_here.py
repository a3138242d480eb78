"""Who plays at this computer."""

from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import MUTED, RAISED, TEXT, fade
from client.overlays.confirm import ConfirmOverlay
from client.overlays.frame import frame
from client.overlays.prompt import PromptOverlay
from client.text.catalogue import tr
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
        attendance, plan = self.app.attendance, self.app.attendance.evening.plan
        names = (self.app.name, *attendance.guests)
        rect = frame(self.app, canvas, 600, 216 + _PITCH * len(names), tr("At this computer"))
        row = Rect(rect.x + 28, rect.y + 128, rect.width - 56, _PITCH - 6)
        about = tr("Everyone here sits at the same table, and has points of their own.")
        canvas.text(row.x, rect.y + 94, about, 14, MUTED, room=row.width, height=44)
        for number, name in enumerate(names):
            canvas.box(row, fade(RAISED, 0.55))
            ink = TEXT if name in attendance.names else MUTED
            canvas.text(row.x + 14, row.centre[1], name, 16, ink, "SemiBold", room=row.width - 190)
            place = Rect(row.right - 164, row.y + 4, 160, row.height - 8)
            if number:
                button(canvas, place, tr("Remove"), partial(attendance.remove_guest, name), name=f"Remove {number}")
            elif attendance.sits_out:
                button(canvas, place, tr("Deal me in"), partial(attendance.sit_out, False))
            elif name not in attendance.names:
                button(canvas, place, tr("Deal me in"), partial(attendance.add_guest, name))
            else:
                tip = tr("Nobody at this computer is seated. Their points stay.")
                button(canvas, place, tr("Sit out"), partial(attendance.sit_out, True), tip=tip)
            row = row._replace(y=row.y + _PITCH)
        leave, add = row._replace(y=rect.bottom - 66).columns(2, 12)
        button(canvas, leave, tr("Leave the evening"), self._ask_to_leave)
        full = tr("A table has no more seats.") if plan and len(names) >= most_seats(plan.options) else ""
        button(canvas, add, tr("Add a person"), self._ask_name, "end_turn", style="primary", blocked=full)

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
