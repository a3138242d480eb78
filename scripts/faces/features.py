"""Eyes, brows and mouths, in each mood."""

from typing import Literal

from scripts.faces.clay import Portrait
from scripts.faces.shapes import Shape, below, disc, joined, outline, oval, paired, slab, stroke, within

Mood = Literal["calm", "glad", "upset"]
INK = "#1B1030"


def arch(x: float, y: float, wide: float, rise: float, weight: float) -> Shape:
    return stroke((x - wide, y), (x, y - 2 * rise), (x + wide, y), 0.6 * weight, weight, 0.6 * weight)


def eye(
    face: Portrait, mood: Mood, x: float, y: float, size: float, iris: str, lid: str = "", slant: float = 0
) -> None:
    """With a `lid` of that colour it is half shut, and lower towards the nose by `slant` degrees."""
    if mood == "glad":
        face.solid(arch(x, y + 0.3 * size, 0.85 * size, 0.6 * size, 0.2 * size), INK, lift=0.008)
        return
    ball, inwards = oval(x, y, size, 1.1 * size), -1 if x > 0 else 1
    face.paint(ball - 0.014, INK, 0.85)
    face.solid(ball, "#FFFFFF", "#F0F0FF", bevel=0.5 * size, lift=0)
    middle, radius = x + 0.1 * size * inwards, size * (0.42 if mood == "upset" else 0.72)
    face.paint(disc(middle, y, radius), INK)
    face.paint(disc(middle, y, 0.9 * radius), iris)
    face.paint(within(disc(middle, y, 0.85 * radius), disc(middle, y + radius, 0.6 * radius)), "#FFFFFF", 0.45, 0.03)
    face.dye(within(disc(middle, y, radius), -below(x, y - 0.2 * radius)), "#605080", 0.02)
    face.paint(disc(middle, y, 0.56 * radius), INK)
    shut = lid and mood == "calm"
    face.paint(disc(middle - 0.36 * radius, y - (0.1 if shut else 0.4) * radius, 0.26 * radius), "#FFFFFF")
    face.paint(disc(middle + 0.4 * radius, y + 0.38 * radius, 0.11 * radius), "#FFFFFF", 0.9)
    if shut:
        edge = below(x, y - 0.42 * size, slant * inwards)
        face.solid(within(ball - 0.016, -edge), lid, lift=0.014)
        face.paint(within(outline(edge, 0.013), ball - 0.024), INK)


def eyes(
    face: Portrait, mood: Mood, x: float, y: float, size: float, iris: str, lid: str = "", slant: float = 0
) -> None:
    for side in (-x, x):
        eye(face, mood, side, y, size, iris, lid, slant)


def brows(face: Portrait, mood: Mood, x: float, y: float, colour: str, frown: float, weight: float = 0.024) -> None:
    drop = {"calm": frown, "glad": 0.3 * frown, "upset": -0.055}[mood]
    brow = stroke((x - 0.11, y + drop), (x, y - 0.04 * (mood != "upset")), (x + 0.12, y - drop), weight, 0.6 * weight)
    face.solid(paired(brow), colour, lift=0.012)


def mouth(face: Portrait, mood: Mood, y: float, wide: float, smirk: float = 0, *, grins: bool = False) -> None:
    if mood == "calm" and not grins:
        line = stroke((-wide, y + 0.3 * smirk), (smirk, y + 0.7 * wide), (wide, y - smirk), 0.01, 0.018, 0.011)
        face.paint(line, INK)
        return
    if mood == "upset":
        hole, floor = within(oval(0, y + 0.13, 0.8 * wide, 0.14), -below(0, y + 0.11)) - 0.012, y + 0.14
    else:
        tall = 0.19 if mood == "glad" else 0.13
        hole, floor = within(oval(0, y - 0.02, 1.15 * wide, tall), -oval(0, y - 0.1, 2 * wide, 0.1)) - 0.012, y + tall
    face.paint(hole, "#3A0C2A")
    face.paint(within(hole + 0.012, oval(0.01, floor, 0.65 * wide, 0.075)), "#FF6F86")
    teeth = joined(slab(0, y, 0.7 * wide, 0.04, 0.025))
    face.paint(within(hole + 0.008, teeth), "#FFFFFF")
