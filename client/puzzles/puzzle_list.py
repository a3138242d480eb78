"""The puzzles of one theme at a time, each with its board and the stars earned."""

from functools import partial

from client.app import App
from client.board.sky import draw_sky
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, EDGE, MUTED, PANEL, PLAYER, RAISED, SPACE, TEXT, fade
from client.graphics.shapes import Point
from client.graphics.text import width_of
from client.puzzles.puzzles import all_puzzles, next_puzzle
from client.puzzles.screen import open_puzzle
from client.puzzles.thumbnail import draw_thumbnail
from client.puzzles.words import (
    DIFFICULTY_NAMES,
    THEME_WORDS,
    cost_text,
    goal_text,
    streak_text,
)
from client.text.catalogue import tr
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.screen import Screen
from client.ui.stars import draw_star, draw_stars
from client.ui.widgets import button, caption
from core.puzzles.puzzle import DIFFICULTIES, MOST_STARS, RIVAL, SOLVER, THEMES, Puzzle

_HEADER = Rect(0, 0, 1280, 104)
_THEME_CARDS = {"slingshot": "gravity+2", "braking": "gravity-1", "wormholes": "wormhole", "blocking": "blackhole"}


def open_puzzles(app: App, theme: str = "") -> None:
    app.show(PuzzleListScreen(app, theme or next_puzzle(app.progress.stars).theme))


class PuzzleListScreen(Screen):
    place = "puzzles"

    def __init__(self, app: App, theme: str) -> None:
        self._app = app
        self._theme = theme

    def draw(self, canvas: Canvas) -> None:
        app, gap = self._app, canvas.flex(12, 6)
        draw_sky(canvas, starless=_HEADER)
        margin, top = canvas.flex(32, 12), canvas.flex(104, 76)
        body = Rect(margin, top, canvas.page.width - 2 * margin, canvas.page.height - canvas.flex(24, 10) - top)
        self._draw_header(canvas, body)
        *tabs, back = body._replace(width=canvas.flex(270, 248)).rows(len(THEMES) + 1, canvas.flex(8, 6))
        for theme, tab in zip(THEMES, tabs, strict=True):
            self._draw_tab(canvas, tab, theme)
        button(canvas, back._replace(y=back.bottom - 42, height=42), tr("Back"), app.go_home, "back")
        tiles = body._replace(x=back.right + 2 * gap, width=body.right - back.right - 2 * gap)
        puzzles = _puzzles_of(self._theme)
        places = tuple(tile for row in tiles.rows(len(DIFFICULTIES), gap) for tile in row.columns(3, gap))
        upcoming = min(puzzles, key=lambda puzzle: app.progress.stars.get(puzzle.name, 0))
        for puzzle, tile in zip(puzzles, places, strict=True):
            self._draw_tile(canvas, tile, puzzle, puzzle == upcoming)
        canvas.layer(_draw_boards, self._theme, places)

    def _draw_tab(self, canvas: Canvas, rect: Rect, theme: str) -> None:
        chosen, words = theme == self._theme, THEME_WORDS[theme]
        earned = [self._app.progress.stars.get(puzzle.name, 0) for puzzle in _puzzles_of(theme)]
        canvas.box(rect, EDGE if chosen else fade(PANEL, 0.85), fade(EDGE, 0.7), 12)
        if chosen:
            canvas.box(Rect(rect.right - 8, rect.y + 12, 4, rect.height - 24), ACTION, radius=2)
        _draw_theme_icon(canvas, (rect.x + 34, rect.centre[1]), theme)
        room = Rect(rect.x + 68, rect.y + 2, rect.width - 80, rect.height - 4)
        caption(canvas, room, words.title(), 17, TEXT, f"{sum(earned)} / {MOST_STARS * len(earned)}")
        canvas.controls.append(Control(f"Theme: {theme}", rect, partial(self._choose, theme), tip=words.idea()))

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
        """The one to play next is the screen's main button."""
        canvas.box(rect, RAISED if upcoming else PANEL, ACTION if upcoming else EDGE, 12, 2.5 if upcoming else 1)
        left = _board_in(rect).right
        x, room = (left + rect.right) / 2, rect.right - left - 8
        canvas.text(x, rect.y + 28, str(puzzle.number), 26, TEXT, "Bold", "middle")
        canvas.text(x, rect.y + 56, DIFFICULTY_NAMES[puzzle.difficulty](), 13, MUTED, align="middle", room=room)
        draw_stars(canvas, (x, rect.y + 84), 9, self._app.progress.stars.get(puzzle.name, 0))
        if upcoming:
            pill = Rect(left + 6, rect.bottom - 40, room - 4, 33)
            canvas.box(pill, ACTION, radius=8)
            canvas.text(*pill.centre, tr("Play"), 14, SPACE, "SemiBold", "middle", pill.width - 6)
        tip = "\n".join((goal_text(puzzle), tr("Par is {cost}.", cost=cost_text(*puzzle.par))))
        play = partial(open_puzzle, self._app, puzzle, partial(open_puzzles, self._app, puzzle.theme))
        canvas.controls.append(Control(puzzle.name, rect, play, "end_turn" if upcoming else "", tip=tip))

    def _choose(self, theme: str) -> None:
        self._theme = theme


def _puzzles_of(theme: str) -> list[Puzzle]:
    return [puzzle for puzzle in all_puzzles() if puzzle.theme == theme]


def _board_in(tile: Rect) -> Rect:
    return tile.grown(-6)._replace(width=tile.width - 88)


def _draw_boards(canvas: Canvas, theme: str, tiles: tuple[Rect, ...]) -> None:
    for puzzle, tile in zip(_puzzles_of(theme), tiles, strict=True):
        draw_thumbnail(canvas, _board_in(tile), puzzle)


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
