"""The small labels that float beside pieces. They never pile up.

In order of importance, each takes the first free spot round what it speaks of. One that finds none is left out.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from client.board.geometry import ROW, STEP, centre, markers
from client.board.pieces import label_place
from client.graphics.painter import Rect
from client.graphics.palette import CLEAR, SPACE, TEXT, Colour
from client.graphics.shapes import Point, polar
from client.graphics.text import width_of
from client.ui import icons
from client.ui.canvas import Canvas
from core.hexes import Grid
from core.state import State

_ROUND_ABOUT = 270, 90, 315, 225, 0, 180, 45, 135  # Degrees, the likeliest first.
_CLEARANCE = 19  # From the middle of a piece.
_NEAR = 130
_DROP_WIDTH = 11


class Tag(NamedTuple):
    about: Point
    text: str
    edge: Colour = CLEAR
    ink: Colour = TEXT
    fill: Colour = SPACE
    home: str = ""  # Whose mark goes before it.
    is_cost: bool = False
    on_top: bool = False  # Its best place is the middle of its hex, even over a planet's globe.


def draw_tags(canvas: Canvas, state: State, without: int | None, costs: frozenset[int], tags: tuple[Tag, ...]) -> None:
    """`without` is a ship that is drawn elsewhere, and `costs` holds the empty hexes that have a cost on them."""
    for tag, rect in placed(state, without, costs, tags, canvas.tag_scale):
        if tag.is_cost:
            canvas.box(rect, tag.fill, tag.edge, rect.height / 2)
            icons.fuel(canvas, rect.x + 4, rect.centre[1], tag.text, size=round(13 * canvas.tag_scale))
        else:
            icons.tag(canvas, rect.centre, tag.text, tag.ink, tag.fill, tag.edge, tag.home)


def placed(
    state: State, without: int | None, costs: frozenset[int], tags: Iterable[Tag], scale: float
) -> Iterator[tuple[Tag, Rect]]:
    """`tags` come in order of importance."""
    grid, taken = state.board.grid, list(pieces_of(state, without, costs, scale))
    globes = [_around(centre(grid, cell), 32, 32) for cell in state.board.planet_at]
    for tag in tags:
        (x, y), size = tag.about, round(13 * scale)
        before = _DROP_WIDTH * scale * bool(tag.home or tag.is_cost)
        width, height = max(19 * scale, width_of(tag.text, size, "SemiBold") + before + 11), size + 4
        close, round_it = _near(grid, taken, tag.about), _near(grid, globes, tag.about)
        across, down = _CLEARANCE + width / 2, _CLEARANCE + height / 2
        ring = ((x + across * math.cos(turn), y + down * math.sin(turn)) for turn in map(math.radians, _ROUND_ABOUT))
        for spot in [tag.about, *ring] if tag.on_top else ring:
            rect = _around(spot, width, height)
            if not any(overlap(rect, other) for other in (close if spot == tag.about else close + round_it)):
                taken.append(rect)
                yield tag, rect
                break


def pieces_of(state: State, without: int | None, costs: frozenset[int], scale: float) -> Iterator[Rect]:
    """All that no tag may cover: names, stars, cards, ships and costs."""
    board = state.board
    for planet, owner in zip(board.planets, state.owners, strict=True):
        x, y = centre(board.grid, planet.at)
        yield label_place((x, y), planet.home, owner, scale)
        if planet.stars:
            yield _around((x, y - 28), 15 * planet.stars, 14)
    yield from (_around(centre(board.grid, card.at), 30, 30) for card in board.cards)
    yield from (_around(centre(board.grid, cell), 27 * scale, 13 * scale) for cell in costs)
    for marker in markers(state, without):
        heading, badge = state.ships[marker.ship].heading, 17 * scale
        if marker.form == "free" and heading is not None:
            yield _around(polar(*marker.at, 7 * marker.size, 60 * heading), 21, 21)
            yield _around(polar(*marker.at, -13 * marker.size, 60 * heading), badge, badge)
        else:
            yield _around(marker.at, badge, badge)


def overlap(one: Rect, other: Rect) -> bool:
    x, y, width, height = one
    left, top, across, down = other
    return x < left + across and left < x + width and y < top + down and top < y + height


def _near(grid: Grid, rects: list[Rect], point: Point) -> list[Rect]:
    """Those close to the point, each as the repeat that is closest."""
    (x, y), period, close = point, (STEP * grid.columns, ROW * grid.rows), []
    for left, top, width, height in rects:
        across, down = math.remainder(left - x, period[0]), math.remainder(top - y, period[1])
        if -_NEAR - width < across < _NEAR and abs(down) < _NEAR:
            close.append(Rect(x + across, y + down, width, height))
    return close


def _around(at: Point, width: float, height: float) -> Rect:
    return Rect(at[0] - width / 2, at[1] - height / 2, width, height)
