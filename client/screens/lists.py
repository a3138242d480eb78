"""The lists behind Resume, Replays and Learn."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import MUTED
from client.overlays.overlay import Overlay
from client.play.lessons import all_lessons
from client.screens import starting
from client.screens.lesson import start_lesson
from client.screens.replay import ReplayScreen
from client.text.names import listed, seat_label
from client.ui.canvas import Canvas
from client.ui.rows import Row, RowList
from net import archive
from net.views import ReplaySummary, SavedMatch


class _ListOverlay(Overlay):
    def __init__(self, app: App, title: str, rows: Callable[[], list[Row]], empty: str = "") -> None:
        super().__init__(app)
        self._title = title
        self._rows = rows
        self._empty = empty
        self._list = RowList(Rect(204, 126, 872, 511), 7)

    def draw(self, canvas: Canvas) -> None:
        rect, rows = self.frame(canvas, 920, 624, self._title), self._rows()
        self._list.draw(canvas, rows)
        if not rows:
            canvas.text(*rect.centre, self._empty, 17, MUTED, align="middle")

    def on_wheel(self, steps: int) -> None:
        self._list.scroll(steps)


def saved_summary(saved: SavedMatch) -> str:
    people = sum(seat.local for seat in saved.seats)
    kind = "LAN game" if saved.networked else "Hot-seat game" if people > 1 else "Solo game"
    return f"{kind}, {f'round {saved.round}' if saved.round else 'not yet dealt'}"


def open_saved(app: App, matches: list[SavedMatch]) -> None:
    """Deleting a match takes it out of `matches` too."""
    doomed: list[SavedMatch] = []

    def delete(saved: SavedMatch) -> None:
        if saved in doomed:
            archive.forget(saved)
            matches.remove(saved)
        doomed[:] = [saved]

    def row(saved: SavedMatch) -> Row:
        note = f"{_when(saved.saved_at)} · {', '.join(seat_label(seat) for seat in saved.seats)}"
        ours = next((seat.home for seat in saved.seats if seat.local), saved.seats[0].home)
        homes, resume = tuple(seat.home for seat in saved.seats), partial(starting.resume, app, saved.path)
        spare = "Really?" if saved in doomed else "Delete"
        return Row(
            saved_summary(saved),
            note,
            ours.lower(),
            homes,
            "Resume",
            resume,
            False,
            False,
            spare,
            partial(delete, saved),
        )

    app.open(_ListOverlay(app, "Unfinished matches", lambda: [row(saved) for saved in matches], "None is left."))


def open_replays(app: App) -> None:
    rows = [_replay_row(app, summary) for summary in archive.finished_matches(app.computer.data_dir)]
    app.open(_ListOverlay(app, "Replays", lambda: rows, "Every match that you finish is kept here."))


def open_lessons(app: App) -> None:
    rows = [
        Row(
            f"{index + 1}. {lesson.title()}",
            lesson.moral(),
            lesson.picture,
            action="Again" if lesson.name in app.settings.lessons_done else "Start",
            act=partial(start_lesson, app, index),
            done=lesson.name in app.settings.lessons_done,
        )
        for index, lesson in enumerate(all_lessons())
    ]
    app.open(_ListOverlay(app, "Learn to play", lambda: rows))


def _replay_row(app: App, summary: ReplaySummary) -> Row:
    ranked = sorted(summary.seats, key=lambda seat: (seat.home not in summary.winners, -summary.scores[seat.home]))
    winners = [seat_label(seat) for seat in ranked if seat.home in summary.winners]
    scores = " to ".join(str(summary.scores[seat.home]) for seat in ranked)
    title = f"{listed(winners)} {'won' if len(winners) == 1 else 'shared the win'}, {scores}"
    note = f"{_when(summary.played_at)} · {', '.join(seat_label(seat) for seat in ranked)}"
    homes = tuple(seat.home for seat in ranked)
    return Row(title, note, homes[0].lower(), homes, "Watch", partial(_watch, app, summary.path))


def _watch(app: App, path: Path) -> None:
    try:
        app.open(ReplayScreen(app, archive.load_replay(path)))
    except archive.ReplayError as error:
        app.notify(str(error))


def _when(moment: float) -> str:
    try:
        return time.strftime("%d %b %Y, %H:%M", time.localtime(moment)).lstrip("0")
    except (OverflowError, OSError, ValueError):
        return "Undated"
