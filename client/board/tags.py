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
from core.state import State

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


class _Room(NamedTuple):
    half: Point  # Of a tag's width and height.
    reach: Point
    spots: list[Point]  # From what it speaks of, the best first.


class Pieces:
    """What tags keep clear of in one position: names, stars, cards and ships, and but for a tag on top, the globes."""

    def __init__(self, state: State, scale: float) -> None:
        board, middles = state.board, centres(state.board.grid)
        self.scale, self.period = scale, (STEP * board.grid.columns, ROW * board.grid.rows)
        self._globes: list[Box] = [(*middles[planet.at], 16, 16) for planet in board.planets]
        self._boxes = [
            *_names(board.planets, board.grid, state.owners, scale),
            *(card_box(board.grid, card.at) for card in board.cards),
            *(box for one in markers(state) for box in _hull(one, state.ships[one.ship].heading, scale)),
        ]
        self._rooms: dict[Tag, _Room] = {}

    def room_for(self, tag: Tag) -> _Room:
        """With only the spots that these pieces leave free."""
        if not (room := self._rooms.get(tag)):
            room = _room_for(tag, self.scale)
            close, globes = (_near(boxes, tag.about, room.reach, self.period) for boxes in (self._boxes, self._globes))
            free = [spot for spot in room.spots if _is_clear(spot, room, close + globes if any(spot) else close)]
            room = self._rooms[tag] = room._replace(spots=free)
        return room


pieces_of = remembered(Pieces)


def card_box(grid: Grid, cell: int) -> Box:
    return *centre(grid, cell), 15, 15


def cost_boxes(grid: Grid, cells: Iterable[int], scale: float) -> list[Box]:
    middles = centres(grid)
    return [(*middles[cell], 13.5 * scale, 6.5 * scale) for cell in cells]


def draw_tags(canvas: Canvas, pieces: Pieces, others: tuple[Box, ...], tags: tuple[Tag, ...]) -> None:
    for placing in placed(pieces, others, tags):
        canvas.variant(_draw_tag, placing)


def _draw_tag(canvas: Canvas, placing: tuple[Tag, Rect]) -> None:
    tag, rect = placing
    if tag.side is not None:
        draw_team_sign(canvas, rect.centre, _SIGN_RADIUS, tag.side)
    elif tag.is_cost:
        canvas.box(rect, tag.fill, tag.edge, rect.height / 2)
        icons.fuel(canvas, rect.x + 4, rect.centre[1], tag.text, size=round(13 * canvas.tag_scale))
    else:
        icons.tag(canvas, rect.centre, tag.text, tag.ink, tag.fill, tag.edge, tag.home)


def placed(pieces: Pieces, others: Iterable[Box], tags: Iterable[Tag]) -> Iterator[tuple[Tag, Rect]]:
    """`tags` come in order of importance. `others` is what else they must not cover."""
    taken = list(others)
    for tag in tags:
        room = pieces.room_for(tag)
        close = _near(taken, tag.about, room.reach, pieces.period)
        for spot in room.spots:
            if not close or _is_clear(spot, room, close):
                x, y, (wide, high) = tag.about[0] + spot[0], tag.about[1] + spot[1], room.half
                taken.append((x, y, wide, high))
                yield tag, Rect(x - wide, y - high, 2 * wide, 2 * high)
                break


def _is_clear(spot: Point, room: _Room, boxes: list[Box]) -> bool:
    (x, y), (wide, high) = spot, room.half
    for a, b, across, down in boxes:  # noqa: SIM110 - a generator would take twice as long
        if abs(a - x) < across + wide and abs(b - y) < down + high:
            return False
    return True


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


def _hull(marker: Marker, heading: int | None, scale: float) -> tuple[Box, ...]:
    badge = 8.5 * scale
    if marker.form != "free" or heading is None:
        return ((*marker.at, badge, badge),)
    nose, tail = (polar(*marker.at, length * marker.size, 60 * heading) for length in (7, -13))
    return (*nose, 10.5, 10.5), (*tail, badge, badge)


@lru_cache(maxsize=128)
def _room_for(tag: Tag, scale: float) -> _Room:
    if tag.side is not None:
        width = height = _SIGN_RADIUS
        spots = [polar(0, 0, RADIUS, degrees) for degrees in _CORNERS]
    else:
        size, before = round(13 * scale), _DROP_WIDTH * scale * bool(tag.home or tag.is_cost)
        width, height = max(19 * scale, width_of(tag.text, size, "SemiBold") + before + 11) / 2, size / 2 + 2
        ring, gaps = [polar(0, 0, 1, degrees) for degrees in _ROUND_ABOUT], (_CLEARANCE, *_FARTHER * tag.insists)
        spots = [(0, 0)] * tag.on_top + [((gap + width) * x, (gap + height) * y) for gap in gaps for x, y in ring]
    reach = width + max(abs(x) for x, _ in spots), height + max(abs(y) for _, y in spots)
    return _Room((width, height), reach, spots)


def _near(boxes: list[Box], point: Point, reach: Point, period: Point) -> list[Box]:
    """Those within reach, measured from the point, each as the repeat that is closest."""
    (width, height), (far, deep) = period, reach
    half_width, half_height = width / 2, height / 2
    left, top = point[0] - half_width, point[1] - half_height
    return [
        (across, down, wide, high)
        for x, y, wide, high in boxes
        if -deep - high < (down := (y - top) % height - half_height) < deep + high
        and -far - wide < (across := (x - left) % width - half_width) < far + wide
    ]
