"""A screen whose board can be dragged and enlarged. The board wraps, so it has no end to be dragged to."""

from client.app import App
from client.board.geometry import RADIUS, STEP, centre, plain_lens
from client.graphics.lens import Lens
from client.graphics.shapes import Point
from client.match.panels.places import Places, places_on
from client.match.panels.view_tools import draw_view_tools, view_tools_in
from client.table.preview import Preview
from client.ui.canvas import Canvas
from client.ui.screen import Key, Screen
from core.hexes import Grid

# Each is drawn afresh at its own size, which keeps it sharp.
_ZOOMS = 1, 1.25, 1.5, 2, 2.5
_PANS = {"left": (STEP, 0), "right": (-STEP, 0), "up": (0, 1.5 * RADIUS), "down": (0, -1.5 * RADIUS)}


class ZoomingScreen(Screen):
    app: App
    _moved: Lens | None = None  # None while the board is whole and in its own place.
    _step = 0  # Of _ZOOMS.
    _followed: tuple[int | None, int | None] = None, None
    _key_pressed = False

    def grid(self) -> Grid:
        raise NotImplementedError

    def own_hexes(self) -> list[int]:
        """Those of the player's ships, the selected one first."""
        raise NotImplementedError

    @property
    def places(self) -> Places:
        return places_on(self.app.canvas.page)

    @property
    def lens(self) -> Lens | None:
        """None if the board is drawn on the page itself."""
        if self._moved and self._moved.area != self.places.board:  # The text size has changed.
            self._show_whole()
        return self._moved or self.places.whole_board

    def is_on_board(self, point: Point) -> bool:
        lens, board = self.lens, self.places.board
        if lens and lens.repeats:
            return lens.frame.holds(point) and not view_tools_in(board).holds(point)
        return board.holds(point)

    def on_pan(self, across: float, down: float) -> None:
        self._moved = self._any_lens.moved(across, down)

    def on_zoom(self, steps: int, point: Point | None) -> None:
        lens = self._any_lens
        step = max(0, min(self._step + steps, len(_ZOOMS) - 1))
        if step != self._step:
            zoom, self._step = plain_lens(self.grid(), lens.area).zoom * _ZOOMS[step], step
            self._moved = lens.zoomed(zoom, point if point and self.is_on_board(point) else lens.area.centre)
        elif steps < 0 and point:
            self._show_whole()

    def on_view_key(self, key: Key) -> bool:
        if key.shift and key.name in _PANS:
            self.on_pan(*(self._any_lens.zoom * length for length in _PANS[key.name]))
        elif key.name in ("pageup", "pagedown", "d", "0"):
            self._use(key.name)
        else:
            self._key_pressed = True
            return False
        return True

    def follow(self, preview: Preview) -> None:
        """Brings into sight the cursor that a key has moved, or the ship that it has selected."""
        now = preview.cursor, None if preview.ship is None else preview.state.ships[preview.ship].at
        moved = [cell for cell, before in zip(now, self._followed, strict=True) if cell not in (before, None)]
        for cell in moved[:1] if self._key_pressed else ():
            if self._moved and cell is not None:
                at, margin = centre(self.grid(), cell), RADIUS * self._moved.zoom
                self._moved, tools = self._moved.showing(at, margin), view_tools_in(self._moved.area)
                if tools.grown(margin).holds(shown := self._moved.to_screen(at)):
                    self._moved = self._moved.moved(0, tools.y - margin - shown[1])
        self._followed, self._key_pressed = now, False

    def draw_view_tools(self, canvas: Canvas) -> None:
        if self._moved:
            rect = view_tools_in(self._moved.area)
            canvas.layer(draw_view_tools, rect, self._use, self._step == 0, self._step == len(_ZOOMS) - 1)

    @property
    def _any_lens(self) -> Lens:
        lens = self.lens
        return lens if lens and lens.repeats else plain_lens(self.grid(), self.places.board)

    def _show_whole(self) -> None:
        self._moved, self._step = None, 0

    def _use(self, key: str) -> None:
        if key == "0":
            self._show_whole()
        elif key != "d":
            self.on_zoom(1 if key == "pageup" else -1, None)
        elif places := [centre(self.grid(), cell) for cell in dict.fromkeys(self.own_hexes())]:
            lens = self._any_lens
            turn = places.index(lens.middle) + 1 if lens.middle in places else 0
            self._moved = lens._replace(middle=places[turn % len(places)])
