"""What a player has set up outlasts the timer, a quit and a crash."""

import json
import os
import shutil
import time
from dataclasses import replace

import pytest

from core.actions import End, Fly, Place, Refuel
from core.navigation.voyages import best
from core.notation.read_position import read_position
from net import connect
from net.types.requests import LobbyPlan, Play, SetReady
from net.types.snapshots import Human, Phase
from tests.client.duels import CYRA_WAITS, FAR, answer, cell, cyra_places, duel, fly_far, plan_a_launch, sent
from tests.support.processes import ROOT

SAMPLE = ROOT / "tests" / "samples" / "plans-v1.json"
LAUNCH = Fly(0, 1, 0)


@pytest.fixture
def after_a_crash(make_desk):
    """Another window on the same folder and match. The first is given no chance to save anything."""

    def resume(session):
        desk = make_desk()
        desk.sit(session)
        return desk

    return resume


def plan_files(desk):
    return sorted((desk.app.config.data_dir / "plans").glob("*"))


@pytest.mark.parametrize(
    ("keys", "played"),
    [
        ((), ()),
        (("r",), (Refuel(0),)),
        (("r", "tab"), (Refuel(1),)),
        (("r", "up", "up"), (Refuel(0),)),
        (("r", "r"), ()),
        (("enter",), (LAUNCH,)),
        (("enter", "1", "right", "enter"), (LAUNCH, Place("pulsar", cell(4, 2)))),
        (("enter", "l"), (LAUNCH,)),
    ],
)
def test_when_time_is_up_the_turn_on_show_is_played(desk, keys, played):
    session = desk.sit(duel(fuel=2), timer=30, turn_began=desk.time)
    desk.press(*keys)
    desk.wait(30)
    assert session.requests == [Play(played, finish=True)]


@pytest.mark.parametrize(
    ("keys", "request_"),
    [
        (("r",), Play((Refuel(0),), finish=True)),
        (("tab", "enter"), Play((LAUNCH,), finish=True)),
        (("tab", "enter", "space"), Play((LAUNCH, End()))),
    ],
)
def test_a_plan_is_played_even_if_time_is_up_before_the_last_turn_has_been_shown(desk, keys, request_):
    session = desk.sit(duel(fuel=2, turn="Cyra"), timer=30, turn_began=desk.time)
    desk.press(*keys)
    session.play(cyra_places("pulsar", 6, 6))
    session.change(turn_began=desk.time - 30)
    desk.wait(0.05)
    assert session.requests[1:] == [request_]


def start_duel(desk, **more):
    plan = {"humans": (Human("Player 1", "Zarv"),), "start": read_position(duel(fuel=2)).seen_by(None), **more}
    desk.app.enter_session(connect.open_lobby(desk.app.config, LobbyPlan("", networked=False, **plan)))
    desk.wait_until(lambda: desk.app.session.snapshot().phase is Phase.LOBBY)
    desk.app.session.send(SetReady(True))
    desk.wait_until(lambda: desk.turn)
    return desk.app.session


def test_a_real_match_takes_the_refuel_when_time_is_up(desk):
    session = start_duel(desk, timer=3600)
    desk.press("r")
    desk.time = time.monotonic() + 3600
    desk.wait_until(lambda: session.snapshot().turns)
    assert session.snapshot().turns[0].actions == (Refuel(0),)


def test_an_order_outlasts_leaving_a_real_match_in_a_file_that_only_its_owner_reads(desk, make_desk):
    start_duel(desk)
    desk.press("r", "up", "up")
    desk.app.close()
    back = make_desk()
    back.use("Resume")
    back.wait_until(lambda: back.turn)
    assert back.turn.refuelling == 0 and "fuel to 5" in back.text and not back.app.session.snapshot().turns
    assert os.name == "nt" or plan_files(back)[0].stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("fuel", [1, 10])
def test_a_route_is_flown_to_its_end_with_a_crash_in_every_turn(desk, after_a_crash, fuel):
    session = desk.sit(duel(fuel=fuel))
    voyage = best(session.state, 0, cell(*FAR))
    fly_far(desk)
    for leg in voyage.legs:
        desk = after_a_crash(session)
        assert desk.turn.actions_so_far == leg.actions
        desk.press("space")
        desk.wait(3)
        desk = after_a_crash(session)
        answer(desk, session)
    assert session.state.owners[2] == "Zarv" and plan_files(desk) == []


