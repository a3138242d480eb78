"""One portrait for each step of the ladder, and a drone for the bots outside it."""

from collections.abc import Callable, Iterator
from typing import get_args

from PIL import Image

from scripts.faces.clay import Portrait
from scripts.faces.features import INK, Mood, arch, brows, eye, eyes, mouth
from scripts.faces.shapes import (
    Shape,
    below,
    disc,
    joined,
    melted,
    outline,
    oval,
    paired,
    polygon,
    slab,
    star,
    stroke,
    within,
)

_BRONZE, _SILVER, _GOLD = "#D99A66", "#C9D4F0", "#FFCB52"


def _suit(face: Portrait, cloth: str, collar: str, wide: float = 0.66) -> None:
    face.solid(oval(0, 1.02, wide, 0.47), cloth)
    face.solid(oval(0, 0.56, 0.58 * wide, 0.15), collar, gloss=0.5)


def _lit_eyes(mood: Mood, x: float, y: float, size: float) -> Shape:
    """On a machine's screen."""
    if mood == "glad":
        return paired(arch(x, y + 0.4 * size, size, 0.9 * size, 0.36 * size))
    if mood == "upset":
        return paired(joined(*(slab(x, y, 1.25 * size, 0.28 * size, 0.28 * size, turn) for turn in (45, -45))))
    return paired(slab(x, y, 0.7 * size, 1.15 * size, 0.68 * size))


def _cadet(mood: Mood) -> Portrait:
    face, sag = Portrait("#58C8FF", "#123A8C"), 0.13 * (mood == "upset")
    _suit(face, "#FF8A3C", "#F4F6FF", 0.56)
    face.solid(star(0, 0.81, 0.075), "#FFE27A", gloss=0.7, lift=0.015)
    feeler = stroke((0.16, -0.35), (0.18, -0.68), (0.36 + sag, -0.66 + sag), 0.04, 0.024)
    face.solid(paired(feeler), "#86DC48")
    face.solid(paired(disc(0.37 + sag, -0.66 + sag, 0.088)), "#FFE45C", "#FFB02E", gloss=0.8)
    face.solid(paired(oval(0.62, 0.02 + sag / 2, 0.19, 0.1, -28 + 380 * sag)), "#86DC48")
    face.dye(paired(oval(0.65, 0.01 + sag / 2, 0.1, 0.04, -28 + 380 * sag)), "#88B878", 0.02)
    face.solid(melted(0.1, oval(0, 0.02, 0.55, 0.47), oval(0, 0.2, 0.56, 0.36)), "#B4F25E", "#62CC4A", gloss=0.35)
    face.dye(joined(disc(-0.05, -0.33, 0.04), disc(0.07, -0.3, 0.028), disc(0.04, -0.39, 0.02)), "#B8E0A8")
    face.paint(paired(oval(0.38, 0.27, 0.09, 0.055)), "#FF8F7A", 0.6, 0.05)
    eyes(face, mood, 0.235, 0.04, 0.172, "#9A5A2A")
    brows(face, mood, 0.25, -0.22, "#3F9A3A", -0.012, 0.018)
    mouth(face, mood, 0.31, 0.13, grins=True)
    return face


