"""A screen whose board can be dragged and enlarged. The board wraps, so it has no end to be dragged to."""

from client.graphics.lens import Lens
from client.graphics.shapes import Point
from client.hud.view_tools import VIEW_TOOLS, draw_view_tools
from client.play.geometry import AREA, RADIUS, STEP, centre, plain_lens
from client.play.preview import Preview
from client.ui.canvas import Canvas
from client.ui.screen import Key, Screen
from core.hexes import Grid

# Each is drawn afresh at its own size, which keeps it sharp.
_ZOOMS = 1, 1.25, 1.5, 2, 2.5
_PANS = {"left": (STEP, 0), "right": (-STEP, 0), "up": (0, 1.5 * RADIUS), "down": (0, -1.5 * RADIUS)}


class ZoomingScreen(Screen):
    lens: Lens | None = None  # None while the board is whole and in its own place.
    _followed: tuple[int | None, int | None] = None, None
    _key_pressed = False

    def grid(self) -> Grid:
        raise NotImplementedError

    def own_hexes(self) -> list[int]:
        """Those of the player's ships, the selected one first."""
        raise NotImplementedError

    def is_on_board(self, point: Point) -> bool:
        return self.lens.frame.holds(point) and not VIEW_TOOLS.holds(point) if self.lens else AREA.holds(point)

    def on_pan(self, across: float, down: float) -> None:
        self.lens = self._any_lens.moved(across, down)

    def on_zoom(self, steps: int, point: Point | None) -> None:
        lens = self._any_lens
        zoom = _ZOOMS[max(0, min(_ZOOMS.index(lens.zoom) + steps, len(_ZOOMS) - 1))]
        if zoom != lens.zoom:
            self.lens = lens.zoomed(zoom, point if point and self.is_on_board(point) else AREA.centre)
        elif steps < 0 and point:
            self.lens = None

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
            if self.lens and cell is not None:
                at, margin = centre(self.grid(), cell), RADIUS * self.lens.zoom
                self.lens = self.lens.showing(at, margin)
                if VIEW_TOOLS.grown(margin).holds(shown := self.lens.to_screen(at)):
                    self.lens = self.lens.moved(0, VIEW_TOOLS.y - margin - shown[1])
        self._followed, self._key_pressed = now, False

    def draw_view_tools(self, canvas: Canvas) -> None:
        if self.lens:
            canvas.layer(draw_view_tools, self._use, self.lens.zoom == _ZOOMS[0], self.lens.zoom == _ZOOMS[-1])

    @property
    def _any_lens(self) -> Lens:
        return self.lens or plain_lens(self.grid())

    def _use(self, key: str) -> None:
        if key == "0":
            self.lens = None
        elif key != "d":
            self.on_zoom(1 if key == "pageup" else -1, None)
        elif places := [centre(self.grid(), cell) for cell in dict.fromkeys(self.own_hexes())]:
            lens = self._any_lens
            turn = places.index(lens.middle) + 1 if lens.middle in places else 0
            self.lens = lens._replace(middle=places[turn % len(places)])
