"""The route planner, against the engine and against a search of every move."""

import random
from functools import cache

import pytest

from core.actions import End, Fly, Land, Place, Refuel
from core.engine import apply, apply_all
from core.events import CourseSet, Landed, Rested
from core.navigation.approach import LONGEST_VOYAGE
from core.navigation.reach import reach, turns_to_land
from core.navigation.voyages import best, cheapest, quickest
from core.options import PRESETS
from core.routes import as_next_turn, routes
from core.state import FULL_TANK, Ship
from tests.core.bots.positions import duel, odd_position, opening, turns


def small_boards(count):
    states = (odd_position(number, size=(5, 4)) for number in range(1000))
    return [state for state in states if 0 < len(state.board.planets) < 7 and len(state.board.cards) < 11][:count]


def paid(events):
    return sum(event.paid for event in events if isinstance(event, CourseSet | Rested | Landed))


def landing_in(events):
    return next((event.at for event in events if isinstance(event, Landed)), None)


def alone(state, ship):
    return as_next_turn(state, ship.owner)._replace(ships=(ship,))


def every_landing(state):
    """A function from a ship to every (planet, turns, fuel) that it can achieve, by trying all moves on the engine."""

    @cache
    def steps(ship, owners):
        found = set()
        for route in routes(alone(state, ship)._replace(owners=owners), 0):
            after = route.state.ships[0], route.state.owners if state.options.supply else owners
            found.add((after, paid(route.events), landing_in(route.events)))
        if state.is_landed(ship):
            found.add(((ship._replace(fuel=min(FULL_TANK, ship.fuel + 1)), owners), 0, None))
        return found

    def landings(start):
        found, frontier = set(), {(start, state.owners): 0}
        least = dict(frontier)
        for turn in range(1, LONGEST_VOYAGE + 1):
            before, frontier = frontier, {}
            for place, burnt in before.items():
                for after, fuel, planet in steps(*place):
                    found.add((planet, turn, burnt + fuel))
                    if burnt + fuel < least.get(after, 999):
                        least[after] = frontier[after] = burnt + fuel
        return found

    return landings


def supplied(state, supply):
    """With one planet free."""
    owners = (None, *[state.turn] * (len(state.owners) - 1))
    return state._replace(options=state.options._replace(supply=supply), owners=owners)


@pytest.mark.parametrize("state", list(map(supplied, small_boards(5)[1:], (0, 3, 0, 2))), ids=range(4))
def test_no_search_of_every_move_finds_a_quicker_or_a_cheaper_way(state):
    rng, landings = random.Random(3), every_landing(state)
    for _ in range(4 if state.options.supply else 6):
        speed = rng.choice([0, 0, 1, 1, 2, 3, 5])
        at = rng.choice([*state.board.planet_at, *rng.sample(state.board.grid.cells, 3)])
        ship = Ship(state.turn, at, speed, rng.randrange(6) if speed else None, rng.choice([0, 1, 2, 3, 5, 10]))
        start, found = alone(state, ship), landings(ship)
        for target in state.board.planet_at:
            ways = [(turn, fuel) for planet, turn, fuel in found if planet == target]
            quick, cheap = quickest(start, 0, target), cheapest(start, 0, target)
            assert (quick and (quick.turns, quick.fuel)) == min(ways, default=None), (ship, target)
            assert (cheap and (cheap.fuel, cheap.turns)) == min((way[::-1] for way in ways), default=None)
            there = at == target and not speed
            assert turns_to_land(start, ship.owner, target) == (0 if there else quick and quick.turns)


def fly_out(state, number, voyage):
    """The events of each leg on the engine, the first in the turn under way."""
    owner, played = state.ships[number].owner, []
    state = state if state.turn == owner else as_next_turn(state, owner)
    for leg in voyage.legs:
        state, events = apply_all(state, leg.actions)
        assert not leg.actions or not state.pending
        played.append(events)
        state = as_next_turn(state, owner)
    return played


def test_every_voyage_is_legal_from_any_position_and_burns_what_it_says():
    states = [*map(odd_position, range(60)), *list(turns(opening(4, 4, PRESETS["party"]), ["normal"] * 4, 8))[::8]]
    moves = (route for state in small_boards(9) for n in state.fleet(state.turn) for route in routes(state, n, ()))
    states += [route.state for route in moves if route.state.pending][::5]
    refuels = waits = mid_move = 0
    for state in states:
        for target in list(state.board.planet_at)[:2]:
            for number in range(len(state.ships)):
                if state.pending and getattr(state.pending, "ship", None) != number:
                    continue
                for voyage in filter(None, (planner(state, number, target) for planner in (best, quickest, cheapest))):
                    played = fly_out(state, number, voyage)
                    assert (landing_in(played[-1]), sum(map(paid, played))) == (target, voyage.fuel)
                    refuels += voyage.refuels
                    waits += not voyage.legs[0].actions
                    mid_move += bool(state.pending)
    assert refuels and waits and mid_move


