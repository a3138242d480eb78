"""The ranking and the tables as pure functions."""

import random
import time
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from core.options import Options
from core.setup import seating_fault
from core.state import ALL_HOMES
from net.evening.items import Finisher, Outcome, check_item, day_of, sign_claim
from net.evening.ranking import matches_of, once_each, standings_of
from net.evening.tables import bots_for, draw_tables
from net.wire.codec import Malformed, digest
from net.wire.identity import Identity

TWO_DECKS = Options(deck="double")


def played(at, *sides, **line):
    """The items of a match that they finished in that order. Partners are written together, as in "AB"."""
    match = digest("match", at, sides)
    placed = [(name, place) for place, side in enumerate(sides) for name in side]
    seats = [(home, Identity(digest("seat", one[0])), *one) for home, one in zip(ALL_HOMES, placed, strict=False)]
    people = tuple(Finisher(home, seat.key, name, place + 1, place) for home, seat, name, place in seats)
    claims = [sign_claim(match, home, seat, Identity(digest("player", name)), at) for home, seat, name, _ in seats]
    return [Outcome(match, match, len(people), people, **{"layout": match} | line), *claims]


def ranked(*matches):
    items = [item for match in matches for item in match]
    return {row.name: row for row in standings_of(once_each(matches_of(items)), {})}


def points(*matches):
    return {name: row.points for name, row in ranked(*matches).items()}


@pytest.mark.parametrize(
    ("sides", "expected"),
    [
        ("AB", [4, 0]),
        ("ABC", [4, 2, 0]),
        ("ABCD", [4, 2, 1, 0]),
        ("ABCDEF", [4, 2, 1, 0, 0, 0]),
        (("AB", "CD"), [4, 4, 0, 0]),
        (("AB", "CD", "EF"), [4, 4, 2, 2, 0, 0]),
    ],
)
def test_points_go_by_place_and_a_win_is_worth_the_same_at_any_table(sides, expected):
    assert points(played(1, *sides)) == dict(zip("ABCDEF", expected, strict=False))


def test_four_wins_beat_three_later_ones_and_the_order_of_results_never_matters():
    duels = [played(at, *"AB") for at in range(4)] + [played(at, *"BA") for at in range(4, 7)]
    assert list(points(*duels).items()) == [("A", 16), ("B", 12)]
    assert points(played(1, *"ABCD"), played(2, *"BCDA")) == points(played(2, *"ABCD"), played(1, *"BCDA"))


def test_a_leavers_points_stay_when_others_play_on():
    first = played(1, *"ABC")
    assert points(first)["B"] == points(first, played(2, *"CAD"), played(0, *"DC"))["B"]


def test_opponents_points_break_ties_partners_are_no_opponents_and_equals_share_a_rank():
    assert [row.rank for row in ranked(played(1, *"AB"), played(1, *"CD")).values()] == [1, 1, 3, 3]
    rows = ranked(played(1, *"AB"), played(1, *"CD"), played(2, *"DEF"), played(3, *"GD"))
    assert (rows["C"].points, rows["C"].opponents) == (rows["A"].points, 4) and rows["C"].rank < rows["A"].rank
    assert [row.opponents for row in ranked(played(1, "AB", "CD")).values()] == [0, 0, 8, 8]


def test_movement_is_that_of_the_last_match():
    rows = ranked(played(1, *"ABCD"), played(2, *"CD"))
    assert {name: row.moved for name, row in rows.items()} == {"C": 2, "A": -1, "B": -1, "D": 0}


