"""The end of a solo duel on the ladder: the record, and the offer of the next step."""

from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.lobby import starting
from client.lobby.ladder import finished_duel, next_step
from client.lobby.ladder_rows import draw_steps
from client.result.screen import ResultScreen
from client.text.catalogue import tr
from client.text.names import step_of
from client.ui.canvas import Canvas
from client.ui.widgets import Style, button, heading, panel
from core.bots.levels import LADDER
from net.types.snapshots import Snapshot


def record_duel(app: App, snapshot: Snapshot) -> None:
    """Counts a finished duel, once. After a win that opens a new step, Play solo offers that step."""
    if (duel := finished_duel(snapshot)) and snapshot.match_id not in app.progress.duels:
        before = next_step(app.progress)
        app.change_progress(lambda done: done.with_duel(snapshot.match_id, duel))
        if next_step(app.progress) != before:
            app.change_settings(solo_bots=(next_step(app.progress),))


class LadderResultScreen(ResultScreen):
    def _draw_standings(self, canvas: Canvas, rect: Rect) -> None:
        progress, duel = self._app.progress, finished_duel(self._snapshot)
        if duel is None:  # The last turn was taken back, and this screen is about to be replaced.
            return
        panel(canvas, rect)
        # The button is at the top, away from where End turn was, and for the same reason the steps cannot be clicked.
        upcoming, place = next_step(progress), Rect(rect.x + 12, rect.y + 12, rect.width - 24, 64)
        topped = progress.record(LADDER[-1]).won
        note = tr("You have beaten the top level") if topped else tr("Your next step on the ladder")
        style: Style = "primary" if duel.outcome == "won" and upcoming != duel.level else "plain"
        label = tr("Play level {number}", number=step_of(upcoming))
        button(canvas, place, label, partial(self._play, upcoming), "n", style=style, note=note, name="Next step")
        heading(canvas, rect.x + 16, rect.y + 100, tr("Your record"))
        draw_steps(canvas, place._replace(y=rect.y + 120, height=rect.height - 132), progress, duel.level)

    def _play(self, level: str) -> None:
        self._app.change_settings(solo_bots=(level,))
        starting.play_solo(self._app)
