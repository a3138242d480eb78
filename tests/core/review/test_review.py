from functools import cache

import pytest

from core.actions import HANDS_OVER, End, Fly, Land, Onward, Place, Refuel
from core.bots.levels import plan_turn
from core.cards import HIDDEN
from core.engine import apply_all
from core.navigation.voyages import quickest
from core.options import PRESETS
from core.review.chances import chances_in
from core.review.judge import can_be_judged, judge
from core.review.match import position_at, review
from core.review.reasons import Change, Reason, Why, changes, reason_for
from core.routes import Route
from core.scoring import result
from tests.core.bots.positions import duel, odd_position, opening
from tests.core.review.matches import played

EAST, SOUTH_EAST = 0, 1
GAMES = [(2, "party"), (3, "classic"), (4, "party")]


@cache
def match(players, preset):
    start = opening(1, players, PRESETS[preset])
    turns, end = played(start, ["easy", "normal", "normal", "easy"])
    unplayed = {start.turn: end.hand(start.turn)}
    return start, turns, unplayed, review(turns, unplayed)


def ship(owner, column, row, speed=0, fuel=6):
    return {"owner": owner, "at": [column, row], "speed": speed, "dir": "E" if speed else None, "fuel": fuel}


def compared(state, *turns):
    routes = []
    for actions in turns:
        after, events = apply_all(state, actions)
        routes.append(Route(actions, tuple(events), after))
    return changes(state, *routes), reason_for(state, *routes)


@pytest.mark.parametrize("game", GAMES)
def test_chances_add_up_and_end_with_the_result(game):
    _, turns, _, (chances, _) = match(*game)
    assert len(chances) == len(turns) + 1 and all(sum(each.values()) == pytest.approx(1) for each in chances)
    assert all(0.1 < chance < 0.8 for chance in chances[0].values())
    assert tuple(player for player, chance in chances[-1].items() if chance) == result(turns[-1].after).winners


@pytest.mark.parametrize("game", GAMES)
def test_each_better_move_is_a_whole_turn_that_the_real_hand_allowed(game):
    state, turns, unplayed, (chances, points) = match(*game)
    assert 3 <= len(points) <= 4 and any(turns[index].before.turn in unplayed for index in points)
    for index, turn in enumerate(turns):
        if verdict := points.get(index):
            after, _ = apply_all(state, verdict.better)
            assert verdict.better != turn.actions and isinstance(verdict.better[-1], HANDS_OVER)
            assert chances_in(after)[state.turn] == verdict.chance > chances[index + 1][state.turn]
        state, _ = apply_all(state, turn.actions)


def test_the_hands_at_each_turn_are_the_real_ones_where_known():
    state, turns, unplayed, _ = match(3, "classic")
    for index, turn in enumerate(turns):
        known = position_at(turns, index, unplayed)
        assert list(known.hands[0]) == sorted(state.hands[0])
        for shown, real in zip(known.hands, state.hands, strict=True):
            assert len(shown) == len(real)
            assert all(shown.count(card) <= real.count(card) for card in shown if card != HIDDEN)
        state, _ = apply_all(state, turn.actions)


def test_the_cards_of_others_change_neither_chances_nor_verdict():
    _, turns, unplayed, (chances, points) = match(2, "party")
    for index, verdict in points.items():
        state = position_at(turns, index, unplayed)
        rival = next(player for player in state.players if player != state.turn)
        armed = state.with_hand(rival, ("blackhole",) * len(state.hand(rival)))
        assert judge(armed, turns[index].actions) == verdict and chances_in(armed) == chances[index]


@pytest.mark.parametrize("number", range(25))
def test_any_position_can_be_rated_and_judged(number):
    state = odd_position(number)
    assert sum(chances_in(state).values()) == pytest.approx(1)
    actions = plan_turn("random", state, b"")
    if can_be_judged(state, actions) and (verdict := judge(state, actions)):
        assert apply_all(state, verdict.better)[0] != apply_all(state, actions)[0]


