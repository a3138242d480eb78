"""The tools of the organiser and the deputy."""

from collections.abc import Callable
from functools import partial

from client.app import App
from client.evening.history import draw_matches
from client.evening.paging import Pager
from client.evening.ranking_rows import draw_name
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, MUTED, RAISED, TEXT, fade
from client.overlays.confirm import ConfirmOverlay
from client.overlays.frame import frame
from client.overlays.prompt import PromptOverlay
from client.text.catalogue import tr, tr_context
from client.text.evening import REFUSALS, act_text, heat_text, problem_text, table_text, tagged
from client.ui.canvas import Canvas, Control
from client.ui.screen import Screen
from client.ui.widgets import button, heading, switch
from net.types.evening import (
    LONGEST_ANNOUNCEMENT,
    Announce,
    Evening,
    Finish,
    Move,
    NameDeputy,
    NextRound,
    Order,
    PauseAll,
    Person,
    Table,
    Withdraw,
)

_TABLES_IN_A_ROW = 4


def draw_people(
    canvas: Canvas, rect: Rect, evening: Evening, pager: Pager, choose: Callable[[Person], object] | None = None
) -> None:
    """All who have entered, and where each of them is."""
    columns = int(rect.width // 190)
    for (number, person), cell in pager.lay_out(canvas, rect, 56, list(enumerate(evening.people, 1)), columns=columns):
        place, is_missed = cell._replace(height=cell.height - 6), not (person.doing or person.withdrawn)
        canvas.box(place, fade(RAISED, 1 if choose else 0.55))
        ink, room = TEXT if person.doing and not person.withdrawn else MUTED, place.width - 20
        draw_name(canvas, (place.x + 12, place.y + 16), person.name, person.tag, 15, room, ink)
        canvas.text(
            place.x + 12, place.y + 36, _whereabouts(evening, person), 13, CAUTION if is_missed else MUTED, room=room
        )
        if choose:
            canvas.controls.append(Control(f"Person {number}", place, partial(choose, person)))


class OrganisingOverlay(Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        self._tab = "players"
        self._pager = Pager("List")

    def on_wheel(self, steps: int) -> None:
        self._pager.on_wheel(self.app.pointer, steps)

    def draw(self, canvas: Canvas) -> None:
        app, evening = self.app, self.app.attendance.evening
        rect = frame(app, canvas, 1000, 620, tr("Organise"))
        body = Rect(rect.x + 28, rect.y + 122, rect.width - 340, rect.height - 168)
        tabs = [(tr("Players"), "players"), (tr("Matches"), "matches")]
        switch(canvas, body._replace(y=rect.y + 78, height=34), "show", tabs, self._tab, self._show)
        if self._tab == "players":
            draw_people(canvas, body, evening, self._pager, lambda one: app.open(PersonOverlay(app, one.player)))
        else:
            draw_matches(canvas, body, app, evening, self._pager, striking=True)
        self._draw_orders(canvas, Rect(body.right + 20, rect.y + 78, 268, body.bottom - rect.y - 84), evening)
        problem, last = problem_text(evening), act_text(evening, evening.acts[-1]) if evening.acts else ""
        ink = CAUTION if problem else MUTED
        canvas.text(body.x, rect.bottom - 24, problem or last, 13, ink, room=rect.width - 56, height=36)

    def _draw_orders(self, canvas: Canvas, column: Rect, evening: Evening) -> None:
        send, over = self.app.attendance.send, REFUSALS["finished"]() if evening.stage == "finished" else ""
        announce, pause, skip = column._replace(height=3 * 64 + 16).rows(3, 8)
        button(canvas, announce, tr("Announce"), self._ask_line, note=tr("One line on every screen"))
        label = tr("End the pause") if evening.paused_by else tr("Pause all tables")
        toggle, note = partial(send, PauseAll(not evening.paused_by)), tr("Stops every timer")
        button(canvas, pause, label, toggle, note=note, blocked=over, name="Pause all")
        if evening.stage == "rounds" and evening.round:
            label = tr("Go on: {heat}", heat=heat_text(evening, evening.round.number + 1))
            note = tr("Without waiting for all tables")
            button(canvas, skip, label, partial(self._confirm, label, note, NextRound()), note=note, name="Go on")
        label, note = tr("Finish the evening"), tr("With the ranking as it stands")
        finish = partial(self._confirm, label, note, Finish())
        button(canvas, announce._replace(y=column.bottom - 64), label, finish, note=note, blocked=over)

    def _show(self, tab: str) -> None:
        self._tab, self._pager = tab, Pager("List")

    def _ask_line(self) -> None:
        attendance, hint = self.app.attendance, tr("Leave it empty to take the last one down.")
        PromptOverlay(
            self.app, tr("Announce"), hint, "", LONGEST_ANNOUNCEMENT, lambda text: attendance.send(Announce(text))
        ).open()

    def _confirm(self, label: str, consequence: str, order: Order) -> None:
        act = partial(_order_and_close, self.app, order)
        self.app.open(ConfirmOverlay(self.app, tr("This cannot be undone"), consequence, label, act))


class PersonOverlay(Screen):
    def __init__(self, app: App, player: bytes) -> None:
        self.app = app
        self._player = player
        self._pager = Pager("Tables")

    def on_wheel(self, steps: int) -> None:
        self._pager.on_wheel(self.app.pointer, steps)

    def draw(self, canvas: Canvas) -> None:
        evening, order = self.app.attendance.evening, partial(_order_and_close, self.app)
        person = next((one for one in evening.people if one.player == self._player), Person(self._player, ""))
        tables = evening.round.tables if evening.round else ()
        height = 48 * min(3, -(-len(tables) // _TABLES_IN_A_ROW)) + 44 * bool(tables)
        rect = frame(self.app, canvas, 600, 152 + height, tagged(person))
        grid, own = Rect(rect.x + 28, rect.y + 110, rect.width - 56, height - 40), _table_of(evening, person)
        if tables:
            heading(canvas, grid.x, grid.y - 18, tr("Move to"))
        for table, cell in self._pager.lay_out(canvas, grid, 48, tables, columns=_TABLES_IN_A_ROW) if tables else ():
            blocked = "" if table.state == "waiting" else REFUSALS["table_begun"]()
            blocked = tr("They are at this table.") if table is own else blocked
            move, name = partial(order, Move(person.player, table.number)), f"Table {table.number}"
            button(canvas, cell._replace(height=40), table_text(table.number), move, blocked=blocked, name=name)
        deputy, withdraw = grid._replace(y=rect.bottom - 66, height=42).columns(2, 12)
        if evening.is_organiser and not person.local:
            is_deputy = evening.deputy == person.name
            label = tr("Dismiss as deputy") if is_deputy else tr("Make deputy")
            name_deputy = partial(order, NameDeputy(b"" if is_deputy else person.player))
            button(canvas, deputy, label, name_deputy, tip=tr("A deputy has these tools too."))
        label = tr("Let back in") if person.withdrawn else tr("Withdraw")
        tip = "" if person.withdrawn else tr("They are no longer seated. Their points stay.")
        button(canvas, withdraw, label, partial(order, Withdraw(person.player, not person.withdrawn)), tip=tip)


def _order_and_close(app: App, order: Order) -> None:
    app.attendance.send(order)
    app.close_overlay()


def _table_of(evening: Evening, person: Person) -> Table | None:
    tables = evening.round.tables if evening.round else ()
    return next((table for table in tables if any(one.player == person.player for one in table.people)), None)


def _whereabouts(evening: Evening, person: Person) -> str:
    if person.withdrawn:
        return tr("Withdrawn")
    doing = tr_context("a person", "Playing") if person.doing == "playing" else tr_context("a person", "Here")
    table, doing = _table_of(evening, person), doing if person.doing else tr_context("a person", "Away")
    return f"{table_text(table.number)} · {doing}" if table else doing
