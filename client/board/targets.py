"""Where the selected ship can end up and what that costs; where a card may go."""

from collections.abc import Iterator

from client.board.geometry import RADIUS, centre
from client.board.tags import Tag
from client.graphics import shapes
from client.graphics.fitting import fitted
from client.graphics.palette import DANGER, MUTED, PLAYER, REACH, REACH_EDGE, SPACE, TAG, TEXT, WARP, fade
from client.graphics.shapes import Point, polar
from client.table.moves import MoveMap
from client.text.catalogue import tr_context
from client.ui import icons
from client.ui.canvas import Canvas
from core.actions import Exit, Steer
from core.hexes import Grid, cells_in

_CHEAP = 2


def draw_tints(canvas: Canvas, targets: MoveMap) -> None:
    grid = targets.state.board.grid
    for cell, moves in targets.ending.items():
        canvas.variant(_draw_tint, (centre(grid, cell), moves[0].lost, moves[0].paid <= _CHEAP))


def _draw_tint(canvas: Canvas, look: tuple[Point, bool, bool]) -> None:
    at, lost, cheap = look
    strength = 1 if cheap else 0.45
    canvas.shape(shapes.HEXAGON, at, RADIUS - 2, fade(DANGER if lost else REACH, 0.34 * strength))
    canvas.shape(shapes.HEXAGON, at, RADIUS - 2, fade(DANGER if lost else REACH_EDGE, 0.6 * strength), 1)


def costed_hexes(targets: MoveMap) -> frozenset[int]:
    """The empty destinations. A number under a ship would read as its fuel, so there only the tooltip has the cost."""
    board, ships = targets.state.board, {ship.at for ship in targets.state.ships}
    cells = (cell for cell, (best, *_) in targets.ending.items() if not best.lost and cell not in ships)
    return frozenset(cell for cell in cells if cell not in board.planet_at and cell not in board.card_at)


def cost_tags(targets: MoveMap) -> Iterator[Tag]:
    """For the landings, and for the moves that end on a card."""
    state = targets.state
    flown_over = {ship.at for ship in state.ships if not state.is_landed(ship)} | {state.ships[targets.ship].at}
    for cell, (best, *_) in targets.ending.items():
        if cell not in flown_over and (best.lands or (cell in state.board.card_at and not best.lost)):
            yield Tag(
                centre(state.board.grid, cell), str(best.paid), REACH_EDGE, fill=TAG, is_cost=True, on_top=best.lands
            )


def draw_costs(canvas: Canvas, targets: MoveMap, cells: frozenset[int]) -> None:
    grid = targets.state.board.grid
    for cell in cells:
        canvas.variant(_draw_cost, (centre(grid, cell), targets.ending[cell][0].paid))


def _draw_cost(canvas: Canvas, cost: tuple[Point, int]) -> None:
    (x, y), paid = cost
    if paid:
        size = canvas.enlarged(14)
        icons.fuel(canvas, x - 6 - 0.3 * size, y, paid, TEXT if paid <= _CHEAP else MUTED, size)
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
