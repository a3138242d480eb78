"""The evening's ranking on the result of a match."""

from client.app import App
from client.evening.entry import draw_join_button
from client.evening.paging import Pager
from client.evening.ranking_rows import draw_ranking
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, MUTED, TEXT
from client.text.catalogue import tr
from client.text.evening import awaited_text, evening_title, partial_text, stage_text
from client.ui.canvas import Canvas
from client.ui.widgets import button, panel
from net.types.snapshots import Snapshot


class EveningPanel:
    def __init__(self, app: App) -> None:
        self._app = app
        self._pager = Pager("")

    def scroll(self, steps: int) -> None:
        self._pager.on_wheel(self._app.pointer, steps)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        evening, room = self._app.attendance.evening, rect.width - 32
        panel(canvas, rect)
        canvas.text(rect.x + 16, rect.y + 20, evening_title(evening), 14, TEXT, "Bold", room=room)
        about, ink = partial_text(evening) or stage_text(evening), CAUTION if evening.missing else MUTED
        if evening.problem:
            about, ink = tr("Results may not count. Open the evening to see why."), CAUTION
        canvas.text(rect.x + 16, rect.y + 45, about, 13, ink, room=room, height=30)
        draw_ranking(
            canvas, Rect(rect.x + 8, rect.y + 60, rect.width - 16, rect.height - 110), evening, self._pager, 14
        )
        place = Rect(rect.x + 8, rect.bottom - 46, rect.width - 16, 38)
        button(canvas, place, tr("The evening"), self._app.open_evening, "evening")


def draw_way_on(canvas: Canvas, rect: Rect, app: App, match: Snapshot) -> bool:
    """The result's main button, if the evening decides what comes next. False leaves the place to Rematch."""
    evening = app.attendance.evening
    if table := app.attendance.own_table:
        draw_join_button(canvas, rect, app, table)
    elif evening.plan and match.switches.table:
        label = tr("See the podium") if evening.podium else tr("See the ranking")
        note = "" if evening.stage == "finished" else awaited_text(evening)
        button(canvas, rect, label, app.open_evening, "end_turn", style="primary", note=note)
    else:
        return False
    return True
