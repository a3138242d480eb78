"""In an ordinary turn the board has the window, and little else asks for attention."""

import random
import re
from concurrent.futures import Future

import pytest

from client.board import tooltip
from client.board.geometry import STEP, centre, markers
from client.board.routes import trace
from client.board.tooltip import at_a_glance
from client.table import route_finder
from core.actions import Place
from core.bots.levels import plan_turn
from core.navigation.voyages import quickest
from core.options import PRESETS
from core.setup import deal_openly, new_game
from tests.client.desk import PuppetSession
from tests.client.duels import FAR, answer, cell, duel, fly_far
from tests.client.hands import on_page
from tests.client.staging import MIDGAME


def sit_in_duel(desk, rounds):
    """Returns at Zarv's turn in that round of a party duel."""
    state = deal_openly(new_game(b"calm", ("Zarv", "Cyra"), PRESETS["party"]), b"calm")
    session = PuppetSession.playing(state)
    while session.state.round < rounds or session.state.actor != "Zarv":
        session.play(plan_turn("easy", session.state, b"calm"))
    return desk.sit(session)


def words(desk):
    return re.findall(r"[^\W\d_]{2,}", desk.text)


def buttons(desk):
    controls = desk.app.drawn_canvas().controls
    return [control.name for control in controls if control.interactive and not control.name.startswith("Card")]


@pytest.mark.parametrize("rounds", [1, 2, 3, 5])
def test_an_ordinary_turn_has_a_large_board_few_words_and_few_buttons(desk, rounds):
    session = sit_in_duel(desk, rounds)
    lens = desk.screen.camera.lens
    assert lens.frame.width * lens.frame.height >= 0.68 * 1280 * 720 and STEP * lens.zoom >= 60
    assert len(words(desk)) <= 45 and len(buttons(desk)) <= 6, (words(desk), buttons(desk))
    desk.run(desk.mouse.play(plan_turn("easy", session.state, b"calm")[:-1]))
    desk.app.move_pointer(None)
    desk.wait(3)
    assert len(words(desk)) <= 45 and len(buttons(desk)) <= 6, (words(desk), buttons(desk))


def test_a_tooltip_has_two_lines_and_hides_no_ship_and_no_route(desk, monkeypatch):
    placed, place = [], tooltip._clearest_place
    monkeypatch.setattr(tooltip, "_clearest_place", lambda *given: placed.append(place(*given)) or placed[-1])
    grid = desk.sit(MIDGAME).state.board.grid
    for pointed in grid.cells:
        placed.clear()
        desk.point_at(*grid.column_row(pointed))
        preview, lens = desk.app.drawn_canvas() and desk.screen.view().preview, desk.screen.camera.lens
        legs = trace(grid, preview.move.route.events if preview.move else (), seamless=True).legs
        spots = [marker.at for marker in markers(preview.state)] + [point for leg in legs for point in leg]
        for rect in placed:
            assert rect.height <= 46 and not any(rect.grown(8).holds(lens.to_screen(spot)) for spot in spots), pointed


def test_what_a_tooltip_leaves_out_is_in_the_side_column(desk):
    desk.sit(MIDGAME)
    desk.point_at(6, 2)
    details = desk.app.control("Details").rect
    said = " ".join(label.text for label in desk.app.canvas.labels if details.holds(label.rect.centre))
    assert "land 4" in said and "Boosted to 4" in said and details.x > desk.screen.camera.area.right


def test_the_tooltip_of_a_far_planet_says_what_the_way_there_costs(desk):
    planets = [{"at": [1, 1], "home": "Zarv", "owner": "Zarv"}, {"at": [6, 4]}]
    desk.sit({"planets": planets, "ships": [{"at": [1, 1]}], "options": {"supply": 3}})
    desk.point_at(6, 4)
    desk.wait_for_route()
    assert at_a_glance(desk.screen.view().preview.note)[0].text.startswith("Ship A: ")


@pytest.mark.parametrize("size", [(16, 12), (18, 14), (20, 14)])
def test_the_view_starts_on_ones_home_and_shows_every_hex(desk, size):
    home = {"at": [0, size[1] - 1], "home": "Zarv", "owner": "Zarv"}
    grid = desk.sit({"size": list(size), "planets": [home], "ships": [{"at": home["at"]}]}).state.board.grid
    area = desk.screen.camera.area
    assert on_page(desk.app, centre(grid, grid.cell(*home["at"]))) == pytest.approx(area.centre, abs=30)
    for pointed in random.Random(1).sample(grid.cells, 60):
        desk.point_at(*grid.column_row(pointed))
        assert area.grown(-16).holds(desk.app.pointer) and desk.screen.view().pointer.cell == pointed


