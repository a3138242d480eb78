"""Starting an organised evening: its name, and the rules of all its tables."""

from functools import partial
from typing import Any

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import MUTED
from client.lobby.house_rules import draw_choices
from client.lobby.preset_cards import draw_presets
from client.lobby.single_rules import SingleRulesOverlay
from client.overlays.frame import frame
from client.overlays.prompt import with_name
from client.text.catalogue import tr
from client.text.house_rules import TIMER
from client.ui.canvas import Canvas
from client.ui.screen import Screen
from client.ui.text_field import TextField
from client.ui.widgets import button, switch, text_entry
from core.options import Options
from net.types.evening import LONGEST_EVENING_NAME, Plan
from net.types.switches import Switches

_HEATS = (1, 2, 3, 4, 5, 6, 8)


class PlanningOverlay(Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        last, name = app.settings, tr("{name}'s evening", name=app.name)[:LONGEST_EVENING_NAME]
        self._plan = Plan(name, last.rules._replace(teams=0), last.timer, switches=Switches(routes=last.routes))
        self._name = TextField(LONGEST_EVENING_NAME, lambda _: None)

    def draw(self, canvas: Canvas) -> None:
        plan, rect = self._plan, frame(self.app, canvas, 640, 500, tr("Organise an evening"))
        column = Rect(rect.x + 28, rect.y + 78, rect.width - 56, 40)
        text_entry(canvas, column, "Name", self._name, plan.name)
        presets = column._replace(y=column.bottom + 12, height=134)
        draw_presets(canvas, presets, plan.options, self._choose_preset, "")
        rows = column._replace(y=presets.bottom + 12, height=136).rows(3, 14)
        for row, title in zip(rows, (tr("Heats before the final"), TIMER.title(), tr("Teams")), strict=True):
            canvas.text(row.x, row.centre[1], title, 14, MUTED, room=row.width - 352, height=row.height)
        heats, timer, teams = (row._replace(x=row.right - 340, width=340) for row in rows)
        tip = tr("In a heat, everyone plays one match. Then the best play the final.")
        counts = [(str(count), count) for count in _HEATS]
        switch(canvas, heats, "heats", counts, plan.rounds, partial(self._change, "rounds"), tip=tip)
        draw_choices(canvas, timer, "timer", TIMER, plan.timer, partial(self._change, "timer"), "", TIMER.tip())
        choices = [(tr("No teams"), 0), (tr("Two teams a table"), 2)]
        switch(canvas, teams, "teams", choices, plan.options.teams, self._choose_teams)
        custom, start = column._replace(y=rect.bottom - 68, height=44).columns(2, 12)
        rules = SingleRulesOverlay(self.app, lambda: self._plan.options, partial(self._change, "options"))
        button(canvas, custom, tr("Custom rules"), partial(self.app.open, rules))
        button(canvas, start, tr("Invite everyone"), self._start, "end_turn", style="primary")

    def _change(self, field: str, value: Any) -> None:
        self._plan = self._plan._replace(**{field: value})

    def _choose_preset(self, preset: Options) -> None:
        self._change("options", preset._replace(teams=self._plan.options.teams))

    def _choose_teams(self, teams: int) -> None:
        self._change("options", self._plan.options._replace(teams=teams))

    def _start(self) -> None:
        self.app.attendance.start(self._plan._replace(name=self._name.text.strip() or self._plan.name), True)
        self.app.close_overlay()
        self.app.open_evening()


def plan_evening(app: App) -> None:
    with_name(app, lambda: app.open(PlanningOverlay(app)))
