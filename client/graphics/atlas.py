"""Packs every picture, shape and word into one texture, each at the size at which it is shown."""

from collections.abc import Hashable
from typing import NamedTuple

from PIL import Image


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
    def __init__(self, side: int) -> None:
        self.side = side
        self.regions: dict[Hashable, Region] = {}
        self._uploads: list[Upload] = []
        self._shelves: dict[int, tuple[int, int]] = {}  # By height: where the next image goes.
        self._free_from = 0

    def add(self, key: Hashable, image: Image.Image, left: int = 0, top: int = 0, coloured: bool = False) -> Region:
        """Packs an image. `image` is a mask ("L") or premultiplied ("RGBa")."""
        padded = image.crop((-1, -1, image.width + 1, image.height + 1))
        if padded.mode == "L":
            padded = Image.merge("RGBA", [padded] * 4)
        x, y = self._reserve(*padded.size)
        self._uploads.append(Upload(x, y, *padded.size, padded.tobytes()))
        self.regions[key] = Region(x + 1, y + 1, *image.size, left, top, coloured)
        return self.regions[key]

    def take_uploads(self) -> list[Upload]:
        uploads, self._uploads = self._uploads, []
        return uploads

    def _reserve(self, width: int, height: int) -> tuple[int, int]:
        step = 8 if height <= 64 else 32
        shelf = -(-height // step) * step
        x, y = self._shelves.get(shelf, (self.side, 0))
        if x + width > self.side:
            if self._free_from + shelf > self.side or width > self.side:
                raise AtlasFull
            x, y = 0, self._free_from
            self._free_from += shelf
        self._shelves[shelf] = x + width, y
        return x, y
