"""Packing images into the one texture."""

import random
from contextlib import suppress
from itertools import combinations

import pytest
from PIL import Image

from client.graphics.atlas import Atlas, AtlasFull
from client.ui.screen import Screen
from client.ui.screen_stack import ScreenStack


@pytest.mark.parametrize("seed", range(3))
def test_images_stay_apart_and_fill_the_space_beside_a_large_one(seed):
    atlas, dice = Atlas((512, 256)), random.Random(seed)
    atlas.add("large", Image.new("L", (200, 170)))
    with suppress(AtlasFull):
        for key in range(10_000):
            atlas.add(key, Image.new("L", (dice.randint(1, 60), dice.randint(8, 20))))
    boxes = [(x, y, x + width, y + height) for x, y, width, height, _ in atlas.take_uploads()]
    assert all(right <= 512 and bottom <= 256 for _, _, right, bottom in boxes)
    assert not any(a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3] for a, b in combinations(boxes, 2))
    assert sum((right - x) * (bottom - y) for x, y, right, bottom in boxes) > 0.7 * 512 * 256


def test_a_screen_that_outgrows_the_atlas_gets_a_larger_one():
    class Crowded(Screen):
        def draw(self, canvas):
            for size in range(500, 488, -1):
                canvas.picture("glow", (640, 360), size)

    stack = ScreenStack()
    usual = stack.canvas.atlas.size
    stack.show(Crowded())
    assert len(stack.drawn_canvas().quads) == 12 and stack.canvas.atlas.size > usual
