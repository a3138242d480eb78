"""A painter's quads as a PNG file, without the window or its graphics card."""

import math
from io import BytesIO

from PIL import Image, ImageChops, ImageDraw

from client.graphics.painter import QUAD, Painter
from client.graphics.palette import SPACE

_SUPERSAMPLING = 3


def as_png(paint: Painter, size: tuple[int, int]) -> bytes:
    """All that a new painter has drawn, from its top left corner. `size` is in pixels, and may exceed its page."""
    atlas, picture = Image.new("RGBa", paint.atlas.size), Image.new("RGB", size, _bytes(*SPACE[:3]))
    for upload in paint.atlas.take_uploads():
        atlas.paste(Image.frombytes("RGBa", (upload.width, upload.height), upload.pixels), (upload.x, upload.y))
    for x, y, width, height, angle, radius, rim, textured, *rest in QUAD.iter_unpack(b"".join(paint.quads)):
        (left, top, across, down), fill, edge = rest[:4], _bytes(*rest[4:8]), _bytes(*rest[8:])
        side = max(1, round(width)), max(1, round(height))
        if textured:
            patch = atlas.resize(side, Image.Resampling.BILINEAR, (left, top, left + across, top + down))
            patch = ImageChops.multiply(patch.convert("RGBA"), Image.new("RGBA", side, fill))
        else:
            patch = _box(side, radius, fill, edge, rim)
        if angle:
            patch = patch.rotate(-math.degrees(angle), Image.Resampling.BILINEAR, expand=True)
        picture.paste(patch, (round(x - patch.width / 2), round(y - patch.height / 2)), patch)
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()


def _box(side: tuple[int, int], radius: float, fill: tuple[int, ...], edge: tuple[int, ...], rim: float) -> Image.Image:
    large = Image.new("RGBA", (side[0] * _SUPERSAMPLING, side[1] * _SUPERSAMPLING))
    ImageDraw.Draw(large).rounded_rectangle(
        (0, 0, large.width - 1, large.height - 1),
        round(min(radius, min(side) / 2) * _SUPERSAMPLING),
        fill,
        edge if rim else None,
        round(rim * _SUPERSAMPLING),
    )
    return large.reduce(_SUPERSAMPLING)


def _bytes(*parts: float) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in parts)
