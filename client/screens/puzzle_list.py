"""Every puzzle, a row for each theme and a column for each difficulty, with the stars earned."""

from functools import partial

from client.app import App
from client.board.sky import draw_sky
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, EDGE, MUTED, PLAYER, RAISED, TEXT, fade
from client.graphics.shapes import Point
from client.graphics.text import width_of
from client.hud.stars import draw_star, draw_stars
from client.play.puzzles import all_puzzles, next_puzzle
from client.screens.puzzle import PuzzleScreen
from client.text.catalogue import tr
from client.text.puzzles import (
    DIFFICULTY_NAMES,
    THEME_WORDS,
    cost_text,
    goal_text,
    puzzle_title,
    streak_text,
)
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.screen import Screen
from client.ui.widgets import button, caption, heading, panel
from core.puzzles.puzzle import DIFFICULTIES, MOST_STARS, RIVAL, SOLVER, THEMES, Puzzle

_HEADER = Rect(0, 0, 1280, 104)
_TABLE = Rect(32, 104, 1216, 504)
_FIRST_TILE = Rect(540, 150, 68, 54)
_TILE_PITCH, _GROUP_GAP, _ROW_PITCH = 74, 16, 64
_THEME_CARDS = {"slingshot": "gravity+2", "braking": "gravity-1", "wormholes": "wormhole", "blocking": "blackhole"}


def open_puzzles(app: App) -> None:
    app.show(PuzzleListScreen(app))


class PuzzleListScreen(Screen):
    place = "puzzles"

    def __init__(self, app: App) -> None:
        self._app = app

    def draw(self, canvas: Canvas) -> None:
        app, upcoming = self._app, next_puzzle(self._app.progress.stars)
        draw_sky(canvas, starless=_HEADER)
        self._draw_header(canvas)
        panel(canvas, _TABLE)
        for row, theme in enumerate(THEMES):
            y = _FIRST_TILE.centre[1] + _ROW_PITCH * row
            if row:
                canvas.line((48, y - _ROW_PITCH / 2), (1232, y - _ROW_PITCH / 2), fade(EDGE, 0.45))
            _draw_theme_icon(canvas, (80, y), theme)
            words = THEME_WORDS[theme]
            caption(canvas, Rect(120, y - 30, 410, 60), words.title(), 17, TEXT, words.idea())
        for difficulty in DIFFICULTIES:
            first = next(puzzle for puzzle in all_puzzles() if puzzle.difficulty == difficulty)
            heading(canvas, _tile_of(first).x + 2, 128, DIFFICULTY_NAMES[difficulty](), room=210)
        for puzzle in sorted(all_puzzles(), key=lambda puzzle: THEMES.index(puzzle.theme)):
            self._draw_tile(canvas, puzzle, puzzle == upcoming)
        button(canvas, Rect(32, 624, 292, 68), tr("Back"), app.go_home, "escape", note=tr("To the first screen"))
        label = tr("Next puzzle") if app.progress.stars else tr("Start")
        play = partial(self._play, upcoming)
        button(
            canvas, Rect(856, 624, 392, 68), label, play, "n", style="primary", note=puzzle_title(upcoming), name="Next"
        )

    def _draw_header(self, canvas: Canvas) -> None:
        progress = self._app.progress
        earned = [progress.stars.get(puzzle.name, 0) for puzzle in all_puzzles()]
        canvas.text(40, 42, tr("Puzzles"), 32, TEXT, "ExtraBold", room=800, height=48)
        about = tr("Par is the best that can be done: the fewest turns, then the least fuel. Meet it for three stars.")
        canvas.text(42, 78, about, 14, MUTED, room=900, height=36)
        total = f"{sum(earned)} / {MOST_STARS * len(earned)}"
        canvas.text(1240, 42, total, 22, TEXT, "Bold", "right")
        draw_star(canvas, (1220 - width_of(total, 22, "Bold"), 42), 12)
        canvas.text(
            1240, 78, streak_text(progress.streak(self._app.today())), 14, MUTED, align="right", room=280, height=36
        )

    def _draw_tile(self, canvas: Canvas, puzzle: Puzzle, upcoming: bool) -> None:
        rect, earned = _tile_of(puzzle), self._app.progress.stars.get(puzzle.name, 0)
        canvas.box(rect, fade(RAISED, 0.45 if earned else 1), ACTION if upcoming else EDGE, 9, 2 if upcoming else 1)
        canvas.text(
            rect.centre[0], rect.y + 18, str(puzzle.number), 17, MUTED if earned else TEXT, "Bold", "middle", room=60
        )
        draw_stars(canvas, (rect.centre[0], rect.y + 39), 7.5, earned)
        tip = "\n".join((goal_text(puzzle), tr("Par is {cost}.", cost=cost_text(*puzzle.par))))
        canvas.controls.append(Control(puzzle.name, rect, partial(self._play, puzzle), tip=tip))

    def _play(self, puzzle: Puzzle) -> None:
        self._app.show(PuzzleScreen(self._app, puzzle, partial(open_puzzles, self._app)))


def _tile_of(puzzle: Puzzle) -> Rect:
    across = _TILE_PITCH * (puzzle.number - 1) + _GROUP_GAP * DIFFICULTIES.index(puzzle.difficulty)
    return _FIRST_TILE._replace(x=_FIRST_TILE.x + across, y=_FIRST_TILE.y + _ROW_PITCH * THEMES.index(puzzle.theme))


def _draw_theme_icon(canvas: Canvas, at: Point, theme: str) -> None:
    x, y = at
    if theme in _THEME_CARDS:
        icons.card_face(canvas, at, _THEME_CARDS[theme])
    elif theme == "edge":
        for side in (-1, 1):
            canvas.line((x + 5 * side, y), (x + 18 * side, y), PLAYER[SOLVER], 3)
            canvas.disc((x + 19 * side, y), 4.5, RAISED, PLAYER[SOLVER], 2)
        icons.ship(canvas, at, SOLVER, 0, 0.8)
    else:
        canvas.picture((RIVAL if theme == "raid" else SOLVER).lower(), at, 46)
