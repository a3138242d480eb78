"""The evening: its ranking, and beside it the tables, the matches or the podium."""

from functools import partial

from client.app import App
from client.evening.cards import CARD_HEIGHT, draw_card, table_card
from client.evening.entry import draw_join_button, is_at_a_table, is_running, join_evening, open_offers
from client.evening.export import chat_text, save_and_tell
from client.evening.history import draw_acts, draw_matches
from client.evening.organising import OrganisingOverlay, draw_people
from client.evening.paging import Pager
from client.evening.people_here import PeopleHereOverlay
from client.evening.planning import plan_evening
from client.evening.podium import draw_podium
from client.evening.ranking_rows import draw_progress, draw_ranking
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, MUTED
from client.overlays.frame import frame
from client.overlays.listing import ListOverlay
from client.overlays.prompt import with_name
from client.text import evening as words
from client.text.catalogue import tr, tr_plural
from client.text.house_rules import rules_summary
from client.ui.canvas import Canvas, Control
from client.ui.rows import Row
from client.ui.screen import Screen
from client.ui.widgets import button, heading, switch
from net import connect
from net.types.evening import Evening, NextRound


class EveningOverlay(Screen):
    place = "evening"
    announces = True

    def __init__(self, app: App, past: Evening | None = None) -> None:
        """Shows today's evening, unless given a `past` one."""
        self.app = app
        self._past = past
        self._ranking, self._side = Pager("Ranking"), Pager("Side")
        self._tab = ""  # Until one is chosen, the first that the evening has.

    @property
    def evening(self) -> Evening:
        return self._past or self.app.attendance.evening

    def on_wheel(self, steps: int) -> None:
        for pager in (self._ranking, self._side):
            pager.on_wheel(self.app.pointer, steps)

    def draw(self, canvas: Canvas) -> None:
        evening = self.evening
        rect = frame(self.app, canvas, 1216, 680, words.evening_title(evening))
        foot = Rect(rect.x + 28, rect.bottom - canvas.flex(64, 54), rect.width - 56, 42)
        top = self._draw_news(canvas, foot._replace(y=rect.y + 60, height=22))
        left, right = foot._replace(y=top, height=foot.y - 10 - top).columns(2, canvas.flex(28, 16))
        self._draw_ranking(canvas, left)
        self._draw_side(canvas, right)
        self._draw_tools(canvas, foot._replace(width=left.width))
        if not self._past:
            self._draw_next_step(canvas, foot._replace(x=right.x, width=right.width))

    def _draw_news(self, canvas: Canvas, line: Rect) -> float:
        """Returns the y under it."""
        evening = self.evening
        about = [words.day_of(evening)] if self._past else []
        about.append(words.stage_text(evening))
        if evening.plan:
            about.append(tr("Organised by {name}", name=evening.organiser))
            canvas.controls.append(
                Control("About", line._replace(width=line.width / 2), tip=rules_summary(evening.plan.options))
            )
        if not self._past:
            linked = tr_plural("{count} other computer", "{count} other computers", evening.computers)
            about.append(linked if evening.computers else tr("No other computer is here"))
        canvas.text(line.x, line.centre[1], " · ".join(about), 14, MUTED, room=line.width)
        y = line.bottom + 6
        for news in filter(None, (words.problem_text(evening), "" if self._past else words.organiser_says(evening))):
            banner = line._replace(y=y, height=42)
            canvas.box(banner, edge=CAUTION)
            canvas.text(
                banner.x + 14, banner.centre[1], news, 15, CAUTION, "SemiBold", room=banner.width - 28, height=38
            )
            y = banner.bottom + 4
        return y + 4

    def _draw_ranking(self, canvas: Canvas, rect: Rect) -> None:
        evening, y = self.evening, rect.y + 16
        if evening.missing:
            canvas.text(rect.x, y - 4, words.partial_text(evening), 14, CAUTION, "SemiBold", room=rect.width)
            draw_progress(canvas, rect._replace(y=y + 12, height=4), evening)
        else:
            heading(canvas, rect.x, y, tr("Ranking"))
            canvas.text(rect.right - 10, y, tr("Points"), 13, MUTED, align="right", room=120)
            canvas.controls.append(Control("Points", Rect(rect.right - 80, rect.y, 80, 32), tip=words.points_rule()))
        rows = rect._replace(y=rect.y + 40, height=rect.height - 40)
        for row, place in draw_ranking(canvas, rows, evening, self._ranking, 17):
            tip = tr("Ties go by the opponents' points: {points}", points=row.opponents)
            canvas.controls.append(Control("Tie-break", place, tip=tip))

    def _draw_side(self, canvas: Canvas, rect: Rect) -> None:
        evening = self.evening
        tabs = [(tr("Podium"), "podium")] * bool(evening.podium) + [(tr("Tables"), "tables")] * bool(evening.round)
        tabs += [(tr("Players"), "players")] * (evening.stage == "gathering")
        tabs += [(tr("Matches"), "matches")] * (evening.stage != "gathering") + [(tr("Log"), "log")] * bool(
            evening.plan
        )
        tab = self._tab if self._tab in (name for _, name in tabs) else tabs[0][1]
        if evening.plan:
            switch(canvas, rect._replace(height=32), "show", tabs, tab, self._show)
        else:
            heading(canvas, rect.x, rect.y + 16, tr("Matches"))
        rect = rect._replace(y=rect.y + 41, height=rect.height - 41)
        if tab == "podium":
            draw_podium(canvas, rect, evening)
        elif tab == "players":
            draw_people(canvas, rect, evening, self._side)
        elif tab == "matches":
            draw_matches(canvas, rect, self.app, evening, self._side)
        elif tab == "log":
            draw_acts(canvas, rect, evening, self._side)
        elif evening.round:
            tables = sorted(evening.round.tables, key=lambda table: table != evening.own_table)
            for table, place in self._side.lay_out(canvas, rect, CARD_HEIGHT * 15 + 6, tables):
                card, ours = table_card(evening, table), table == evening.own_table
                draw_card(canvas, place._replace(height=place.height - 6), card, 15, ours=ours)

    def _draw_tools(self, canvas: Canvas, row: Rect) -> None:
        app, evening = self.app, self.evening
        copy, save = row._replace(width=0.56 * row.width).columns(2, 8)
        empty = "" if evening.standings else tr("No match has finished yet")
        tip = tr("The ranking as text, for a group chat")
        button(canvas, copy, tr("Copy"), lambda: app.copy(chat_text(evening)), blocked=empty, tip=tip)
        tip = tr("The ranking as a picture and a CSV file")
        button(canvas, save, tr("Save"), partial(save_and_tell, app, evening), blocked=empty, tip=tip)
        if not self._past:
            place = row._replace(x=save.right + 8, width=row.right - save.right - 8)
            button(canvas, place, tr("Past evenings"), partial(open_past_evenings, app))

    def _draw_next_step(self, canvas: Canvas, row: Rect) -> None:
        """Up to two plain buttons, and then the main one, or what is awaited."""
        app, attendance, evening = self.app, self.app.attendance, self.evening
        first, second = row._replace(width=0.58 * row.width).columns(2, 8)
        main = row._replace(x=second.right + 8, width=row.right - second.right - 8)
        if is_running(evening):
            button(
                canvas, first, tr("At this computer"), partial(with_name, app, lambda: app.open(PeopleHereOverlay(app)))
            )
        elif evening.plan:
            button(canvas, first, tr("Leave the evening"), attendance.leave, tip=tr("It stays under Past evenings."))
        if evening.may_organise:
            button(canvas, second, tr("Organise"), lambda: app.open(OrganisingOverlay(app)))
        elif evening.plan:
            main = row._replace(x=second.x, width=row.right - second.x)
        if is_running(evening):
            self._draw_turn(canvas, main)
        elif offers := open_offers(evening):
            label, join = tr("Join {name}", name=offers[0].plan.name), partial(join_evening, app, offers[0])
            button(canvas, main if evening.plan else row, label, join, "end_turn", style="primary", name="Join evening")
        elif not evening.plan:
            button(canvas, main, tr("Organise an evening"), partial(plan_evening, app))

    def _draw_turn(self, canvas: Canvas, rect: Rect) -> None:
        app, attendance, evening = self.app, self.app.attendance, self.evening
        own, table = evening.own_table, attendance.own_table
        if evening.stage == "gathering" and evening.may_organise:
            here = sum(bool(person.doing) and not person.withdrawn for person in evening.people)
            blocked, start = words.REFUSALS["too_few"]() if here < 2 else "", partial(attendance.send, NextRound())
            button(canvas, rect, tr("Start heat 1"), start, "end_turn", style="primary", blocked=blocked)
        elif own and app.session and is_at_a_table(app) and app.session.snapshot().switches.table == own.id:
            button(canvas, rect, tr("Back to your table"), app.close_overlay, "end_turn", style="primary")
        elif table:
            draw_join_button(canvas, rect, app, table)
        elif attendance.sits_out and not words.withdrawal(evening):
            deal_in = partial(with_name, app, partial(attendance.sit_out, False))
            if evening.may_organise:  # An organiser who sits out means to.
                button(canvas, rect, tr("Deal me in"), deal_in)
            else:
                button(canvas, rect, tr("Deal me in"), deal_in, "end_turn", style="primary")
        else:
            canvas.text(
                *rect.centre, words.awaited_text(evening), 14, MUTED, "Medium", "middle", rect.width, rect.height
            )

    def _show(self, tab: str) -> None:
        self._tab, self._side = tab, Pager("Side")


def open_evening(app: App) -> None:
    app.attendance.open()
    if not isinstance(app.screens[-1], EveningOverlay):
        app.open(EveningOverlay(app))


def open_past_evenings(app: App) -> None:
    def row(evening: Evening) -> Row:
        title = " · ".join(filter(None, (words.day_of(evening), evening.name)))
        outcome = words.partial_text(evening) or words.winners_text(evening.podium) or words.stage_text(evening)
        note, show = f"{words.player_count(len(evening.standings))} · {outcome}", EveningOverlay(app, evening)
        return Row(title, note, "zarv", (), tr("Open"), partial(app.open, show), crowned=bool(evening.plan))

    rows = [row(evening) for evening in connect.past_evenings(app.config.data_dir)]
    app.open(ListOverlay(app, tr("Past evenings"), lambda: rows, tr("Every evening is kept here.")))
