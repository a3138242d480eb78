"""What is on show is what happens, and nothing hides it."""

import random
from itertools import combinations

import pytest

from client.board.geometry import centre, markers
from client.table.hints import Hints, Prepared
from client.table.moves import move_map
from client.text.catalogue import Phrase
from client.text.names import ship_letter
from core.actions import Accept, End, Exit, Fly, Land, Offer, Onward, Place, Refuel, Steer
from core.events import Landed
from core.notation.read_position import read_position
from core.options import PRESETS
from core.routes import routes
from net.types.requests import Play
from tests.client.layout_faults import overlap
from tests.client.play.positions import flying, position
from tests.client.staging import ASKED, CROWDED, MIDGAME, SWAPPED

PULSAR = position(flying(2, 2, 3, 3), planets=[{"at": [4, 4]}], cards=[(3, 2, "pulsar")])
WORMHOLES = position(
    flying(2, 2, 3, 3), planets=[{"at": [10, 6]}], cards=[(3, 2, "wormhole"), (8, 6, "wormhole"), (2, 9, "wormhole")]
)


def cell(column, row):
    return read_position(PULSAR).board.grid.cell(column, row)


@pytest.mark.parametrize(
    ("given", "planet", "answer", "words"),
    [(PULSAR, (4, 4), Steer(1), "pulsar"), (WORMHOLES, (10, 6), Exit(cell(8, 6)), "wormhole")],
)
def test_a_landing_beyond_a_question_is_shown_and_takes_one_click(desk, given, planet, answer, words):
    desk.sit(given)
    desk.point_at(*planet)
    assert "Land and colonize" in desk.text and f"By way of the {words}" in desk.text
    desk.click_hex(*planet)
    assert desk.turn.draft.actions == (Fly(0, 3, 0), answer, Land())


def test_every_landing_that_the_engine_allows_is_a_destination():
    state, dice = read_position(MIDGAME), random.Random(1)
    for _ in range(40):
        ship = state.ships[6]._replace(at=dice.choice(state.board.grid.cells), speed=3, heading=dice.randrange(6))
        moved = state._replace(ships=(ship,))
        landings = {event.at for route in routes(moved, 0) for event in route.events if isinstance(event, Landed)}
        assert {at for at, moves in move_map(moved, 0).ending.items() if moves[0].lands} == landings


def hinted(desk, given, actions):
    session = desk.sit(given)
    desk.screen.table.hints = Hints(lambda _: Prepared(actions, Phrase("Do this.")))
    desk.point_at(3, 2)  # On another move.
    desk.press("h")
    desk.wait(0.1)
    desk.app.move_pointer((desk.app.pointer[0] + 1, desk.app.pointer[1]))  # A hand trembles.
    return session


@pytest.mark.parametrize(
    ("given", "actions"),
    [
        (position(flying(2, 2, 1), flying(2, 8, 1)), (Fly(1, 3, 1),)),
        (position(flying(2, 2, 2), planets=[{"at": [4, 2]}]), (Fly(0, 3, 0), Onward())),
        (PULSAR, (Fly(0, 3, 0), Steer(4))),
        (position(flying(2, 2, 1), hands={"Zarv": ["gravity+1"]}), (Place("gravity+1", cell(6, 6), 4),)),
    ],
    ids=["course", "fly over", "through a pulsar", "aimed card"],
)
def test_enter_plays_the_step_that_the_hint_drew(desk, given, actions):
    hinted(desk, given, actions)
    desk.press("left", "h", "enter")  # Asking again shows it again.
    assert desk.turn.draft.actions == actions
    hinted(desk, given, actions)
    desk.press("enter")
    assert desk.turn.draft.actions == actions


@pytest.mark.parametrize(
    ("given", "action"),
    [
        (position(flying(2, 2, 1), {"at": [12, 10], "fuel": 3}), Refuel(1)),
        (position({"at": [2, 2]}, flying(2, 8, 1), moved=[1]), End()),
        (SWAPPED, Offer("Cyra")),
        (SWAPPED | ASKED, Accept()),
    ],
)
def test_enter_follows_a_hint_that_is_no_move(desk, given, action):
    session = hinted(desk, given, (action,))
    desk.press("enter")
    assert session.requests == [Play((action,))]


def test_enter_waits_for_a_hint_that_is_on_its_way(desk):
    desk.sit(position(flying(2, 2, 1)))
    desk.press("h", "enter")
    assert desk.turn.draft.steps == []


@pytest.mark.parametrize("preset", PRESETS)
def test_no_tooltip_blames_a_landing_rule_that_is_not_in_force(desk, preset):
    given = position(flying(2, 2, 1), planets=[{"at": [4, 2]}], cards=[(3, 2, "pulsar")])
    desk.sit(given | {"options": PRESETS[preset]._asdict()})
    desk.click_hex(3, 2)
    desk.point_at(4, 2)
    assert "Face east" in desk.text and "House rule" not in desk.text and "Landing needs" not in desk.text


def test_the_tooltip_names_the_landing_rule_where_it_bites(desk):
    boost = {"cards": [{"at": [3, 2], "card": "gravity+3", "dir": "E"}]}
    desk.sit(position(flying(2, 2, 1), planets=[{"at": [4, 2]}], options={"landing": "exact"}) | boost)
    desk.point_at(4, 2)
    assert "a ship lands only on the last step" in desk.text


def test_a_swap_names_both_scores_apart_from_the_names(desk):
    desk.sit(SWAPPED)
    assert "Player 4: 2 · " in desk.app.control("Offer home swap").tip


def board_labels(desk):
    return [label for label in desk.app.drawn_canvas().board.labels if label.text]


def test_each_ship_carries_its_letter_and_no_badge_is_a_bare_number(desk):
    desk.sit(MIDGAME | {"turn": "Cyra"})
    state, labels = desk.screen.table.match.start, board_labels(desk)
    for marker in markers(state):
        near = [label.text for label in labels if label.rect.grown(20).holds(marker.at)]
        assert ship_letter(state, marker.ship) in near
    assert "»3" in [label.text for label in labels] and not any(label.text.isdigit() for label in labels)


@pytest.mark.parametrize("ships", range(1, 7))
@pytest.mark.parametrize("step", [1, 2], ids=["mixed", "landed"])
def test_no_badges_overlap_on_a_busy_planet(desk, ships, step):
    desk.sit(CROWDED | {"ships": [*CROWDED["ships"][2::step][:ships], flying(6, 6, 1)]})
    grid = desk.turn.state.board.grid
    planet = centre(grid, grid.cell(7, 6))
    labels = [label for label in board_labels(desk) if label.rect.grown(28).holds(planet)]
    assert labels or (step == 1 and ships > 2), "only a crowd of pips has none"
    assert [pair for pair in combinations(labels, 2) if overlap(pair[0].rect.grown(2), pair[1].rect)] == []
    assert len(labels) <= 3


def test_the_log_tells_a_turn_only_once_it_has_been_shown(desk):
    session = desk.sit(position(flying(2, 2, 1), flying(2, 6, 5, owner="Cyra"), planets=[{"at": [7, 6]}], turn="Cyra"))
    desk.use("Log")
    session.play([Fly(1, 5, 0), Land(), End()])
    desk.wait(0.05)
    while desk.screen.table.match.playback.beat:
        assert not any("colonized" in line.text for line in desk.screen.view().log)
        assert "colonized" not in desk.text or desk.screen.view().beat.moment
        desk.wait(0.05)
    assert "colonized a planet" in desk.screen.view().log[-1].text
