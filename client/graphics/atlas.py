"""Packs every picture, shape and word into one texture, each at the size at which it is shown."""

from collections.abc import Hashable
from typing import NamedTuple

from PIL import Image

_TALLEST_SHELF = 128  # A taller image stands alone, and leaves the space beside it to shelves.


class AtlasFull(Exception):
    pass


class Region(NamedTuple):
    """Where an image lies in the texture, in pixels, and the offset that it is drawn at."""

    x: int
    y: int
    width: int
    height: int
    left: int = 0
    top: int = 0
    coloured: bool = False


class Upload(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    pixels: bytes  # RGBA with the colours multiplied by the opacity, so that edges filter cleanly.


class Atlas:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.regions: dict[Hashable, Region] = {}
        self._uploads: list[Upload] = []
        self._shelves: dict[int, tuple[int, int, int]] = {}  # By height: where the next image goes, and the room left.
        self._spaces = [(0, 0, *size)]

    def add(self, key: Hashable, image: Image.Image, left: int = 0, top: int = 0, coloured: bool = False) -> Region:
        """Packs an image. `image` is a mask ("L") or premultiplied ("RGBa")."""
        padded = image.crop((-1, -1, image.width + 1, image.height + 1))
        pixels = padded.tobytes()
        if padded.mode == "L":
            white = bytearray(4 * len(pixels))
            white[::4] = white[1::4] = white[2::4] = white[3::4] = pixels
            pixels = bytes(white)
        x, y = self._reserve(*padded.size)
        self._uploads.append(Upload(x, y, *padded.size, pixels))
        self.regions[key] = Region(x + 1, y + 1, *image.size, left, top, coloured)
        return self.regions[key]

    def take_uploads(self) -> list[Upload]:
        uploads, self._uploads = self._uploads, []
        return uploads

    def _reserve(self, width: int, height: int) -> tuple[int, int]:
        if height > _TALLEST_SHELF:
            x, y, across = self._cut_strip(width, height)
            self._spaces.insert(0, (x + width, y, across - width, height))
            return x, y
        step = 4 if height <= 64 else 16
        shelf = -(-height // step) * step
        x, y, across = self._shelves.get(shelf, (0, 0, 0))
        if width > across:
            x, y, across = self._cut_strip(width, shelf)
        self._shelves[shelf] = x + width, y, across - width
        return x, y

    def _cut_strip(self, width: int, height: int) -> tuple[int, int, int]:
        """Takes the top of the first space that is large enough. Returns its corner and its whole width."""
        for index, (x, y, across, down) in enumerate(self._spaces):
            if width <= across and height <= down:
                self._spaces[index] = x, y + height, across, down - height
                return x, y, across
        raise AtlasFull
