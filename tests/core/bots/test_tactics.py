"""Small positions with one right idea each."""

import pytest

from core.actions import Accept, Decline, Offer, Refuel
from core.bots.levels import PLAIN_LEVELS, plan_turn
from core.engine import apply_all
from core.notation.read_position import read_position
from core.routes import routes
from core.scoring import result
from tests.core.bots.positions import duel, turns

PLANNERS = PLAIN_LEVELS[1:]
CYRA_AT_HOME = {"owner": "Cyra", "at": [8, 0]}
GUARDS = CYRA_AT_HOME, {"at": [0, 0], "fuel": 0}


def flying(column, row, heading="E", speed=1, fuel=5, owner="Zarv"):
    return {"owner": owner, "at": [column, row], "speed": speed, "dir": heading, "fuel": fuel}


def solo(ship, planet, **fields):
    return read_position({"ships": [ship], "planets": [{"at": planet}]} | fields)


def after_turn(state, level="hard"):
    return apply_all(state, plan_turn(level, state, b""))[0]


def after_rounds(state, level, rounds):
    *_, last = turns(state, [level, "easy"], rounds)
    return last


def owner_at(state, column, row):
    return state.owners[state.board.planet_at[state.board.grid.cell(column, row)]]


@pytest.mark.parametrize("level", PLANNERS)
def test_lands_on_the_free_planet_ahead(level):
    state = duel([flying(5, 6), CYRA_AT_HOME], [{"at": [6, 6]}])
    assert owner_at(after_turn(state, level), 6, 6) == "Zarv"


@pytest.mark.parametrize("level", PLANNERS)
def test_goes_round_a_black_hole(level):
    state = solo(flying(3, 6), [7, 6], cards=[{"at": [4, 6], "card": "blackhole"}])
    assert owner_at(after_rounds(state, level, 8), 7, 6) == "Zarv"


@pytest.mark.parametrize("level", PLANNERS)
def test_refuels_rather_than_leave_with_too_little_to_land(level):
    state = duel([{"at": [0, 0], "fuel": 1}, CYRA_AT_HOME], [{"at": [3, 0]}])
    assert plan_turn(level, state, b"") == (Refuel(0),)


@pytest.mark.parametrize("level", PLANNERS)
def test_does_not_keep_a_ship_waiting_for_fuel_that_nobody_needs(level):
    state = duel([{"at": [0, 0], "fuel": 5}, flying(5, 6), CYRA_AT_HOME], [{"at": [6, 6]}])
    assert owner_at(after_turn(state, level), 6, 6) == "Zarv"


@pytest.mark.parametrize("level", PLANNERS)
def test_two_ships_go_to_different_planets(level):
    state = duel([{"at": [0, 0]}, {"at": [0, 0]}, CYRA_AT_HOME | {"fuel": 0}], [{"at": [3, 0]}, {"at": [13, 0]}])
    last = after_rounds(state, level, 4)
    assert owner_at(last, 3, 0) == owner_at(last, 13, 0) == "Zarv"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_lays_a_pulsar_to_save_a_ship_that_cannot_afford_to_turn(level):
    state = solo(flying(4, 6, fuel=1), [6, 8], hands={"Zarv": ["pulsar"]})
    assert owner_at(after_rounds(state, level, 3), 6, 8) == "Zarv"


def test_opens_a_pair_of_wormholes_to_cross_the_board():
    state = solo(flying(2, 4, fuel=1), [11, 9], hands={"Zarv": ["wormhole", "wormhole"]})
    assert owner_at(after_rounds(state, "hard", 3), 11, 9) == "Zarv"


def test_pays_to_win_a_race():
    state = duel([flying(4, 6, fuel=6), flying(7, 6, "W", owner="Cyra"), *GUARDS], [{"at": [6, 6]}], returned=["Zarv"])
    assert owner_at(after_turn(state), 6, 6) == "Zarv"


def test_leaves_a_race_that_is_lost():
    ships = [flying(3, 6, "SE", fuel=3), flying(7, 6, "W", owner="Cyra"), *GUARDS]
    last = after_rounds(duel(ships, [{"at": [6, 6]}, {"at": [15, 6]}], returned=["Zarv"]), "hard", 4)
    assert owner_at(last, 15, 6) == "Zarv"


