"""Larger text really is larger, and what is magnified still takes its clicks."""

import pytest

from client.board.geometry import centre
from client.graphics.fitting import fitted
from client.graphics.text import width_of
from client.text.rule_pages import PAGES
from core.bots.levels import plan_turn
from core.engine import apply_all
from core.options import Options
from core.setup import new_game
from core.state import HOMES
from tests.client.gallery import stage
from tests.client.hands import on_page
from tests.client.staging import MIDGAME

HEADING = 22  # Type of this size grows less.
# How many labels of each screen lack the room to grow by half.
SQUEEZED = {"lobby": 4, "review": 3, "result": 2, "puzzles": 1, "evening": 1, "settings": 1}
SQUEEZED |= dict.fromkeys(("browser", "game", "guided", "lesson", "puzzle", "keys", "menu", "levels"), 0)


def pixels(canvas):
    """The height of each letter, in a window of 1280x720."""
    return [label.rect.height * canvas.scale for label in canvas.labels for _ in label.text]


@pytest.mark.parametrize("scene", SQUEEZED)
def test_text_grows_by_half_unless_it_is_a_heading_or_has_no_room(desk, scene):
    def sizes(percent):
        desk.app.change_settings(text_size=percent)
        canvas = desk.app.drawn_canvas()
        labels = sorted(canvas.labels, key=lambda label: -label.rect.height)
        return {label.whole: label.rect.height * canvas.scale for label in labels if label.text}

    stage(desk, scene)
    desk.app.keyboard_used = True
    desk.app.move_pointer(None)
    standard, middling, largest = (sizes(percent) for percent in (100, 125, 150))
    assert min(middling.values()) >= 1.25 * 13 and min(largest.values()) > 1.29 * 13
    grown = {text: largest[text] / size for text, size in standard.items() if text in largest and size < HEADING}
    short = {text: ratio for text, ratio in grown.items() if ratio < 1.45}
    assert len(short) <= SQUEEZED[scene], short


def test_the_board_gives_way_but_its_labels_do_not_shrink(desk):
    desk.sit(MIDGAME)
    desk.app.change_settings(text_size=150)
    canvas, grid = desk.app.drawn_canvas(), desk.screen.camera.grid
    assert canvas.board.scale < 1.1 and min(pixels(canvas.board)) >= 1.5 * 13
    assert all(desk.screen.camera.area.holds(on_page(desk.app, centre(grid, cell))) for cell in grid.cells)


@pytest.mark.parametrize("size", [110, 150])
def test_turns_are_played_by_clicking_on_the_smaller_board(desk, size):
    desk.app.change_settings(text_size=size)
    state = new_game(b"large", HOMES, Options())
    for home in HOMES:
        state = state.with_hand(home, ("gravity+1", "gravity-1", "pulsar", "wormhole", "blackhole", "gravity+2"))
    session = desk.sit(state, people=HOMES)
    for _ in range(6):
        if desk.app.control("Show my cards"):
            desk.use("Show my cards")
        actions = plan_turn("easy", session.state, b"large")
        expected, _ = apply_all(session.state, actions)
        desk.run(desk.mouse.play(actions))
        desk.wait(8)
        assert session.state == expected


def test_a_moved_board_goes_back_to_its_place_when_the_size_changes(desk):
    desk.sit(MIDGAME)
    desk.press("pageup")
    desk.app.change_settings(text_size=150)
    assert not desk.app.control("Zoom in")
    whole = desk.screen.camera.lens.zoom
    desk.press("pageup")
    assert desk.screen.camera.lens.zoom == pytest.approx(1.25 * whole)


def test_the_rules_still_show_every_tile(desk):
    desk.app.change_settings(text_size=150)
    desk.press("f1")
    unseen = {tile.title for tiles in PAGES.values() for tile in tiles(desk.app.settings.rules)}
    for _ in range(9):
        unseen -= {label.whole for label in desk.app.drawn_canvas().labels}
        desk.press("right")
    assert not unseen and desk.app.control("Change keys")


def test_a_magnified_dialog_takes_clicks_where_it_is_seen(make_desk):
    desk = make_desk()
    desk.app.change_settings(text_size=150)
    desk.press("i")
    (label,) = (label for label in desk.app.drawn_canvas().labels if label.text == "Deutsch")
    assert label.rect.height > 15
    desk.app.click(label.rect.centre)
    assert make_desk().app.settings.language == "de"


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
