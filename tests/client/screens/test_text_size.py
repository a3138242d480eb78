"""Larger text really is larger, and what is magnified still takes its clicks. `test_layout` measures 150%."""

import pytest

from client.board.geometry import centre
from client.graphics.fitting import fitted
from client.graphics.text import width_of
from client.text.rule_pages import PAGES, key_rows
from core.bots.levels import plan_turn
from core.engine import apply_all
from core.options import Options
from core.setup import new_game
from core.state import HOMES
from tests.client.gallery import stage
from tests.client.hands import on_page
from tests.client.staging import MIDGAME


def pixels(canvas):
    """The height of each letter, in a window of 1280x720."""
    return [label.rect.height * canvas.scale for label in canvas.labels for _ in label.text]


@pytest.mark.parametrize("scene", ["lobby", "game", "settings"])
def test_a_middling_size_enlarges_even_the_smallest_text(desk, scene):
    stage(desk, scene)
    desk.app.change_settings(text_size=125)
    assert min(pixels(desk.app.drawn_canvas())) >= 1.25 * 13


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


def test_the_rules_still_show_every_tile_and_key(desk):
    desk.app.change_settings(text_size=150)
    desk.press("f1")
    unseen = {tile.title for tiles in PAGES.values() for tile in tiles(desk.app.settings.rules)}
    unseen |= {meaning for _, meaning in key_rows()}
    for _ in range(11):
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
        _, lines, size, _, squeeze, cut, _ = fitted(text, 14, 21, "Medium", room, height)
        return len(lines), size, squeeze, cut

    assert fit(21 * width, 60) == (1, 21, 1, False)
    assert fit(15.5 * width, 60) == (2, 21, 1, False)
    assert fit(15.5 * width, 47) == (2, 21, 1, False)
    assert fitted(text, 14, 21, "Medium", 15.5 * width, 47).height == pytest.approx(47)
    assert fit(15.5 * width, 26) == (1, 15, 1, False)
    assert fit(10 * width, 26) == (1, 13, 0.76, False)
    assert fit(6 * width, 26)[3]
