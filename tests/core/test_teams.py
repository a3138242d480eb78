"""Five and six seats, and the house rule `teams`."""

import pytest

from core.actions import Fly, Land
from core.engine import apply_all
from core.errors import InvalidNotation
from core.notation.read_position import read_position
from core.notation.write_position import write_position, write_result
from core.options import PRESETS
from core.queries import is_home_open, raid_on_home
from core.scoring import placings
from core.setup import SeatingFault, deal_openly, new_game, seating_fault
from core.state import ALL_HOMES, HOMES

PARTY = PRESETS["party"]
PAIRS = [["Zarv", "Nexar"], ["Cyra", "Vora"]]
SEEDS = [bytes([number]) for number in range(12)]


def two_pairs(ships=(), planets=(), **more):
    given = {planet.get("home") for planet in planets}
    homes = [{"at": [4 * index, 0], "home": home} for index, home in enumerate(HOMES) if home not in given]
    return read_position({"players": [*HOMES], "teams": PAIRS, "planets": [*planets, *homes], "ships": [*ships]} | more)


@pytest.mark.parametrize(("seats", "size", "planets"), [(5, [18, 14], 16), (6, [20, 14], 18)])
def test_the_board_and_the_deal_grow_with_the_table(seats, size, planets):
    state = deal_openly(new_game(b"seed", ALL_HOMES[:seats], PARTY), b"seed")
    written = write_position(state)
    assert (written["size"], len(written["planets"]), len(state.board.homes)) == (size, planets, seats)
    assert [len(hand) for hand in state.hands] == [6] * seats and "teams" not in written
    assert read_position(written) == state


def test_a_new_home_at_a_small_table_takes_the_place_of_an_unpicked_one():
    board = new_game(b"seed", ["Ombra", "Cyra"], PARTY).board
    assert tuple(board.homes) == ("Zarv", "Cyra", "Nexar", "Ombra")
    assert board.planet_at == new_game(b"seed", HOMES, PARTY).board.planet_at


@pytest.mark.parametrize(
    ("preset", "seats", "teams", "fault"),
    [
        ("party", 6, 3, None),
        ("original", 4, 2, None),
        ("party", 1, 0, SeatingFault.TOO_FEW),
        ("party", 7, 0, SeatingFault.TOO_MANY),
        ("original", 5, 0, SeatingFault.NEEDS_TWO_DECKS),
        ("party", 5, 2, SeatingFault.UNEVEN_TEAMS),
        ("party", 3, 3, SeatingFault.UNEVEN_TEAMS),
    ],
)
def test_which_tables_can_start(preset, seats, teams, fault):
    assert seating_fault(seats, PRESETS[preset]._replace(teams=teams)) is fault


@pytest.mark.parametrize(("seats", "count"), [(4, 2), (6, 2), (6, 3)])
def test_neighbours_are_partners_and_the_sides_alternate(seats, count):
    homes, size = ALL_HOMES[:seats][::-1], seats // count
    games = [new_game(seed, homes, PARTY._replace(teams=count)) for seed in SEEDS]
    for state in games:
        assert {frozenset(team) for team in state.teams} == {
            frozenset(homes[n : n + size]) for n in range(0, seats, size)
        }
        assert state.teams == tuple(state.players[first::count] for first in range(count))
        assert read_position(write_position(state)) == state
    assert len({frozenset(state.teams[0]) for state in games}) == count


@pytest.mark.parametrize(
    ("planet", "owner"),
    [
        ({"home": "Nexar"}, "Nexar"),
        ({"home": "Nexar", "owner": "Cyra"}, "Cyra"),
        ({"home": "Cyra", "owner": "Nexar"}, "Nexar"),
        ({"owner": "Nexar"}, "Nexar"),
        ({"home": "Cyra"}, "Zarv"),
    ],
)
def test_only_a_rivals_planet_is_captured_and_never_a_partners_home(planet, owner):
    ship = {"at": [4, 4], "speed": 1, "dir": "E"}
    state = two_pairs([ship], [{"at": [5, 4]} | planet], options={"colonies": "contested"})
    assert apply_all(state, [Fly(0, 1, 0), Land()])[0].owners[0] == owner


def test_a_partner_guards_a_home_and_is_no_threat_to_it():
    raider = {"owner": "Cyra", "at": [1, 0], "speed": 1, "dir": "W"}
    assert raid_on_home(two_pairs([raider]), "Zarv")
    assert not raid_on_home(two_pairs([raider | {"owner": "Nexar"}, {"owner": "Vora", "at": [9, 7]}]), "Zarv")
    guarded = two_pairs([raider, {"owner": "Nexar", "at": [0, 0]}], turn="Cyra")
    assert not is_home_open(guarded, "Zarv")
    assert apply_all(guarded, [Fly(0, 1, 3), Land()])[0].holder_of_home("Zarv") == "Zarv"


def test_partners_add_up_their_points_and_win_together():
    owners = ["Cyra"] * 3 + ["Zarv", "Nexar"] * 2
    state = two_pairs(planets=[{"at": [n, 6], "owner": owner} for n, owner in enumerate(owners)], over="clock")
    assert write_result(state) == {
        "scores": {"Zarv": 4, "Cyra": 5, "Nexar": 4, "Vora": 2},
        "winners": ["Zarv", "Nexar"],
    }
    assert [placing.place for placing in placings(state)] == [1, 1, 2, 2]


def test_the_best_starred_planet_of_either_partner_breaks_a_tie():
    held = (("Zarv", 2), ("Nexar", 1), ("Cyra", 0), ("Vora", 3))
    planets = [{"at": [stars, 6], "owner": owner, "stars": stars} for owner, stars in held]
    assert write_result(two_pairs(planets=planets, options={"ties": "stars"}, over="clock"))["winners"] == PAIRS[1]


def test_a_seat_sees_its_partners_hand_and_no_other():
    state = two_pairs(hands={home: ["pulsar"] for home in HOMES})
    assert state.seen_by("Zarv").hands == (("pulsar",), ("?",), ("pulsar",), ("?",))
    assert state.seen_by(None).hands == (("?",),) * 4


def test_the_house_rule_and_the_list_of_teams_give_each_other():
    by_rule = read_position({"players": [*HOMES], "options": {"teams": 2}})
    assert by_rule == read_position({"players": [*HOMES], "teams": PAIRS})


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"teams": [["Zarv"], ["Cyra", "Nexar", "Vora"]]}, "equal size"),
        ({"teams": [[*HOMES]]}, "equal size"),
        ({"teams": [["Zarv", "Cyra"], ["Cyra", "Vora"]]}, "each player once"),
        ({"teams": [["Zarv", "Cyra"], ["Nexar", "Pluto"]]}, r"teams\[1\]\[1\] must be one of"),
        ({"teams": PAIRS, "options": {"teams": 3}}, "must list 3"),
        ({"options": {"teams": 3}}, "equal size"),
        ({"options": {"teams": 1}}, "one of 0, 2, 3"),
    ],
)
def test_wrong_teams_are_refused(fields, complaint):
    with pytest.raises(InvalidNotation, match=complaint):
        read_position({"players": [*HOMES]} | fields)
