"""Each answer that the client is given is what the engine then does."""

import random
from functools import cache

from core import queries
from core.actions import End, Fly, Stop
from core.engine import apply, choices
from core.events import CourseSet, Landed, Rested
from core.notation.read_position import read_position
from core.options import PRESETS, Options
from core.routes import as_next_turn, routes
from core.rules.landing import Claim, claim_on_landing
from core.rules.turn import movable_ships
from core.setup import deal_openly, new_game
from core.state import HOMES
from tests.core.playouts import playout


@cache
def positions():
    rules = Options(clock=4), PRESETS["quick"], Options(fleet="one", colonies="contested", clock=4)
    games = (deal_openly(new_game(bytes([seed]), HOMES, rules[seed % 3]), b"deal") for seed in range(6))
    return [state for game in games for state, _ in playout(game, random.Random(1))[0] if not state.pending]


def test_a_move_costs_what_was_said_and_any_other_costs_more_than_the_ship_has():
    for state in positions()[::3]:
        legal = choices(state).actions
        for number in movable_ships(state):
            ship = state.ships[number]
            for opening in (Stop(number), *(Fly(number, speed, way) for speed in range(1, 7) for way in range(6))):
                cost = sum(queries.opening_costs(state, opening).values())
                is_open = getattr(opening, "speed", 0) in queries.open_speeds(state, ship)
                assert (opening in legal) == (is_open and cost <= ship.fuel)
                if opening in legal:
                    first = apply(state, opening)[1][0]
                    assert isinstance(first, CourseSet | Landed | Rested) and first.paid == cost


def test_a_turn_cannot_end_while_a_ship_must_move():
    for state in positions():
        waiting = any(queries.must_move(state, state.ships[number]) for number in movable_ships(state))
        assert not state.moved or (End() in choices(state).actions) != waiting


def test_a_planet_that_stays_with_its_owner_is_one_that_the_rules_call_permanent():
    answers = set()
    for state in positions()[::5]:
        for planet, owner in zip(state.board.planets, state.owners, strict=True):
            if owner not in (None, state.turn):
                answers.add(stays := queries.stays_with_first_owner(state, planet.at))
                assert stays == (claim_on_landing(state, state.turn, planet.at) is Claim.PERMANENT)
    assert answers == {True, False}


def test_a_ship_can_land_again_if_it_could_on_a_planet_beside_it():
    for speed in range(6):
        for fuel in range(7):
            ship = {"at": [2, 2], "speed": speed, "dir": "E" if speed else None, "fuel": fuel}
            state = as_next_turn(read_position({"ships": [ship], "planets": [{"at": [3, 2]}]}), "Zarv")
            lands = any(isinstance(event, Landed) for route in routes(state, 0) for event in route.events)
            assert queries.can_land_again(state, state.ships[0]) == lands