def test_auto_waits_for_the_first_end_turn_and_then_goes_on(desk, after_a_crash):
    session = desk.sit(duel())
    fly_far(desk, "a")
    desk = after_a_crash(session)
    assert not sent(session)
    desk.press("space")
    desk.wait(3)
    session.play(CYRA_WAITS)
    after_a_crash(session)
    assert len(sent(session)) == 2


def test_an_order_is_checked_against_the_turns_that_were_missed(desk, after_a_crash):
    session = desk.sit(duel())
    fly_far(desk, "a", "space")
    desk.wait(3)
    session.play(cyra_places("blackhole", 6, 2))
    back = after_a_crash(session)
    assert "placed a card near its way" in back.text and len(sent(session)) == 1 and not back.turn.draft.steps


@pytest.mark.parametrize(
    ("reply", "played", "said"),
    [
        (cyra_places("pulsar", 6, 6), [(LAUNCH, End())], ""),
        (cyra_places("pulsar", 3, 2), [], "changed what your plan would do"),
        (cyra_places("blackhole", 4, 2), [], "Your queued turn is held back"),
    ],
)
def test_a_queued_turn_is_back_and_still_checked(desk, after_a_crash, reply, played, said):
    session = plan_a_launch(desk)
    desk.press("space")
    assert "Queued" in after_a_crash(session).text
    session.play(reply)
    assert said in after_a_crash(session).text and sent(session) == played


def test_people_who_share_a_computer_each_get_their_own_orders_back(desk, after_a_crash):
    session = desk.sit(duel(fuel=2), people=("Zarv", "Cyra"))
    desk.press("enter", "r", "up", "up", "space")
    desk.wait(3)
    back = after_a_crash(session)
    back.press("enter")
    assert "fuel to" not in back.text
    back.press("r", "space")
    back.wait(3)
    back.press("enter")
    assert "fuel to 5" in back.text and back.turn.refuelling == 0


def test_plans_for_a_turn_that_was_taken_back_are_dropped_with_a_word(desk, after_a_crash):
    session = desk.sit(duel())
    fly_far(desk, "space")
    desk.wait(3)
    session.change(turns=(replace(session.now.turns[0], state_hash="another"),))
    back = after_a_crash(session)
    assert "your plans were dropped" in back.text and "on route" not in back.text


def with_plans(desk, **changes):
    path = desk.app.config.data_dir / "plans" / "m-Zarv.json"
    path.parent.mkdir(parents=True)
    shutil.copy(SAMPLE, path)
    if changes:
        path.write_text(json.dumps(json.loads(path.read_text()) | changes))
    return path, desk.sit(duel(turn="Cyra"))


def test_the_sample_of_version_1_opens_whole(desk):
    _, session = with_plans(desk)
    assert "Queued" in desk.text and "on route" in desk.text and "Auto: on" in desk.text
    while not session.state.owners[2]:
        assert not desk.turn
        answer(desk, session)
    assert sent(session)[0][1] == Place("pulsar", cell(7, 6))


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"steps": 3}, "steps must be a list"),
        ({"orders": [{"ship": 0, "target": [99, 99], "legs": []}]}, "orders[0].target"),
        ({"turns": 7}, "your plans were dropped"),
        ({"refuelling": 99}, "your plans were dropped"),
        ({"steps": [[{"do": "end"}]]}, "your plans were dropped"),
        ({"queued": False, "orders": [{"ship": 2, "target": None, "legs": [[]]}]}, "your plans were dropped"),
    ],
)
def test_a_file_that_does_not_fit_plays_nothing_and_says_so(desk, changes, said):
    _, session = with_plans(desk, **changes)
    assert said in desk.text
    answer(desk, session)
    assert desk.turn and not sent(session)


def test_a_file_from_a_newer_version_is_left_alone(desk):
    path, _ = with_plans(desk, version=2)
    desk.press("tab", "enter", "z")
    assert "newer version" in desk.text and json.loads(path.read_text())["version"] == 2
