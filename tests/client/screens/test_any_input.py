"""Seeded, aimless clicking and typing on every screen. MONKEY_SEEDS=100 runs more than CI does."""

import os
import random

import pytest

from client.board.geometry import AREA, centre
from tests.client.gallery import SCENES, stage

KEYS = (
    *"abcdefhijklmnoprstuvxyz12345678",
    *("up", "down", "left", "right", "enter", "tab", "space") * 4,
    *("escape", "backspace", "delete", "home", "end", "f1", "f11"),
)
STEPS = 120


def place(desk, dice):
    """Mostly where something can happen."""
    desk.app.drawn_canvas()
    turn = desk.turn
    targets = turn and turn.preview().targets
    spots = [(dice.uniform(-20, 1300), dice.uniform(-20, 740))]
    spots += [dice.choice(desk.app.controls).rect.centre] * 2 if desk.app.controls else []
    if turn:
        spots.append((dice.uniform(AREA.x, AREA.right), dice.uniform(AREA.y, AREA.bottom)))
    if targets and targets.ending:
        spots += [centre(turn.state.board.grid, dice.choice(list(targets.ending)))] * 3
    return dice.choice(spots)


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
        assert app.drawn_canvas().backdrop, "the screen is blank"
