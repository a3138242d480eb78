"""Routes, standing orders, the turn planned while others play, and the marks of what has happened."""

import os
import random
from concurrent.futures import Future
from dataclasses import replace
from unittest.mock import ANY

import pytest

from client.match.screen import TableScreen
from client.table import route_finder
from client.table.mode import Mode
from core.actions import Decline, End, Fly, Land, Offer, Place, Refuel
from core.bots.levels import plan_turn
from core.cards import GRAVITY, HOLES
from core.events import Refuelled, TurnEnded
from core.navigation.reach import reach
from core.navigation.voyages import best, cheapest, quickest
from core.options import PRESETS
from core.setup import deal_openly, new_game
from core.state import HOMES
from net.connect import think
from net.types.requests import Play
from net.types.snapshots import Phase, Presence
from net.types.switches import Switches
from tests.client.duels import FAR, answer, cell, cyra_places, duel, fly_far, plan_a_launch, sent
from tests.client.flows import host, join, ready, wait_for_turn
from tests.client.staging import SWAPPED


def test_pointing_at_a_planet_shows_the_best_way_the_others_and_the_rivals(desk, monkeypatch):
    monkeypatch.setattr(route_finder, "think", think)  # The real worker process.
    state = desk.sit(duel()).state
    ways = [planner(state, 0, cell(*FAR)) for planner in (best, cheapest)]
    good, cheap = (f"{way.turns} turns, leaves {10 - way.fuel} fuel" for way in ways)
    desk.point_at(*FAR)
    desk.wait_for_route()
    assert f"Ship A: {good}" in desk.text and f"E: another way ({cheap})" in desk.text
    assert "Turns to land: Player 2 (3)" in desk.text and "dry" not in desk.text
    desk.press("e")
    assert f"Ship A: {cheap}" in desk.text
    (course,) = desk.screen.view().marks.courses
    assert [leg.after.at for leg in course.legs] == [cell(column, 2) for column in range(3, 10)]
    desk.click_hex(*FAR)
    assert desk.turn.draft.actions == (Fly(0, 1, 0),) and "on route" in desk.text


def test_one_click_keeps_fuel_for_the_next_planet_and_the_quickest_way_says_that_it_runs_dry(desk):
    position = duel(fuel=7)
    position["ships"][0] |= {"at": [3, 2], "speed": 1, "dir": "E"}
    position["planets"][2]["at"] = goal = [11, 2]
    position["ships"][2:] = [{"owner": "Cyra", "at": [12, 9], "fuel": 0}]
    state = desk.sit(position).state
    assert quickest(state, 0, cell(*goal)).legs[-1].state.ships[0].fuel == 0
    desk.point_at(*goal)
    desk.wait_for_route()
    assert "dry" not in desk.text
    desk.press("e")
    assert "Leaves ship A dry" in desk.text
    desk.press("e", "e")
    desk.click_hex(*goal)
    assert desk.screen.table.match.plans.orders[0].legs[-1].after.fuel >= 2


def test_no_frame_waits_for_a_route_and_a_late_answer_is_dropped(desk, monkeypatch):
    asked = []
    monkeypatch.setattr(route_finder, "think", lambda *job: asked.append(Future()) or asked[-1])
    desk.sit(duel())
    desk.point_at(*FAR)
    assert "Finding the way" in desk.text
    desk.press("g")
    desk.point_at(6, 8)
    desk.wait(1)
    assert "Finding the way" in desk.text and not desk.screen.table.match.plans.orders
    assert [future.cancelled() for future in asked] == [True, False]


def test_with_the_switch_off_there_is_no_route_but_one_can_still_refuel_to_a_level(desk):
    desk.sit(duel(fuel=2), switches=Switches(routes=False))
    desk.point_at(*FAR)
    desk.press("g", "p")
    assert not desk.screen.view().inspecting and desk.screen.table.inspector.finder.question is None
    desk.press("r", "up")
    assert "fuel to 4" in desk.text


def test_a_route_chosen_by_keyboard_drafts_each_turn_and_waits_for_end_turn(desk):
    session = desk.sit(duel())
    voyage = best(session.state, 0, cell(*FAR))
    desk.press("p")
    desk.wait_for_route()
    desk.press("g")
    for done, leg in enumerate(voyage.legs):
        assert desk.turn.draft.actions == leg.actions and len(sent(session)) == done
        desk.press("space")
        answer(desk, session)
    assert session.state.owners[2] == "Zarv" and "Ship A has arrived" in desk.text
    assert not desk.turn.draft.steps and not desk.app.control("End orders")


