"""Text can be read against what is behind it, and the players' colours stay apart for the colour-blind."""

import math
import sys
from itertools import combinations

import pytest

from client.graphics.palette import PLAYER
from client.graphics.shapes import EMBLEMS
from core.state import ALL_HOMES
from tests.support.processes import run

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHT = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152286, 1.052583, -0.204868), (0.114503, 0.786281, 0.099216), (-0.003882, -0.048116, 1.051998)),
    "deuteranopia": ((0.367322, 0.860646, -0.227968), (0.280085, 0.672501, 0.047413), (-0.01182, 0.04294, 0.968881)),
    "tritanopia": ((1.255528, -0.076749, -0.178779), (-0.078411, 0.930809, 0.147602), (0.004733, 0.691367, 0.3039)),
}
TO_XYZ = (0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0178, 0.1095, 0.8727)  # With white as 1, 1, 1.
APART = 20  # In CIELAB, where about 2 can just be noticed.


def times(matrix, vector):
    return [min(1, max(0, sum(a * b for a, b in zip(row, vector, strict=True)))) for row in matrix]


def seen(colour, sight):
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour[:3]]
    x, y, z = (
        v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in times(TO_XYZ, times(SIGHT[sight], linear))
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("sight", SIGHT)
def test_the_players_stay_apart(sight):
    assert (
        min(math.dist(seen(one, sight), seen(other, sight)) for one, other in combinations(PLAYER.values(), 2)) > APART
    )


def test_every_home_has_a_colour_and_a_shape_of_its_own():
    assert list(PLAYER) == list(ALL_HOMES)
    assert len({EMBLEMS[home].mask(8, 0).tobytes() for home in ALL_HOMES}) == len(ALL_HOMES)


def test_the_measure_confuses_what_the_colour_blind_do():
    red, green = (0.8, 0.35, 0.2), (0.45, 0.55, 0.2)
    assert math.dist(seen(red, "deuteranopia"), seen(green, "deuteranopia")) < APART
    assert math.dist(seen(red, "typical"), seen(green, "typical")) > 2 * APART


def test_every_label_meets_wcag_aa_in_the_real_window(screen):
    measured = run(sys.executable, "-m", "tests.client.contrast", env=screen.env, timeout=700)
    *faint, total = measured.stdout.splitlines() or [measured.stderr]
    assert faint == [] and int(total.split()[0]) > 2000, measured