def test_key_caps_appear_once_the_keyboard_is_used(desk):
    desk.sit(MIDGAME)
    assert "Space" not in desk.text
    desk.press("tab")
    assert "Space" in desk.text


def test_a_card_keeps_its_place_and_its_key(desk):
    session = desk.sit(duel(hands={"Zarv": ["pulsar", "wormhole"]}))
    place = desk.app.control("Card 2").rect
    desk.run(desk.mouse.play([Place("wormhole", cell(7, 6))]))
    desk.press("enter", "space")
    answer(desk, session)
    assert not desk.app.control("Card 1") and desk.app.control("Card 2").rect == place
    desk.press("2")
    assert desk.turn.preview().card == "pulsar"


def test_pointing_at_a_rivals_row_shows_their_reach(desk):
    desk.sit(MIDGAME)
    before = b"".join(desk.app.drawn_canvas().board.quads)
    for home, changes in (("Cyra", True), ("Zarv", False)):
        desk.app.move_pointer(desk.app.control(f"Row of {home}").rect.centre)
        assert (b"".join(desk.app.drawn_canvas().board.quads) != before) == changes


def test_the_rules_are_in_the_menu_and_on_their_key(desk):
    desk.sit(MIDGAME)
    desk.use("Menu")
    desk.use("How to play")
    assert "Claim planets" in desk.text
    desk.press("escape", "escape", "f1")
    assert "Claim planets" in desk.text


def test_a_planet_clicked_before_its_route_is_known_is_flown_to(desk, monkeypatch):
    jobs = []
    monkeypatch.setattr(route_finder, "think", lambda *job: jobs.append((Future(), job)) or jobs[-1][0])
    desk.sit(duel())
    desk.click_hex(*FAR)
    ((future, (find, *question)),) = jobs
    future.set_result(find(*question))
    desk.wait(1)
    assert desk.turn.draft.steps and "on route" in desk.text


@pytest.mark.parametrize("shift", [False, True])
def test_a_click_on_a_planet_that_this_move_cannot_land_on_flies_the_route_there(desk, shift):
    ships = [{"at": [2, 2], "speed": 1, "dir": "E", "fuel": 4}]
    desk.sit({"planets": [{"at": [6, 2]}, {"at": [9, 9]}], "ships": ships})
    desk.click_hex(6, 2, shift)
    ship = desk.turn.state.ships[0]
    assert (ship.at == cell(6, 2), "on route" in desk.text, ship.fuel >= ship.speed) == (shift, not shift, not shift)


def test_in_the_window_the_details_wait_until_the_pointer_rests(desk):
    desk.sit(MIDGAME)
    desk.point_at(6, 2)
    for seconds, shown in ((0, False), (0.2, True)):
        desk.wait(seconds)
        assert any(one.name == "Details" for one in desk.app.drawn_canvas(may_wait=True).controls) == shown


def test_an_ordered_ship_says_that_it_has_landed_at_once(desk):
    session = desk.sit(duel())
    fly_far(desk)
    for _ in quickest(session.state, 0, cell(*FAR)).legs[1:]:
        desk.press("space")
        answer(desk, session)
    assert "on route" not in desk.text and "landed" in desk.text
    desk.press("space")
    desk.wait(3)
    assert "Ship A has arrived" in desk.text


def test_no_cost_is_written_under_a_rivals_ship(desk):
    ships = [{"at": [5, 6], "speed": 1, "dir": "E"}, {"owner": "Cyra", "at": [8, 6]}]
    grid = desk.sit({"ships": ships}).state.board.grid
    near = [
        one.text
        for one in desk.app.drawn_canvas().board.labels
        if one.rect.grown(22).holds(centre(grid, grid.cell(8, 6)))
    ]
    assert "A" in near and "2" not in near


@pytest.mark.parametrize("point", [None, (6, 2)])
def test_at_150_percent_the_matchs_text_is_half_as_large_again(desk, point):
    def sizes(percent):
        desk.app.change_settings(text_size=percent)
        if point:
            desk.point_at(*point)
        canvas = desk.app.drawn_canvas()
        labels = sorted(canvas.labels, key=lambda label: label.rect.height)
        return {label.whole: label.rect.height * canvas.scale for label in labels if label.text}

    desk.sit(MIDGAME)
    standard, largest = sizes(100), sizes(150)
    grown = {text: largest[text] / size for text, size in standard.items() if text in largest}
    assert len(grown) > 15 and {text: ratio for text, ratio in grown.items() if ratio < 1.45} == {}