def test_the_ranking_is_the_same_in_whatever_order_the_items_come():
    dice = random.Random(1)
    items = [item for step in range(12) for item in played(step // 3, *dice.sample("ABCDEFGH", dice.randint(2, 4)))]
    items.append(replace(items[0], people=items[0].people[::-1]))
    assert len({standings_of(matches_of(dice.sample(items, len(items))), {}) for _ in range(20)}) == 1


def test_of_two_endings_the_one_that_more_players_confirmed_counts():
    outcome, *claims = played(1, "A", "B")
    swapped = tuple(person._replace(place=3 - person.place) for person in outcome.people)
    for head in range(8):
        assert points([outcome, Outcome(outcome.match, bytes([head]) * 32, 1, swapped), *claims])["A"] == 4


def test_of_a_match_and_its_continuation_each_player_scores_in_the_last_that_they_sat_in():
    first = played(9, *"ABC", layout=b"same")  # A clock is wrong, so it seems the later.
    assert points(first, played(1, *"CDB", layout=b"same", sitting=1)) == {"A": 4, "B": 0, "C": 4, "D": 2}
    assert points(first, played(1, *"CBA", layout=b"same", sitting=1)) == {"A": 0, "B": 2, "C": 4}
    assert points(first, played(1, *"CB", layout=b"rematch", sitting=1)) == {"A": 4, "B": 2, "C": 4}


@pytest.mark.parametrize(("invented", "sitting"), [("BXA", 0), ("BX", 2)])
def test_losers_who_invent_another_ending_cannot_take_the_winners_points(invented, sitting):
    """Two players can vote a third out of an earlier sitting behind their back, but cannot sign them into a later."""
    true = played(1, *"ABX", layout=b"same", sitting=1)
    assert points(true, played(2, *invented, layout=b"same", sitting=sitting))["A"] == 4


def test_a_loser_cannot_shed_an_ending_that_all_confirmed_by_inventing_a_continuation():
    true, invented = (played(n, *sides, layout=b"same", sitting=n, unanimous=1) for n, sides in enumerate(("AB", "BX")))
    assert points(true, invented) == {"A": 4, "B": 0, "X": 0}


def test_a_match_that_nobody_claimed_does_not_count_and_an_unclaimed_seat_is_not_its_namesakes():
    outcome, claim, _ = played(2, "A", "B")
    assert matches_of([outcome]) == []
    rows = standings_of(matches_of([*played(1, "A", "B"), outcome, claim]), {})
    assert sorted((row.name, row.played) for row in rows) == [("A", 2), ("B", 1), ("B", 1)]


@pytest.mark.parametrize("field", ["match", "seat_key", "key", "home", "at"])
def test_a_claim_holds_for_one_seat_of_one_match_and_one_computer(field):
    claim, other = played(1, "A", "B")[1], played(2, "C", "D")[2]
    assert check_item(claim.data) == claim
    with pytest.raises(Malformed):
        check_item(replace(claim, **{field: getattr(other, field)}).data)


@pytest.mark.parametrize(("lacking", "complaint"), [(0, "the seat has not"), (1, "is not signed")])
def test_a_claim_needs_both_keys(lacking, complaint):
    keys, forger = [Identity(bytes([number]) * 32) for number in (1, 2)], Identity(bytes(32))
    forger.key, keys[lacking] = keys[lacking].key, forger
    with pytest.raises(Malformed, match=complaint):
        check_item(sign_claim(bytes(32), "Zarv", *keys, 1).data)


def test_a_day_turns_at_five_in_the_morning():
    days = [day_of(time.mktime((2026, 3, *when, 0, 0, 0, -1))) for when in ((14, 23, 0), (15, 4, 59), (15, 5, 0))]
    assert days == ["2026-03-14", "2026-03-14", "2026-03-15"]


def parties_of(sizes):
    return [tuple(bytes([party, seat]) for seat in range(size)) for party, size in enumerate(sizes)]


@pytest.mark.parametrize(
    ("options", "shapes"),
    [
        (TWO_DECKS, {2: [2], 5: [5], 6: [3, 3], 7: [4, 3], 9: [3, 3, 3], 11: [4, 4, 3]}),
        (Options(), {5: [3, 2]}),
        (TWO_DECKS._replace(teams=2), {3: [3], 6: [6], 8: [4, 4], 10: [6, 4]}),
        (Options(teams=2), {8: [4, 4]}),
        (TWO_DECKS._replace(teams=3), {12: [6, 6]}),
    ],
)
def test_everyone_gets_a_seat_at_a_table_that_the_rules_allow(options, shapes):
    for count in range(2, 30):
        tables = draw_tables(parties := parties_of([1] * count), [], options)
        assert [player for table in tables for player in table] == [player for (player,) in parties]
        assert not any(seating_fault(len(table) + bots_for(len(table), options), options) for table in tables)
        assert count not in shapes or list(map(len, tables)) == shapes[count]


def test_those_at_one_computer_sit_together():
    dice = random.Random(1)
    for _ in range(100):
        parties = parties_of(dice.choices((1, 1, 1, 2, 2, 3, 4), k=dice.randint(2, 9)))
        history = draw_tables(parties, [], TWO_DECKS)
        tables = draw_tables(parties, history, TWO_DECKS)
        assert all(any(set(party) <= set(table) for table in tables) for party in parties)


def test_twelve_people_meet_new_opponents_in_each_of_three_rounds():
    history = []
    for _ in range(3):
        history += draw_tables(parties_of([1] * 12), history, TWO_DECKS)
    meetings = Counter(pair for table in history for pair in combinations(table, 2))
    assert len(meetings) >= 42 and max(meetings.values()) == 2  # The same tables each time would make it 18 and 3.
