"""Drawing in design units (1280x720 or fewer, from the top left), snapped to the window's real pixels."""

import math
import struct
from collections.abc import Hashable, Iterable
from typing import Literal, NamedTuple

from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from assets.files import asset
from client.graphics.atlas import Atlas, Region
from client.graphics.fitting import Fit, fitted
from client.graphics.fonts import Weight
from client.graphics.lettering import stamp
from client.graphics.palette import CLEAR, PLAYER, TEXT, WHITE, Colour
from client.graphics.shapes import EMBLEMS, Point, Shape
from client.graphics.text import MARK_WIDTH, laid_out, width_of, without_marks, wrapped

WIDTH, HEIGHT = 1280, 720
MOST_ZOOM = 1.3  # Larger text magnifies the page this far, and beyond that only the type grows.
Align = Literal["left", "middle", "right"]

# Centre and size; angle, corner radius, edge width and whether textured; texture rectangle; fill; edge.
QUAD = struct.Struct("20f")
_pack, _pack_place, _pack_look = QUAD.pack, struct.Struct("5f").pack, struct.Struct("15f").pack
_NO_TEXTURE = (0, 0, 0, 0)
_ALIGNMENT = {"left": 0.0, "middle": 0.5, "right": 1.0}
_MIDDLE_TO_BASELINE = 0.364
_ATLAS_AREA = 2048 * 1024  # In pixels, at a scale of 1.
_MOST_KEPT_LINES, _MOST_KEPT_SHAPES = 4000, 2000
_GROWTH_IN_A_ROW = 4  # Text whose height is not given may have another line close by.


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def times(self, factor: float) -> "Rect":
        return Rect(*(value * factor for value in self))

    def columns(self, count: int, gap: float) -> list["Rect"]:
        width = (self.width + gap) / count
        return [Rect(self.x + width * index, self.y, width - gap, self.height) for index in range(count)]

    def rows(self, count: int, gap: float) -> list["Rect"]:
        height = (self.height + gap) / count
        return [Rect(self.x, self.y + height * index, self.width, height - gap) for index in range(count)]

    def grown(self, margin: float) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)


class Label(NamedTuple):
    """A line of text as it was drawn, so that layouts can be checked."""

    text: str
    rect: Rect
    colour: Colour
    whole: str  # All the text that this line is part of.
    cut: bool = False


