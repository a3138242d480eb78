"""The whole board, layer upon layer. Each layer is redrawn only when what it shows has changed."""

from typing import NamedTuple

from client.board import effects, partners, pieces, ships, targets
from client.board.geometry import centre, is_crowded
from client.board.marks import course_tags, draw_course_lines, draw_new_cards, draw_reach, draw_trails, new_card_tags
from client.board.routes import draw_route, draw_threat, trace
from client.board.tags import draw_tags
from client.board.tooltip import draw_note, prepare_notes
from client.graphics import shapes
from client.graphics.palette import DANGER, EDGE, MUTED, PLAYER, RAISED, TEXT, Colour, fade, mix
from client.graphics.shapes import Point, polar
from client.table.moves import MoveMap
from client.table.playback import Beat
from client.table.preview import Preview
from client.table.view import Course, Marks
from client.ui import icons
from client.ui.canvas import Canvas
from core.board import Board
from core.events import Event, Placed
from core.options import Ties
from core.state import State


class Sketch(NamedTuple):
    """A move drawn for information, such as a line of the log."""

    events: tuple[Event, ...]
    colour: Colour


def draw_board(
    page: Canvas, preview: Preview, marks: Marks, beat: Beat | None, sketches: tuple[Sketch, ...] = ()
) -> None:
    """The ship that `beat` moves is left for `effects` to draw."""
    state, board, mover = preview.state, preview.state.board, effects.moving_ship(beat)
    events = preview.move.route.events if preview.move else ()
    colour = DANGER if preview.move and preview.move.lost else PLAYER[state.turn]
    (trails, new_cards), courses, rival = marks.recent, marks.courses, marks.rival
    sketches += Sketch(marks.threat, DANGER), Sketch(marks.hint, TEXT)
    sketches += tuple(Sketch(step, PLAYER[state.turn]) for step in marks.planned)
    pointed = tuple(event for course in courses if course.loud for event in course.events)
    canvas = page.board
    page.layer(prepare_notes)
    canvas.layer(draw_trails, board.grid, trails)
    if rival:
        canvas.layer(draw_reach, state, rival)
    if preview.open_mask is not None:
        canvas.layer(targets.draw_closed_hexes, board.grid, preview.open_mask)
    if preview.targets:
        canvas.layer(targets.draw_tints, preview.targets)
    steered = preview.ship if preview.targets and not preview.card else mover
    coasting_in = preview.with_card if preview.with_card and ships.may_divert(state, preview.with_card) else state
    if not beat and not state.over:
        canvas.layer(
            ships.draw_coasting, coasting_in, steered, frozenset(preview.targets.ending if preview.targets else ())
        )
    canvas.layer(draw_course_lines, board.grid, courses)
    for cell in marks.ringed:  # Under the planet, whose name stands out of its hex.
        canvas.disc(centre(board.grid, cell), 39, fade(TEXT, 0.1), TEXT, 2)
    canvas.layer(pieces.draw_planets, board.planets, board.grid, state.owners, state.options.ties == Ties.STARS)
    _draw_selection(canvas, preview)
    canvas.layer(partners.draw_plans, board, marks.teamwork.plans)
    canvas.layer(_draw_sketches, board, (*sketches, Sketch(events, colour)))
    on_cards = tuple(ship for number, ship in enumerate(state.ships) if number != mover and ship.at in board.card_at)
    canvas.layer(pieces.draw_cards, board, on_cards)
    canvas.layer(draw_new_cards, board.grid, new_cards)
    if preview.with_card:
        at, card, heading = preview.with_card.board.cards[-1]
        icons.card_face(canvas, centre(board.grid, at), card, heading)
    canvas.layer(pieces.draw_labels, board.planets, board.grid, state.owners)
    costs = canvas.layer(
        _draw_floating,
        state,
        mover,
        None if beat or state.over else coasting_in,
        preview.targets,
        preview.ship if preview.refuelling else None,
        courses,
        new_cards,
    )
    if preview.targets:
        covered = {*trace(board.grid, events).cells[:-1], *trace(board.grid, pointed).cells}
        canvas.layer(targets.draw_costs, preview.targets, costs - covered)
        canvas.layer(targets.draw_handles, preview.targets)
    fanned = preview.cursor if is_crowded(state, preview.cursor) and not preview.move else None
    canvas.layer(ships.draw_ships, state, mover, preview.ship, fanned)
    if marks.teamwork.sides:
        canvas.layer(partners.draw_sides, state, marks.teamwork.sides, mover)
        canvas.layer(partners.draw_pins, board.grid, marks.teamwork.pins)
    if marks.threat:
        draw_threat(canvas, board, marks.threat, DANGER)
    if preview.note and preview.cursor is not None:
        nearby = frozenset(preview.targets.ending if preview.targets else ())
        if fanned is not None:
            events, nearby = (), frozenset()
        distant = fanned is not None or bool(state.pending)
        edge = colour if preview.move else mix(EDGE, MUTED, 0.8)
        spot = centre(board.grid, preview.cursor)
        spot = page.lens.to_screen(spot, page.pointer) if page.lens else spot
        page.tooltip(draw_note, preview.note, state, spot, events or pointed, nearby, edge, distant, page.lens)


def _draw_floating(
    canvas: Canvas,
    state: State,
    mover: int | None,
    coasting_in: State | None,
    moves: MoveMap | None,
    refuelled: int | None,
    courses: tuple[Course, ...],
    new_cards: tuple[Placed, ...],
) -> frozenset[int]:
    """Draws the tags, whose order of importance this is. Returns the hexes that are left to show their costs."""
    stops = {leg.after.at for course in courses for leg in course.legs}
    costs = targets.costed_hexes(moves) - stops if moves else frozenset()
    tags = (
        *(ships.peril_tags(coasting_in) if coasting_in else ()),
        *(() if refuelled is None else ships.refuel_tags(state, refuelled)),
        *(targets.cost_tags(moves) if moves else ()),
        *course_tags(state.board, courses),
        *ships.velocity_tags(state, mover),
        *new_card_tags(state.board.grid, new_cards),
    )
    draw_tags(canvas, moves.state if moves else state, mover, costs, tags)
    return costs


def _draw_sketches(canvas: Canvas, board: Board, sketches: tuple[Sketch, ...]) -> None:
    for events, colour in sketches:
        if events:
            draw_route(canvas, board, events, colour)


def _draw_selection(canvas: Canvas, preview: Preview) -> None:
    state, grid = preview.state, preview.state.board.grid
    if preview.ship is not None and (cell := state.ships[preview.ship].at) is not None:
        if cell not in state.board.planet_at:
            canvas.shape(shapes.HEXAGON, centre(grid, cell), pieces.BORDER, RAISED)
        if not state.is_landed(state.ships[preview.ship]):
            canvas.shape(shapes.HEXAGON, centre(grid, cell), pieces.BORDER, TEXT, stroke=2.2)
    if preview.cursor is not None:
        at = centre(grid, preview.cursor)
        canvas.shape(shapes.HEXAGON, at, pieces.BORDER + 2, fade(TEXT, 0.85), stroke=1.6)
        if preview.aiming:
            _draw_compass(canvas, at)


def _draw_compass(canvas: Canvas, at: Point) -> None:
    for degrees in range(0, 360, 60):
        canvas.shape(shapes.ARROW, polar(*at, 35, degrees), 0.65, fade(TEXT, 0.55), degrees=degrees)
