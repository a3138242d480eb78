"""The small labels and signs that float beside pieces. They never pile up.

In order of importance, each takes the first free spot round what it speaks of. One that finds none is left out.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from client.board.geometry import RADIUS, ROW, STEP, Marker, centre, centres, markers
from client.board.pieces import label_place
from client.graphics.painter import Rect
from client.graphics.palette import CLEAR, SPACE, TEXT, Colour
from client.graphics.shapes import Point, polar
from client.graphics.text import width_of
from client.table.memory import remembered
from client.ui import icons
from client.ui.canvas import Canvas
from client.ui.team_signs import draw_team_sign
from core.board import Planet
from core.hexes import Grid
from core.state import Ship, State

_ROUND_ABOUT = 270, 90, 315, 225, 0, 180, 45, 135  # Degrees, the likeliest first.
_CORNERS = 210, 330, 180, 0, 150, 30, 270, 90  # The same for a team's sign.
_CLEARANCE = 19  # From the middle of a piece.
_FARTHER = 38, 57  # For a tag that insists.
_DROP_WIDTH = 11
_SIGN_RADIUS = 8.5

Box = tuple[float, float, float, float]  # Its middle, and half its width and height.


class Tag(NamedTuple):
    about: Point
    text: str
    edge: Colour = CLEAR
    ink: Colour = TEXT
    fill: Colour = SPACE
    home: str = ""  # Whose mark goes before it.
    is_cost: bool = False
    on_top: bool = False  # Its best place is the middle of its hex, even over a planet's globe.
    side: int | None = None  # It is this team's sign, and has no text.
    insists: bool = False  # It goes farther away sooner than be left out.


def draw_tags(
    canvas: Canvas, taken: tuple[Box, ...], planets: tuple[Planet, ...], grid: Grid, tags: tuple[Tag, ...]
) -> None:
    for tag, rect in placed(taken, planets, grid, tags, canvas.tag_scale):
        canvas.variant(_draw_tag, (tag, rect))


def _draw_tag(canvas: Canvas, placing: tuple[Tag, Rect]) -> None:
    tag, rect = placing
    if tag.side is not None:
        draw_team_sign(canvas, rect.centre, _SIGN_RADIUS, tag.side)
    elif tag.is_cost:
        canvas.box(rect, tag.fill, tag.edge, rect.height / 2)
        icons.fuel(canvas, rect.x + 4, rect.centre[1], tag.text, size=round(13 * canvas.tag_scale))
    else:
        icons.tag(canvas, rect.centre, tag.text, tag.ink, tag.fill, tag.edge, tag.home)


def placed(
    pieces: Iterable[Box], planets: tuple[Planet, ...], grid: Grid, tags: Iterable[Tag], scale: float
) -> Iterator[tuple[Tag, Rect]]:
    """`tags` come in order of importance. Only one that is on top may cover a globe, and none the `pieces`."""
    taken, period = list(pieces), (STEP * grid.columns, ROW * grid.rows)
    globes = _globes(planets, grid)
    for tag in tags:
        (x, y), (half_width, half_height, reach, spots) = tag.about, _room_for(tag, scale)
        close = _near(taken, tag.about, reach, period)
        round_it = close + _near(globes, tag.about, reach, period)
        for across, down in spots:
            for a, b, wide, high in round_it if across or down else close:
                if abs(a - across) < wide + half_width and abs(b - down) < high + half_height:
                    break
            else:
                taken.append((x + across, y + down, half_width, half_height))
                yield tag, Rect(x + across - half_width, y + down - half_height, 2 * half_width, 2 * half_height)
                break


def pieces_of(state: State, without: int | None, costs: frozenset[int], scale: float) -> tuple[Box, ...]:
    """All that no tag may cover: names, stars, cards, ships, and the costs on empty hexes.

    `without` is a ship that is drawn elsewhere.
    """
    board, grid, middles = state.board, state.board.grid, centres(state.board.grid)
    return (
        *_names(board.planets, grid, state.owners, scale),
        *[(*middles[card.at], 15, 15) for card in board.cards],
        *[(*middles[cell], 13.5 * scale, 6.5 * scale) for cell in costs],
        *_hulls(markers(state, without), state.ships, scale),
    )


@remembered
def _names(planets: tuple[Planet, ...], grid: Grid, owners: tuple[str | None, ...], scale: float) -> list[Box]:
    boxes: list[Box] = []
    for planet, owner in zip(planets, owners, strict=True):
        x, y = centre(grid, planet.at)
        label = label_place((x, y), planet.home, owner, scale)
        boxes.append((*label.centre, label.width / 2, label.height / 2))
        if planet.stars:
            boxes.append((x, y - 28, 7.5 * planet.stars, 7))
    return boxes


@remembered
def _hulls(shown: tuple[Marker, ...], ships: tuple[Ship, ...], scale: float) -> list[Box]:
    return [box for marker in shown for box in _hull(marker, ships[marker.ship].heading, scale)]


def _hull(marker: Marker, heading: int | None, scale: float) -> tuple[Box, ...]:
    badge = 8.5 * scale
    if marker.form != "free" or heading is None:
        return ((*marker.at, badge, badge),)
    nose, tail = (polar(*marker.at, length * marker.size, 60 * heading) for length in (7, -13))
    return (*nose, 10.5, 10.5), (*tail, badge, badge)


@lru_cache(maxsize=128)
def _room_for(tag: Tag, scale: float) -> tuple[float, float, Point, list[Point]]:
    """Half its width and height, how far it may reach, and its spots from what it speaks of, the best first."""
    if tag.side is not None:
        width = height = _SIGN_RADIUS
        spots = [polar(0, 0, RADIUS, degrees) for degrees in _CORNERS]
    else:
        size, before = round(13 * scale), _DROP_WIDTH * scale * bool(tag.home or tag.is_cost)
        width, height = max(19 * scale, width_of(tag.text, size, "SemiBold") + before + 11) / 2, size / 2 + 2
        ring, gaps = [polar(0, 0, 1, degrees) for degrees in _ROUND_ABOUT], (_CLEARANCE, *_FARTHER * tag.insists)
        spots = [(0, 0)] * tag.on_top + [((gap + width) * x, (gap + height) * y) for gap in gaps for x, y in ring]
    return width, height, (width + max(abs(x) for x, _ in spots), height + max(abs(y) for _, y in spots)), spots


@remembered
def _globes(planets: tuple[Planet, ...], grid: Grid) -> list[Box]:
    return [(*centre(grid, planet.at), 16, 16) for planet in planets]


def _near(boxes: list[Box], point: Point, reach: Point, period: Point) -> list[Box]:
    """Those within reach, measured from the point, each as the repeat that is closest."""
    (width, height), (far, deep) = period, reach
    half_width, half_height = width / 2, height / 2
    left, top = point[0] - half_width, point[1] - half_height
    return [
        (across, down, wide, high)
        for x, y, wide, high in boxes
        if abs(across := (x - left) % width - half_width) < far + wide
        and abs(down := (y - top) % height - half_height) < deep + high
    ]
