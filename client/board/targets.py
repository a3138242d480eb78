"""Where the selected ship can end up and what that costs; where a card may go."""

from client.board.geometry import RADIUS, centre, markers
from client.graphics import shapes
from client.graphics.fitting import fitted
from client.graphics.painter import Rect
from client.graphics.palette import DANGER, MUTED, PLAYER, REACH, REACH_EDGE, SPACE, TAG, TEXT, WARP, fade
from client.graphics.shapes import polar
from client.table.moves import MoveMap
from client.text.catalogue import tr_context
from client.ui import icons
from client.ui.canvas import Canvas
from core.actions import Exit, Steer
from core.hexes import Grid, cells_in

_CHEAP = 2


def draw_tints(canvas: Canvas, targets: MoveMap) -> None:
    for cell, (best, *_) in targets.ending.items():
        at, strength = centre(targets.state.board.grid, cell), 1 if best.paid <= _CHEAP else 0.45
        canvas.shape(shapes.HEXAGON, at, RADIUS - 2, fade(DANGER if best.lost else REACH, 0.34 * strength))
        canvas.shape(shapes.HEXAGON, at, RADIUS - 2, fade(DANGER if best.lost else REACH_EDGE, 0.6 * strength), 1)


def draw_costs(canvas: Canvas, targets: MoveMap, hidden: frozenset[int]) -> None:
    """Writes the fuel cost on each destination. `hidden` holds the cells under the previewed route."""
    state = targets.state
    own = state.ships[targets.ship].at
    ships = {ship.at for ship in state.ships}
    overflown = {state.ships[marker.ship].at for marker in markers(state) if marker.form == "free"}
    for cell, (best, *_) in targets.ending.items():
        x, y = centre(state.board.grid, cell)
        if cell in hidden or cell == own or best.lost:
            continue
        if cell in state.board.planet_at:
            if best.lands:
                _draw_tag(canvas, x - 33 * (cell in overflown), y - 10 * (cell in overflown), best.paid)
        elif cell in ships:  # A number under a ship would read as its fuel. The tooltip has the cost.
            continue
        elif cell in state.board.card_at:
            _draw_tag(canvas, x, y + 21, best.paid)
        elif best.paid:
            size = canvas.enlarged(14)
            icons.fuel(canvas, x - 6 - 0.3 * size, y, best.paid, TEXT if best.paid <= _CHEAP else MUTED, size)
        else:
            free, size = tr_context("costs no fuel", "free"), round(13 * canvas.tag_scale)
            canvas.block(x, y, fitted(free, size, size + 1, "SemiBold", 46, 0)._replace(whole=free), TEXT, "middle")


def draw_handles(canvas: Canvas, targets: MoveMap) -> None:
    """A pulsar's six arrows, or a number on each wormhole that the ship may leave by."""
    state = targets.state
    exits = [cell for cell in state.board.wormholes if cell in targets.handles]
    for cell, (move, *_) in targets.handles.items():
        x, y = centre(state.board.grid, cell)
        if isinstance(move.opening, Steer):
            degrees = 60 * move.opening.heading
            at = polar(x, y, -12, degrees)
            canvas.disc(at, 12, SPACE, PLAYER[state.turn], 1.3)
            canvas.shape(shapes.ARROW, at, 0.95, PLAYER[state.turn], degrees=degrees)
        elif isinstance(move.opening, Exit):
            canvas.disc((x, y), 25, edge=WARP, width=2)
            canvas.disc((x - 18, y - 17), 10 * canvas.tag_scale, WARP, SPACE, 1.5)
            canvas.text(
                x - 18, y - 17, str(exits.index(cell) + 1), round(13 * canvas.tag_scale), SPACE, "Bold", "middle"
            )


def draw_closed_hexes(canvas: Canvas, grid: Grid, open_mask: int) -> None:
    for cell in grid.cells:
        if open_mask >> cell & 1:
            canvas.shape(shapes.HEXAGON, centre(grid, cell), RADIUS - 1, fade(REACH_EDGE, 0.09))
    for cell in cells_in(grid.all_mask & ~open_mask):
        canvas.shape(shapes.HEXAGON, centre(grid, cell), RADIUS - 1, fade(SPACE, 0.8))


def _draw_tag(canvas: Canvas, x: float, y: float, cost: int) -> None:
    size = round(13 * canvas.tag_scale)
    half = 10 + 0.31 * size * len(str(cost))
    canvas.box(Rect(x - half, y - size / 2 - 2, 2 * half, size + 4), TAG, REACH_EDGE, size / 2 + 2)
    icons.fuel(canvas, x - half + 4, y, cost, size=size)