def test_haste_costs_fuel():
    state = duel([{"at": [0, 0]}], [{"at": [5, 0]}])
    quick, cheap = quickest(state, 0, 5), cheapest(state, 0, 5)
    assert (quick.paths, quick.fuel) == ([[1], [2, 3, 4, 5]], 8)
    assert (cheap.paths, cheap.fuel) == ([[1], [2], [3], [4], [5]], 2)


def party(ships, planets, **fields):
    """Cyra's home is guarded by a ship with an empty tank, and Zarv has returned already."""
    ships, options = (
        [*ships, {"owner": "Cyra", "at": [8, 0], "fuel": 0}],
        PRESETS["party"]._asdict() | fields.pop("options", {}),
    )
    return duel(ships, [{"at": at} for at in planets], options=options, returned=["Zarv"], **fields)


def test_the_best_way_hurries_to_the_last_planet_but_saves_fuel_for_another():
    ship, goal = {"at": [0, 6], "speed": 1, "dir": "E", "fuel": 7}, 6 * 16 + 4
    last, more = (party([ship], [[4, 6], *rest], options={"supply": 0}) for rest in ([], [[12, 6]]))
    assert (quickest(more, 0, goal).turns, quickest(more, 0, goal).fuel) == (1, 7)
    assert best(last, 0, goal).turns == 1
    assert best(more, 0, goal).fuel <= 3


def test_supply_pays_for_haste():
    ship, goal = {"at": [0, 6], "speed": 1, "dir": "E", "fuel": 7}, 6 * 16 + 4
    poor, rich = (party([ship], [[4, 6], [12, 6]], options={"supply": supply}) for supply in (0, 10))
    assert best(rich, 0, goal).turns == 1 < best(poor, 0, goal).turns


def test_the_best_way_burns_what_it_takes_to_beat_a_rival_or_the_clock():
    ship, goal = {"at": [0, 6], "speed": 1, "dir": "E", "fuel": 7}, 6 * 16 + 4
    rival = {"owner": "Cyra", "at": [5, 6], "speed": 1, "dir": "W", "fuel": 3}
    planets, options = [[4, 6], [12, 6]], {"supply": 0}
    assert best(party([ship, rival], planets, options=options), 0, goal).turns == 1
    assert best(party([ship], planets, options=options, round=9, deadline=9), 0, goal).turns == 1


def test_the_best_way_colonizes_a_planet_that_it_passes_and_flies_on_with_its_supply():
    state = party([{"at": [0, 6], "speed": 1, "dir": "E", "fuel": 1}], [[1, 6], [4, 6]])
    voyage = best(state, 0, 6 * 16 + 4)
    assert voyage.legs[-1].state.owners.count("Zarv") == 3 and not voyage.refuels
    assert turns_to_land(state, "Zarv", 6 * 16 + 4) == quickest(state, 0, 6 * 16 + 4).turns == 3


def test_a_ship_short_of_fuel_calls_at_a_planet_to_refuel():
    state = duel([{"at": [2, 6], "speed": 1, "dir": "E", "fuel": 1}], [{"at": [3, 6]}, {"at": [4, 8]}])
    voyage = quickest(state, 0, state.board.grid.cell(4, 8))
    assert [leg.actions for leg in voyage.legs] == [
        (Fly(0, 1, 0), Land()),
        (Refuel(0),),
        (Refuel(0),),
        (Fly(0, 1, 1),),
        (Fly(0, 1, 1), Land()),
    ]
    assert (voyage.turns, voyage.fuel, voyage.refuels) == (5, 3, 2)


def test_after_a_card_the_refuelling_waits_for_the_next_turn():
    state = duel([{"at": [0, 0], "fuel": 1}], [{"at": [1, 0]}], hands={"Zarv": ["pulsar"]})
    placed, _ = apply(state, Place("pulsar", 100))
    assert [leg.actions for leg in quickest(placed, 0, 1).legs] == [(), (Refuel(0),), (Fly(0, 1, 0), Land())]


def test_a_ship_on_its_target_leaves_and_lands_again_as_a_return_needs():
    state = duel([{"at": [0, 0]}])
    for leg in quickest(state, 0, 0).legs:
        state, _ = apply_all(as_next_turn(state, "Zarv"), [*leg.actions, End()])
    assert state.returned == ("Zarv",)


def test_there_is_no_voyage_for_a_lost_or_stranded_ship_or_in_a_finished_game():
    state = duel([{"at": None}, {"at": [3, 3], "fuel": 0}, {"at": [0, 0]}])
    assert [bool(quickest(state, number, 8)) for number in range(3)] == [False, False, True]
    assert quickest(state._replace(over="clock"), 2, 8) is None


def test_a_rivals_reach_is_where_the_engine_lets_its_ships_go():
    landings = 0
    for state in small_boards(30):
        for player in state.players:
            start = as_next_turn(state, player)
            moves = [(route.state.ships[n].at, route.events) for n in state.fleet(player) for route in routes(start, n)]
            found = reach(state, player)
            assert found.stops == {at for at, _ in moves} - {None}
            assert found.landings == {landing_in(events) for _, events in moves} - {None}
            landings += len(found.landings)
    assert landings
