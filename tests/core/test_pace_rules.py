"""The house rules `last_call`, `homecoming` and `opening`, the presets, and what the window asks about them."""

import pytest

from core.actions import End, Fly, Land, Refuel
from core.engine import apply, apply_all, legal_actions
from core.errors import IllegalAction
from core.notation.options import read_options, write_options
from core.notation.read_position import read_position
from core.options import PRESETS, Options, preset_of
from core.rules.clock import is_last_call, rounds_left
from core.rules.fleet import is_opening_turn
from core.scoring import placings, result, score_parts
from core.setup import new_game
from core.state import HOMES

LANDING = (Fly(0, 1, 0), Land())


def about_to_land(options, players=3, planet=None, more=(), **fields):
    """In round 10, Zarv's ship is one step from a planet, and Cyra has yet to return."""
    return read_position(
        {
            "options": options,
            "players": list(HOMES[:players]),
            "planets": [{"at": [3, 2]} | (planet or {}), *more],
            "ships": [{"at": [2, 2], "speed": 1, "dir": "E"}, {"owner": "Cyra", "at": [9, 9]}],
            "round": 10,
            "deadline": 11,
        }
        | fields
    )


@pytest.mark.parametrize(
    ("options", "players", "deadline", "called"),
    [
        ({}, 3, 22, False),
        ({}, 2, 22, False),
        ({"last_call": 6}, 3, 16, True),
        ({"last_call": 6}, 4, 16, True),
        ({"last_call": 6}, 2, 18, True),
        ({"last_call": 6, "clock": 7}, 2, 17, True),
        ({"last_call": 99}, 4, 22, True),
        ({"last_call": 6, "clock": 0}, 3, 10, False),
    ],
)
def test_the_last_colony_sets_the_deadline(options, players, deadline, called):
    before = about_to_land(options, players)
    after, _ = apply_all(before, LANDING)
    assert (after.deadline, is_last_call(before), is_last_call(after)) == (deadline, False, called)
    assert rounds_left(after) == (deadline - 9 if after.options.clock else None)


def test_an_earlier_colony_sets_the_whole_clock_and_a_capture_sets_nothing():
    earlier, _ = apply_all(about_to_land({"last_call": 2}, more=[{"at": [7, 7]}]), LANDING)
    captured, _ = apply_all(about_to_land({"last_call": 2}, planet={"home": "Cyra"}), LANDING)
    assert (earlier.deadline, is_last_call(earlier)) == (22, False)
    assert (captured.deadline, captured.owners) == (11, ("Zarv",))


def test_the_game_ends_when_last_call_has_run_out():
    state, _ = apply_all(about_to_land({"last_call": 1}), [*LANDING, End()])
    while not state.over:
        state, _ = apply(state, legal_actions(state)[-1])
    assert (state.over, state.round, is_last_call(state)) == ("clock", 11, False)


@pytest.mark.parametrize(("homecoming", "points", "winner"), [("none", 2, "Cyra"), ("point", 3, "Zarv")])
def test_returning_scores_one_point_once(homecoming, points, winner):
    more = [{"at": [7, 7], "owner": "Cyra"}, {"at": [11, 7], "owner": "Cyra"}]
    for returned in ([], ["Zarv"]):
        state = about_to_land({"homecoming": homecoming}, 2, {"home": "Zarv"}, more, returned=returned)
        state = apply_all(state, LANDING)[0]._replace(over="clock")
        assert result(state) == ({"Zarv": points, "Cyra": 2}, (winner,))
        assert (score_parts(state, "Zarv"), score_parts(state, "Cyra")) == ((2, 0, points - 2), (0, 2, 0))


@pytest.mark.parametrize(("players", "held_back"), [(2, 1), (3, 1), (4, 2)])
def test_a_short_opening_holds_the_first_players_to_one_ship_in_round_one(players, held_back):
    state = new_game(b"seed", HOMES[:players], Options(opening="short"))
    for turn in range(2 * players):
        first, second = state.fleet(state.turn)
        moved, _ = apply(state, Fly(first, 1, 0))
        assert is_opening_turn(state) == (turn < held_back) == (Fly(second, 1, 0) not in legal_actions(moved))
        if turn < held_back:
            with pytest.raises(IllegalAction, match=r"house rule opening"):
                apply(moved, Fly(second, 1, 0))
        state, _ = apply(state, Refuel(first))


def test_in_a_short_opening_a_second_flying_ship_holds_its_place():
    ship = {"at": [2, 2], "speed": 1, "dir": "E"}
    state = read_position({"options": {"opening": "short"}, "ships": [ship, ship]})
    assert apply_all(state, [Fly(0, 1, 0), End()])[0].ships[1] == state.ships[1]


def test_a_later_rule_is_read_at_its_default_but_written_only_when_changed():
    defaults = read_options({"last_call": 0, "homecoming": "none", "opening": "full"})
    assert list(write_options(defaults)) == ["fleet", "launch", "landing", "colonies", "clock", "deck"]
    assert write_options(Options(last_call=3)) == write_options(defaults) | {"last_call": 3}


@pytest.mark.parametrize("rounds", [(3, 2), (3, 2, 1), (3, 3, 2, 1)])
def test_a_staggered_opening_holds_earlier_players_to_one_ship_for_longer(rounds):
    start = new_game(b"seed", HOMES[: len(rounds)], Options(opening="staggered"))
    for player, held in zip(start.players, rounds, strict=True):
        first, second = start.fleet(player)
        for number in range(1, 6):
            moved, _ = apply(start._replace(turn=player, round=number), Fly(first, 1, 0))
            assert (Fly(second, 1, 0) in legal_actions(moved)) == (number > held)


def test_a_preset_is_known_by_its_options():
    assert [preset_of(options) for options in PRESETS.values()] == ["party", "quick", "classic", "original"]
    assert (preset_of(Options(deck="double")), preset_of(Options(clock=0, launch="free"))) == ("classic", "original")
    assert preset_of(Options()) is None


def ranked(owners, fuel, returned=()):
    planets = [{"at": [column, 0], "owner": owner} for column, owner in enumerate(owners)]
    planets.append({"at": [0, 5], "home": "Vora"})
    ships = [{"owner": owner, "at": [0, 9], "fuel": left} for owner, left in zip(HOMES, fuel, strict=True)]
    return placings(
        read_position({"players": list(HOMES), "planets": planets, "ships": ships, "returned": [*returned]})
    )


def test_each_place_says_what_put_it_above_the_next():
    assert ranked(["Zarv", "Cyra", "Nexar"] * 2, (1, 2, 0, 9), ["Nexar"]) == [
        ("Nexar", 1, "returned"),
        ("Cyra", 2, "fuel"),
        ("Zarv", 3, "planets"),
        ("Vora", 4, None),
    ]
    assert ranked(["Zarv", "Cyra"], (5, 5, 5, 5)) == [
        ("Vora", 1, "points"),
        ("Zarv", 2, "points"),
        ("Cyra", 2, "points"),
        ("Nexar", 4, None),
    ]
