"""Where the board and its panels lie. With larger text the page is smaller, and the board gives way."""

from functools import lru_cache, partial
from typing import NamedTuple

from client.board.geometry import AREA
from client.graphics.lens import Lens
from client.graphics.painter import WIDTH, Rect, flex

_MARGIN, _GAP = 12, 8
_SIDE_WIDTH, _GAUGE_WIDTH, _SHELF_HEIGHT = 272, 64, 32


class Places(NamedTuple):
    board: Rect
    whole_board: Lens | None  # What fits the board into its place. None where it has its own size.
    shelf: Rect | None  # Under a board that has shrunk, for the buttons that the side has no room for.
    velocity: Rect
    fuel: Rect
    side: Rect
    dock: Rect  # The next three lie in it.
    fleet: Rect
    hand: Rect
    turn_buttons: Rect
    main_button: Rect

    @property
    def chart(self) -> Rect:
        """In place of the hand and the turn's buttons."""
        return Rect(
            self.hand.x, self.side.bottom + 8, self.dock.right - self.hand.x, self.dock.bottom - self.side.bottom - 4
        )

    def side_from(self, top: float) -> Rect:
        return self.side._replace(y=top, height=self.side.bottom - top)


@lru_cache(maxsize=4)
def places_on(page: Rect) -> Places:
    size = partial(flex, page)
    height, main_width = size(88, 80), size(272, 232)
    main = Rect(page.width - _MARGIN - main_width, page.height - _MARGIN - height, main_width, height)
    dock = main._replace(x=_MARGIN, width=main.x - size(12, _GAP) - _MARGIN)
    fleet = dock._replace(width=size(224, 200))
    buttons = dock._replace(x=dock.right - size(156, 132), width=size(156, 132))
    hand = dock._replace(x=fleet.right + _GAP, width=buttons.x - fleet.right - 2 * _GAP)
    top = size(68, 62)
    side = Rect(page.width - _MARGIN - _SIDE_WIDTH, top, _SIDE_WIDTH, dock.y - size(16, 12) - top)
    velocity = side._replace(x=_MARGIN, width=_GAUGE_WIDTH)
    fuel = velocity._replace(x=side.x - size(12, _GAP) - _GAUGE_WIDTH)
    board, lens, shelf = AREA, None, None
    if page.width < WIDTH:
        shelf = Rect(
            velocity.right + _GAP, side.bottom - _SHELF_HEIGHT, fuel.x - velocity.right - 2 * _GAP, _SHELF_HEIGHT
        )
        board = Rect(velocity.right + 4, top - 2, fuel.x - velocity.right - 8, shelf.y - top)
        lens = Lens.fitting(AREA, board)
    return Places(board, lens, shelf, velocity, fuel, side, dock, fleet, hand, buttons, main)
