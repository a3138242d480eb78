"""Input logic, without a window."""

import math
import random

import pytest

from client.board.geometry import AREA, RADIUS, centre, markers, plain_lens, pointed_at
from client.match.panels.gauges import reading_in, reading_of
from client.table.card_tool import CardTool
from client.table.moves import move_map
from client.table.preview import Pointer
from core.actions import Accept, Decline, End, Fly, Land, Offer, Onward, Refuel, Stop
from core.notation.read_position import read_position
from net.types.requests import Play
from tests.client.hands import on_page
from tests.client.play.positions import flying, position
from tests.client.staging import ASKED, MIDGAME, SWAPPED


def test_hovering_a_planet_itemizes_the_fuel_across_the_edge(desk):
    desk.sit(MIDGAME)
    desk.point_at(6, 2)
    for shown in ("Land and colonize", "+1 point", "= turn 1 + speed up 2 + land 4", "landing costs 4", "Route 1 of 3"):
        assert shown in desk.text
    assert desk.turn.draft.steps == []


def test_the_wheel_goes_through_the_routes_cheapest_first(desk):
    desk.sit(position(flying(2, 2, 2), planets=[{"at": [4, 2]}]))
    desk.point_at(4, 2)
    offered = []
    for _ in range(6):
        desk.app.drawn_canvas()
        offered.append(desk.turn.preview().actions)
        desk.app.wheel(1)
    landings = [(Fly(0, speed, 0), Land()) for speed in (2, 3, 4, 5)]
    assert offered == [*landings, (Fly(0, 2, 0), Onward()), landings[0]]


def test_shift_flies_on_instead_of_landing(desk):
    desk.sit(position(flying(2, 2, 2), planets=[{"at": [4, 2]}]))
    desk.point_at(4, 2, shift=True)
    assert "neither claims it nor guards it" in desk.text
    desk.click_hex(4, 2, shift=True)
    assert desk.turn.draft.actions == (Fly(0, 2, 0), Onward())


@pytest.mark.parametrize(
    ("given", "cell", "words"),
    [
        (position(flying(2, 2, 1, 2)), (7, 2), "Needs 4 fuel, you have 2"),
        (position(flying(2, 2, 4, 3), planets=[{"at": [6, 2]}]), (6, 2), "Landing needs 4 fuel, you will have 3"),
        (position(flying(2, 2, 2), cards=[(4, 2, "blackhole")]), (4, 2), "Ship will be lost"),
        (position(flying(2, 2, 2), cards=[(5, 2, "blackhole")]), (4, 2), "Black hole ahead: ship A must steer"),
        (position(flying(2, 2, 2, 2)), (5, 2), "can never land again, unless a gravity brake"),
        (position(flying(2, 2, 1), planets=[{"at": [3, 2], "owner": "Cyra"}]), (3, 2), "Land, no points"),
        (position(flying(2, 2, 1), planets=[{"at": [3, 2], "home": "Vora"}]), (3, 2), "cannot be captured"),
        (position(flying(2, 2, 1), planets=[{"at": [3, 2], "home": "Cyra"}]), (3, 2), "Land and capture Cyra"),
        (
            position(flying(2, 2, 1), {"at": [3, 2]}, planets=[{"at": [3, 2], "home": "Cyra"}]),
            (3, 2),
            "own landed ship",
        ),
        (position(flying(2, 2, 1), planets=[{"at": [3, 2], "home": "Zarv", "owner": "Cyra"}]), (3, 2), "only a swap"),
        (
            position({"at": [2, 2]}, flying(0, 2, 2, owner="Cyra"), planets=[{"at": [2, 2], "home": "Zarv"}]),
            (3, 2),
            "Player 2 can capture it next turn",
        ),
    ],
)
def test_the_tooltip_says_what_would_bite(desk, given, cell, words):
    desk.sit(given)
    desk.point_at(*cell)
    assert words in desk.text


@pytest.mark.parametrize(
    ("given", "cell", "words"),
    [
        (position(flying(2, 2, 2), cards=[(4, 2, "blackhole")]), (4, 2), "Ship A will be lost"),
        (position(flying(2, 2, 2, 2)), (5, 2), "can never land again"),
        (position(flying(2, 2, 2, 0), cards=[(5, 2, "blackhole")]), (4, 2), "cannot avoid it"),
        (
            {
                "ships": [flying(2, 2, 1)],
                "planets": [
                    {"at": [3, 2], "home": "Zarv"},
                    {"at": [8, 8], "home": "Cyra"},
                    {"at": [12, 3], "owner": "Cyra"},
                ],
            },
            (3, 2),
            "This ends the game: you finish 2nd",
        ),
    ],
)
def test_a_grave_turn_takes_a_second_press(desk, given, cell, words):
    session = desk.sit(given)
    desk.click_hex(*cell)
    desk.press("space")
    assert session.requests == [] and words in desk.text and "knocks" in desk.sounds
    desk.press("space")
    assert session.requests[0].actions[-1] == End()


