"""Larger text really is larger, and what is magnified still takes its clicks."""

from statistics import mean

import pytest

from client.graphics.fitting import fitted
from client.graphics.text import width_of
from tests.client.gallery import stage


def heights(desk, text_size):
    desk.app.change_settings(text_size=text_size)
    labels = desk.app.drawn_canvas().labels
    return [label.rect.height for label in labels for _ in label.text]  # One for each letter.


@pytest.mark.parametrize("scene", ["browser", "lobby", "game", "lesson", "rules_1", "settings", "prompt", "result"])
def test_text_grows(desk, scene):
    stage(desk, scene)
    standard, middling, largest = (mean(heights(desk, size)) for size in (100, 125, 150))
    assert standard < middling <= largest and largest > 1.2 * standard


def test_a_magnified_dialog_takes_clicks_where_it_is_seen(make_desk):
    desk = make_desk()
    desk.press("o")
    small = desk.app.control("volume: 100%").rect
    desk.use("text_size: 150%")
    (label,) = (label for label in desk.app.drawn_canvas().labels if label.text == "100%" and label.rect.x > 800)
    assert not small.holds(label.rect.centre)
    desk.app.click(label.rect.centre)
    assert make_desk().app.settings.volume == 100 and make_desk().app.text_scale == 1.5


def test_text_is_wrapped_then_shrunk_then_narrowed_and_only_then_cut():
    text = "Refuel this ship"
    width = width_of(text, 1)

    def fit(room, height):
        _, lines, size, _, squeeze, cut = fitted(text, 14, 21, "Medium", room, height)
        return len(lines), size, squeeze, cut

    assert fit(21 * width, 60) == (1, 21, 1, False)
    assert fit(15.5 * width, 60) == (2, 21, 1, False)
    assert fit(15.5 * width, 26) == (1, 15, 1, False)
    assert fit(10 * width, 26) == (1, 13, 0.76, False)
    assert fit(6 * width, 26)[3]
