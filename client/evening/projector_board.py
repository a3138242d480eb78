"""The board as seen from the back of a room: large ships, edged in white, and no small print on them."""

from client.board import effects, pieces
from client.board.geometry import RADIUS, centre
from client.board.marks import draw_trails
from client.board.ships import draw_engines
from client.graphics import shapes
from client.graphics.painter import Painter
from client.graphics.palette import PLAYER, SPACE, TEXT
from client.graphics.shapes import Point, polar
from client.table.view import TableView
from client.ui.canvas import Canvas
from client.ui.team_signs import draw_team_sign
from core.options import Ties
from core.state import State

_RADIUS = 17
_NOSE = shapes.Shape([(39, 0), (21, 13), (24, 0), (21, -13)])


def draw_pieces(canvas: Canvas, view: TableView) -> None:
    state, board = effects.without_moving_ship(view.state, view.beat), view.state.board
    canvas.layer(draw_trails, board.grid, view.marks.recent.trails)
    canvas.layer(pieces.draw_planets, board.planets, board.grid, state.owners, state.options.ties == Ties.STARS)
    canvas.layer(pieces.draw_cards, board, ())
    canvas.layer(_draw_ships, state, view.marks.teamwork.sides)


def draw_large_ship(
    paint: Painter, at: Point, owner: str, letter: str, degrees: float | None, zoom: float = 1, speed: int = 0
) -> None:
    """Its owner's shape, with a nose if it flies. The room has no use for its letter."""
    if degrees is not None:
        draw_engines(paint, polar(*at, -10 * zoom, degrees), owner, degrees, zoom, speed)
        paint.shape(_NOSE, at, 1, SPACE, 5, degrees, zoom)
        paint.shape(_NOSE, at, 1, TEXT, 0, degrees, zoom)
    for colour, stroke in ((SPACE, 12), (TEXT, 6), (PLAYER[owner], 0)):
        paint.shape(shapes.EMBLEMS[owner], at, _RADIUS, colour, stroke, zoom=zoom)


def _draw_ships(canvas: Canvas, state: State, sides: tuple[tuple[str, int], ...]) -> None:
    """Those that share a hex stand round it. A landed one leaves its planet in view. Teams' signs lie on top."""
    signs = [
        (polar(*centre(state.board.grid, planet.at), RADIUS, 60), owner)
        for planet, owner in zip(state.board.planets, state.owners, strict=True)
        if owner
    ]
    for cell in sorted({ship.at for ship in state.ships if ship.at is not None}):
        crew, middle = [ship for ship in state.ships if ship.at == cell], centre(state.board.grid, cell)
        reach = 22 if cell in state.board.planet_at or len(crew) > 1 else 0
        for index, ship in enumerate(crew):
            at = polar(*middle, reach + 3 * max(0, len(crew) - 3), 360 * index / max(3, len(crew)) - 150)
            degrees = None if ship.heading is None else 60 * ship.heading
            draw_large_ship(canvas, at, ship.owner, "", degrees, 0.8 if reach else 1, ship.speed)
            if not reach:
                signs.append((polar(*at, 30, 210 if degrees is None else degrees + 180), ship.owner))
    side_of = dict(sides)
    for at, owner in signs if sides else ():
        draw_team_sign(canvas, at, 13, side_of[owner])
