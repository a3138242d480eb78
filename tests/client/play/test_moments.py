"""Each great event has its line, its sound and its motion, and none passes unnoticed."""

import pytest

from client.table.commands import Do
from client.table.moments import Kind, change_of_leader, line_for
from client.text.people import People
from core.actions import End, Fly, Land, Place
from core.state import with_item
from tests.client.moment_scenes import ELSEWHERE, play_into, rivals_turn, turn_with
from tests.client.staging import planet, ship
from tests.client.team_scenes import team_match

TOLD = [
    (Kind.COLONY, "Player 1 colonized a planet", "claim-cyra"),
    (Kind.CAPTURE, "Player 1 took a planet from you", "claim-cyra-minor"),
    (Kind.HOME, "Player 1 captured your home!", "boom"),
    (Kind.LOST, "Player 1 lost ship A", "fall"),
    (Kind.BENT, "Player 1's card bends your path", "bend"),
    (Kind.LEAD, "Player 1 takes the lead", "crown"),
    (Kind.LAST_CALL, "Last call! Every planet is taken", "bell"),
]


def picture(desk):
    canvas = desk.app.drawn_canvas()
    return b"".join(canvas.quads + canvas.board.quads)


@pytest.mark.parametrize("reduced", [False, True])
@pytest.mark.parametrize(("kind", "line", "sound"), TOLD)
def test_a_moment_has_a_line_and_a_sound_and_then_all_is_still(desk, kind, line, sound, reduced):
    desk.app.change_settings(reduced_motion=reduced)
    play_into(desk, kind, 0.2)
    assert line in desk.text and desk.sounds.count(sound) == 1
    before = picture(desk)
    desk.wait(0.1)
    assert (picture(desk) == before) == reduced
    desk.wait(7)
    assert desk.turn and line not in desk.text
    assert not desk.screen.tick()


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        (Kind.COLONY, "You colonized a planet"),
        (Kind.CAPTURE, "You took a planet from Player 2"),
        (Kind.HOME, "You captured Player 2's home!"),
        (Kind.LOST, "You lost ship A"),
        (Kind.BENT, "Your card bends Player 2's path"),
    ],
)
def test_the_players_own_deed_is_told_as_theirs(desk, kind, line):
    session, actions = turn_with(kind)
    desk.sit(session.state, people=("Cyra",)).play(actions)
    for _ in range(40):
        desk.wait(0.05)
        if (beat := desk.screen.view().beat) and beat.moment:
            break
    desk.wait(0.05)
    assert line in desk.text


def test_a_planet_loses_its_price_as_it_is_colonized(desk):
    play_into(desk, Kind.COLONY, 0.2)
    assert desk.text.count("1 pt") == len(ELSEWHERE)


def test_a_moment_that_is_skipped_is_still_told(desk):
    session, actions = turn_with(Kind.HOME)
    desk.sit(session).play(actions)
    desk.wait(0.1)
    desk.press("space")
    desk.wait(1.5)
    assert desk.turn and not desk.screen.view().beat
    assert "captured your home!" in desk.text and "Player 1 takes the lead" in desk.text


def test_a_card_that_bends_nothing_is_no_moment(desk):
    state = rivals_turn(*ELSEWHERE)
    desk.sit(state).play([Place("blackhole", state.board.grid.cell(0, 5), None), Fly(2, 3, 0), End()])
    desk.wait(0.2)
    assert "Player 1 placed a black hole" in desk.text and not desk.screen.view().beat.moment


def test_a_lost_ship_is_blamed_on_whoever_placed_the_card(desk):
    state = rivals_turn(*ELSEWHERE)
    session = desk.sit(state, people=())
    session.play([Place("blackhole", state.board.grid.cell(6, 7), None), Fly(2, 3, 0), End()])
    session.play([Fly(0, 4, 0), End()])
    desk.wait_for_text("Player 2 lost ship A to ")
    assert "Player 1's card" in desk.text


def test_one_step_does_not_cut_short_the_moment_of_the_step_before(desk):
    ships = [ship("Zarv", 5, 4, 3, "E"), ship("Zarv", 4, 7, 1, "E"), ship("Cyra", 13, 9)]
    desk.sit({"planets": [planet(8, 4, "Cyra", "Cyra"), *ELSEWHERE], "ships": ships})
    desk.turn.take_step((Fly(0, 3, 0), Land()))  # As two orders do.
    desk.turn.take_step((Fly(1, 1, 0),))
    desk.wait(1.5)
    assert desk.screen.view().beat.moment.kind is Kind.HOME and "home!" in desk.text
    desk.screen.table.handle(Do.NEXT_SHIP)
    assert not desk.screen.view().beat and "home!" in desk.text


def test_in_teams_the_lead_is_a_sides():
    session = team_match()
    state, people = session.state, People(session.now.seats)
    free = [index for index, owner in enumerate(state.owners) if owner is None]
    ahead = state
    for index in free[:3]:
        ahead = ahead._replace(owners=with_item(ahead.owners, index, "Cyra"))
    further = ahead._replace(owners=with_item(ahead.owners, free[3], "Nexar"))
    assert line_for(change_of_leader(state, ahead, None), people, "Zarv", ()) == "Team Sun takes the lead"
    assert change_of_leader(ahead, further, None) is None
