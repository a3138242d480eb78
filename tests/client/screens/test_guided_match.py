from statistics import median

import pytest

from client.lessons.coach import Coach
from client.lessons.guided import GuidedMatch, guided_start
from client.table.moves import move_map
from client.table.preview import Preview
from core.actions import Refuel
from core.bots.levels import plan_turn
from core.scoring import result
from core.state import Ship
from tests.client.welcome_scenes import guided, play_guided


@pytest.mark.parametrize("device", ["mouse", "keyboard"])
def test_it_teaches_each_rule_once_and_leads_to_a_full_match(make_desk, device):
    desk = make_desk()
    hands = getattr(desk, device)
    desk.app.change_settings(lessons_done=("lift-off",), reduced_motion=True)
    desk.run(hands.use("Guided match"))
    coach = desk.screen.activity.coach
    said = play_guided(desk, "level1", hands)
    assert said[0].startswith("Planets are points") and sum("keep their velocity" in line for line in said) == 1
    assert coach.told.keys() >= {"goal", "guard", "momentum", "landing", "colony", "cards"}
    assert coach.told["momentum"] == 2 and coach.told["landing"] < coach.told["colony"]
    assert "You win!" in desk.text and make_desk().app.settings.lessons_done == ("lift-off", "guided")
    desk.press("space")
    assert "You win!" in desk.text, "a press that was meant for the match does not skip its end"
    desk.wait(2)
    desk.press("space")
    assert "Choose your rival" in desk.text


def test_it_is_short_and_a_beginner_wins_it_in_more_ways_than_one():
    endings = []
    for seed in range(6):
        match = GuidedMatch("Player 1")
        while match.is_open:
            match.play(plan_turn("level1", match.state, bytes([seed])))
        endings.append(match.state)
    assert median(end.round for end in endings) <= 10
    assert len({end.owners for end in endings if result(end).winners == ("Zarv",)}) >= 3


def test_a_player_who_only_waits_loses(desk):
    desk.app.change_settings(reduced_motion=True)
    guided(desk)
    while desk.wait_until(lambda: desk.turn or desk.app.control("Next")) is desk.turn:
        desk.run(desk.mouse.play([Refuel(0)]))
    assert "Pip wins" in desk.text


def test_leaving_in_mid_match_asks_first(desk):
    guided(desk)
    play_guided(desk, until=2)
    desk.use("Leave")
    assert "It is not saved" in desk.text


def test_the_point_for_returning_is_explained_at_last_call_to_those_who_lack_it():
    start = guided_start()
    state = start._replace(round=7, deadline=9, owners=tuple(owner or "Cyra" for owner in start.owners))
    assert Coach().tip(Preview(state), threatened=False) == ("last call", (start.ships[0].at,))
    assert Coach().tip(Preview(state._replace(moved=(0, 1))), threatened=False).topic != "last call"
    assert Coach().tip(Preview(state._replace(returned=("Zarv",))), threatened=False).topic != "last call"


def test_the_edge_is_explained_when_a_move_would_cross_it():
    start = guided_start()
    flying = Ship("Zarv", start.board.grid.cell(7, 10), 2, 1, 5)
    state = start._replace(round=3, ships=(flying, *start.ships[1:]))
    topics = {
        start.board.grid.column_row(move.end)[1]: Coach().tip(Preview(state, move=move), threatened=False).topic
        for move in move_map(state, 0).moves
    }
    assert topics[0] == "edge" and topics[10] == "momentum"