def _tin_robot(mood: Mood) -> Portrait:
    face = Portrait("#FFC060", "#8A3416")
    face.solid(slab(0, 0.98, 0.56, 0.32, 0.2), "#4FA7B4", gloss=0.5, bevel=0.15)
    for y in (0.65, 0.57, 0.49):
        face.solid(slab(0, y, 0.2, 0.048, 0.045), "#7C86A8", gloss=0.7, lift=0.015)
    for x, colour in ((-0.14, "#FF5C4D"), (0, "#FFD84A"), (0.14, "#7CF29A")):
        face.lamp(disc(x, 0.8, 0.034), colour, 0.015)
    face.solid(stroke((0, -0.45), (-0.04, -0.62), (0.1, -0.72), 0.02), "#9AA4C4", gloss=0.7)
    face.solid(disc(0.11, -0.73, 0.078), "#FF5C4D", gloss=0.9)
    face.solid(oval(0, -0.46, 0.15, 0.08), "#9AA4C4", gloss=0.7)
    face.solid(paired(slab(0.66, 0, 0.07, 0.09, 0.03)), "#9AA4C4", gloss=0.7)
    face.solid(paired(slab(0.56, 0, 0.08, 0.18, 0.05)), "#F0703C", gloss=0.6)
    head = slab(0, 0.01, 0.53, 0.47, 0.2)
    face.solid(head, "#86DDE0", "#4AA5B8", gloss=0.55, bevel=0.17)
    rust = melted(0.06, disc(0.47, 0.38, 0.11), disc(0.5, 0.22, 0.05), disc(-0.44, -0.4, 0.08), disc(-0.3, -0.45, 0.04))
    face.dye(within(rust, head), "#FF9860", 0.012)
    face.solid(paired(joined(disc(0.41, -0.33, 0.024), disc(0.41, 0.34, 0.024))), "#DDE6F8", gloss=0.8, lift=0.01)
    screen = slab(0, -0.07, 0.41, 0.205, 0.15)
    face.solid(screen - 0.035, "#E8EEF8", "#98A4C4", gloss=0.6, bevel=0.04, lift=0.02)
    face.solid(screen, "#0C1830", "#18304C", gloss=0.3, bevel=0.06, lift=0)
    face.lamp(_lit_eyes(mood, 0.19, -0.07, 0.095), "#FFD84A", 0.035)
    bend = {"calm": 0.05, "glad": 0.13, "upset": -0.09}[mood]
    grille = stroke((-0.19, 0.31 - bend / 3), (0, 0.31 + bend), (0.19, 0.31 - bend / 3), 0.055)
    face.paint(grille - 0.016, "#1C3450")
    face.solid(grille, "#FFF6DC", bevel=0.03, lift=0)
    face.paint(within(grille, paired(joined(*(slab(x, 0.3, 0.007, 0.2, 0) for x in (0.048, 0.144))))), "#1C3450")
    return face


def _axolotl(mood: Mood) -> Portrait:
    face, sag = Portrait("#52EBD2", "#0A4C6C"), 0.1 * (mood == "upset")
    _suit(face, "#7A5CE8", "#FFE27A", 0.58)
    for root, bend, tip in (
        ((0.45, 0.18), (0.68, 0.26), (0.79, 0.16 + sag)),
        ((0.45, 0.0), (0.7, -0.02), (0.79, -0.22 + sag)),
        ((0.34, -0.16), (0.58, -0.3), (0.57 + sag, -0.57 + sag)),
    ):
        face.solid(paired(stroke(root, bend, tip, 0.05, 0.1, 0.035)), "#FF4F9A", "#E8307C", gloss=0.4)
        face.paint(paired(stroke(root, bend, tip, 0.03, 0.022, 0.002)), "#FFB4D2", 0.8, 0.012)
    face.solid(melted(0.12, oval(0, 0.03, 0.5, 0.44), oval(0, 0.2, 0.59, 0.35)), "#FFD6E2", "#FFA0C0", gloss=0.45)
    face.dye(joined(disc(0, -0.29, 0.045), paired(disc(0.11, -0.25, 0.028))), "#FFC0DC")
    face.paint(paired(oval(0.41, 0.26, 0.1, 0.06)), "#FF5C96", 0.55, 0.05)
    eye(face, mood, -0.27, 0.05, 0.135, "#7A3CE0")
    eye(face, "glad" if mood == "calm" else mood, 0.27, 0.05, 0.135, "#7A3CE0")
    brows(face, mood, 0.27, -0.15, "#D8548C", 0.02, 0.016)
    if mood == "calm":
        face.solid(within(oval(0.08, 0.34, 0.07, 0.11, -14), below(0.08, 0.325, -12)), "#FF5878", gloss=0.6, lift=0.012)
    mouth(face, mood, 0.27, 0.19, 0.03)
    card = slab(-0.5, 0.6, 0.13, 0.18, 0.03, -16)
    face.solid(card, "#FFFFFF", bevel=0.02)
    face.paint(card + 0.022, "#2A1C6C")
    face.lamp(star(-0.505, 0.58, 0.085, 4, 0.3), "#B99CFF", 0.02)
    face.solid(melted(0.03, disc(-0.42, 0.77, 0.08), oval(-0.43, 0.7, 0.035, 0.06, -20)), "#FFC0D4")
    return face


