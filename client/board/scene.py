"""The whole board, layer upon layer. Each layer is redrawn only when what it shows has changed."""

from typing import NamedTuple

from client.board import effects, partners, pieces, ships, targets
from client.board.geometry import centre, is_crowded
from client.board.marks import course_tags, draw_course_lines, draw_new_cards, draw_reach, draw_trails, new_card_tags
from client.board.routes import draw_route, draw_threat, trace
from client.board.tags import Tag, card_box, cost_boxes, draw_tags, pieces_of
from client.board.tooltip import draw_note, prepare_notes
from client.graphics import shapes
from client.graphics.palette import DANGER, EDGE, MUTED, PLAYER, RAISED, TEXT, Colour, fade, mix
from client.graphics.shapes import Point, polar
from client.table.memory import remembered
from client.table.moves import MoveMap
from client.table.partners import Teamwork
from client.table.playback import Beat
from client.table.preview import Preview
from client.table.view import Course, Marks
from client.ui import icons
from client.ui.canvas import Canvas
from core.board import Board
from core.events import Claimed, Event, Placed
from core.options import Ties
from core.state import State, with_item

_NOTE_EDGE = mix(EDGE, MUTED, 0.8)


class Sketch(NamedTuple):
    """A move drawn for information, such as a line of the log."""

    events: tuple[Event, ...]
    colour: Colour
    to_middle: bool = False  # Of its last hex, where nothing else is drawn.


def draw_board(
    page: Canvas,
    preview: Preview,
    marks: Marks,
    beat: Beat | None,
    sketches: tuple[Sketch, ...] = (),
    tags: tuple[Tag, ...] = (),
) -> None:
    """The ship that `beat` moves is left for `effects` to draw. `tags` matter more than the board's own."""
    if beat and not beat.fade and isinstance(beat.event, Claimed):  # Or its old label would show under the new.
        preview = preview._replace(state=_as_claimed(preview.state, beat.event))
    if beat:
        preview = preview._replace(state=effects.without_moving_ship(preview.state, beat))
    canvas, state = page.board, preview.state
    page.layer(prepare_notes)
    if preview.open_mask is not None:
        canvas.layer(targets.draw_closed_hexes, state.board.grid, preview.open_mask)
        if page.lens:
            canvas.keep_as_backdrop()
    canvas.layer(_draw_all, preview, marks, beat is not None, sketches, tags)
    if preview.note and preview.cursor is not None:
        events, nearby = _events_of(preview), frozenset(preview.targets.ending if preview.targets else ())
        if is_fanned := _fanned(preview) is not None:
            events, nearby = (), frozenset()
        edge = _colour_of(preview) if preview.move else _NOTE_EDGE
        spot = centre(state.board.grid, preview.cursor)
        spot = page.lens.to_screen(spot, page.pointer) if page.lens else spot
        events, distant = events or _pointed(marks.courses), is_fanned or bool(state.pending)
        page.tooltip(draw_note, preview.note, state, spot, events, nearby, edge, distant, page.lens)


