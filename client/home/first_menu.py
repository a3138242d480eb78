"""The first screen's menu: together, alone or learning, and a page for each. One entry is lit as the next step."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from client.app import App
from client.daily.daily import move_old_tries, under_way
from client.daily.screens import DailyOverlay, result_text
from client.evening.entry import is_running
from client.evening.planning import plan_evening
from client.evening.projector import start_projector
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CLEAR, EDGE, MUTED, PANEL, PLAYER, SPACE, TEXT, fade
from client.graphics.shapes import Point
from client.home import lists
from client.lessons.guided import GUIDED
from client.lessons.guided_screen import start_guided_match
from client.lessons.lessons import all_lessons
from client.lobby import starting
from client.lobby.solo import open_solo
from client.overlays.prompt import with_name
from client.overlays.rules import RulesOverlay
from client.overlays.share import ShareOverlay
from client.puzzles.puzzle_list import open_puzzles
from client.puzzles.words import streak_text
from client.text.catalogue import tr, tr_plural
from client.text.reasons import sentence
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.faces import draw_face
from client.ui.stars import draw_star
from client.ui.widgets import button, caption, key_cap
from core.state import HOMES
from net.connect import finished_matches, unfinished_matches, unusable_journals

Page = Literal["first", "together", "alone", "learn"]
_GAP = 10


class _Entry(NamedTuple):
    name: str  # Of its control.
    label: str
    key: str  # It works on every page.
    act: Callable[[], object]
    note: str = ""
    icon: Callable[[Canvas, Point], object] | None = None  # Without one, it is a small button.
    blocked: str = ""


class FirstMenu:
    def __init__(self, app: App, password: str, turn_to: Callable[[Page], object]) -> None:
        self._app = app
        self._password = password
        self._turn_to = turn_to
        app.recover_endings()
        move_old_tries(app)
        self.saved = unfinished_matches(app.config.data_dir)
        self._unusable = [] if self.saved else unusable_journals(app.config.data_dir)
        self._has_played = bool(app.progress.stars or app.progress.daily or finished_matches(app.config.data_dir))

    def press(self, action: str) -> bool:
        """True if some page has an entry with this key."""
        for entry in self._first() + self._together() + self._alone() + self._learn():
            if action and entry.key == action and not entry.blocked:
                entry.act()
                return True
        return False

    def draw(self, canvas: Canvas, column: Rect, page: Page, *, leads: bool) -> None:
        """`leads` if the main button is among these, and not in the list of games."""
        entries = {"first": self._first, "together": self._together, "alone": self._alone, "learn": self._learn}[page]()
        large, small = [one for one in entries if one.icon], [one for one in entries if not one.icon]
        lit = next(one for name in self._next_steps() for one in large if one.name == name and not one.blocked)
        place = column._replace(height=canvas.flex(80, 72))
        for entry in large:
            _draw_entry(canvas, place, entry, lit=leads and entry is lit)
            place = place._replace(y=place.bottom + _GAP)
        if page != "first":
            small.append(_Entry("Back", tr("Back"), "back", partial(self._turn_to, "first")))
        for start in range(0, len(small), 2):
            row = place._replace(y=place.y + (42 + _GAP) * start / 2, height=42)
            for rect, entry in zip(row.columns(2, _GAP), small[start : start + 2], strict=False):
                button(canvas, rect, entry.label, entry.act, entry.key, name=entry.name)

    def _next_steps(self) -> list[str]:
        """The entries worth lighting, the best first. Each page has one of them."""
        done = self._app.settings.lessons_done
        learning = "Guided match" if self._is_new or not self._next_lesson() else "Lessons"
        start = "Play together"
        if not self._has_played:
            start = "Learn to play" if self._is_new or self._next_lesson() else "Play alone"
        return ["Resume", start, "Host a game", "Play solo", "Lessons" if GUIDED in done else learning]

    @property
    def _is_new(self) -> bool:
        return not (self._has_played or self._app.settings.lessons_done)

    def _next_lesson(self) -> str:
        """Empty unless the player has begun the lessons, and not finished them."""
        done, lessons = self._app.settings.lessons_done, all_lessons()
        to_do = [number for number, lesson in enumerate(lessons, 1) if lesson.name not in done]
        if not 0 < len(to_do) < len(lessons):
            return ""
        return tr("Next: lesson {number} of {total}", number=to_do[0], total=len(lessons))

    def _first(self) -> list[_Entry]:
        together, alone, learn = (partial(self._turn_to, page) for page in ("together", "alone", "learn"))
        advice = tr("New here? Start with this") if self._is_new else self._next_lesson()
        entries = [
            _Entry("Play together", tr("Play together"), "", together, tr("With friends on this network"), _emblems),
            _Entry("Play alone", tr("Play alone"), "", alone, tr("Rivals, puzzles and the daily board"), _ship),
            _Entry("Learn to play", tr("Learn to play"), "learn", learn, advice or tr("Lessons and rules"), _boost),
        ]
        if not (self.saved or self._unusable):
            return entries
        note = lists.saved_summary(self.saved[0]) if self.saved else tr("A saved match cannot be opened")
        blocked, icon = "\n".join(map(sentence, self._unusable[:3])), partial(icons.card_face, card="wormhole")
        return [_Entry("Resume", tr("Resume"), "resume", self._resume, note, icon, blocked), *entries]

    def _resume(self) -> None:
        starting.resume(self._app, self.saved[0].path)

    def _together(self) -> list[_Entry]:
        app = self._app
        host = partial(with_name, app, partial(starting.host, app, password=self._password))
        about, plan = tr("A tournament with a final and a podium"), partial(plan_evening, app)
        organise = _Entry(
            "Organise an evening", tr("Organise an evening"), "", plan, about, partial(icons.crown, radius=17)
        )
        return [
            _Entry("Host a game", tr("Host a game"), "host", host, tr("Friends join with one click"), _emblems),
            *([] if is_running(app.attendance.evening) else [organise]),
            _Entry("Share the game", tr("Share the game"), "share", lambda: app.open(ShareOverlay(app))),
            _Entry("The evening", tr("The evening"), "evening", app.open_evening),
            _Entry("Projector", tr("Projector"), "projector", partial(start_projector, app, self._password)),
        ]

    def _alone(self) -> list[_Entry]:
        app, progress, today = self._app, self._app.progress, self._app.today()
        stars = tr("Find the best route, and earn stars")
        if earned := sum(progress.stars.values()):
            stars = tr_plural("{count} star", "{count} stars", earned)
            stars += f" · {streak_text(days)}" if (days := progress.streak(today)) else ""
        daily = tr("Today's duel, the same for everyone")
        if today in progress.daily or under_way(self.saved, today):
            daily = result_text(progress.daily[today]) if today in progress.daily else tr("Today's duel is under way")
        solo, puzzles = partial(open_solo, app), partial(open_puzzles, app)
        board = partial(app.open, DailyOverlay(app, self.saved))
        saved = _Entry("All saved", tr("Unfinished matches"), "", partial(lists.open_saved, app, self.saved))
        return [
            _Entry("Play solo", tr("Play solo"), "solo", solo, tr("Against bots, or friends at this computer"), _ship),
            _Entry("Puzzles", tr("Puzzles"), "puzzles", puzzles, stars, partial(draw_star, radius=19)),
            _Entry("Daily board", tr("Daily board"), "daily", board, daily, partial(_calendar_leaf, today.day)),
            _Entry("Replays", tr("Replays"), "replays", partial(lists.open_replays, app)),
            *([saved] if self.saved else []),
        ]

    def _learn(self) -> list[_Entry]:
        app, count = self._app, len(all_lessons())
        guided, face = partial(start_guided_match, app), partial(draw_face, size=48, level="level1")
        about = self._next_lesson() or tr_plural(
            "{count} lesson of about a minute", "{count} lessons, about a minute each", count
        )
        return [
            _Entry("Guided match", tr("Guided match"), "", guided, tr("Learn as you play a short duel"), face),
            _Entry("Lessons", tr("Lessons"), "", partial(lists.open_lessons, app), about, _boost),
            _Entry("How to play", tr("How to play"), "rules", lambda: app.open(RulesOverlay(app))),
        ]


def _draw_entry(canvas: Canvas, rect: Rect, entry: _Entry, *, lit: bool) -> None:
    assert entry.icon
    action, (ink, dim) = "end_turn" if lit else entry.key, (SPACE, EDGE) if lit else (TEXT, MUTED)
    canvas.box(rect, ACTION if lit else fade(PANEL, 0.82), CLEAR if lit else EDGE, 14)
    at = rect.x + 44, rect.centre[1]
    canvas.disc(at, 29, SPACE)
    entry.icon(canvas, at)
    right = key_cap(canvas, rect.right - 14, at[1], action, dim, 70) if action else rect.right - 14
    words = Rect(rect.x + 88, rect.y + 4, right - rect.x - 92, rect.height - 8)
    caption(canvas, words, entry.label, 22, MUTED if entry.blocked else ink, entry.note, dim)
    canvas.controls.append(Control(entry.name, rect, entry.act, action, entry.blocked, note=entry.note))


def _emblems(canvas: Canvas, at: Point) -> None:
    for index, home in enumerate(HOMES):
        icons.emblem(canvas, (at[0] - 10 + 20 * (index % 2), at[1] - 10 + 20 * (index // 2)), 6.5, home)


def _ship(canvas: Canvas, at: Point) -> None:
    icons.glow(canvas, at, 58, fade(PLAYER["Zarv"], 0.55))
    icons.ship(canvas, at, "Zarv", 300, 1.1)


def _boost(canvas: Canvas, at: Point) -> None:
    icons.card_face(canvas, at, "gravity+1")


def _calendar_leaf(number: int, canvas: Canvas, at: Point) -> None:
    leaf = Rect(at[0] - 17, at[1] - 18, 34, 36)
    canvas.box(leaf, fade(PLAYER["Cyra"], 0.14), PLAYER["Cyra"], 7, 1.5)
    canvas.box(leaf._replace(height=9), PLAYER["Cyra"], radius=4)
    canvas.text(at[0], at[1] + 4, str(number), canvas.enlarged(15), TEXT, "Bold", "middle")