def _racing_fox(mood: Mood) -> Portrait:
    face, sag = Portrait("#6C9CFF", "#1A1C70"), 0.12 * (mood == "upset")
    face.solid(oval(0, 1.02, 0.62, 0.45), "#F2F4FF")
    face.dye(paired(slab(0.3, 0.9, 0.04, 0.3, 0, -12)), "#FF4848")
    face.solid(stroke((0.2, 0.6), (0.55, 0.68), (0.84, 0.42), 0.06, 0.09, 0.02), "#E82C3C")
    face.solid(oval(0, 0.58, 0.37, 0.14), "#FF4448")
    ear = polygon(0.05, (0.14, -0.3), (0.5 + sag, -0.7 + sag), (0.48, -0.08))
    face.solid(paired(ear), "#8A3418", "#FF9A3C", bevel=0.09)
    face.paint(paired(ear + 0.085), "#FFE0C8", 0.95, 0.015)
    tufts = paired(
        joined(polygon(0.02, (0.3, -0.05), (0.69, 0.16), (0.3, 0.3)), polygon(0.02, (0.3, 0.1), (0.6, 0.33), (0, 0.44)))
    )
    head = melted(0.07, oval(0, 0.03, 0.5, 0.45), tufts, oval(0, 0.33, 0.24, 0.21))
    face.solid(head, "#FF9430", "#FF7A28")
    face.paint(within(head + 0.004, paired(oval(0.34, 0.42, 0.46, 0.25, -14))), "#FFF2E4", 0.92, 0.008)
    face.dye(within(head, -oval(-0.03, 0.1, 0.66, 0.38)), "#D8C4DC", 0.05)
    face.solid(within(arch(0, -0.2, 0.5, 0.09, 0.07), head - 0.02), "#4A2C30", lift=0.015)
    lens = paired(oval(0.19, -0.32, 0.145, 0.11, 8))
    face.solid(lens - 0.04, "#F8D890", "#B87838", gloss=0.8, bevel=0.04)
    face.solid(lens, "#1868C8", "#70F0FF", gloss=0.9, lift=0)
    face.paint(within(lens, joined(*(slab(x, -0.32, 0.02, 0.2, 0, 30) for x in (-0.22, 0.16)))), "#FFFFFF", 0.55)
    eyes(face, mood, 0.22, 0.05, 0.122, "#2CC070", "#F07424", 12)
    mouth(face, mood, 0.35, 0.14, 0.045)
    face.solid(polygon(0.035, (-0.04, 0.235), (0.04, 0.235), (0, 0.265)), "#2C1830", gloss=0.9, lift=0.015)
    return face


