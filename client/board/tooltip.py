"""A note beside a hex, placed where it hides the least."""

from functools import lru_cache
from operator import itemgetter
from string import ascii_letters, digits

from client.board.geometry import centre, markers
from client.board.routes import trace
from client.graphics.fonts import Weight, runs
from client.graphics.lens import Lens
from client.graphics.lettering import prepare
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, DANGER, MUTED, SPACE, TEXT, Colour, mix
from client.graphics.shapes import Point, between
from client.graphics.text import width_of
from client.table.memory import remembered
from client.table.notes import Line, Note
from client.ui import icons
from client.ui.canvas import Canvas
from core.events import Event
from core.hexes import Grid
from core.state import State

_WIDEST = 330
INKS = {"plain": TEXT, "aside": MUTED, "caution": CAUTION, "danger": mix(DANGER, TEXT, 0.2)}
_URGENCY = "danger", "caution", "plain"
_KEEP_CLEAR = 1000.0
_Obstacle = tuple[float, float, float]  # Where it is on the screen, and how bad it is to hide it.
_FONTS: tuple[tuple[int, Weight], ...] = (13, "Medium"), (14, "Bold"), (15, "Bold")
_NUMBER_FONTS: tuple[tuple[int, Weight], ...] = (13, "Bold"), (14, "SemiBold")  # On the gauges, and for a cost.


def prepare_notes(canvas: Canvas) -> None:
    """Draws what pointing can call up with the board's first frame, so that no later frame waits for a font."""
    for fonts, letters in ((_FONTS, ascii_letters + digits + ":+=,.'·−-()?!"), (_NUMBER_FONTS, digits)):
        for size, weight in fonts:
            prepare(runs(letters, weight)[0], canvas.enlarged(size) * canvas.scale)


def draw_note(
    canvas: Canvas,
    note: Note,
    state: State,
    anchor: Point,
    events: tuple[Event, ...],
    nearby: frozenset[int],
    colour: Colour,
    distant: bool,
    lens: Lens | None,
) -> None:
    """Draws two lines, clear of the ships and the route, then of pieces, then of `nearby` cells.

    `distant` leaves a ring free.
    """
    assert lens
    small, middling, large = (canvas.enlarged(size) for size, _ in _FONTS)
    second, cost = at_a_glance(note)[0], "" if note.fuel is None else str(note.fuel)
    indent = width_of(cost, middling, "Bold") + 21 if cost else 0
    first = (
        indent + width_of(note.title, large, "Bold") + (width_of(note.gain, middling, "Bold") + 14) * bool(note.gain)
    )
    size = round(max(first, width_of(second.text, small))) + 20, large + 13 + (small + 5) * bool(second.text)
    obstacles = _pieces(state, nearby, lens) + _route(state.board.grid, events, lens)
    rect = _clearest_place(size, anchor, obstacles, distant, lens.zoom, lens.area.grown(-2))
    colour = DANGER if note.grave else colour
    canvas.box(rect, SPACE, colour, 9, 1.3)
    left, y = rect.x + 10, rect.y + 6.5 + large / 2
    if cost:
        icons.fuel(canvas, left, y, cost, size=middling)
    canvas.text(left + indent, y, note.title, large, TEXT, "Bold")
    canvas.text(rect.right - 10, y, note.gain, middling, colour, "Bold", "right")
    canvas.text(left, y + small + 6, second.text, small, INKS[second.tone])


@lru_cache(maxsize=2)
def at_a_glance(note: Note) -> tuple[Line, tuple[Line, ...]]:
    """The line that matters most, if it is short enough for the tooltip, and all the others."""
    lines = (Line(f"{note.fuel} {note.fuel_items}", "aside"), *note.lines) if note.fuel else note.lines
    short = (line for line in lines if width_of(line.text, 13) <= _WIDEST and line.tone != "aside")
    first = min(short, key=lambda line: _URGENCY.index(line.tone), default=Line(""))
    return first, tuple(line for line in lines if line is not first)


@remembered
def _pieces(state: State, nearby: frozenset[int], lens: Lens) -> list[_Obstacle]:
    board = state.board
    pieces = {*board.planet_at, *board.card_at}
    return [
        *((*lens.to_screen(centre(board.grid, cell)), 12.0 if cell in pieces else 1.0) for cell in pieces | nearby),
        *((*lens.to_screen(marker.at), _KEEP_CLEAR) for marker in markers(state)),
    ]


def _route(grid: Grid, events: tuple[Event, ...], lens: Lens) -> list[_Obstacle]:
    path = trace(grid, events, True)
    points = {point for start, end in path.legs for point in (start, between(start, end, 0.5), end)}
    return [
        *[(*lens.to_screen(between(*jump, tenths / 10)), 10.0) for jump in path.jumps for tenths in range(11)],
        *[(*lens.to_screen(point), _KEEP_CLEAR) for point in points],
    ]


def _clearest_place(
    size: Point, anchor: Point, obstacles: list[_Obstacle], distant: bool, zoom: float, bounds: Rect
) -> Rect:
    (width, height), (x, y), far = size, anchor, 200 * zoom
    close = [one for one in obstacles if abs(one[0] - x) < width + far and abs(one[1] - y) < height + far]
    close.append((x, y, _KEEP_CLEAR))
    close.sort(key=itemgetter(2), reverse=True)  # So that a bad place is given up early.
    clear = 20 * zoom
    best, least = Rect(x, y, width, height), float("inf")
    for gap, penalty in ((36 * zoom, 500 * distant), (84 * zoom, 8), (170 * zoom, 60)):
        if least <= penalty:
            break
        sides = [
            (left, top) for left in (x + gap, x - gap - width) for top in (y - height / 2, y - 22, y + 22 - height)
        ]
        ends = [(left, top) for top in (y - gap - height, y + gap) for left in (x - width / 2, x - 20, x + 20 - width)]
        for left, top in sides + ends:
            left = max(bounds.x, min(left, bounds.right - width))
            top = max(bounds.y, min(top, bounds.bottom - height))
            low_x, high_x, low_y, high_y = left - clear, left + width + clear, top - clear, top + height + clear
            hidden: float = penalty
            for a, b, weight in close:
                if low_x < a < high_x and low_y < b < high_y:
                    # A grazed piece counts for less.
                    hidden += weight * min(a - low_x, high_x - a, b - low_y, high_y - b, 30) / 30
                    if hidden >= least:
                        break
            if hidden < least:
                best, least = Rect(round(left), round(top), width, height), hidden
                if least == penalty:
                    break
    return best