def _draw_all(
    canvas: Canvas,
    preview: Preview,
    marks: Marks,
    in_motion: bool,
    sketches: tuple[Sketch, ...],
    tags: tuple[Tag, ...],
) -> None:
    state, board, grid, moves = preview.state, preview.state.board, preview.state.board.grid, preview.targets
    (trails, new_cards), courses, events = marks.recent, marks.courses, _events_of(preview)
    canvas.layer(draw_trails, grid, trails)
    if marks.rival:
        canvas.layer(draw_reach, state, marks.rival)
    if moves:
        canvas.layer(targets.draw_tints, moves)
    coasting_in = None
    if not in_motion and not state.over:
        coasting_in = preview.with_card if preview.with_card and ships.may_divert(state, preview.with_card) else state
        steered = preview.ship if moves and not preview.card else None
        canvas.layer(ships.draw_coasting, coasting_in, steered, frozenset(moves.ending if moves else ()))
    if courses:
        canvas.layer(draw_course_lines, grid, courses)
    for cell in marks.ringed:  # Under the planet, whose name stands out of its hex.
        canvas.disc(centre(grid, cell), 39, fade(TEXT, 0.1), TEXT, 2)
    canvas.layer(pieces.draw_planets, board.planets, grid, state.owners, state.options.ties == Ties.STARS)
    _draw_selection(canvas, preview)
    if marks.teamwork.pins:  # Under the planets' names.
        canvas.layer(partners.draw_pinned_hexes, grid, marks.teamwork.pins)
    if marks.teamwork.plans:
        canvas.layer(partners.draw_plans, board, marks.teamwork.plans)
    if sketches or marks.threat or marks.hint or marks.planned:
        sketches += Sketch(marks.threat, DANGER), Sketch(marks.hint, TEXT)
        sketches += tuple(Sketch(step, PLAYER[state.turn]) for step in marks.planned)
        canvas.layer(_draw_sketches, board, sketches)
    if events:
        canvas.layer(draw_route, board, events, _colour_of(preview))
    on_cards = [ship for ship in state.ships if ship.at in board.card_at]
    canvas.layer(pieces.draw_cards, board, tuple(on_cards))
    if new_cards:
        canvas.layer(draw_new_cards, grid, new_cards)
    if preview.with_card:
        at, card, heading = preview.with_card.board.cards[-1]
        icons.card_face(canvas, centre(grid, at), card, heading)
    canvas.layer(pieces.draw_labels, board.planets, grid, state.owners)
    refuelled, teamwork = preview.ship if preview.refuelling else None, marks.teamwork
    costs = canvas.layer(_draw_floating, state, coasting_in, moves, refuelled, courses, new_cards, teamwork, tags)
    if moves:
        if events or courses:
            costs -= {*trace(grid, events).cells[:-1], *trace(grid, _pointed(courses)).cells}
        canvas.layer(targets.draw_costs, moves, costs)
        if moves.handles:
            canvas.layer(targets.draw_handles, moves)
    canvas.layer(ships.draw_ships, state, preview.ship, _fanned(preview))
    if teamwork.pins:
        canvas.layer(partners.draw_pins, grid, teamwork.pins)
    if marks.threat:
        canvas.layer(draw_threat, board, marks.threat, DANGER)


@remembered
def _as_claimed(state: State, claim: Claimed) -> State:
    return state._replace(owners=with_item(state.owners, state.board.planet_at[claim.at], claim.player))


def _events_of(preview: Preview) -> tuple[Event, ...]:
    return preview.move.route.events if preview.move else ()


def _colour_of(preview: Preview) -> Colour:
    return DANGER if preview.move and preview.move.lost else PLAYER[preview.state.turn]


def _pointed(courses: tuple[Course, ...]) -> tuple[Event, ...]:
    return tuple(event for course in courses if course.loud for event in course.events)


def _fanned(preview: Preview) -> int | None:
    return preview.cursor if not preview.move and is_crowded(preview.state, preview.cursor) else None


def _draw_floating(
    canvas: Canvas,
    state: State,
    coasting_in: State | None,
    moves: MoveMap | None,
    refuelled: int | None,
    courses: tuple[Course, ...],
    new_cards: tuple[Placed, ...],
    teamwork: Teamwork,
    foremost: tuple[Tag, ...],
) -> frozenset[int]:
    """Draws the tags, whose order of importance this is. Returns the hexes that are left to show their costs."""
    board, stops = state.board, {leg.after.at for course in courses for leg in course.legs}
    costs = targets.costed_hexes(moves) - stops if moves else frozenset()
    tags = (
        *foremost,
        *(ships.peril_tags(coasting_in) if coasting_in else ()),
        *(() if refuelled is None else ships.refuel_tags(state, refuelled)),
        *(targets.cost_tags(moves) if moves else ()),
        *course_tags(board, courses),
        *ships.velocity_tags(state),
        *(partners.side_tags(state, teamwork.sides) if teamwork.sides else ()),
        *new_card_tags(board.grid, new_cards),
    )
    grid, scale, tried = board.grid, canvas.tag_scale, moves.state.board.cards[len(board.cards) :] if moves else ()
    others = (
        *cost_boxes(grid, costs, scale),
        *(card_box(grid, card.at) for card in tried),
        *partners.pin_heads(grid, teamwork.pins),
    )
    canvas.layer(draw_tags, pieces_of(state, scale), others, tags)
    return costs


def _draw_sketches(canvas: Canvas, board: Board, sketches: tuple[Sketch, ...]) -> None:
    for events, colour, to_middle in sketches:
        if events:
            draw_route(canvas, board, events, colour, to_middle)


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
