"""Builds a portrait from back to front. Each outline is puffed up into a solid, lit, and casts a shadow."""

import numpy as np
from PIL import Image, ImageColor

from scripts.faces.shapes import PIXEL, SIZE, Shape, X, Y, disc, outline

_KEY = np.array([-0.42, -0.6, 0.68], np.float32)
_GLINT = np.array([-0.27, -0.4, 0.876], np.float32)
_BACK = np.array([0.85, -0.25, -0.1], np.float32)
_SHADE = np.array([0.36, 0.3, 0.52], np.float32)  # Shadows are violet, never grey.
_WAVES = np.fft.fftfreq(SIZE, PIXEL)[:, None] ** 2 + np.fft.rfftfreq(SIZE, PIXEL) ** 2


def _rgb(colour: str) -> Shape:
    return np.array(ImageColor.getrgb(colour), np.float32) / 255


def _cover(shape: Shape, soft: float = PIXEL) -> Shape:
    share = (0.5 - shape / (1.5 * soft)).clip(0, 1)
    return np.asarray(share * share * (3 - 2 * share))[..., None]


def _blurred(field: Shape, radius: float) -> Shape:
    return np.fft.irfft2(np.fft.rfft2(field) * np.exp(-2 * (np.pi * radius) ** 2 * _WAVES)).astype(np.float32)


class Portrait:
    def __init__(self, bright: str, dark: str) -> None:
        """The backdrop is a burst of light in these colours."""
        self._rim = 0.45 + 0.55 * _rgb(bright)
        rays = 1 + 0.13 * np.tanh(6 * np.sin(12 * np.arctan2(Y - 0.1, X)))
        light = (np.exp(-((np.hypot(X, Y + 0.05) / 0.88) ** 3)) * rays)[..., None]
        self._pixels = _rgb(dark) + (_rgb(bright) - _rgb(dark)) * light

    def solid(
        self, shape: Shape, colour: str, lower: str = "", *, gloss: float = 0.2, bevel: float = 1, lift: float = 0.03
    ) -> None:
        """Its colour runs down into `lower`. A small `bevel` leaves its top flat. `lift` is its shadow's length."""
        radius = min(bevel, float(-shape.min()))
        depth = (-shape / radius).clip(-0.6, 1)
        dome = _blurred(depth * (2 - depth), max(PIXEL, radius / 5))
        down, across = np.gradient(dome, PIXEL)
        normal = np.dstack([-across * radius / 2, -down * radius / 2, np.sqrt((depth * (2 - depth)).clip(0.01))])
        normal /= np.linalg.norm(normal, axis=2, keepdims=True)
        rows = Y[shape < 0]
        descent = ((Y - rows.min()) / (rows.max() - rows.min())).clip(0, 1)[..., None]
        base = _rgb(colour) + (_rgb(lower or colour) - _rgb(colour)) * descent
        lit = _cover(0.3 - normal @ _KEY, 1.0)
        pixels = base * (_SHADE + (1.1 - _SHADE) * lit) * (base + (1 - base) * (0.55 + 0.45 * lit))
        shine = (normal @ _GLINT).clip(0)[..., None] ** (14 + 70 * gloss)
        pixels += (1 - pixels) * gloss * shine
        pixels += (self._rim - pixels) * 0.75 * _cover(0.78 - normal @ _BACK, 0.3)
        if lift:
            cast = np.roll(shape, (round(lift / PIXEL), round(0.35 * lift / PIXEL)), (0, 1))
            cast[: round(lift / PIXEL)] = 1
            self._pixels *= 1 - (1 - _SHADE) * 0.85 * _cover(cast, 2 * lift)
        self._pixels += (pixels - self._pixels) * _cover(shape)

    def paint(self, shape: Shape, colour: str, opacity: float = 1, soft: float = PIXEL) -> None:
        self._pixels += (_rgb(colour) - self._pixels) * opacity * _cover(shape, soft)

    def dye(self, shape: Shape, colour: str, soft: float = PIXEL) -> None:
        """Tints what is there, and keeps its shading."""
        self._pixels *= 1 - (1 - _rgb(colour)) * _cover(shape, soft)

    def lamp(self, shape: Shape, colour: str, halo: float = 0.05) -> None:
        self._pixels += (1 - self._pixels) * _rgb(colour) * 0.7 * np.exp(-shape.clip(0) / halo)[..., None]
        self.paint(shape, colour)
        self.paint(shape - 0.6 * shape.min(), "#FFFFFF", 0.8, -0.7 * float(shape.min()))

    def framed(self, metal: str, size: int) -> Image.Image:
        self._pixels = self._pixels.clip(0, 1)
        self.dye(-disc(0, 0, 0.93), "#8078A0", 0.09)
        self.solid(outline(disc(0, 0, 0.955), 0.04), metal, gloss=0.7, lift=0)
        pixels = np.dstack([self._pixels.clip(0, 1), _cover(disc(0, 0, 0.99))])
        return Image.fromarray((255 * pixels).round().astype(np.uint8)).resize((size, size), Image.Resampling.LANCZOS)