def test_end_turn_has_the_short_warning_and_its_tip_the_whole_one(desk):
    desk.sit(position(flying(2, 2, 2, 2)))
    desk.click_hex(5, 2)
    assert "can never land again" in desk.text and "unless" not in desk.text
    assert desk.app.control("End turn").tip == "Ship A can never land again, unless a gravity brake slows it."


def test_the_gauges_show_what_the_previewed_move_changes(desk):
    desk.sit(position(flying(2, 2, 1, 9)))
    desk.point_at(5, 2)
    assert reading_in(desk.screen.view()) == ("Zarv", 1, 3, 3, 9, 7, 0) and desk.text.startswith("» 3 7")


def test_a_ship_that_was_doomed_already_needs_no_second_press(desk):
    session = desk.sit(position(flying(2, 2, 2, 0)))
    desk.press("enter", "space")
    assert session.requests == [Play((Fly(0, 2, 0), End()))]


def test_the_first_click_on_the_preselected_ship_does_not_stop_it(desk):
    desk.sit(position(flying(2, 2, 2)))
    desk.click_hex(2, 2)
    assert desk.turn.draft.actions == () and "Stop here" in desk.text
    desk.click_hex(2, 2)
    assert desk.turn.draft.actions == (Stop(0),)


def test_a_click_on_a_docked_ship_selects_it_though_its_planet_is_in_reach(desk):
    desk.sit(position(flying(3, 2, 1), {"at": [2, 2]}, planets=[{"at": [2, 2], "home": "Zarv"}]))
    desk.app.click(on_page(desk.app, next(marker.at for marker in markers(desk.turn.state) if marker.ship == 1)))
    assert (desk.turn.draft.actions, desk.turn.preview().ship) == ((), 1)


def test_undo_takes_back_each_step_and_nothing_is_sent_before_end_turn(desk):
    session = desk.sit(MIDGAME)
    start = desk.turn.state
    desk.use("Card 4")
    desk.click_hex(2, 2)
    desk.click_hex(6, 10)
    assert len(desk.turn.draft.steps) == 2 and not desk.app.control("Refuel")
    desk.use("Undo")
    desk.press("z")
    assert (desk.turn.state, desk.screen.table.match.playback.state, session.requests) == (start, start, [])


def test_aiming_a_card_moves_the_destinations_before_it_is_placed(desk):
    desk.sit(position(flying(2, 2, 1, 0), hands={"Zarv": ["gravity+2"]}))
    desk.use("Card 1")
    desk.click_hex(3, 2)
    reached = []
    for aim in ((5, 2), (3, 3)):
        desk.point_at(*aim)
        desk.app.drawn_canvas()
        reached += [desk.turn.state.board.grid.column_row(cell) for cell in desk.turn.preview().targets.ending]
    assert reached == [(5, 2), (4, 4)] and desk.turn.draft.steps == []


def test_an_illegal_hex_says_why_and_the_second_wormhole_is_offered(desk):
    desk.sit(position(flying(2, 2, 1), hands={"Zarv": ["wormhole"] * 2}))
    desk.use("Card 1")
    desk.click_hex(11, 10)
    assert "next to a planet" in desk.text and desk.turn.draft.steps == []
    desk.click_hex(5, 5)
    assert "the second wormhole" in desk.text


def test_a_refuel_turn_is_shown_before_it_is_confirmed(desk):
    session = desk.sit(MIDGAME)
    desk.press("r")
    assert "+1 fuel" in desk.text and "paused" in desk.text and session.requests == []
    desk.press("space")
    assert session.requests == [Play((Refuel(7),))]


def test_end_turn_says_why_it_is_blocked_and_undo_is_drawn_only_when_it_can_be_used(desk):
    desk.sit(MIDGAME)
    assert not desk.app.control("Undo")
    desk.app.move_pointer(desk.app.control("End turn").rect.centre)
    # It is printed on the button. The pointer rests there after every turn, where a tip would hide the log.
    assert desk.text.count("Move ship A first") == 1
    desk.press("enter")
    assert not desk.app.control("Undo").blocked