def test_flying_into_a_black_hole_is_found_out():
    state = duel(
        [ship("Zarv", 3, 6, 2), ship("Cyra", 8, 0)], [{"at": [9, 8]}], cards=[{"at": [5, 6], "card": "blackhole"}]
    )
    assert judge(state, (Fly(0, 2, EAST), End())).reason == Reason(Why.SAVES_SHIP, 0)


def test_flying_past_a_free_planet():
    state = duel([ship("Zarv", 3, 6, 2), ship("Cyra", 8, 0)], [{"at": [4, 6]}, {"at": [12, 9]}])
    found = compared(state, (Fly(0, 2, EAST), Onward(), End()), (Fly(0, 2, EAST), Land(), End()))
    assert found == ([(Change.LAND, 0)], Reason(Why.COLONIZES, planet=state.board.grid.cell(4, 6)))


def test_leaving_home_to_a_raider():
    state = duel([ship("Zarv", 0, 0), ship("Cyra", 14, 0, 2)], [{"at": [4, 6]}])
    found = compared(state, (Fly(0, 1, EAST), End()), (Refuel(0),))
    assert found == ([(Change.REFUEL, 0)], Reason(Why.GUARDS_HOME, planet=0, rival="Cyra"))
    full = state._replace(ships=(state.ships[0]._replace(fuel=10), *state.ships[1:]))
    assert compared(full, (Fly(0, 1, EAST), End()), (Refuel(0),))[0] == [(Change.WAIT, 0)]


def test_burning_the_fuel_for_the_landing():
    state = duel([ship("Zarv", 3, 6, 2, fuel=3), ship("Cyra", 8, 0)], [{"at": [12, 6]}])
    found = compared(state, (Fly(0, 4, EAST), End()), (Fly(0, 2, EAST), End()))
    assert found == ([(Change.COAST, 0)], Reason(Why.KEEPS_LANDING_FUEL, 0))


def test_braking_wins_a_race_by_as_many_turns_as_the_route_planner_finds():
    state = duel([ship("Zarv", 3, 6, 2, fuel=4), ship("Cyra", 13, 2, fuel=3)], [{"at": [4, 7]}, {"at": [12, 10]}])
    goal, better = state.board.grid.cell(4, 7), (Fly(0, 1, EAST), End())
    (change,), reason = compared(state, (Fly(0, 3, EAST), End()), better)
    after, _ = apply_all(state, better)
    margin = quickest(after, 1, goal).turns - quickest(after, 0, goal).turns
    assert (change, reason) == ((Change.BRAKE, 0), Reason(Why.WINS_RACE, planet=goal, rival="Cyra", amount=margin))


def test_a_card_in_a_rivals_way():
    ships = [ship("Zarv", 0, 0), ship("Cyra", 3, 6, 2, fuel=4)]
    state = duel(ships, [{"at": [7, 6]}], hands={"Zarv": ["blackhole"]})
    cell, launch = state.board.grid.cell, (Fly(0, 1, SOUTH_EAST), End())
    changed, reason = compared(state, launch, (Place("blackhole", cell(4, 6)), *launch))
    after, _ = apply_all(state, (Place("blackhole", cell(4, 6)), *launch))
    delay = quickest(after, 1, reason.planet).turns - quickest(state, 1, reason.planet).turns
    assert changed == [(Change.PLACE, None)]
    assert (reason.why, reason.rival, reason.amount) == (Why.DELAYS_RIVAL, "Cyra", delay)


def test_ending_the_game_ahead_or_behind():
    home, past = (Fly(0, 1, EAST), Land(), End()), (Fly(0, 1, EAST), Onward(), End())
    for owner, turns, why in (("Zarv", (past, home), Why.WINS), ("Cyra", (home, past), Why.PLAYS_ON)):
        state = duel([ship("Zarv", 15, 0, 1), ship("Cyra", 8, 0)], [{"at": [4, 6], "owner": owner}], returned=["Cyra"])
        assert compared(state, *turns)[1] == Reason(why)
