"""Bots in a team, and at tables of five and six."""

import pytest

from core.actions import Place
from core.bots.hint import Advice, hint
from core.bots.levels import plan_turn
from core.bots.strategy import cards
from core.engine import apply_all
from core.notation.options import write_options
from core.notation.read_position import read_position
from core.options import PRESETS
from core.review.chances import chances_in
from core.review.match import review
from core.scoring import result
from core.state import ALL_HOMES, HOMES
from tests.core.bots.positions import opening, turns
from tests.core.review.matches import played

PAIRS = [["Zarv", "Nexar"], ["Cyra", "Vora"]]
PARTY = write_options(PRESETS["party"])
HAND = ("gravity+1", "blackhole")


def table(ships, planets=(), teams=PAIRS, **more):
    homes = [{"at": [4 * index, 0], "home": home} for index, home in enumerate(HOMES)]
    guards = [{"owner": home["home"], "at": home["at"], "fuel": 0} for home in homes[1::2]]
    position = {"players": [*HOMES], "teams": teams, "planets": [*planets, *homes], "ships": [*ships, *guards]}
    return read_position(position | {"returned": [*HOMES[:3]]} | more)


def flying(owner, column, row, heading="E", speed=1, fuel=5):
    return {"owner": owner, "at": [column, row], "speed": speed, "dir": heading, "fuel": fuel}


def after_turn(state, level="hard"):
    return apply_all(state, plan_turn(level, state, b""))[0]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_leaves_a_partner_the_planet_that_it_would_race_a_rival_for(level):
    ships = [
        flying("Zarv", 4, 6, fuel=7),
        flying("Nexar", 8, 6, "W", fuel=1),
        {"owner": "Nexar", "at": [8, 0], "fuel": 0},
    ]
    ships.append({"at": [0, 0], "fuel": 0})
    planets = [{"at": [7, 6]}, {"at": [3, 9]}]
    *_, last = turns(table(ships, planets), [level] * 4, 5)
    assert last.owners[:2] == ("Nexar", "Zarv")
    assert after_turn(table(ships, planets, teams=[]), level).owners[0] == "Zarv"


def test_it_lays_a_card_that_gets_a_partner_to_a_planet():
    ships = [flying("Zarv", 2, 9, fuel=0), flying("Nexar", 5, 6, fuel=1)]
    state = table(ships, [{"at": [6, 7]}], hands={"Zarv": ["pulsar"]})
    alone = table(ships, [{"at": [6, 7]}], teams=[], hands={"Zarv": ["pulsar"]})
    *_, last = turns(state, ["hard"] * 4, 4)
    assert last.owners[0] == "Nexar" and not after_turn(alone).board.cards
    moved, _ = apply_all(state, plan_turn("hard", state, b"")[:1])
    assert hint(moved).advice is Advice.FAVOUR


def test_it_blocks_a_rival_but_never_a_partner():
    def lays(teams):
        ships = [flying("Zarv", 2, 9, fuel=0), flying("Nexar", 4, 6, speed=3, fuel=3)]
        state = table(ships, [{"at": [7, 6]}], teams, hands={"Zarv": ["blackhole"]})
        return any(isinstance(action, Place) for action in plan_turn("hard", state, b""))

    assert lays([]) and not lays(PAIRS)


def test_it_guards_a_partners_home():
    ships = [flying("Zarv", 7, 0), {"at": [0, 0], "fuel": 0}, flying("Cyra", 10, 0, "W", speed=2)]
    after = after_turn(table(ships))
    assert after.is_landed(after.ships[0]) and after.holder_of_home("Nexar") == "Nexar"


def test_near_the_end_it_spends_its_last_card_on_a_small_gain(monkeypatch):
    def lays():
        ships = [flying("Zarv", 2, 9, fuel=0), flying("Vora", 12, 3, "NW", speed=1, fuel=5)]
        state = table(ships, hands={"Zarv": ["gravity-1"]}, options=PARTY, round=8, deadline=12)
        return bool(after_turn(state).board.cards)

    assert lays()
    monkeypatch.setattr(cards, "_CLOSING", 1)
    assert not lays()


def test_near_the_end_it_stops_the_one_rival_who_is_not_home_although_others_are_nearer():
    homes = [{"at": [3 * index, 0], "home": home} for index, home in enumerate(ALL_HOMES[:5])]
    ships = [{"owner": home["home"], "at": home["at"]} for home in homes[1:]]
    ships += [flying("Zarv", 6, 2, fuel=0), flying("Ombra", 4, 7, speed=3, fuel=3)]
    position = {"players": [*ALL_HOMES], "planets": [*homes, {"at": [7, 7], "home": "Ombra"}], "ships": ships}
    more = {"returned": [*ALL_HOMES[:5]], "hands": {"Zarv": ["blackhole"]}, "round": 8, "deadline": 8}
    *_, last = turns(read_position(position | more | {"options": PARTY | {"teams": 2}}), ["hard", *["easy"] * 5], 8)
    assert last.over and "Ombra" not in last.returned


@pytest.mark.parametrize(("seats", "teams"), [(5, 0), (6, 2), (6, 3)])
def test_a_large_table_is_played_to_its_end_and_reviewed(seats, teams):
    start = opening(1, seats, PRESETS["quick"]._replace(teams=teams))
    record, end = played(start, ["normal", "level1", *["easy"] * 4])
    middle = record[len(record) // 2]
    for level in ("hard", "level8"):  # They think for too long to play every turn.
        after, _ = apply_all(middle.before, plan_turn(level, middle.before.with_hand(middle.before.turn, HAND), b""))
        assert after.turn == middle.after.turn
    chances, moments, best = review(record[len(record) // 2 :][:3], {}, [])
    assert moments or best
    assert tuple(player for player, chance in chances_in(end).items() if chance) == result(end).winners
    for each in (chances_in(start), *chances, chances_in(end)):
        assert sum(each[side[0]] for side in start.sides) == pytest.approx(1)
        assert all(each[player] == each[start.side(player)[0]] for player in start.players)
