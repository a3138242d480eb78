"""Every puzzle, a row for each theme and a column for each difficulty, with the stars earned."""

from functools import partial

from client.app import App
from client.board.sky import draw_sky
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, EDGE, MUTED, PLAYER, RAISED, TEXT, fade
from client.graphics.shapes import Point
from client.graphics.text import width_of
from client.puzzles.puzzles import all_puzzles, next_puzzle
from client.puzzles.screen import open_puzzle
from client.puzzles.words import (
    DIFFICULTY_NAMES,
    THEME_WORDS,
    cost_text,
    goal_text,
    puzzle_title,
    streak_text,
)
from client.text.catalogue import tr
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.screen import Screen
from client.ui.stars import draw_star, draw_stars
from client.ui.widgets import button, caption, heading, panel
from core.puzzles.puzzle import DIFFICULTIES, MOST_STARS, RIVAL, SOLVER, THEMES, Puzzle

_HEADER = Rect(0, 0, 1280, 104)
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
        margin, top, height = canvas.flex(32, 12), canvas.flex(104, 76), canvas.flex(68, 56)
        buttons = Rect(
            margin, canvas.page.height - canvas.flex(28, 10) - height, canvas.page.width - 2 * margin, height
        )
        table = buttons._replace(y=top, height=buttons.y - canvas.flex(16, 8) - top)
        self._draw_header(canvas, table)
        panel(canvas, table)
        heading_room = canvas.flex(41, 30)
        rows = Rect(
            table.x + 16, top + heading_room, table.width - 32, table.height - heading_room - canvas.flex(15, 4)
        )
        by_theme = dict(zip(THEMES, rows.rows(len(THEMES), 0), strict=True))
        for theme, row in by_theme.items():
            if theme != THEMES[0]:
                canvas.line((row.x, row.y), (row.right, row.y), fade(EDGE, 0.45))
            _draw_theme_icon(canvas, (row.x + canvas.flex(32, 20), row.centre[1]), theme)
            words, left = THEME_WORDS[theme], row.x + canvas.flex(72, 52)
            caption(
                canvas,
                Rect(left, row.y + 1, canvas.flex(410, 392), row.height - 2),
                words.title(),
                17,
                TEXT,
                words.idea(),
            )
        for difficulty in DIFFICULTIES:
            tile = _tile_in(canvas, rows, next(puzzle for puzzle in all_puzzles() if puzzle.difficulty == difficulty))
            heading(canvas, tile.x + 2, top + canvas.flex(24, 18), DIFFICULTY_NAMES[difficulty](), room=3 * tile.width)
        for puzzle in sorted(all_puzzles(), key=lambda puzzle: THEMES.index(puzzle.theme)):
            self._draw_tile(canvas, _tile_in(canvas, by_theme[puzzle.theme], puzzle), puzzle, puzzle == upcoming)
        button(canvas, buttons._replace(width=292), tr("Back"), app.go_home, "back", note=tr("To the first screen"))
        label = tr("Next puzzle") if app.progress.stars else tr("Start")
        play, place = partial(self._play, upcoming), buttons._replace(x=buttons.right - 392, width=392)
        button(canvas, place, label, play, "next_puzzle", style="primary", note=puzzle_title(upcoming), name="Next")

    def _draw_header(self, canvas: Canvas, table: Rect) -> None:
        progress, left, right = self._app.progress, table.x + 8, table.right - 8
        upper, lower = canvas.flex(42, 24), table.y - canvas.flex(26, 19)
        earned = [progress.stars.get(puzzle.name, 0) for puzzle in all_puzzles()]
        canvas.text(left, upper, tr("Puzzles"), canvas.flex(32, 26), TEXT, "ExtraBold", room=700, height=40)
        about = tr("Par is the best that can be done: the fewest turns, then the least fuel. Meet it for three stars.")
        canvas.text(left + 2, lower, about, 14, MUTED, room=canvas.flex(900, 750), height=32)
        total = f"{sum(earned)} / {MOST_STARS * len(earned)}"
        canvas.text(right, upper, total, 22, TEXT, "Bold", "right")
        draw_star(canvas, (right - 20 - width_of(total, 22, "Bold"), upper), 12)
        streak = streak_text(progress.streak(self._app.today()))
        canvas.text(right, lower, streak, 14, MUTED, align="right", room=canvas.flex(280, 180), height=32)

    def _draw_tile(self, canvas: Canvas, rect: Rect, puzzle: Puzzle, upcoming: bool) -> None:
        earned = self._app.progress.stars.get(puzzle.name, 0)
        canvas.box(rect, fade(RAISED, 0.45 if earned else 1), ACTION if upcoming else EDGE, 9, 2 if upcoming else 1)
        canvas.text(
            rect.centre[0],
            rect.y + rect.height / 3,
            str(puzzle.number),
            17,
            MUTED if earned else TEXT,
            "Bold",
            "middle",
            room=60,
        )
        draw_stars(canvas, (rect.centre[0], rect.y + 0.74 * rect.height), canvas.flex(7.5, 6), earned)
        tip = "\n".join((goal_text(puzzle), tr("Par is {cost}.", cost=cost_text(*puzzle.par))))
        canvas.controls.append(Control(puzzle.name, rect, partial(self._play, puzzle), tip=tip))

    def _play(self, puzzle: Puzzle) -> None:
        open_puzzle(self._app, puzzle, partial(open_puzzles, self._app))


def _tile_in(canvas: Canvas, row: Rect, puzzle: Puzzle) -> Rect:
    gap, width, between_groups = canvas.flex(6, 4), canvas.flex(68, 48), canvas.flex(16, 8)
    later_tiles = len(all_puzzles()) // len(THEMES) - puzzle.number
    later_groups = len(DIFFICULTIES) - 1 - DIFFICULTIES.index(puzzle.difficulty)
    right = row.right - (width + gap) * later_tiles - between_groups * later_groups
    return Rect(right - width, row.y + gap - 1, width, row.height - 2 * gap + 2)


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
