"""Dragging and enlarging the board."""

import math
import random

import pytest

from client.board.geometry import AREA, RADIUS, centre
from client.graphics.shapes import polar
from client.table.moments import Kind
from client.ui.screen import Key
from core.actions import Place
from tests.client.gallery import stage
from tests.client.moment_scenes import turn_with
from tests.client.staging import MIDGAME

AT_THE_CORNER = {"planets": [{"at": [7, 6], "home": "Zarv"}, {"at": [3, 9]}], "hands": {"Zarv": ["gravity+1"]}}
AT_THE_CORNER["ships"] = [{"at": [15, 11], "speed": 1, "dir": "E"}]


def shown(desk, column, row):
    grid = desk.screen.camera.grid
    return desk.screen.camera.lens.to_screen(centre(grid, grid.cell(column, row)))


def drag(desk, *points):
    desk.app.button_down(points[0])
    for point in points[1:]:
        desk.app.drag(point)
    desk.app.button_up(points[-1])


@pytest.mark.parametrize("scene", ["game", "replay", "lesson", "spectator"])
def test_every_point_of_a_moved_board_is_on_the_nearest_hex(desk, scene):
    stage(desk, scene)
    dice, screen = random.Random(scene), desk.screen
    for _ in range(8):
        desk.app.zoom(dice.choice((1, 1, -1)))
        drag(desk, (300, 300), (dice.uniform(400, 1200), dice.uniform(0, 720)))
        for _ in range(40):
            point = dice.uniform(AREA.x, AREA.right), dice.uniform(AREA.y, AREA.bottom)
            desk.app.move_pointer(point)
            pointer, lens = screen.view().pointer, screen.camera.lens
            assert (pointer.cell is not None) == screen.is_on_board(point)
            if pointer.cell is not None and pointer.ship is None:
                assert (
                    math.dist(point, lens.to_screen(centre(screen.camera.grid, pointer.cell), point))
                    <= RADIUS * lens.zoom
                )


def test_a_drag_is_no_click_even_if_it_comes_back_and_a_slip_is_one(desk):
    desk.sit(AT_THE_CORNER)
    desk.press("d", "pageup")
    x, y = shown(desk, 0, 11)
    drag(desk, (x, y), (x + 40, y), (x, y))
    assert not desk.turn.draft.steps
    drag(desk, (x, y), (x + 3, y + 3))
    assert desk.turn.state.ships[0].at == desk.screen.camera.grid.cell(0, 11)


def test_a_card_is_aimed_across_the_seam(desk):
    desk.sit(AT_THE_CORNER)
    desk.press("d", "pageup", "pageup")
    desk.use("Card 1")
    drag(desk, shown(desk, 0, 0))
    drag(desk, polar(*shown(desk, 0, 0), 90, 180))
    assert desk.turn.draft.actions[-1] == Place("gravity+1", 0, 3)


def test_the_wheel_zooms_round_the_pointer_but_not_over_a_move(desk):
    desk.sit(MIDGAME)
    desk.use("Ship A")
    desk.point_at(5, 10)
    desk.app.wheel(-1)
    assert not desk.app.control("Whole board")
    desk.point_at(14, 3)
    desk.app.wheel(-1)
    assert desk.screen.camera.lens.zoom > 1.3 and shown(desk, 14, 3) == pytest.approx(desk.app.pointer)
    desk.app.wheel(1)
    desk.app.wheel(1)
    assert not desk.app.control("Whole board")


def test_keys_centre_each_ship_pan_and_keep_the_cursor_in_sight(desk):
    desk.sit(MIDGAME)
    desk.use("Ship A")
    for ship in (7, 10), (9, 4):
        desk.press("d")
        assert shown(desk, *ship) == pytest.approx(desk.screen.camera.area.centre)
    desk.app.press(Key("right", shift=True))
    assert shown(desk, 10, 4) == pytest.approx(desk.screen.camera.area.centre) and not desk.turn.by_keyboard
    desk.press(*["pageup"] * 4, "i")
    for key in ["right"] * 17 + ["down"] * 13:
        desk.press(key)
        desk.app.drawn_canvas()
        assert desk.screen.is_on_board(
            shown(desk, *desk.screen.camera.grid.column_row(desk.screen.view().preview.cursor))
        )
    desk.press("0")
    assert not desk.app.control("Whole board")


def test_a_drag_redraws_no_layer_of_the_board(desk):
    desk.sit(MIDGAME)
    desk.app.button_down((300, 300))
    desk.app.drag((330, 300))
    before = dict(desk.app.drawn_canvas().board._layers)
    desk.app.drag((500, 420))
    after = desk.app.drawn_canvas().board._layers
    assert len(before) > 5 and all(after[draw] is layer for draw, layer in before.items())


@pytest.mark.parametrize("reduced", [False, True])
def test_an_enlarged_board_moves_to_a_moment_that_is_out_of_sight(desk, reduced):
    desk.app.change_settings(reduced_motion=reduced)
    session, actions = turn_with(Kind.HOME)
    desk.sit(session)
    desk.press(*["pageup"] * 4)
    camera = desk.screen.camera
    camera.pan(1000, 0)
    assert not camera.area.holds(shown(desk, 8, 4))
    session.play(actions)
    desk.wait_for_text("captured your home!")
    for _ in range(8):
        desk.wait(0.05)
        desk.app.drawn_canvas()
    assert shown(desk, 8, 4) == pytest.approx(camera.area.centre, abs=1)
