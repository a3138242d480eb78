"""Seeded, aimless clicking and typing on every screen. MONKEY_SEEDS=100 runs more than CI does."""

import os
import random

import pytest

from tests.client.gallery import SCENES, stage
from tests.client.random_input import KEYS, place

STEPS = 48


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", "1"))))
@pytest.mark.parametrize("scene", SCENES)
def test_no_input_breaks_a_screen(desk, scene, seed):
    dice, app = random.Random(f"{scene} {seed}"), desk.app
    stage(desk, scene)
    inputs = (
        *[lambda: app.click(place(desk, dice), dice.random() < 0.1)] * 4,
        *[lambda: desk.press(dice.choice(KEYS), shift=dice.random() < 0.1)] * 4,
        lambda: app.move_pointer(dice.choice([None, place(desk, dice)])),
        lambda: app.drag(place(desk, dice)),
        lambda: app.wheel(dice.choice((-1, 1))),
        lambda: app.write(dice.choice("a é宇🚀\t\0")),
        lambda: desk.wait(dice.choice((0.05, 0.3, 2))),
        app.right_click,
    )
    for _ in range(STEPS):
        dice.choice(inputs)()
        app.tick()
        assert any(app.drawn_canvas().backdrop), "the screen is blank"
