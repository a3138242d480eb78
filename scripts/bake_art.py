"""`python -m scripts.bake_art` draws assets/textures from noise and formulas, at up to three times their size on a
1280x720 screen. Needs numpy."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageFilter

from scripts.faces.cast import portraits

Field = NDArray[Any]
_FOLDER = Path(__file__).resolve().parent.parent / "assets" / "textures"


class Terrain(NamedTuple):
    ramp: list[str]  # From low to high ground.
    air: str | None
    clouds: float
    bands: float


_HOMES = {
    "zarv": Terrain(["#5A1E0E", "#B5501A", "#F09A3A", "#FFE2A8"], "#FFB02E", 0.15, 0.75),
    "cyra": Terrain(["#06205C", "#0F55B0", "#3AA5EE", "#E4F6FF"], "#4DB8FF", 0.75, 0.0),
    "nexar": Terrain(["#2C0B3E", "#80195F", "#E0508C", "#FFC9D8"], "#F0558F", 0.2, 0.4),
    "vora": Terrain(["#063B40", "#0F7A6A", "#62CF9F", "#E6FFE9"], "#B4F8D8", 0.5, 0.0),
    "talis": Terrain(["#16300C", "#356B1C", "#70B04C", "#E9F2A6"], "#70B04C", 0.1, 0.55),
    "ombra": Terrain(["#140A3C", "#3F1C96", "#9A52F0", "#E9D2FF"], "#B263FF", 0.3, 0.15),
}
_LIVING = Terrain(["#0A2C6B", "#1668B8", "#2488C4", "#4FA35A", "#8DB45C", "#E2D7A4"], "#7CC4FF", 0.6, 0.0)
# Grey, so that it takes its owner's colour.
_COLONY = Terrain(["#9C9C9C", "#B0B0B0", "#C0C0C0", "#F4F4F4", "#FFFFFF", "#FFFFFF"], "#FFFFFF", 0.3, 0.0)
_BARREN = Terrain(["#3A3D52", "#4C5068", "#5E627C", "#747892"], None, 0.0, 0.0)


def _rgb(colour: str) -> Field:
    return np.array(ImageColor.getrgb(colour), float)


def _smooth(low: float, high: float, value: Field) -> Field:
    share: Field = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def _noise(x: Field, y: Field, z: Field, seed: int, octaves: int = 5) -> Field:
    """Fractal 3D value noise, roughly 0.25 to 0.75."""
    lattice = np.random.default_rng(seed).random((32, 32, 32), dtype=np.float32)
    total = np.zeros_like(x)
    for octave in range(octaves):
        point = [np.asarray(axis * 2**octave + 7.3 * octave, np.float32) for axis in (x, y, z)]
        cell = [np.floor(axis).astype(int) for axis in point]
        part = [_smooth(0, 1, axis - np.floor(axis)) for axis in point]
        for corner in np.ndindex(2, 2, 2):
            weight = math.prod(share if far else 1 - share for share, far in zip(part, corner, strict=True))
            total += weight * lattice[tuple((at + far) % 32 for at, far in zip(cell, corner, strict=True))] / 2**octave
    return total / (2 - 2.0 ** (1 - octaves))


def _square(size: int, extent: float = 1.0) -> tuple[Field, Field, Field]:
    """x, y and the distance from the centre."""
    x, y = np.meshgrid(*[np.linspace(-extent, extent, size)] * 2)
    return x, y, np.hypot(x, y)


def _image(colour: Field, alpha: Field) -> Image.Image:
    pixels = np.dstack([np.broadcast_to(colour, (*alpha.shape, 3)), 255 * alpha])
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def _whitened(colour: str, heat: Field) -> Field:
    return np.asarray(_rgb(colour) + (255 - _rgb(colour)) * np.clip(heat, 0, 1)[..., None])


def _sphere(terrain: Terrain, seed: int, x: Field, y: Field, sun: tuple[float, float, float]) -> Image.Image:
    radius, rim = np.hypot(x, y), x[0, 1] - x[0, 0]
    z = np.sqrt(np.clip(1 - radius**2, 0, 1))
    octaves = 7 if x.shape[1] > 400 else 4
    land = _noise(2.2 * x, 2.2 * y, 2.2 * z, seed, octaves)
    stripes = _noise(0.5 * x, 6 * (y + 0.3 * x) + 2.2 * land, 0.5 * z, seed + 1, 4)
    height = ((1 - terrain.bands) * land + terrain.bands * stripes - 0.27) / 0.46
    stops = np.linspace(0, 1, len(terrain.ramp))
    colour = np.dstack([np.interp(height, stops, [_rgb(tone)[band] for tone in terrain.ramp]) for band in range(3)])
    cover = terrain.clouds * _smooth(0.52, 0.7, _noise(2 * x + 2 * land, 5 * y + land, 2 * z, seed + 2, octaves))
    colour += (255 - colour) * cover[..., None]
    light = _smooth(-0.25, 0.95, sun[0] * x + sun[1] * y + sun[2] * z)
    colour *= (0.1 + light if terrain.air else 0.4 + 0.8 * light)[..., None]
    body = _smooth(1 + rim, 1 - rim, radius)
    if not terrain.air:
        return _image(colour, body)
    sunward = 0.2 + 0.8 * _smooth(-0.9, 1.2, -x - y)
    colour += _rgb(terrain.air) * ((1 - z) ** 2.5 * sunward)[..., None]
    colour += (_rgb(terrain.air) - colour) * (1 - body)[..., None]
    halo = 0.6 * sunward * np.exp(-16 * np.abs(radius - 1)) * _smooth(1.25, 1.1, radius)
    return _image(colour, np.maximum(body, halo))


def _planet(terrain: Terrain, seed: int, size: int) -> Image.Image:
    """The globe fills 80% of the picture; the rest is air."""
    x, y, _ = _square(size, 1.25)
    return _sphere(terrain, seed, x, y, (-0.55, -0.55, 0.63))


def _horizon() -> Image.Image:
    """The top of a huge planet, lit from behind: 1400x330 on the first screen."""
    x, y = np.meshgrid(np.linspace(-1.25, 1.25, 1750), np.linspace(-1.25, -1.25 + 330 / 560, 412))
    return _sphere(_HOMES["cyra"], 5, x, y, (-0.3, -0.45, -0.84))


def _wormhole() -> Image.Image:
    x, y, radius = _square(192)
    arms = (0.5 + 0.5 * np.sin(3 * np.arctan2(y, x) + 9 * np.log(radius + 0.12))) ** 1.5
    heat = np.exp(-((radius / 0.3) ** 2))
    return _image(_whitened("#A07BFF", heat + 0.25 * arms), (0.2 + arms) * _smooth(1, 0.45, radius) + heat)


def _pulsar() -> Image.Image:
    """Six rays, one for each heading on offer."""
    x, y, radius = _square(192)
    off_ray = np.abs(np.sin(3 * np.arctan2(y, x))) * radius
    rays = np.exp(-((off_ray / (0.3 * (1.02 - np.minimum(radius, 1)))) ** 2)) * _smooth(1, 0.7, radius)
    heart = np.exp(-((radius / 0.3) ** 2))
    return _image(_whitened("#A9C8FF", 1.4 * heart + 0.4 * rays), rays + heart + 0.3 * _smooth(1, 0, radius))


def _black_hole() -> Image.Image:
    """Seen face on: a tilted disc would pass for a ringed planet."""
    x, y, radius = _square(192)
    outside = _smooth(0.46, 0.5, radius)
    streaks = 0.5 + 0.5 * np.sin(5 * np.arctan2(y, x) - 16 * radius)
    rim = np.exp(-16 * np.abs(radius - 0.51))
    heat = rim + (0.45 + 0.55 * streaks) * _smooth(1, 0.45, radius)
    colour = _rgb("#FF5C4D") + (_rgb("#FFE3C4") - _rgb("#FF5C4D")) * rim[..., None]
    return _image(colour * outside[..., None], np.maximum(1 - outside, heat))


def _nebula(seed: int, strength: float) -> Image.Image:
    x, y = np.meshgrid(np.linspace(0, 4, 320), np.linspace(0, 2.25, 180))
    warp = _noise(x, y, 0 * x, seed, 4)
    colour = np.tile(_rgb("#070A16"), (180, 320, 1))
    for layer, tint in enumerate(["#2A1760", "#07345A"]):
        gas = _smooth(0.38, 0.8, _noise(0.8 * x + warp, 0.8 * y + warp, 0 * x, seed + layer + 1))
        colour += strength * _rgb(tint) * gas[..., None]
    sky = _image(colour, np.ones_like(x)).resize((640, 360), Image.Resampling.BICUBIC)
    return sky.filter(ImageFilter.GaussianBlur(1))


def _textures() -> Iterator[tuple[str, Image.Image]]:
    for seed, (name, terrain) in enumerate(_HOMES.items()):
        yield name, _planet(terrain, seed, 504)
    for seed in range(8):
        yield f"living-{seed}", _planet(_LIVING, 4 + seed, 144)
    yield "colony", _planet(_COLONY, 5, 144)
    for seed in range(1, 4):
        yield f"barren-{seed}", _planet(_BARREN, seed, 168)
    yield "wormhole", _wormhole()
    yield "pulsar", _pulsar()
    yield "blackhole", _black_hole()
    yield "glow", _image(_rgb("#FFFFFF"), _smooth(1, 0, _square(192)[2]) ** 2)
    yield "horizon", _horizon()
    yield "sky-game", _nebula(11, 0.5)
    yield "sky-menu", _nebula(23, 1.0)
    yield "icon", _planet(_HOMES["zarv"], 1, 560).crop((24, 24, 536, 536))
    yield from portraits()


if __name__ == "__main__":
    for texture_name, texture in _textures():
        texture.save(_FOLDER / f"{texture_name}.png", optimize=True)