def test_with_auto_a_route_refuels_and_flies_with_one_click_and_one_call(desk):
    session = desk.sit(duel(fuel=1))
    voyage = best(session.state, 0, cell(*FAR))
    fly_far(desk, "a", "space")
    assert voyage.refuels
    for _ in voyage.legs:
        assert desk.calls == ["Your turn"]
        answer(desk, session)
    assert session.state.owners[2] == "Zarv" and len(sent(session)) == voyage.turns
    assert desk.turn and desk.calls == ["Your turn"] * 2


def test_refuel_to_a_level_stops_there(desk):
    session = desk.sit(duel(fuel=2))
    desk.press("r")
    desk.use("Refuel to 6")
    desk.press("down", "a", "space")
    for _ in range(3):
        answer(desk, session)
    assert sent(session) == [(Refuel(0),)] * 3 and session.state.ships[0].fuel == 5
    assert "Ship A has refuelled" in desk.text and desk.turn.refuelling is None


def test_auto_leaves_a_flying_ship_without_orders_to_its_player(desk):
    position = duel()
    position["ships"][1] |= {"at": [2, 5], "speed": 1, "dir": "E"}
    session = desk.sit(position)
    desk.use("Ship A")
    fly_far(desk, "a", "enter", "space")
    answer(desk, session)
    assert len(sent(session)) == 1 and desk.turn.state.moved == (0,) and "Move ship B first" in desk.text


def test_auto_never_plays_the_turn_that_ends_the_game(desk):
    position = duel(returned=["Zarv", "Cyra"])
    position["planets"][3]["owner"] = "Cyra"
    session = desk.sit(position)
    turns = best(session.state, 0, cell(*FAR)).turns
    fly_far(desk, "a", "space")
    for _ in range(turns - 1):
        answer(desk, session)
    assert not session.state.over and desk.turn.state.owners[2] == "Zarv"


def test_people_who_share_a_computer_need_not_take_it_for_an_automatic_turn(desk):
    session = desk.sit(duel(fuel=2), people=("Zarv", "Cyra"))
    desk.press("enter", "r", "up", "a", "space")
    desk.wait(2)
    assert desk.screen.table.match.plan is None and "fuel to" not in desk.text
    desk.press("enter", "r", "space")
    desk.wait(4)
    assert (
        sent(session) == [(Refuel(0),)] * 2
        and desk.screen.table.match.mode is Mode.PASSING
        and session.now.acting == "Cyra"
    )


@pytest.mark.parametrize("key", ["z", "x"])
def test_undo_or_end_orders_takes_an_order_back(desk, key):
    session = desk.sit(duel())
    fly_far(desk, "a", key)
    assert "on route" not in desk.text and bool(desk.turn.draft.steps) == (key == "x")
    desk.press(*("r", "space") if key == "z" else ("space",))
    answer(desk, session)
    assert len(sent(session)) == 1 and not desk.turn.draft.steps


OPEN_HOME = duel(raider=((2, 8), 1, "W"))
OPEN_HOME["ships"][1]["at"] = [6, 8]
OPEN_HOME["ships"][3] |= {"at": [8, 2], "speed": 2, "fuel": 7}
LANDS = Fly(3, 1, 0), Land(), End()


@pytest.mark.parametrize(
    ("position", "reply", "said"),
    [
        (duel(), cyra_places("pulsar", 6, 3), "Player 2 placed a card near its way"),
        (duel(), cyra_places("blackhole", 6, 2), "Player 2 placed a card near its way"),
        (duel(raider=((8, 2), 1, "E")), LANDS, "Player 2 took that planet"),
        (OPEN_HOME, (Fly(3, 2, 3), End()), "Player 2 can capture your home"),
    ],
)
def test_an_order_stops_and_says_why(desk, position, reply, said):
    session = desk.sit(position)
    fly_far(desk, "a", "space")
    answer(desk, session, reply)
    assert f"Ship A's order has stopped: {said}." in desk.text
    assert len(sent(session)) == 1 and not desk.turn.draft.steps


def test_a_distant_card_stops_nothing_unless_it_changes_the_route(desk):
    session = desk.sit(duel(cards=[{"at": [7, 2], "card": "wormhole"}]))
    fly_far(desk, "a", "space")
    answer(desk, session, cyra_places("pulsar", 6, 6))
    assert len(sent(session)) == 2
    answer(desk, session, cyra_places("wormhole", 3, 10))
    assert len(sent(session)) == 2 and "its route would now end differently" in desk.text


