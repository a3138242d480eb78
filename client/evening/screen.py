"""The evening: the room's ranking beside the next round's tables."""

import math
from functools import partial

from client.app import App
from client.evening.ranking_rows import RankingList, draw_column_titles, draw_name, evening_title
from client.evening.tables import draw_join_button
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, CLEAR, EDGE, MUTED, RAISED, TEXT, fade
from client.overlays.frame import frame
from client.overlays.prompt import PromptOverlay, with_name
from client.text.catalogue import tr, tr_context, tr_plural
from client.text.reasons import sentence
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.rows import draw_more
from client.ui.screen import Screen
from client.ui.widgets import button, heading, panel
from net.types.evening import LONGEST_EVENING_NAME, EveningTable, NameEvening, NewEvening, UndoNewEvening

_TABLE_PITCH = 104


class EveningOverlay(Screen):
    place = "evening"

    def __init__(self, app: App) -> None:
        self.app = app
        self._attendance = app.attendance
        self._list = RankingList(32, 16)
        self._tables_scrolled = 0

    def on_wheel(self, steps: int) -> None:
        if self.app.pointer and self.app.pointer[0] > 0.55 * self.app.canvas.page.width:
            self._tables_scrolled += steps
        else:
            self._list.scroll(steps)

    def draw(self, canvas: Canvas) -> None:
        evening = self._attendance.evening
        rect = frame(self.app, canvas, 1216, 664, evening_title(evening))
        ranking = Rect(rect.x + 28, rect.y + 122, canvas.flex(620, 480), rect.height - canvas.flex(216, 204))
        buttons = ranking._replace(y=rect.bottom - canvas.flex(64, 54), height=40)
        ink = CAUTION if evening.problem else MUTED
        canvas.text(ranking.x, rect.y + 71, self._status(), 13, ink, room=rect.width - 56, height=24)
        heading(canvas, ranking.x, ranking.y - 18, tr("Ranking"))
        draw_column_titles(canvas, ranking.right, ranking.y - 18, 16)
        about = tr("Everyone starts at 1000. Placing above other people raises it, the more so if they are strong.")
        canvas.controls.append(Control("Rating", Rect(ranking.right - 64, ranking.y - 30, 64, 24), tip=about))
        above, below = self._list.draw(canvas, ranking, evening)
        at = ranking.centre[0], ranking.bottom + 2
        draw_more(canvas, at, above, below, lambda way: self._list.scroll(way * self._list.visible))
        self._draw_organising(canvas, buttons.columns(3, canvas.flex(10, 6)))
        divide = ranking.right + canvas.flex(22, 14)
        canvas.line((divide, ranking.y - 28), (divide, buttons.bottom), fade(EDGE, 0.7))
        left = divide + canvas.flex(18, 12)
        self._draw_tables(canvas, Rect(left, ranking.y, rect.right - 28 - left, buttons.bottom - ranking.y))

    def _status(self) -> str:
        evening = self._attendance.evening
        if evening.problem:
            return sentence(evening.problem)
        matches = tr_plural("{count} match", "{count} matches", len(evening.matches))
        if not evening.computers:
            return tr("{matches} · No other computer has the game open just now", matches=matches)
        return tr_plural(
            "{matches} · Results are shared with {count} other computer",
            "{matches} · Results are shared with {count} other computers",
            evening.computers,
            matches=matches,
        )

    def _draw_organising(self, canvas: Canvas, places: list[Rect]) -> None:
        evening = self._attendance.evening
        button(canvas, places[0], tr("Name the evening"), self._ask_name, "name_evening")
        blocked = "" if evening.matches else tr("No match has been played yet.")
        tip = tr("Starts the ranking afresh, on every computer.")
        button(canvas, places[1], tr("New evening"), self._ask_new, "new_evening", blocked=blocked, tip=tip)
        if evening.can_undo:
            undo, tip = partial(self._attendance.send, UndoNewEvening()), tr("Counts the earlier matches again.")
            button(canvas, places[2], tr("Undo new evening"), undo, "undo_evening", tip=tip)

    def _draw_tables(self, canvas: Canvas, rect: Rect) -> None:
        attendance, own = self._attendance, self._attendance.own_table
        tables, visible = attendance.evening.tables, int((rect.height - 88) // _TABLE_PITCH)
        heading(canvas, rect.x, rect.y - 18, tr("Next round"))
        near_own = tables.index(own) - 1 if own else 0
        first = max(0, min(near_own + self._tables_scrolled, len(tables) - visible))
        self._tables_scrolled = self._tables_scrolled and first - near_own
        if len(tables) > visible:
            shown = tr("{first} to {last} of {total}", first=first + 1, last=first + visible, total=len(tables))
            canvas.text(rect.right, rect.y - 18, shown, 13, MUTED, align="right", room=160)
        for index, table in enumerate(tables[first : first + visible]):
            place = rect._replace(y=rect.y + _TABLE_PITCH * index, height=_TABLE_PITCH - 8)
            self._draw_table(canvas, place, table, first + index + 1)
        if not tables:
            canvas.picture("barren-2", (rect.centre[0], rect.y + 130), 96, fade(TEXT, 0.6))
            none = tr("Tables are suggested once two or more people on this network have the game open.")
            canvas.paragraph(rect.centre[0], rect.y + 210, none, 340, 14, MUTED, "middle", height=160)
        elif playing := sum(one.doing == "playing" for table in tables for one in table.members):
            note = tr_plural(
                "{count} person is still playing. Wait for their result to mix the tables.",
                "{count} people are still playing. Wait for their results to mix the tables.",
                playing,
            )
            canvas.paragraph(rect.x, rect.bottom - 80, note, rect.width, 13, CAUTION, height=44)
        else:
            note = tr("People of like rank sit together, and meet again as seldom as possible.")
            canvas.paragraph(rect.x, rect.bottom - 80, note, rect.width, 13, MUTED, height=44)
        place = Rect(rect.x, rect.bottom - 40, round(0.4 * rect.width), 40)
        if attendance.sits_out or not self.app.has_name:
            button(
                canvas, place, tr("Deal me in"), partial(with_name, self.app, partial(self._sit_out, False)), "sit_out"
            )
        else:
            tip = tr("No table is suggested for you. Your results stay.")
            button(canvas, place, tr("Sit out"), partial(self._sit_out, True), "sit_out", tip=tip)
        if own:
            draw_join_button(
                canvas, place._replace(x=place.right + 12, width=rect.width - place.width - 12), self.app, own
            )

    def _draw_table(self, canvas: Canvas, rect: Rect, table: EveningTable, number: int) -> None:
        me = self._attendance.evening.me
        ours = me in table.players
        canvas.box(rect, RAISED if ours else fade(RAISED, 0.45), ACTION if ours else CLEAR, 10, 1.3)
        canvas.picture(("zarv", "cyra", "nexar", "vora")[(number - 1) % 4], (rect.x + 48, rect.y + 38), 56)
        canvas.text(rect.x + 48, rect.y + 77, tr("Table {number}", number=number), 14, TEXT, "Bold", "middle", room=88)
        columns = math.ceil(max(4, len(table.members)) / 2)
        room = (rect.width - 104) / columns - 12
        for index, member in enumerate(table.members):
            x, y = rect.x + 104 + (room + 12) * (index % columns), rect.y + 24 + 42 * (index // columns)
            draw_name(canvas, x, y, member.name, member.tag, 15, room, TEXT)
            if member.doing == "playing":
                canvas.text(x, y + 17, tr_context("a person", "Playing"), 13, CAUTION, room=room, height=18)
            elif member.seated:
                icons.tick(canvas, (x + 6, y + 17), MUTED)
                if columns == 2:
                    canvas.text(x + 18, y + 17, tr("At the table"), 13, MUTED, room=room - 18, height=18)
            elif member.player == me:
                canvas.text(x, y + 17, tr("You"), 13, ACTION, room=room, height=18)

    def _sit_out(self, out: bool) -> None:
        self._attendance.sits_out = out

    def _ask_name(self) -> None:
        hint, name = tr("Every computer shows it above the ranking."), self._attendance.evening.name
        PromptOverlay(
            self.app,
            tr("Name the evening"),
            hint,
            name,
            LONGEST_EVENING_NAME,
            lambda text: self._attendance.send(NameEvening(text)),
        ).open()

    def _ask_new(self) -> None:
        hint = tr("The ranking starts afresh for everyone. Give it a name, if you like.")
        PromptOverlay(
            self.app,
            tr("New evening"),
            hint,
            "",
            LONGEST_EVENING_NAME,
            lambda text: self._attendance.send(NewEvening(text)),
        ).open()


class EveningPanel:
    """The ranking on the result screen, with the way to the next table."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._rect = Rect(0, 0, 0, 0)
        self._list = RankingList(24, 14)

    def scroll(self, steps: int) -> None:
        if self._app.pointer and self._rect.holds(self._app.pointer):
            self._list.scroll(steps)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        app, self._rect, evening = self._app, rect, self._app.attendance.evening
        panel(canvas, rect)
        canvas.text(
            rect.x + 16, rect.y + 24, evening_title(evening), 14, TEXT, "Bold", room=rect.width - 200, height=32
        )
        if evening.standings:
            draw_column_titles(canvas, rect.right - 10, rect.y + 24, 14)
        self._list.draw(canvas, Rect(rect.x + 8, rect.y + 42, rect.width - 18, rect.height - 96), evening)
        table, place = app.attendance.own_table, Rect(rect.x + 8, rect.bottom - 46, rect.width - 16, 38)
        if table:
            place = place._replace(width=place.width / 2 - 4)
            draw_join_button(canvas, place._replace(x=place.right + 8), app, table, style="plain")
        button(canvas, place, tr("The evening"), lambda: app.open(EveningOverlay(app)), "evening")