def _pirate(mood: Mood) -> Portrait:
    face = Portrait("#FF7A58", "#5C0C28")
    face.solid(oval(0, 1.0, 0.85, 0.52), "#3C2C48")
    face.solid(paired(oval(0.62, 0.66, 0.26, 0.17, 25)), "#8C94B4", gloss=0.7)
    face.solid(paired(stroke((0.38, -0.24), (0.74, -0.3), (0.58, -0.68), 0.12, 0.085, 0.012)), "#FFF6DC", "#D8B080")
    face.solid(paired(oval(0.55, 0.06, 0.13, 0.085, -25)), "#8C78E0")
    face.solid(outline(disc(0.62, 0.19, 0.07), 0.018), _GOLD, gloss=0.9, lift=0.015)
    head = melted(0.12, oval(0, -0.06, 0.47, 0.48), slab(0, 0.33, 0.52, 0.31, 0.28))
    face.solid(head, "#A894F8", "#7860D0")
    scarf = within(head - 0.025, -oval(0, 0.1, 0.9, 0.35), -below(0, 0))
    face.solid(scarf, "#F8404C", "#C82038", bevel=0.14)
    spots = joined(*(disc(x, y, 0.03) for x, y in ((-0.26, -0.35), (-0.1, -0.46), (0.02, -0.33), (0.2, -0.41))))
    face.paint(spots, "#FFE8DC", 0.9)
    eye(face, mood, -0.2, 0.0, 0.118, "#FFB02E", "#8870DC", 16)
    face.solid(within(stroke((-0.08, -0.24), (0.2, -0.04), (0.52, 0.08), 0.02), head), "#241830", lift=0.012)
    face.solid(oval(0.21, 0.0, 0.135, 0.125), "#342444", gloss=0.4, lift=0.02)
    face.solid(star(0.21, 0.005, 0.058), _GOLD, gloss=0.8, lift=0)
    frown = -0.05 if mood == "upset" else 0.05
    face.solid(
        stroke((-0.35, -0.16 - frown), (-0.2, -0.2), (-0.08, -0.16 + frown), 0.025, 0.042), "#342060", lift=0.015
    )
    face.solid(melted(0.03, oval(0, 0.15, 0.085, 0.075), paired(disc(0.085, 0.18, 0.048))), "#9C80F0", gloss=0.4)
    mouth(face, mood, 0.35, 0.27, grins=True)
    for x, colour in ((-0.24, "#FFF6DC"), (0.24, _GOLD)):
        face.solid(stroke((x, 0.44), (1.2 * x, 0.36), (1.15 * x, 0.25), 0.048, 0.01), colour, gloss=0.7, lift=0.015)
    return face


def _owl_knight(mood: Mood) -> Portrait:
    face = Portrait("#7CE08C", "#0C4438")
    face.solid(oval(0, 0.98, 0.74, 0.5), "#A8B4D8", gloss=0.7)
    face.solid(paired(oval(0.58, 0.68, 0.25, 0.18, 30)), "#C9D4F0", gloss=0.8)
    for tip, bend in (((0.74, -0.38), (0.58, -0.26)), ((0.64, -0.62), (0.56, -0.34))):
        face.solid(paired(stroke((0.3, -0.22), bend, tip, 0.13, 0.08, 0.012)), "#6C4430", "#A06C44")
    face.solid(oval(0, 0.08, 0.61, 0.53), "#B47C4C", "#8C5838")
    for y, columns in ((0.56, (0.0, 0.17)), (0.47, (0.085, 0.25))):
        for x in reversed(columns):
            face.solid(paired(oval(x, y - 0.2 * x, 0.095, 0.12, -60 * x)), "#F8E4C0", "#E0B884", lift=0.018)
    face.solid(melted(0.06, disc(-0.25, 0.1, 0.28), disc(0.25, 0.1, 0.28)), "#FFF6E4", "#F0D4A8", bevel=0.1, lift=0.02)
    eyes(face, mood, 0.25, 0.1, 0.175, "#FFA41C", "#C89868", 5)
    helm = within(oval(0, -0.02, 0.58, 0.55), polygon(0, (-1, -1), (1, -1), (0.7, -0.26), (0, -0.06), (-0.7, -0.26)))
    face.solid(helm, "#E4ECFF", "#8C9CC8", gloss=0.9)
    face.solid(paired(stroke((0, -0.06), (0.3, -0.2), (0.55, -0.22), 0.036, 0.028)), _GOLD, gloss=0.8, lift=0.015)
    face.solid(stroke((0, -0.7), (0, -0.4), (0, -0.08), 0.02, 0.06, 0.035), _GOLD, gloss=0.8, lift=0.02)
    if mood != "calm":
        face.solid(oval(0, 0.36, 0.075, 0.1), "#5C1830", "#FF6F86", lift=0.01)
    face.solid(stroke((0, 0.2), (0, 0.28), (0, 0.37), 0.075, 0.06, 0.008), "#FFC040", "#F07C1C", gloss=0.7, lift=0.02)
    crest = polygon(0.02, (-0.08, 0.73), (0.08, 0.73), (0.08, 0.81), (0, 0.88), (-0.08, 0.81))
    face.solid(crest, "#2C9C5C", gloss=0.8, bevel=0.04, lift=0.015)
    return face