def test_turns_a_raider_away_with_a_gravity_card():
    ships = [flying(9, 6), flying(3, 0, "W", speed=3, fuel=3, owner="Cyra"), CYRA_AT_HOME]
    state = after_turn(duel(ships, [{"at": [12, 6]}], hands={"Zarv": ["gravity+2"]}))
    assert state.board.cards
    assert all(route.state.holder_of_home("Zarv") == "Zarv" for route in routes(state, 1))


def test_keeps_a_card_that_would_do_nothing():
    state = duel([flying(5, 6), CYRA_AT_HOME], [{"at": [6, 6]}], hands={"Zarv": ["blackhole", "gravity+3"]})
    assert not after_turn(state).board.cards


def test_takes_an_unguarded_home_before_a_small_planet():
    state = duel([flying(7, 0, fuel=2), flying(8, 6, owner="Cyra")], [{"at": [7, 1]}])
    assert after_turn(state).holder_of_home("Cyra") == "Zarv"


def test_stays_on_guard_while_a_raider_is_near():
    ships = [{"at": [0, 0]}, flying(2, 0, "W", speed=2, owner="Cyra"), CYRA_AT_HOME]
    state = duel(ships, [{"at": [12, 6]}])
    assert after_turn(state).ships[0] == state.ships[0]


def test_ends_the_game_when_ahead():
    ships = [flying(2, 0, "W"), flying(12, 6, owner="Cyra"), CYRA_AT_HOME]
    state = after_turn(duel(ships, [{"at": [6, 6], "owner": "Zarv"}], returned=["Cyra"]))
    assert result(state).winners == ("Zarv",)


def test_raids_before_going_home_when_behind():
    ships = [flying(1, 0, "W"), flying(4, 0), {"owner": "Cyra", "at": [6, 6], "fuel": 0}]
    state = duel(ships, [{"at": [6, 6], "owner": "Cyra"}], returned=["Cyra"])
    assert result(after_rounds(state, "hard", 12)).winners == ("Zarv",)


def swapped(ships, **fields):
    homes = [{"at": [0, 0], "home": "Zarv", "owner": "Cyra"}, {"at": [8, 0], "home": "Cyra", "owner": "Zarv"}]
    return duel(ships, homes, round=4, **fields)


def test_trades_only_when_it_can_guard_its_home_and_the_other_cannot():
    asked = {"turn": "Cyra", "offered": ["Zarv"], "pending": {"ask": "swap", "to": "Zarv"}}
    strong = [{"at": [0, 0]}, flying(7, 0), flying(4, 6, owner="Cyra", fuel=2)]
    weak = [flying(4, 6, fuel=2), flying(1, 0, "W", owner="Cyra"), CYRA_AT_HOME]
    assert plan_turn("hard", swapped(strong), b"") == (Offer("Cyra"),)
    assert plan_turn("hard", swapped(strong, **asked), b"") == (Accept(),)
    assert Offer("Cyra") not in plan_turn("hard", swapped(weak), b"")
    assert plan_turn("hard", swapped(weak, **asked), b"") == (Decline(),)


def test_a_guard_that_never_left_hops_out_and_back_to_end_a_won_game():
    ships = [{"at": [0, 0]}, {"owner": "Cyra", "at": [8, 0], "fuel": 0}]
    state = duel(ships, [{"at": [12, 6], "owner": "Zarv"}], returned=["Cyra"])
    *_, last = turns(state, ("hard", "easy"), 6)
    assert last.over == "conquest"


@pytest.mark.parametrize("level", PLANNERS)
def test_with_no_clock_a_player_who_can_never_land_burns_its_last_fuel(level):
    ships = [{"at": [4, 6], "speed": 5, "dir": "E", "fuel": 0}, {"at": [10, 9], "fuel": 1}, CYRA_AT_HOME]
    state = duel(ships, options={"clock": 0}, returned=["Cyra"], round=20, deadline=0)
    *_, last = turns(state, (level, level), 24)
    assert last.over == "conquest"