def flex(page: Rect, roomy: float, tight: float) -> float:
    """A length that goes from `roomy` on the full page to `tight` on the smallest."""
    share = (WIDTH - page.width) / (WIDTH - WIDTH // MOST_ZOOM)
    return round(roomy + (tight - roomy) * min(1, share))


_Lines = tuple[bytes, list[Label], float]  # Their quads, their labels, and the x at which they end.


class Painter:
    def __init__(self, pixels: tuple[int, int], zoom: float = 1, *, roomy: bool = False) -> None:
        """`zoom` draws all larger, on a smaller `page`. `roomy` asks for more atlas than a screen should need."""
        self.pixels, self.zoom, self.roomy = pixels, zoom, roomy
        fitting = max(0.1, min(pixels[0] / WIDTH, pixels[1] / HEIGHT))
        self.scale = fitting * zoom
        self.origin = round((pixels[0] - WIDTH * fitting) / 2), round((pixels[1] - HEIGHT * fitting) / 2)
        self.page = Rect(0, 0, WIDTH // zoom, HEIGHT // zoom)
        side = 2048 if self.scale <= 1.6 else 4096
        rows = round(_ATLAS_AREA * max(1, self.scale) ** 2 / side)
        self.atlas = Atlas((side, 2 * side if roomy else min(side, rows)))
        self.text_scale = 1.0  # What is left of the player's text size after `zoom`.
        self.tag_scale = 1.0  # For the small labels on pieces.
        self.quads: list[bytes] = []
        self.labels: list[Label] = []
        self._lines: dict[Hashable, _Lines] = {}  # Most text comes again, in the same place.
        self._shapes: dict[Hashable, bytes] = {}

    @property
    def window(self) -> Rect:
        """The page with its margins, in a window of another shape."""
        return Rect(*self.to_design(0, 0), self.pixels[0] / self.scale, self.pixels[1] / self.scale)

    @property
    def is_tight(self) -> bool:
        return self.page.width < WIDTH

    def flex(self, roomy: float, tight: float) -> float:
        return flex(self.page, roomy, tight)

    def to_design(self, x: float, y: float) -> Point:
        return (x - self.origin[0]) / self.scale, (y - self.origin[1]) / self.scale

    def box(self, rect: Rect, fill: Colour = CLEAR, edge: Colour = CLEAR, radius: float = 10, width: float = 1) -> None:
        scale = self.scale
        left, top = round(rect[0] * scale), round(rect[1] * scale)
        across, down = round((rect[0] + rect[2]) * scale) - left, round((rect[1] + rect[3]) * scale) - top
        form = 0, radius * scale, max(1, width * scale) if edge[3] else 0, 0
        self.quads.append(_pack(left + across / 2, top + down / 2, across, down, *form, *_NO_TEXTURE, *fill, *edge))

    def disc(self, at: Point, radius: float, fill: Colour = CLEAR, edge: Colour = CLEAR, width: float = 1) -> None:
        scale = self.scale
        side, form = 2 * radius * scale, (0, radius * scale, width * scale if edge[3] else 0, 0)
        self.quads.append(_pack(at[0] * scale, at[1] * scale, side, side, *form, *_NO_TEXTURE, *fill, *edge))

    def line(self, start: Point, end: Point, colour: Colour, width: float = 1) -> None:
        across, down = end[0] - start[0], end[1] - start[1]
        self.tile((start[0] + across / 2, start[1] + down / 2), (math.hypot(across, down) + width, width),
                  math.degrees(math.atan2(down, across)), colour, radius=width / 2)  # fmt: skip

    def tile(
        self, at: Point, size: Point, degrees: float, fill: Colour, edge: Colour = CLEAR, radius: float = 0
    ) -> None:
        """A box turned about its centre."""
        scale = self.scale
        place = at[0] * scale, at[1] * scale, size[0] * scale, size[1] * scale
        form = math.radians(degrees), radius * scale, 1.3 * scale if edge[3] else 0, 0
        self.quads.append(_pack(*place, *form, *_NO_TEXTURE, *fill, *edge))

    def shape(
        self,
        shape: Shape,
        at: Point,
        size: float,
        colour: Colour,
        stroke: float = 0,
        degrees: float = 0,
        zoom: float = 1,
    ) -> None:
        """Draws a shape. Each `size` takes room in the atlas, so animate `zoom` instead."""
        whole = shape, at, size, colour, stroke, degrees, zoom, self.scale
        if quad := self._shapes.get(whole):
            self.quads.append(quad)
            return
        self._centred(self._region_of(shape, size, stroke), at, colour, degrees, zoom)
        if len(self._shapes) >= _MOST_KEPT_SHAPES:
            self._shapes.clear()
        self._shapes[whole] = self.quads[-1]

    def scatter(
        self, shape: Shape, places: Iterable[tuple[float, float, float]], size: float, colour: Colour, zoom: float = 1
    ) -> None:
        """Many of one filled shape, each at an x and a y, and turned by so many radians."""
        (u, v, width, height, *_), scale = self._region_of(shape, size, 0), self.scale
        across, down, rest = width * zoom, height * zoom, _pack_look(0, 0, 1, u, v, width, height, *colour, *CLEAR)
        self.quads += [_pack_place(x * scale, y * scale, across, down, turn) + rest for x, y, turn in places]

    def picture(
        self, name: str, at: Point, size: float, tint: Colour = WHITE, degrees: float = 0, zoom: float = 1
    ) -> None:
        region = self.atlas.regions.get((name, size, self.scale))
        if region is None:
            side = max(2, 2 * round(size * self.scale / 2))
            region = self.atlas.add(
                (name, size, self.scale), _texture(name).resize((side, side), Image.Resampling.LANCZOS)
            )
        self._centred(region, at, tint, degrees, zoom)

    def stretched(self, name: str, rect: Rect, tint: Colour = WHITE) -> None:
        """A soft picture, enlarged by the graphics card."""
        x, y, width, height, *_ = self.atlas.regions.get(name) or self.atlas.add(name, _texture(name))
        place = (value * self.scale for value in (*rect.centre, rect.width, rect.height))
        self.quads.append(_pack(*place, 0, 0, 0, 1, x + 0.5, y + 0.5, width - 1, height - 1, *tint, *CLEAR))

    def enlarged(self, size: float) -> float:
        """A size of type at the player's text size. Large type needs less help, and grows less."""
        return size + round((self.text_scale - 1) * min(size, 18))

    def fit(self, text: str, size: float, weight: Weight, room: float, height: float = 0) -> Fit:
        largest = self.enlarged(size) if height else min(self.enlarged(size), size + _GROWTH_IN_A_ROW)
        return fitted(text, size, largest, weight, room, height)._replace(whole=text)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 14,
        colour: Colour = TEXT,
        weight: Weight = "Medium",
        align: Align = "left",
        room: float | None = None,
        height: float = 0,
    ) -> float:
        """Text centred on y. Returns the x at which it ends.

        Given `room`, it follows the player's text size as far as it fits, and given `height` too, it may wrap.
        Without `room` it has exactly this size.
        """
        key = x, y, text, size, colour, weight, align, room, height, self.scale, self.text_scale
        if not (kept := self._lines.get(key)):
            fit = Fit(text, (text,), size, weight) if room is None else self.fit(text, size, weight, room, height)
            kept = self._keep(key, x, y, fit, colour, align, 0)
        return self._repeat(kept)

    def block(self, x: float, y: float, fit: Fit, colour: Colour, align: Align = "left", pitch: float = 0) -> float:
        """Fitted lines, together centred on y. Returns the x at which they end."""
        key = x, y, fit, colour, align, pitch, self.scale
        return self._repeat(self._lines.get(key) or self._keep(key, x, y, fit, colour, align, pitch))

    def spaced(self, x: float, y: float, text: str, size: float, colour: Colour, weight: Weight, gap: float) -> None:
        pen = x
        for letter in text:
            self.quads.append(self._lettered(pen, y, letter, size, colour, weight))
            pen += width_of(letter, size, weight) + gap
        self.labels.append(Label(text, Rect(x, y - size / 2, pen - gap - x, size), colour, text))

    def paragraph(
        self,
        x: float,
        y: float,
        text: str,
        room: float,
        size: float = 14,
        colour: Colour = TEXT,
        align: Align = "left",
        height: float = 0,
    ) -> float:
        """Wrapped lines from y down, where the first is centred at this size. Returns the y of a line to follow.

        Given `height`, it follows the player's text size as far as it fits. Without, it has exactly this size.
        """
        fit = (
            self.fit(text, size, "Medium", room, height)
            if height
            else Fit(text, wrapped(text, room, size), size, "Medium")
        )
        pitch = min(round(1.4 * fit.size), height / len(fit.lines) if height else math.inf)
        used = pitch * len(fit.lines)
        self.block(x, y + (used - round(1.4 * size)) / 2, fit, colour, align, pitch)
        return y + used

    def _keep(self, key: Hashable, x: float, y: float, fit: Fit, colour: Colour, align: Align, pitch: float) -> _Lines:
        if len(self._lines) >= _MOST_KEPT_LINES:
            self._lines.clear()
        quads, labels, pitch = [], [], pitch or fit.line * fit.size
        for index, line in enumerate(fit.lines):
            width = width_of(line, fit.size, fit.weight) * fit.squeeze
            left, middle = x - width * _ALIGNMENT[align], y + pitch * (index - (len(fit.lines) - 1) / 2)
            quads.append(self._lettered(left, middle, line, fit.size, colour, fit.weight, fit.squeeze))
            rect = Rect(left, middle - fit.size / 2, width, fit.size)
            labels.append(Label(without_marks(line), rect, colour, fit.whole, fit.cut))
        kept = self._lines[key] = b"".join(quads), labels, max(label.rect.right for label in labels)
        return kept

    def _repeat(self, kept: _Lines) -> float:
        quads, labels, end = kept
        self.quads.append(quads)
        self.labels += labels
        return end

    def _lettered(
        self, x: float, y: float, text: str, size: float, colour: Colour, weight: Weight, squeeze: float = 1
    ) -> bytes:
        pixels, regions, quads = size * self.scale, self.atlas.regions, []
        pen, baseline = round(x * self.scale), round((y + _MIDDLE_TO_BASELINE * size) * self.scale)
        for run, offset in laid_out(text, weight)[0]:
            if isinstance(run, str):
                self.shape(
                    EMBLEMS[run], (x + (offset + 0.38 * MARK_WIDTH) * size * squeeze, y), 0.33 * size, PLAYER[run]
                )
                quads.append(self.quads.pop())
                continue
            whole, half = divmod(round(2 * offset * pixels * squeeze), 2)
            key = run, pixels, half, squeeze
            region = regions.get(key) or self.atlas.add(key, *stamp(run, pixels, half / 2, squeeze))
            u, v, width, height, left, top, coloured = region
            centre = pen + whole + left + width / 2, baseline + top + height / 2
            tint = (1, 1, 1, colour[3]) if coloured else colour
            quads.append(_pack(*centre, width, height, 0, 0, 0, 1, u, v, width, height, *tint, *CLEAR))
        return b"".join(quads)

    def _region_of(self, shape: Shape, size: float, stroke: float) -> Region:
        key = shape, size, stroke, self.scale
        return self.atlas.regions.get(key) or self.atlas.add(key, shape.mask(size * self.scale, stroke * self.scale))

    def _centred(self, region: Region, at: Point, tint: Colour, degrees: float, zoom: float) -> None:
        x, y = at[0] * self.scale, round(at[1] * self.scale) if zoom == 1 and not degrees else at[1] * self.scale
        u, v, width, height = region[:4]
        form = math.radians(degrees), 0, 0, 1
        self.quads.append(_pack(x, y, width * zoom, height * zoom, *form, u, v, width, height, *tint, *CLEAR))


def _texture(name: str) -> Image.Image:
    with PngImageFile(asset("textures", f"{name}.png")) as image:  # Image.open would load other formats' readers.
        premultiplied: Image.Image = image.convert("RGBa")
    return premultiplied