def _admiral(mood: Mood) -> Portrait:
    face = Portrait("#E058B8", "#34104C")
    for root, bend, tip in (((0.4, -0.1), (0.74, 0.2), (0.68, 0.52)), ((0.3, -0.1), (0.56, 0.25), (0.44, 0.62))):
        face.solid(paired(stroke(root, bend, tip, 0.12, 0.11, 0.03)), "#FFFFFF", "#B8B8F0", gloss=0.5)
    face.solid(oval(0, 1.04, 0.72, 0.42), "#1C2458")
    face.solid(slab(0, 0.6, 0.14, 0.2, 0.1), "#28347C")
    collar = paired(polygon(0.02, (0.02, 0.8), (0.15, 0.56), (0.34, 0.48), (0.28, 0.78)))
    face.solid(collar, _GOLD, gloss=0.7, bevel=0.02)
    face.solid(collar + 0.02, "#28347C", bevel=0.05, lift=0)
    face.solid(paired(oval(0.53, 0.73, 0.19, 0.07, 20)), _GOLD, gloss=0.8)
    face.solid(paired(polygon(0.02, (0.36, 0.0), (0.66, -0.12), (0.36, 0.22))), "#68A8F0", bevel=0.05)
    face.solid(melted(0.1, oval(0, 0.04, 0.42, 0.44), oval(0, 0.28, 0.27, 0.28)), "#90D0FF", "#68A8F4", gloss=0.3)
    face.paint(paired(oval(0.2, 0.03, 0.16, 0.11, -16)), "#6C3CC8", 0.55, 0.04)
    face.paint(paired(stroke((0.27, 0.07), (0.33, 0.04), (0.38, -0.02), 0.022, 0.003)), INK)
    eyes(face, mood, 0.19, 0.08, 0.108, "#FF4FA0", "#7C68DC", 13)
    face.dye(oval(0.005, 0.26, 0.04, 0.016), "#90A0D8", 0.012)
    if mood == "calm":
        face.solid(oval(0.008, 0.39, 0.078, 0.04, -8), "#8C2C9C", gloss=0.6, lift=0.006)
    mouth(face, mood, 0.345, 0.1, 0.025)
    face.solid(melted(0.1, oval(0, -0.48, 0.6, 0.2), slab(0, -0.3, 0.42, 0.12, 0.05)), "#FFFFFF", "#D0D8F8")
    face.solid(arch(0, -0.2, 0.4, 0.06, 0.08), "#1C2458", lift=0.012)
    face.solid(within(oval(0, -0.19, 0.46, 0.135), below(0, -0.21)), "#181838", gloss=0.9, lift=0.035)
    face.solid(arch(0, -0.2, 0.41, 0.02, 0.02), _GOLD, gloss=0.8, lift=0.01)
    wings = (stroke((0.05, -0.42), (0.16, y), (x, y - 0.05), 0.028, 0.008) for x, y in ((0.28, -0.45), (0.23, -0.38)))
    face.solid(paired(joined(*wings)), _GOLD, gloss=0.8, lift=0.012)
    face.solid(star(0, -0.44, 0.11), _GOLD, "#F09820", gloss=0.9, lift=0.015)
    return face


