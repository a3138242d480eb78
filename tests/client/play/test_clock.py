"""What is said of the clock, and when it stops an order."""

import pytest

from core.actions import End, Fly, Land
from core.options import PRESETS
from tests.client.duels import CYRA_WAITS, FAR, answer, duel, fly_far, sent

QUICK = PRESETS["quick"]._asdict()
COLONIZES = Fly(3, 1, 0), Land(), End()


def alarms(desk):
    return bool(desk.app.control("Countdown") or desk.screen.view().announcement)


@pytest.mark.parametrize(("options", "left"), [({}, 4), (QUICK, 3)])
def test_a_distant_clock_is_not_shown(desk, options, left):
    desk.sit(duel(options=options, deadline=1 + left))
    assert "colonizes" not in desk.text and "last" not in desk.text and not desk.app.control("Clock")


def test_a_near_clock_says_its_rule_and_raises_no_alarm(desk):
    session = desk.sit(duel(options=QUICK, deadline=3))
    assert "Ends if nobody colonizes in 2 rounds" in desk.text and not alarms(desk)
    assert desk.app.control("Clock").tip == "The game ends if nobody colonizes for 4 rounds."
    desk.press("r", "space")
    answer(desk, session)
    assert "Ends if nobody colonizes this round" in desk.text and not alarms(desk)
    desk.press("r")
    assert "Last turn, unless somebody colonizes" in desk.text


def test_the_log_says_who_put_a_near_end_back(desk):
    session = desk.sit(duel(raider=((5, 8), 1, "E"), turn="Cyra", deadline=3))
    answer(desk, session, COLONIZES)
    desk.use("Log")
    assert "new colony put the end back" in desk.text and "Ends if" not in desk.text


def test_a_landing_in_this_move_says_that_it_leaves_the_ship_dry(desk):
    position = duel()
    position["ships"][0] |= {"at": [6, 2], "speed": 1, "dir": "E", "fuel": 5}
    desk.sit(position)
    desk.point_at(*FAR)
    desk.wait_for_route()
    assert "Leaves ship A dry" in desk.text and "another way (3 turns, leaves 4 fuel)" in desk.text


def test_an_end_that_cannot_be_put_back_is_counted_down(desk):
    position = duel(deadline=3)
    for planet in position["planets"][2:]:
        planet["owner"] = "Cyra"
    session = desk.sit(position)
    assert "Round 3 is the last" in desk.text and "2 rounds left" in desk.text
    desk.press("r", "space")
    answer(desk, session)
    assert "Last round! The game ends when everyone has played." in desk.text


def ordered(desk, position, reply=CYRA_WAITS):
    """Whether an order of three turns, given in round 2, outlives that round."""
    session = desk.sit(position)
    fly_far(desk, "a", "space")
    answer(desk, session, reply)
    stopped = "Ship A's order has stopped: the game would end before it is done." in desk.text
    assert len(sent(session)) == (1 if stopped else 2)
    return not stopped


@pytest.mark.parametrize("deadline", [4, 5])
def test_an_order_with_time_to_land_is_not_stopped_by_the_clock(desk, deadline):
    assert ordered(desk, duel(options={"clock": 4}, deadline=deadline))


def test_an_order_stops_when_the_clock_comes_near_and_it_would_land_too_late(desk):
    assert not ordered(desk, duel(fuel=1, options={"clock": 4}, deadline=4))


@pytest.mark.parametrize(("fuel", "goes_on"), [(10, True), (1, False)])
def test_last_call_stops_only_an_order_that_would_land_too_late(desk, fuel, goes_on):
    position = duel(fuel=fuel, raider=((5, 8), 1, "E"), options={"last_call": 1})
    position["planets"][1:3] = [{"at": list(FAR), "home": "Cyra"}, {"at": [12, 9], "owner": "Cyra"}]
    assert ordered(desk, position, COLONIZES) == goes_on


def test_an_order_that_was_said_to_be_late_when_it_was_given_is_left_alone(desk):
    position = duel(fuel=1, deadline=4)
    desk.sit(position)
    desk.point_at(*FAR)
    desk.wait_for_route()
    assert "Too late, unless somebody colonizes first" in desk.text
    assert ordered(desk, position)
