"""The part of a puzzle's board that matters, small enough for its tile."""

import math

from client.board.pieces import planet_picture
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, GRID, PLAYER, SPACE, fade
from client.graphics.shapes import ARROWHEAD, HEXAGON, Point, polar
from client.ui import icons
from client.ui.canvas import Canvas
from core.board import Card
from core.cards import GRAVITY
from core.puzzles.puzzle import Puzzle

_WIDEST_HEX = 26
_MARGIN = 2  # In hexes, round the pieces.


def draw_thumbnail(canvas: Canvas, rect: Rect, puzzle: Puzzle) -> None:
    state, grid = puzzle.start, puzzle.start.board.grid

    def on_board(cell: int) -> Point:
        column, row = grid.column_row(cell)
        return column + row % 2 / 2, row * math.sqrt(3) / 2

    ships = [(ship.at, ship) for ship in state.ships if ship.at is not None]
    pieces = puzzle.target, *(cell for cell, _ in ships), *(card.at for card in state.board.cards)
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*map(on_board, pieces), strict=True))
    step = min(_WIDEST_HEX, rect.width // (right - left + _MARGIN), rect.height // (bottom - top + _MARGIN))

    def centre(cell: int) -> Point:
        x, y = on_board(cell)
        return rect.centre[0] + step * (x - (left + right) / 2), rect.centre[1] + step * (y - (top + bottom) / 2)

    canvas.box(rect, SPACE, radius=8)
    shown = {cell for cell in grid.cells if rect.grown(-0.6 * step).holds(centre(cell))}
    for cell in sorted(shown):
        canvas.shape(HEXAGON, centre(cell), 0.52 * step, fade(GRID, 0.6))
    icons.glow(canvas, centre(puzzle.target), 3 * step, fade(CAUTION, 0.6))
    canvas.disc(centre(puzzle.target), 0.8 * step, edge=CAUTION, width=1.5)
    for index, planet in enumerate(state.board.planets):
        if planet.at in shown:
            canvas.picture(planet_picture(planet.home, index), centre(planet.at), 1.25 * step)
    for card in state.board.cards:
        _draw_card(canvas, centre(card.at), card, step)
    for cell, ship in ships:
        icons.glow(canvas, centre(cell), 2.4 * step, fade(PLAYER[ship.owner], 0.5))
        icons.ship(canvas, centre(cell), ship.owner, -90 if ship.heading is None else 60 * ship.heading, step / 30)


def _draw_card(canvas: Canvas, at: Point, card: Card, step: float) -> None:
    """With no number, which would be too small to read."""
    canvas.picture(f"barren-{abs(GRAVITY[card.name])}" if card.name in GRAVITY else card.name, at, 1.15 * step)
    if card.heading is not None:
        degrees = 60 * card.heading
        canvas.shape(ARROWHEAD, polar(*at, 0.3 * step, degrees), step / 32, ACTION, 0, degrees)
