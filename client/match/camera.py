"""Dragging and enlarging the board. The board wraps, so it has no end to be dragged to."""

from collections.abc import Callable
from functools import partial

from client.board.geometry import RADIUS, ROW, STEP, centre, plain_lens
from client.graphics.lens import Lens
from client.graphics.painter import Rect
from client.graphics.palette import EDGE, PANEL
from client.graphics.shapes import Point, between, eased
from client.table.moments import BigMoment, Kind
from client.table.playback import Beat
from client.table.preview import Preview
from client.table.view import TableView
from client.text.catalogue import tr
from client.ui.canvas import Canvas, Control
from client.ui.screen import Key
from client.ui.widgets import button
from core.hexes import Grid

# Each is drawn afresh at its own size, which keeps it sharp.
_ZOOMS = 1, 1.25, 1.5, 2, 2.5
_GLIDE_SHARE = 0.25  # Of the moment.
_PANS = {"left": (STEP, 0), "right": (-STEP, 0), "up": (0, ROW), "down": (0, -ROW)}


class Camera:
    def __init__(self, grid: Grid, area: Rect) -> None:
        self.grid = grid
        self._plain = plain_lens(grid, area)
        self._moved: Lens | None = None  # None while the board is whole and in its own place.
        self._home: int | None = None
        self._step = 0  # Of _ZOOMS.
        self._followed: tuple[int | None, int | None] = None, None
        self._key_pressed = False
        self._attended: BigMoment | None = None
        self._glide: tuple[Point, Point] | None = None  # From one middle of the lens to another.

    @property
    def area(self) -> Rect:
        return self._plain.area

    @property
    def lens(self) -> Lens:
        return self._moved or self._plain

    def settle(self, area: Rect, home: int | None) -> None:
        """Says where the whole board lies, and round which hex."""
        if area != self.area:  # The text size has changed.
            self._show_whole()
        elif home == self._home:
            return
        self._plain, self._home = plain_lens(self.grid, area, home), home

    def shows(self, point: Point) -> bool:
        return self.lens.frame.holds(point) and not (self._moved and _tools_in(self.area).holds(point))

    def pan(self, across: float, down: float) -> None:
        self._moved, self._glide = self.lens.moved(across, down), None

    def zoom(self, steps: int, point: Point | None) -> None:
        lens = self.lens
        step = max(0, min(self._step + steps, len(_ZOOMS) - 1))
        if step != self._step:
            zoom, self._step = self._plain.zoom * _ZOOMS[step], step
            self._moved = lens.zoomed(zoom, point if point and self.shows(point) else lens.area.centre)
        elif steps < 0 and point:
            self._show_whole()

    def on_key(self, key: Key, view: TableView) -> bool:
        if key.shift and key.action in _PANS:
            self.pan(*(self.lens.zoom * length for length in _PANS[key.action]))
            return True
        used = self.use(key.action, view)
        self._key_pressed |= not used
        return used

    def use(self, action: str, view: TableView) -> bool:
        if action == "whole_board":
            self._show_whole()
        elif action in ("zoom_in", "zoom_out"):
            self.zoom(1 if action == "zoom_in" else -1, None)
        elif action == "centre":
            self._centre_next_ship(view)
        else:
            return False
        return True

    def follow(self, preview: Preview) -> None:
        """Brings into sight the cursor that a key has moved, or the ship that it has selected."""
        now = preview.cursor, None if preview.ship is None else preview.state.ships[preview.ship].at
        pairs = zip(now, self._followed, strict=True) if self._key_pressed else ()
        moved = [cell for cell, before in pairs if cell is not None and cell != before]
        if moved and self._moved:
            at, margin = centre(self.grid, moved[0]), RADIUS * self._moved.zoom
            self._moved, tools = self._moved.showing(at, margin), _tools_in(self._moved.area)
            if tools.grown(margin).holds(shown := self._moved.to_screen(at)):
                self._moved = self._moved.moved(0, tools.y - margin - shown[1])
        self._followed, self._key_pressed = now, False

    def attend(self, beat: Beat | None, progress: float) -> None:
        """Glides to a moment that would happen out of sight. With reduced motion, it is there at once."""
        moment = beat.moment if beat and beat.moment and beat.moment.kind is not Kind.LEAD else None
        if moment is not self._attended:
            self._attended, self._glide = moment, None
            if moment and (lens := self._moved):
                at = lens.to_screen(centre(self.grid, moment.at))
                if not lens.frame.grown(-1.5 * RADIUS * lens.zoom).holds(at):
                    self._glide = lens.middle, lens.to_picture(at)
        if beat and self._glide and self._moved:
            share = 1 if beat.fade else eased(progress / _GLIDE_SHARE)
            self._moved = self._moved._replace(middle=between(*self._glide, share))

    def draw_tools(self, canvas: Canvas, use: Callable[[str], object]) -> None:
        if self._moved:
            canvas.layer(_draw_tools, _tools_in(self._moved.area), use, self._step)

    def _show_whole(self) -> None:
        self._moved, self._step = None, 0

    def _centre_next_ship(self, view: TableView) -> None:
        state, lens = view.preview.state, self.lens
        fleet = sorted(state.fleet(view.viewer or state.turn), key=lambda number: number != view.preview.ship)
        cells = dict.fromkeys(state.ships[number].at for number in fleet)
        if places := [centre(self.grid, cell) for cell in cells if cell is not None]:
            following = places.index(lens.middle) + 1 if lens.middle in places else 0
            self._moved = lens._replace(middle=places[following % len(places)])


def _tools_in(board: Rect) -> Rect:
    return Rect(board.right - 534, board.bottom - 46, 528, 40)


def _draw_tools(canvas: Canvas, rect: Rect, use: Callable[[str], object], step: int) -> None:
    canvas.box(rect, PANEL, EDGE, 12)
    canvas.controls.append(Control("View tools", rect))
    left = rect.x + 4
    for name, label, action, width, blocked in (
        ("Zoom out", "−", "zoom_out", 96, tr("This is the smallest size.") * (step == 0)),
        ("Zoom in", "+", "zoom_in", 96, tr("This is the largest size.") * (step == len(_ZOOMS) - 1)),
        ("Centre", tr("Centre ship"), "centre", 156, ""),
        ("Whole board", tr("Whole board"), "whole_board", 160, ""),
    ):
        place = Rect(left, rect.y + 4, width, 32)
        button(canvas, place, label, partial(use, action), action, name=name, blocked=blocked, repeats=True)
        left += width + 4
