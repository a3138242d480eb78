"""The first screen's buttons. For a new player one is lit: the lessons, then a first match, then the puzzles."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from client.app import App
from client.daily.daily import move_old_tries, under_way
from client.daily.screens import DailyOverlay, result_text
from client.evening.projector import start_projector
from client.evening.screen import EveningOverlay
from client.evening.tables import draw_join_button
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, MUTED, PLAYER, TEXT, fade
from client.graphics.shapes import Point
from client.home import lists
from client.lessons.lessons import all_lessons
from client.lobby import starting
from client.overlays.language import draw_language_button
from client.overlays.prompt import ask_name, with_name
from client.overlays.settings import SettingsOverlay
from client.overlays.share import ShareOverlay
from client.puzzles.puzzle_list import open_puzzles
from client.puzzles.words import streak_text
from client.text.catalogue import tr, tr_plural
from client.text.reasons import sentence
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.stars import draw_star
from client.ui.widgets import button
from core.state import HOMES
from net.connect import finished_matches, unfinished_matches, unusable_journals


class _Entry(NamedTuple):
    label: str
    key: str
    note: str
    act: Callable[[], object]
    icon: Callable[[Canvas, Point], object]
    blocked: str = ""


class FirstMenu:
    def __init__(self, app: App, password: str) -> None:
        self._app = app
        self._password = password
        app.recover_endings()
        move_old_tries(app)
        self.saved = unfinished_matches(app.config.data_dir)
        self._unusable = [] if self.saved else unusable_journals(app.config.data_dir)
        # With a star earned nothing is lit, so the replays need not be read.
        self._has_played = bool(app.progress.stars or app.progress.daily or finished_matches(app.config.data_dir))

    def draw(self, canvas: Canvas, games: Rect) -> None:
        """`games` is the panel that the buttons lie round."""
        app, (lit, advice) = self._app, self._next_step()
        top, bottom = canvas.flex(248, 140), games.bottom + canvas.flex(96, 92)
        column = Rect(canvas.flex(64, 16), top, canvas.flex(400, 412), bottom - top - canvas.flex(8, 0))
        entries = self._entries()
        for place, (label, key, note, act, icon, blocked) in zip(
            column.rows(len(entries), canvas.flex(8, 6)), entries, strict=True
        ):
            rect = place._replace(width=place.width - 92) if key == "resume" and self.saved else place
            button(canvas, rect, label, act, key, note=advice if key == lit else note, blocked=blocked, indent=60)
            if key == lit:
                canvas.box(rect, fade(ACTION, 0.08), ACTION, width=2)
            icon(canvas, (rect.x + 38, rect.centre[1]))
        if self.saved:
            act, tip = partial(lists.open_saved, app, self.saved), tr("Choose or delete an unfinished match.")
            button(canvas, rect._replace(x=rect.right + 8, width=84), tr("List"), act, tip=tip, name="All saved")
        small: tuple[tuple[str, str, Callable[[], object]], ...] = (
            (tr("The evening"), "evening", lambda: app.open(EveningOverlay(app))),
            (tr("Projector"), "projector", partial(start_projector, app, self._password)),
            (tr("Replays"), "replays", partial(lists.open_replays, app)),
            (tr("Share the game"), "share", lambda: app.open(ShareOverlay(app))),
            (tr("Name: {name}", name=app.name), "name", partial(ask_name, app)),
            (tr("Settings"), "settings", lambda: app.open(SettingsOverlay(app))),
        )
        rows = games._replace(y=games.bottom + 8, height=bottom - games.bottom - 8).rows(2, canvas.flex(8, 6))
        places = [place for row in rows for place in row.columns(3, canvas.flex(8, 6))]
        for place, (label, key, act) in zip(places, small, strict=True):
            button(canvas, place, label, act, key)
        join, beside, language = games._replace(y=games.y - 48, height=40).columns(3, 8)
        draw_language_button(canvas, language, app, tr("Language"))
        evening, table = app.attendance.evening, app.attendance.own_table
        if table and (evening.tables[1:] or (evening.matches and not evening.lapsed)):  # Two friends need no tables.
            draw_join_button(canvas, join, app, table, "own_table")
            about = tr("Your table for the next round")
            canvas.text(beside.x + 4, beside.centre[1], about, 14, MUTED, room=beside.width - 4, height=40)

    def _next_step(self) -> tuple[str, str]:
        """The key of the button to light, and its note."""
        app, lessons = self._app, [lesson.name for lesson in all_lessons()]
        done = app.settings.lessons_done
        if app.progress.stars:
            return "", ""
        if self._has_played:
            return "puzzles", tr("Next: sharpen your flying")
        if not done:
            return "learn", tr("New here? Start with this")
        if lessons[-1] not in done:
            number = next(number for number, name in enumerate(lessons, 1) if name not in done)
            return "learn", tr("Next: lesson {number} of {total}", number=number, total=len(lessons))
        lowest = app.settings.solo_bots == ("level1",)
        return "solo", tr("Next: a first match, against the level 1 bot") if lowest else tr("Next: a first match")

    def _entries(self) -> list[_Entry]:
        app, progress, today = self._app, self._app.progress, self._app.today()
        host = partial(with_name, app, partial(starting.host, app, password=self._password))
        solo, learn = partial(starting.play_solo, app), partial(lists.open_lessons, app)
        lessons = tr_plural(
            "{count} lesson of about a minute", "{count} lessons, about a minute each", len(all_lessons())
        )
        stars = tr("Find the best route, and earn stars")
        if earned := sum(progress.stars.values()):
            stars = tr_plural("{count} star", "{count} stars", earned)
            stars += f" · {streak_text(days)}" if (days := progress.streak(today)) else ""
        daily = tr("Today's duel, the same for everyone")
        if today in progress.daily or under_way(self.saved, today):
            daily = result_text(progress.daily[today]) if today in progress.daily else tr("Today's duel is under way")
        return [
            _Entry(tr("Host a game"), "host", tr("Two to four players on this network"), host, _draw_emblems),
            _Entry(tr("Play solo"), "solo", tr("Against bots, or friends at this computer"), solo, _draw_ship),
            _Entry(tr("Learn to play"), "learn", lessons, learn, partial(icons.card_face, card="gravity+1")),
            _Entry(tr("Puzzles"), "puzzles", stars, partial(open_puzzles, app), partial(draw_star, radius=17)),
            _Entry(
                tr("Daily board"),
                "daily",
                daily,
                partial(app.open, DailyOverlay(app, self.saved)),
                partial(_draw_day, today.day),
            ),
            self._resume_entry(),
        ]

    def _resume_entry(self) -> _Entry:
        icon = partial(icons.card_face, card="wormhole", opacity=1 if self.saved else 0.4)
        note = tr("A saved match cannot be opened") if self._unusable else tr("No unfinished match")
        why_none = "\n".join(map(sentence, self._unusable[:3]))
        why_none = why_none or tr("Unfinished matches are saved each turn, and appear here.")
        if self.saved:
            note, why_none = lists.saved_summary(self.saved[0]), ""
        return _Entry(
            tr("Resume"), "resume", note, lambda: starting.resume(self._app, self.saved[0].path), icon, why_none
        )


def _draw_emblems(canvas: Canvas, at: Point) -> None:
    for index, home in enumerate(HOMES):
        icons.emblem(canvas, (at[0] - 11 + 22 * (index % 2), at[1] - 11 + 22 * (index // 2)), 7, home)


def _draw_ship(canvas: Canvas, at: Point) -> None:
    icons.glow(canvas, at, 68, fade(PLAYER["Zarv"], 0.55))
    icons.ship(canvas, (at[0], at[1] + 2), "Zarv", 300, 1.1)


def _draw_day(number: int, canvas: Canvas, at: Point) -> None:
    """A leaf of a calendar."""
    leaf = Rect(at[0] - 17, at[1] - 18, 34, 36)
    canvas.box(leaf, fade(PLAYER["Cyra"], 0.14), PLAYER["Cyra"], 7, 1.5)
    canvas.box(leaf._replace(height=9), PLAYER["Cyra"], radius=4)
    canvas.text(at[0], at[1] + 4, str(number), 15, TEXT, "Bold", "middle")