def test_a_plan_is_a_draft_when_the_turn_comes(desk):
    session = plan_a_launch(desk)
    desk.press("1")
    desk.click_hex(7, 5)
    answer(desk, session)
    assert desk.turn.draft.actions == (Fly(0, 1, 0), Place("pulsar", cell(7, 5))) and not sent(session)
    desk.press("z", "z")
    assert desk.turn.state == session.state.seen_by("Zarv")


def test_a_queued_turn_is_played_when_it_comes_and_only_once(desk):
    session = plan_a_launch(desk)
    desk.press("space")
    desk.wait(10)
    assert "Queued" in desk.text and session.requests == []
    answer(desk, session, cyra_places("pulsar", 6, 6))
    answer(desk, session)
    assert sent(session) == [(Fly(0, 1, 0), End())] and not desk.turn.draft.steps


@pytest.mark.parametrize("keys", [("space",), ("z", "enter"), ("z", "r")])
def test_a_second_press_or_any_change_holds_a_queued_turn_back(desk, keys):
    session = plan_a_launch(desk)
    desk.press("space", *keys)
    answer(desk, session)
    assert desk.turn and not sent(session)


def test_a_stray_space_queues_nothing_even_if_passing_is_legal(desk):
    position = duel(fuel=0, turn="Cyra")
    position["ships"][1]["fuel"] = 0
    session = desk.sit(position)
    desk.press("space")
    answer(desk, session)
    assert desk.turn and not sent(session)


@pytest.mark.parametrize(
    ("reply", "kept", "said"),
    [
        (cyra_places("pulsar", 3, 2), (), "changed what your plan would do"),
        (cyra_places("blackhole", 4, 2), (Fly(0, 1, 0),), "Your queued turn is held back"),
    ],
)
def test_a_queued_turn_is_not_played_if_its_outcome_has_changed(desk, reply, kept, said):
    session = plan_a_launch(desk)
    desk.press("space")
    answer(desk, session, reply)
    assert not sent(session) and desk.turn.draft.actions == kept and said in desk.text


def test_a_queued_turn_does_not_answer_an_offer(desk):
    session = desk.sit(
        SWAPPED
        | {
            "turn": "Cyra",
            "players": ["Cyra", "Zarv", "Vora", "Nexar"],
            "planets": [*SWAPPED["planets"], {"at": [9, 4]}],
        }
    )
    desk.press("r", "space")
    answer(desk, session, (Offer("Zarv"),))
    assert not sent(session)
    desk.press("n")
    answer(desk, session, (Fly(2, 1, 0), Fly(3, 1, 1), End()))
    assert sent(session) == [(Decline(),), (Refuel(7),)]


def test_a_rewind_drops_all_plans_and_a_dropped_player_makes_none(desk):
    session = desk.sit(duel(fuel=2))
    before = session.now
    desk.press("r", "up", "up", "a", "space")
    desk.wait(2)
    session.now = before
    desk.wait(2)
    assert "your plans were dropped" in desk.text and session.requests == [Play((Refuel(0),))]
    session = plan_a_launch(desk)
    session.change(seats=tuple(replace(seat, presence=Presence.DROPPED) for seat in session.now.seats))
    desk.wait(1)
    assert "Planning ahead" not in desk.text and desk.app.control("Ship A").blocked


def test_trails_stay_and_a_card_is_new_until_ones_turn_ends(desk):
    def shown():
        trails, cards = desk.screen.view().marks.recent
        return {trail.ship: trail.steps[-1].at for trail in trails}, [card.at for card in cards]

    session = desk.sit(duel(turn="Cyra"))
    answer(desk, session, cyra_places("pulsar", 6, 6))
    assert shown() == ({3: cell(13, 9)}, [cell(6, 6)]) and " new " in desk.text
    desk.press("enter", "space")
    answer(desk, session)
    assert shown() == ({3: cell(13, 9), 0: cell(3, 2)}, []) and " new " not in desk.text


def test_w_shows_a_rivals_reach_and_a_click_only_closes_it(desk):
    state = desk.sit(duel()).state
    desk.press("w")
    assert "can end their next move" in desk.text and len(reach(state, "Cyra").stops) == 6
    desk.click_hex(3, 2)
    assert not desk.turn.draft.steps and "can end their next move" not in desk.text
    desk.press("w", "w")
    assert "Where" not in desk.text


