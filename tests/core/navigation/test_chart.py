"""The quick ways of looking ahead agree with the engine."""

import random
from functools import cache

import pytest

from core.engine import first_steps
from core.events import Entered, Landed
from core.navigation.chart import Chart
from core.navigation.flights import flights
from core.navigation.search import Lane
from core.routes import as_next_turn, routes
from core.state import Ship
from tests.core.bots.positions import duel, odd_position

EXACT_TURNS = 3
MOST_FUEL = 8


def random_ship(rng, state):
    speed = rng.choice([0, 1, 1, 2, 3, 4, 5])
    at = rng.choice([*state.board.planet_at, *rng.sample(state.board.grid.cells, 2)])
    return Ship(state.turn, at, speed, rng.randrange(6) if speed else None, rng.randint(1, MOST_FUEL))


def alone(state, ship):
    return as_next_turn(state, ship.owner)._replace(ships=(ship,), options=state.options._replace(supply=0))


def landed(events):
    return any(isinstance(event, Landed) for event in events)


def boards(count):
    states = (odd_position(number, size=(7, 6)) for number in range(1000))
    return [state for state in states if 0 < len(state.board.planets) < 7 and 0 < len(state.board.cards) < 11][:count]


@pytest.mark.parametrize("state", boards(8), ids=range(8))
def test_the_chart_gives_the_fewest_turns_that_a_search_on_the_engine_finds(state):
    rng = random.Random(1)
    target = state.board.planets[0].at
    wall = rng.choice([cell for cell in state.board.grid.cells if not state.board.taken_mask >> cell & 1])
    chart = Chart(state.board, state.options, [Lane(target), Lane(target, wall)])

    @cache
    def moves(ship):
        return [(route.state.ships[0], route.events) for route in routes(alone(state, ship), 0)]

    def fewest_turns(start, avoided):
        ships = {start}
        for turn in range(1, EXACT_TURNS + 1):
            allowed = [
                (after, events)
                for ship in ships
                for after, events in moves(ship)
                if not any(isinstance(event, Entered) and event.at == avoided for event in events)
            ]
            if any(after.at == target and landed(events) for after, events in allowed):
                return turn
            ships = {after for after, events in allowed if after.fuel and not landed(events)}
        return None

    for _ in range(8):
        ship = random_ship(rng, state)
        ship = ship._replace(fuel=min(ship.fuel, 5))
        for avoided in (None, wall):
            legs = chart.legs(ship, target, avoided)
            charted = min((turns for turns, fuel in legs if fuel <= ship.fuel and turns <= EXACT_TURNS), default=None)
            assert charted == fewest_turns(ship, avoided), (ship, avoided)


def test_the_chart_trades_turns_for_fuel():
    state = duel([{"at": [0, 0]}], [{"at": [5, 0]}])
    target = state.board.grid.cell(5, 0)
    assert Chart(state.board, state.options, [Lane(target)]).legs(state.ships[0], target) == ((2, 8), (3, 4), (5, 2))


@pytest.mark.parametrize("state", boards(12), ids=range(12))
def test_flights_end_where_the_engines_routes_do(state):
    rng = random.Random(2)
    for _ in range(5):
        ship = random_ship(rng, state)
        start = alone(state, ship)
        real = {route.actions: route.state.ships[0] for route in routes(start, 0)}
        quick = flights(state.board, state.options, ship, first_steps(start, 0))
        assert {flight.ship for flight in quick} == set(real.values())
        assert all(real[flight.actions] == flight.ship for flight in quick)
