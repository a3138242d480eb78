"""Where the board and its panels lie. With larger text the page is smaller, and the board gives way."""

from functools import lru_cache
from typing import NamedTuple

from client.graphics.painter import Rect

GAP = 6
_TOP = 48
_SIDE_WIDTH, _GAUGE_WIDTH, _ROW_HEIGHT, _MAIN_HEIGHT, _CHART_HEIGHT = 238, 20, 34, 70, 96


class Places(NamedTuple):
    board: Rect
    velocity: Rect
    fuel: Rect
    side: Rect  # The column that holds all else, down to the main button.
    main_button: Rect
    chart: Rect

    @property
    def board_over_chart(self) -> Rect:
        """The board's place for those who only watch."""
        return self.board._replace(height=self.chart.y - 4 - self.board.y)

    def row(self, number: int) -> Rect:
        """For smaller buttons, counted upwards from the main one."""
        return self.main_button._replace(y=self.main_button.y - number * (_ROW_HEIGHT + GAP), height=_ROW_HEIGHT)

    def side_between(self, top: float, bottom: float) -> Rect:
        return Rect(self.side.x, top, self.side.width, bottom - top)


@lru_cache(maxsize=4)
def places_on(page: Rect) -> Places:
    side = Rect(page.width - GAP - _SIDE_WIDTH, _TOP, _SIDE_WIDTH, page.height - GAP - _TOP)
    tall = min(320, side.height - 2 * (_CHART_HEIGHT + 2))  # Clear of the chart.
    velocity = Rect(3, _TOP + (side.height - tall) / 2, _GAUGE_WIDTH, tall)
    fuel = velocity._replace(x=side.x - 5 - _GAUGE_WIDTH)
    board = Rect(velocity.right + 3, _TOP, fuel.x - velocity.right - 6, page.height - 2 - _TOP)
    main = side._replace(y=side.bottom - _MAIN_HEIGHT, height=_MAIN_HEIGHT)
    chart = Rect(GAP, side.bottom - _CHART_HEIGHT, side.x - 2 * GAP, _CHART_HEIGHT)
    return Places(board, velocity, fuel, side, main, chart)
