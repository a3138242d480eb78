"""The house rules `supply` and `ties`."""

import pytest

from core.actions import Fly, Land
from core.bots.levels import plan_turn
from core.engine import apply_all
from core.errors import InvalidNotation
from core.events import Refuelled
from core.notation.read_position import read_position
from core.notation.write_position import write_position
from core.options import PRESETS, Options
from core.scoring import placings
from core.setup import new_game, setup_for
from core.state import HOMES

LANDING = [Fly(0, 1, 0), Land()]
SEEDS = [bytes([number]) for number in range(20)]


def about_to_land(fuel, planet, **options):
    ship = {"at": [4, 4], "speed": 1, "dir": "E", "fuel": fuel}
    return read_position({"options": options, "ships": [ship], "planets": [{"at": [5, 4]} | planet]})


@pytest.mark.parametrize(
    ("fuel", "planet", "gained"),
    [
        (1, {}, 3),
        (5, {"home": "Vora"}, 3),
        (10, {}, 1),
        (5, {"owner": "Zarv"}, 0),
        (5, {"owner": "Cyra"}, 0),
        (5, {"home": "Cyra"}, 0),
        (5, {"home": "Zarv"}, 0),
    ],
)
def test_only_a_new_colony_gives_fuel_and_no_more_than_the_tank_holds(fuel, planet, gained):
    after, events = apply_all(about_to_land(fuel, planet, supply=3, colonies="contested"), LANDING)
    assert after.ships[0].fuel == fuel - 1 + gained
    assert [event.gained for event in events if isinstance(event, Refuelled)] == [gained] * bool(gained)


def test_without_the_rule_a_colony_gives_nothing():
    assert apply_all(about_to_land(5, {}), LANDING)[0].ships[0].fuel == 4


def ranked(zarv, cyra, ties="stars"):
    planets = [
        {"at": [column, row], "owner": owner, "stars": stars}
        for row, (owner, held) in enumerate((("Zarv", zarv), ("Cyra", cyra)))
        for column, stars in enumerate(held)
    ]
    position = {"options": {"ties": ties}, "planets": planets, "ships": [{"at": [9, 9]}]}
    first = placings(read_position(position))[0]
    return first.player, first.ahead_on


def test_the_best_starred_planet_breaks_a_tie_and_nothing_else():
    assert ranked([2, 1], [3, 0]) == ("Cyra", "stars")
    assert ranked([0, 0, 0], [3, 2]) == ("Zarv", "points")
    assert ranked([0], [0]) == ("Zarv", "fuel")
    assert ranked([2, 1], [3, 0], ties="planets") == ("Zarv", "fuel")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_stars_go_to_the_small_planets_that_lie_most_evenly_between_the_players(players):
    for seed in SEEDS:
        state = new_game(seed, HOMES[:players], PRESETS["party"])
        planets = state.board.planets
        assert [planet._replace(stars=0) for planet in planets] == [*new_game(seed, HOMES, Options()).board.planets]
        homes = [state.board.grid.distances_from(planet.at) for planet in planets if planet.home in state.players]
        small = [(planet.stars, sorted(steps[planet.at] for steps in homes)) for planet in planets if not planet.home]
        stars, gaps = zip(*((stars, far[1] - far[0]) for stars, far in sorted(small, reverse=True)), strict=True)
        assert stars == (3, 2, 1, 0, 0, 0, 0, 0) and list(gaps[:3]) == sorted(gaps)[:3]


def test_stars_are_written_only_where_there_are_some():
    state = new_game(b"", HOMES, PRESETS["party"])
    written = write_position(state)
    assert sorted(planet["stars"] for planet in written["planets"] if "stars" in planet) == [1, 2, 3]
    assert read_position(written) == state
    assert not {"supply", "ties"} & set(write_position(new_game(b"", HOMES, PRESETS["classic"]))["options"])


@pytest.mark.parametrize("stars", [4, -1, "2", True])
def test_a_wrong_number_of_stars_is_refused(stars):
    with pytest.raises(InvalidNotation, match=r"planets\[0\].stars"):
        read_position({"planets": [{"at": [0, 0], "stars": stars}]})


def test_every_preset_but_the_original_deals_from_more_cards_than_it_gives_out():
    dealt = sum(map(len, new_game(b"", HOMES[:2], Options()).hands))
    assert [name for name, options in PRESETS.items() if len(setup_for(HOMES, options).deck) == dealt] == ["original"]


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize("starred", [0, 1])
def test_of_two_planets_a_bot_takes_the_one_with_stars(level, starred):
    planets = [{"at": at, "stars": 3 * (index == starred)} for index, at in enumerate(([4, 4], [6, 4]))]
    state = read_position({"options": {"ties": "stars"}, "ships": [{"at": [5, 4]}], "planets": planets})
    assert apply_all(state, plan_turn(level, state, b""))[0].owners[starred] == "Zarv"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_burns_its_last_fuel_to_land_sooner_only_if_the_colony_refills_it(level):
    def lands_at_once(supply):
        ship = {"at": [2, 4], "speed": 1, "dir": "E", "fuel": 3}
        planets = [{"at": [4, 4]}, {"at": [7, 4]}]
        state = read_position({"options": {"supply": supply, "clock": 4}, "ships": [ship], "planets": planets})
        return apply_all(state, plan_turn(level, state, b""))[0].owners[0] == "Zarv"

    assert lands_at_once(5) and not lands_at_once(0)
