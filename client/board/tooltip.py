"""A note beside a hex, placed where it hides the least."""

from operator import itemgetter
from string import ascii_letters, digits

from client.board.geometry import AREA, centre
from client.board.routes import trace
from client.graphics.fonts import Weight, runs
from client.graphics.lens import Lens
from client.graphics.lettering import prepare
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, DANGER, MUTED, SPACE, TEXT, Colour, mix
from client.graphics.shapes import Point, between
from client.graphics.text import width_of, wrapped
from client.table.notes import Note
from client.ui import icons
from client.ui.canvas import Canvas
from core.events import Event
from core.state import State

_WIDEST = 310
_INKS = {"plain": TEXT, "aside": MUTED, "caution": CAUTION, "danger": mix(DANGER, TEXT, 0.2)}
_FONTS: tuple[tuple[int, Weight], ...] = (13, "Medium"), (14, "Bold"), (15, "Bold")


def prepare_notes(canvas: Canvas) -> None:
    """Draws the tooltips' letters with the board's first frame, so that no later frame waits for the font."""
    for size, weight in _FONTS:
        prepare(runs(ascii_letters + digits + ":+=,.'", weight)[0], canvas.enlarged(size) * canvas.scale)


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
    """Draws a tooltip clear of the route, then of pieces, then of `nearby` cells. `distant` leaves a ring free."""
    small, middling, large = (canvas.enlarged(size) for size, _ in _FONTS)
    pitch = round(1.38 * small)
    lines = [
        (part, _INKS[line.tone])
        for line in note.lines
        for part in wrapped(line.text, _WIDEST * canvas.text_scale, small)
    ]
    widths = [width_of(note.title, large, "Bold") + (width_of(note.gain, middling, "Bold") + 18 if note.gain else 0)]
    widths += [width_of(note.fuel_items, small) + 10 + 2 * small, *(width_of(text, small) for text, _ in lines)]
    size = round(max(widths)) + 24, large + 16 + pitch * (len(lines) + (note.fuel is not None))
    area, is_moved = lens.area if lens else AREA, lens is not None and lens.repeats
    obstacles = _obstacles(state, events, nearby, is_moved)
    if lens:
        obstacles = [(lens.to_screen(point, anchor), weight) for point, weight in obstacles]
    if is_moved:  # The view's buttons are showing.
        obstacles += [((area.right - along, area.bottom - 26), 400.0) for along in range(20, 540, 100)]
    rect = _clearest_place(size, anchor, obstacles, distant, lens.zoom if lens else 1, area.grown(-2))
    colour = DANGER if note.grave else colour
    canvas.box(rect, SPACE, colour, 9, 1.3)
    left, y = rect.x + 12, rect.y + 8.5 + large / 2
    canvas.text(left, y, note.title, large, TEXT, "Bold")
    canvas.text(rect.right - 12, y, note.gain, middling, colour, "Bold", "right")
    if note.fuel is not None:
        y += pitch
        canvas.text(icons.fuel(canvas, left, y + 1, note.fuel, size=middling) + 5, y + 1, note.fuel_items, small)
    for text, ink in lines:
        y += pitch
        canvas.text(left, y + 1, text, small, ink)


def _obstacles(
    state: State, events: tuple[Event, ...], nearby: frozenset[int], seamless: bool
) -> list[tuple[Point, float]]:
    board = state.board
    pieces = {*board.planet_at, *board.card_at, *(ship.at for ship in state.ships if ship.at is not None)}
    path = trace(board.grid, events, seamless)
    return [
        *((centre(board.grid, cell), 12.0 if cell in pieces else 1.0) for cell in pieces | nearby),
        *((between(*jump, tenths / 10), 10.0) for jump in path.jumps for tenths in range(11)),
        *((point, 100.0) for leg in path.legs for point in leg),
        *((end, 300.0) for _, end in path.legs[-1:]),
    ]


def _clearest_place(
    size: Point, anchor: Point, obstacles: list[tuple[Point, float]], distant: bool, zoom: float, bounds: Rect
) -> Rect:
    (width, height), (x, y), far = size, anchor, 110 * zoom
    close = [(a, b, weight) for (a, b), weight in obstacles if abs(a - x) < width + far and abs(b - y) < height + far]
    close.append((x, y, 1000))
    close.sort(key=itemgetter(2), reverse=True)  # So that a bad place is given up early.
    clear = 20 * zoom
    best, least = Rect(x, y, width, height), float("inf")
    for gap, penalty in ((36 * zoom, 500 * distant), (84 * zoom, 8)):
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