def test_an_offer_after_a_move_is_confirmed_because_it_makes_the_move_final(desk):
    session = desk.sit(SWAPPED)
    desk.click_hex(6, 10)
    desk.use("Offer home swap")
    assert session.requests == []
    desk.use("Offer home swap")
    session.play([Decline()])
    desk.wait(2)
    assert session.requests[0] == Play((Fly(6, 1, 3), Offer("Cyra")))
    assert desk.turn.state.moved == (6,) and not desk.app.control("Offer home swap")


@pytest.mark.parametrize(("key", "answer"), [("y", Accept()), ("n", Decline())])
def test_an_offer_is_answered_in_the_top_line(desk, key, answer):
    session = desk.sit(SWAPPED | ASKED)
    assert "offers to swap" in desk.text and desk.calls == ["Swap offered"]
    desk.press(key)
    assert session.requests == [Play((answer,))]


def test_the_keyboard_inspects_any_hex(desk):
    desk.sit(MIDGAME)
    desk.press("i", "right", "right", "up")
    assert "leaves by another wormhole" in desk.text
    desk.press("escape")
    assert "Click where ship A" in desk.text


def test_a_turn_that_wins_says_so_and_takes_one_press(desk):
    planets = [{"at": [3, 2], "home": "Zarv"}, {"at": [8, 8], "home": "Cyra"}, {"at": [12, 3], "owner": "Zarv"}]
    session = desk.sit({"ships": [flying(2, 2, 1)], "planets": planets})
    desk.click_hex(3, 2)
    desk.wait(2)
    assert "you finish 1st" in desk.text
    desk.press("space")
    assert session.requests[0].actions[-1] == End()


def test_a_pulsar_on_the_last_step_names_the_heading(desk):
    desk.sit(position(flying(2, 2, 1), cards=[(3, 2, "pulsar")]))
    desk.click_hex(3, 2)
    desk.wait(1)
    desk.point_at(4, 2)
    assert "Face east" in desk.text


def test_the_gauges_show_the_next_ship_while_the_pointer_rests_on_the_last(desk):
    desk.sit(position(flying(2, 2, 1, fuel=9), flying(2, 8, 2, fuel=4)))
    desk.click_hex(3, 2)
    desk.wait(1)
    assert reading_in(desk.screen.view()) == reading_of(desk.turn.state.ships[1])


def test_a_black_hole_held_over_a_coasting_line_marks_the_loss(desk):
    desk.sit(position(flying(2, 2, 1), flying(8, 6, 3, owner="Cyra"), hands={"Zarv": ["blackhole"]}))
    desk.use("Card 1")
    desk.point_at(10, 7)
    assert "!" not in desk.text
    desk.point_at(10, 6)
    assert "!" in desk.text


@pytest.mark.parametrize("card", ["gravity+1", "gravity-1", "pulsar", "wormhole"])
def test_the_moves_shown_under_a_held_card_are_those_after_placing_it(desk, card):
    def shown(targets):
        return [(move.route.actions, move.end, move.paid, move.lands, move.lost) for move in targets.moves]

    desk.sit(MIDGAME)
    tool, changed = CardTool(desk.turn.state, card, desk.turn.preview().ship), 0
    for cell in desk.turn.state.board.grid.cells:
        preview = tool.preview(Pointer(cell=cell), keyboard=False)
        if preview.with_card:
            assert shown(preview.targets) == shown(move_map(preview.with_card, preview.ship))
            changed += shown(preview.targets) != shown(move_map(preview.state, preview.ship))
    assert changed > 5


@pytest.mark.parametrize("size", [(16, 12), (6, 4), (24, 18)])
def test_a_point_is_on_the_nearest_hex(size):
    state, dice = read_position({"size": list(size)}), random.Random(1)
    grid, lens = state.board.grid, plain_lens(state.board.grid, AREA)
    for _ in range(400):
        point = dice.uniform(lens.frame.x, lens.frame.right), dice.uniform(lens.frame.y, lens.frame.bottom)
        (x, y), (width, height) = lens.to_picture(point), lens.period
        copies = [(x + across * width, y + down * height) for across in (-1, 0, 1) for down in (-1, 0, 1)]
        at = centre(grid, pointed_at(state, point, lens)[0])
        assert min(math.dist(copy, at) for copy in copies) <= RADIUS + 1e-6