@pytest.mark.parametrize("spoiled", [False, True])
def test_between_two_computers_a_queued_turn_leaves_only_in_turn_and_unchanged(make_desk, spoiled):
    one, two = make_desk("one"), make_desk("two", "Player 2")
    join(two, host(one, clock=12))
    ready(one, two)
    mover = wait_for_turn(one, two)
    planner = two if mover is one else one
    planner.wait_until(lambda: isinstance(planner.screen, TableScreen) and planner.screen.table.match.plan)
    session, plan, plays = planner.app.session, planner.screen.table.match.plan, []
    match = planner.screen.table.match
    match._send = lambda request: plays.append((request, len(session.snapshot().turns))) or session.send(request)
    planner.press("tab", "right", "left")
    while len(plan.preview().actions) != 1 or plan.preview().cursor in plan.state.board.planet_at:
        planner.press("right")
    planner.press("enter", "space")
    planner.wait(5)
    assert plan.queued and plays == []

    state = mover.turn.state
    launch = Fly(state.fleet(state.turn)[0], 1, 0)
    card = next(card for card in state.hand(state.turn) if card not in HOLES)
    trap = [Place(card, plan.state.ships[plan.state.moved[0]].at, 0 if card in GRAVITY else None)] if spoiled else []
    mover.run(mover.mouse.play([*trap, launch, End()]))
    assert wait_for_turn(one, two) is (planner if spoiled else mover)
    assert plays == ([] if spoiled else [(Play((*plan.draft.actions, End())), 1)])
    assert len(mover.app.session.snapshot().turns) == (1 if spoiled else 2)
    assert ("changed what your plan would do" in planner.text) == spoiled


def test_nothing_is_planned_in_a_match_that_has_stopped(desk):
    session = plan_a_launch(desk)
    session.change(phase=Phase.VOID)
    desk.wait(1)
    assert "Planning ahead" not in desk.text and desk.app.control("Ship A").blocked


def test_a_plan_that_flies_a_ship_elsewhere_replaces_its_order(desk):
    session = desk.sit(duel())
    fly_far(desk, "a", "space")
    desk.wait(2)
    desk.press("tab", "right", "enter", "space")
    answer(desk, session)
    assert sent(session)[1:] == [(Fly(0, 1, 1), End())] and "stopped" not in desk.text and "on route" not in desk.text


@pytest.mark.parametrize("seed", range(int(os.environ.get("ORDER_SEEDS", "3"))))
def test_in_whole_matches_a_turn_sent_without_a_click_does_what_was_shown(desk, seed):
    """One seat gives orders and queues turns at random, against bots that place cards."""
    dice, key, rules = random.Random(seed), bytes([seed]), list(PRESETS.values())[seed % len(PRESETS)]
    session = desk.sit(deal_openly(new_game(key, HOMES[: 2 + seed % 3], rules), key))
    desk.app.change_settings(reduced_motion=True)
    match, unclicked = desk.screen.table.match, 0
    match.plans.automatic = True
    while not session.state.over and session.state.round < 12:
        if match.drafting and dice.random() < 0.4:
            desk.press(*["p"] * dice.randint(1, 6), "g", *(() if match.turn else ("space",)))
        if match.turn:
            desk.run(desk.mouse.play(finish_with_easy(desk, key)))
            desk.wait(1)
            continue
        plan = match.plan
        shown = [event for step in plan.draft.steps for event in step.events] if plan and plan.queued else None
        shown_by_orders = {event for order in match.plans.orders for event in order.legs[0].events}
        before = len(session.now.turns)
        session.play(plan_turn("normal", session.state, key))
        desk.wait(1)
        for turn in session.now.turns[before + 1 :]:
            done, unclicked = [event for event in turn.events if not isinstance(event, TurnEnded)], unclicked + 1
            assert turn.home == "Zarv"
            assert set(done) <= shown_by_orders if shown is None else done in (shown, [Refuelled(plan.refuelling, ANY)])
    assert unclicked


def finish_with_easy(desk, key):
    turn = desk.turn
    if turn.state.pending or turn.ending().blocked:
        return plan_turn("easy", turn.state, key)
    desk.press("space", *("space",) * any(danger.confirm for danger in turn.ending().dangers))
    return ()