def _oracle(mood: Mood) -> Portrait:
    face = Portrait("#7848F0", "#0A0624")
    light = {"calm": "#50F0FF", "glad": "#FFE070", "upset": "#FF5060"}[mood]
    face.lamp(outline(disc(0, -0.08, 0.7), 0.008), "#FFC860", 0.04)
    face.solid(oval(0, 1.04, 0.8, 0.48), "#241C4C", gloss=0.4)
    face.solid(paired(polygon(0.02, (0.1, 0.86), (0.3, 0.56), (0.82, 0.4), (0.6, 0.76))), _GOLD, gloss=0.8, bevel=0.05)
    for base, tip in (((0.38, -0.05), (0.76, -0.34)), ((0.24, -0.26), (0.46, -0.72)), ((0.0, -0.35), (0.0, -0.87))):
        middle = (base[0] + tip[0]) / 2, (base[1] + tip[1]) / 2
        face.solid(paired(stroke(base, middle, tip, 0.13, 0.075, 0.006)), "#FFE9A0", "#E09020", gloss=0.9)
    hood = melted(0.2, oval(0, -0.02, 0.52, 0.5), polygon(0.04, (-0.34, 0.3), (0.34, 0.3), (0, 0.66)))
    face.solid(hood, "#443880", "#181234", gloss=0.8)
    plate = paired(polygon(0.012, (0.04, 0.33), (0.25, 0.24), (0.44, 0.05), (0.37, 0.34), (0.04, 0.62)))
    face.solid(plate, "#FFFFFF", "#A8A8DC", gloss=0.8, bevel=0.05, lift=0.02)
    socket = within(disc(0, 0.17, 0.45), disc(0, -0.27, 0.45))
    face.solid(socket - 0.04, "#FFE9A0", "#D88820", gloss=0.9, bevel=0.04)
    face.paint(socket, "#080418")
    if mood == "glad":
        face.lamp(arch(0, 0.02, 0.2, 0.13, 0.04), light, 0.07)
    else:
        radius = 0.1 if mood == "upset" else 0.15
        face.lamp(outline(disc(0, -0.05, radius), 0.036), light, 0.07)
        face.paint(oval(0, -0.05, 0.3 * radius, 0.72 * radius), "#080418")
        face.paint(disc(-0.09, -0.14, 0.03), "#FFFFFF")
    face.lamp(joined(star(0, -0.4, 0.06, 2, 0.6), star(0, 0.81, 0.07, 2, 0.6)), light, 0.025)
    return face


def _drone(mood: Mood) -> Portrait:
    face = Portrait("#8498D0", "#1A2348")
    _suit(face, "#C9D4F0", "#48547C", 0.56)
    face.solid(paired(stroke((0.58, 0), (0.6, -0.25), (0.6, -0.48), 0.025, 0.012)), "#9AA4C4", gloss=0.7)
    face.solid(paired(oval(0.56, 0.04, 0.11, 0.2)), "#5F8BFF", gloss=0.7)
    face.solid(slab(0, 0.01, 0.55, 0.5, 0.44), "#FFFFFF", "#C9D4F0", gloss=0.7)
    face.solid(slab(0, 0.05, 0.43, 0.28, 0.25), "#0C1430", "#1C2C5C", gloss=0.5, bevel=0.12, lift=0.008)
    face.lamp(_lit_eyes(mood, 0.18, 0.04, 0.095), "#6CD8FF", 0.035)
    return face


_CAST: dict[str, tuple[Callable[[Mood], Portrait], str]] = {
    "level1": (_cadet, _BRONZE),
    "level2": (_tin_robot, _BRONZE),
    "level3": (_axolotl, _BRONZE),
    "level4": (_racing_fox, _SILVER),
    "level5": (_pirate, _SILVER),
    "level6": (_owl_knight, _SILVER),
    "level7": (_admiral, _GOLD),
    "level8": (_oracle, _GOLD),
    "drone": (_drone, _SILVER),
}


def portraits() -> Iterator[tuple[str, Image.Image]]:
    """An upset one is never shown large."""
    for name, (draw, metal) in _CAST.items():
        for mood in get_args(Mood):
            yield f"face-{name}-{mood}", draw(mood).framed(metal, 180 if mood == "upset" else 360)
