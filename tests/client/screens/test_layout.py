"""No text is off the screen, too small or on top of other text, on any screen at its most crowded."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from client.graphics.fonts import runs
from client.graphics.painter import Painter, Rect
from client.graphics.text import shortened, width_of, wrapped
from client.play.geometry import AREA
from client.screens.board_screen import BoardScreen
from client.ui import screen_stack
from tests.client.gallery import LONGEST_NAMES, SCENES, stage

SCREEN = Rect(0, 0, 1280, 720)
WAITING = "thinking…", "shuffle…"


def overlap(one, other):
    return one.x < other.right and other.x < one.right and one.y < other.bottom and other.y < one.bottom


@pytest.mark.parametrize("scene", SCENES)
def test_scene(desk, monkeypatch, scene):
    monkeypatch.setattr(screen_stack, "tip_box", lambda *_: None)  # A tip lies on top by design.
    stage(desk, scene)
    canvas = desk.app.drawn_canvas()
    labels = [label for label in canvas.labels if label.text]
    assert len(labels) >= 5
    for label in labels:
        assert SCREEN.holds(label.rect[:2]) and SCREEN.holds((label.rect.right, label.rect.bottom)), label
        assert label.rect.height >= 13, label
    cut = [label.text for label in labels if label.text.endswith("…") and not label.text.endswith(WAITING)]
    assert all(any(name[:3] in text for name in LONGEST_NAMES) for text in cut), "only long names may be cut"
    if isinstance(desk.screen, BoardScreen):  # Tooltips and fanned ships cover the board's labels.
        labels = [label for label in labels if not AREA.holds(label.rect.centre)]
    assert [pair for pair in combinations(labels, 2) if overlap(pair[0].rect, pair[1].rect)] == []
    names = [control.name for control in canvas.controls if control.interactive]
    keys = [control.key for control in canvas.controls if control.key]
    assert len(set(names)) == len(names) and len(set(keys)) == len(keys)


@settings(max_examples=60)
@given(st.text(max_size=60), st.integers(60, 300))
def test_any_text_fits_its_room_and_can_be_drawn(text, room):
    assert width_of(shortened(text, room, 14), 14) <= room + 1
    lines = wrapped(text, room, 14)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(width_of(line, 14) <= room or len(line) == 1 for line in lines)
    Painter((1366, 768)).paragraph(0, 0, text, room)


@pytest.mark.window
@pytest.mark.parametrize(("word", "font"), [("Ярослава", "Inter"), ("한국", "NotoSansCJK"), ("🚀", "NotoColorEmoji")])
def test_a_system_font_stands_in_for_letters_that_inter_lacks(word, font):
    ((face, text),) = runs(word, "Medium")
    assert font in face.path and text == word


def test_a_full_atlas_is_started_afresh(desk):
    first = desk.app.drawn_canvas()
    first.atlas._free_from = first.atlas.side
    desk.press("f1")
    assert "Claim planets" in desk.text and desk.app.canvas is not first
