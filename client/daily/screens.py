"""The daily board: its dialog, with the line to compare, and its panel of the result screen."""

from datetime import date, timedelta
from functools import partial

from client.app import App
from client.daily.daily import daily_outcome, day_on_offer, play_daily, under_way
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, EDGE, MUTED, PLAYER, RAISED, SPACE, TEXT, fade
from client.overlays.frame import frame
from client.puzzles.words import streak_text
from client.result.screen import ResultScreen
from client.storage.progress import DailyResult
from client.text.catalogue import Phrase, tr
from client.text.names import bot_words, day_and_month
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.faces import draw_face
from client.ui.screen import Screen
from client.ui.stars import draw_star
from client.ui.widgets import button, heading, panel
from core import daily
from net.types.session import Session
from net.types.snapshots import SavedMatch

_OUTCOMES = {
    "won": Phrase("Won {points}–{bot_points} in round {rounds}"),
    "lost": Phrase("Lost {points}–{bot_points} in round {rounds}"),
    "tied": Phrase("Tied {points}–{bot_points} in round {rounds}"),
    "resigned": Phrase("Resigned at {points}–{bot_points} in round {rounds}"),
}
_DAYS_SHOWN = 7


def result_text(result: DailyResult) -> str:
    text = _OUTCOMES[result.outcome](**result._asdict())
    return tr("{result}, played out", result=text) if result.played_out else text


def line_to_compare(day: date, result: DailyResult) -> str:
    return tr("Cosmic Conquest {day}: {result}", day=day.isoformat(), result=result_text(result))


class DailyOverlay(Screen):
    place = "daily"

    def __init__(self, app: App, saved: list[SavedMatch]) -> None:
        self.app = app
        self._saved = saved

    def draw(self, canvas: Canvas) -> None:
        app, day = self.app, day_on_offer(self.app, self._saved)
        rect = frame(self.app, canvas, 720, 452, tr("Daily board, {day}", day=day_and_month(day)))
        saved = under_way(self._saved, day)
        rival = (saved.seats[-1].bot if saved else None) or daily.BOT_LEVEL
        about = tr(
            "One short duel against {name}. Everyone gets the same board today. Your first try counts.",
            name=bot_words(rival).name,
        )
        draw_face(canvas, (rect.x + 62, rect.y + 106), 68, rival)
        canvas.text(rect.x + 112, rect.y + 106, about, 15, TEXT, room=580, height=68)
        _draw_week(canvas, app, Rect(rect.x + 28, rect.y + 150, 664, 112))
        _draw_line(canvas, app, Rect(rect.x + 28, rect.y + 282, 664, 64), day)
        label, note = tr("Play"), tr("About ten minutes")
        if saved:
            label, note = tr("Carry on"), tr("From the turn that you left")
        elif day in app.progress.daily:
            label, note = tr("Play it again"), tr("For practice: your line stays")
        play = partial(play_daily, app, self._saved)
        place = Rect(rect.right - 328, rect.bottom - 86, 300, 62)
        button(canvas, place, label, play, "end_turn", style="primary", note=note, name="Play")


def daily_result(app: App, session: Session) -> ResultScreen:
    outcome = daily_outcome(session.snapshot())
    assert outcome
    return ResultScreen(app, session, partial(_draw_standings, app, *outcome), Phrase("The same board, for practice"))


def _draw_standings(app: App, day: date, result: DailyResult, canvas: Canvas, rect: Rect) -> None:
    practice = app.progress.daily.get(day) != result
    panel(canvas, rect)
    title = tr("Daily board, {day}", day=day_and_month(day))
    canvas.text(rect.x + 16, rect.y + 32, title, 17, TEXT, "Bold", room=rect.width - 32, height=28)
    about = tr("This was practice. Your first try stays.") if practice else tr("A new one comes tomorrow.")
    canvas.text(rect.x + 16, rect.y + 66, about, 14, MUTED, room=rect.width - 32, height=36)
    _draw_week(canvas, app, rect.grown(-canvas.flex(16, 10))._replace(y=rect.y + 100, height=112))
    _draw_line(canvas, app, Rect(rect.x + 16, rect.y + 240, rect.width - 32, rect.height - 256), day)


def _draw_week(canvas: Canvas, app: App, rect: Rect) -> None:
    progress, today, gap = app.progress, app.today(), canvas.flex(6, 2)
    pitch = (rect.width + gap) / _DAYS_SHOWN
    heading(canvas, rect.x + 6 - gap, rect.y + 8, streak_text(progress.streak(today)), room=rect.width - 6 + gap)
    for index in range(_DAYS_SHOWN):
        day = today - timedelta(_DAYS_SHOWN - 1 - index)
        tile, result = Rect(rect.x + pitch * index, rect.y + 28, pitch - gap, rect.height - 28), progress.daily.get(day)
        won, x = result is not None and result.outcome == "won", tile.centre[0]
        fill = RAISED if result else fade(RAISED, 0.3)
        canvas.box(tile, fill, ACTION if day == today else EDGE, 9)
        canvas.text(
            x,
            tile.y + 18,
            day_and_month(day) if pitch > 80 else str(day.day),
            13,
            MUTED,
            align="middle",
            room=tile.width - 4,
        )
        if won:
            draw_star(canvas, (x, tile.y + 42), 9)
        elif result:
            icons.tick(canvas, (x, tile.y + 42), PLAYER[daily.PLAYER])
        if result:
            score = f"{result.points}–{result.bot_points}"
            canvas.text(x, tile.y + 66, score, 14, TEXT, "Bold", "middle", room=tile.width - canvas.flex(4, 1))


def _draw_line(canvas: Canvas, app: App, rect: Rect, day: date) -> None:
    """The line and its Copy button: side by side, or one above the other in a tall `rect`."""
    result, tall = app.progress.daily.get(day), rect.height > 100
    line = line_to_compare(day, result) if result else ""
    box = rect._replace(height=rect.height - 56) if tall else rect._replace(width=rect.width - 148)
    canvas.box(box, SPACE, EDGE, 9)
    text = line or tr("Finish the match to get a line to compare with friends.")
    size, ink = 22 if tall else 14, TEXT if line else MUTED
    canvas.text(box.x + 16, box.centre[1], text, size, ink, "SemiBold", room=box.width - 32, height=box.height - 8)
    place = Rect(rect.x, rect.bottom - 46, rect.width, 46) if tall else rect._replace(x=rect.right - 140, width=140)
    blocked = "" if line else tr("Finish the match first.")
    button(canvas, place, tr("Copy"), partial(app.copy, line), "copy", blocked=blocked)
