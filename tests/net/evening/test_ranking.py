"""The ranking and the tables as pure functions, and the evening's files."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from core.state import HOMES
from net.evening.item_store import read_item, write_item
from net.evening.items import EveningMarker, Finisher, Outcome, check_claim, sign_claim
from net.evening.outcomes import check_replay
from net.evening.player import read_secret
from net.evening.ranking import markers_of, matches_of, rank
from net.evening.tables import suggest_tables
from net.wire.codec import Malformed, digest, encode
from net.wire.identity import Identity

SAMPLES = Path(__file__).parents[2] / "samples/evening-v1"


def played(step, *names):
    """The items of a match that they finished in that order."""
    match = digest("match", step, names)
    seats = [(home, Identity(digest("seat", match, name)), name) for home, name in zip(HOMES, names, strict=False)]
    people = tuple(Finisher(home, seat.key, name, place + 1) for place, (home, seat, name) in enumerate(seats))
    claims = [sign_claim(match, home, seat, Identity(digest("player", name)), step) for home, seat, name in seats]
    return [Outcome(match, match, len(names), people), *claims]


def test_the_ranking_is_the_same_in_whatever_order_the_items_come():
    dice = random.Random(1)
    items = [item for step in range(12) for item in played(step // 3, *dice.sample("ABCDEFGH", dice.randint(2, 4)))]
    rival = replace(items[0], confirmations=0, people=items[0].people[::-1])
    items += [rival, EveningMarker(1, "One"), EveningMarker(1, "Other", frozenset([items[-1].match[:8]]))]
    rankings = {rank(matches_of(dice.sample(items, len(items)))) for _ in range(20)}
    assert len(rankings) == 1 and len(matches_of(items)) == 11


def test_places_count_and_beating_three_is_worth_more_than_beating_one():
    rows = {row.name: row for row in rank(matches_of(played(1, *"ABCD") + played(1, *"EF")))}
    assert rows["A"].rating > rows["B"].rating > rows["C"].rating > rows["D"].rating
    assert rows["E"].rating > 1000 > rows["F"].rating
    assert rows["A"].rating > rows["E"].rating and sum(row.rating - 1000 for row in rows.values()) == 0
    assert [name for name, row in rows.items() if row.wins] in (["A", "E"], ["E", "A"])


def test_equal_results_share_a_rank():
    assert [row.rank for row in rank(matches_of(played(1, *"AB") + played(1, *"CD")))] == [1, 1, 3, 3]


def test_of_two_endings_the_one_that_more_players_confirmed_counts():
    outcome, *claims = played(1, "A", "B")
    swapped = tuple(person._replace(place=3 - person.place) for person in outcome.people)
    for head in range(8):
        forged = Outcome(outcome.match, bytes([head]) * 32, 1, swapped)
        assert rank(matches_of([outcome, forged, *claims]))[0].name == "A"


def test_a_match_that_nobody_claimed_does_not_count_and_an_unclaimed_seat_is_nobody_known():
    outcome, claim, _ = played(2, "A", "B")
    assert matches_of([outcome]) == []
    rows = rank(matches_of([*played(1, "A", "B"), outcome, claim]))
    assert sorted((row.name, row.played, bool(row.tag)) for row in rows) == [("A", 2, 0), ("B", 1, 1), ("B", 1, 1)]


@pytest.mark.parametrize("field", ["match", "seat_key", "player_key", "home", "step"])
def test_a_claim_holds_for_one_seat_of_one_match_and_one_player(field):
    claim, other = played(1, "A", "B")[1], played(2, "C", "D")[2]
    assert check_claim(encode(claim.value)) == claim
    with pytest.raises(Malformed):
        check_claim(encode(replace(claim, **{field: getattr(other, field)}).value))


@pytest.mark.parametrize(("lacking", "complaint"), [(0, "the seat has not"), (1, "the player has not")])
def test_a_claim_needs_both_keys(lacking, complaint):
    keys, forger = [Identity(bytes([number]) * 32) for number in (1, 2)], Identity(bytes(32))
    forger.key, keys[lacking] = keys[lacking].key, forger
    with pytest.raises(Malformed, match=complaint):
        check_claim(encode(sign_claim(bytes(32), "Zarv", *keys, 1).value))


def test_a_marker_cannot_jump_the_queue():
    assert markers_of([EveningMarker(1, "First"), EveningMarker(128, "For ever")])[-1].name == "First"


@pytest.mark.parametrize("count", range(30))
def test_everyone_gets_a_seat_at_tables_of_even_size(count):
    players = [bytes([number]) for number in range(count)]
    tables = suggest_tables(players, [])
    sizes = {len(table) for table in tables}
    assert [player for table in tables for player in table] == (players if count > 1 else [])
    assert (sizes == {5} if count == 5 else sizes <= {2, 3, 4}) and max(sizes, default=0) - min(sizes, default=0) <= 1


def test_twelve_people_meet_new_opponents_in_each_of_three_rounds():
    players, history = [bytes([number]) for number in range(12)], []
    for _ in range(3):
        history += suggest_tables(players, history)
    meetings = Counter(pair for table in history for pair in combinations(table, 2))
    assert len(meetings) >= 42 and max(meetings.values()) == 2  # The same tables each time would make it 18 and 3.


def test_the_files_of_version_1_are_read_and_written_as_they_were():
    files = sorted((SAMPLES / "evening").iterdir())
    found = [read_item(path.read_bytes()) for path in files]
    assert [write_item(filed) for filed in found] == [path.read_bytes() for path in files]
    assert [filed.item.id.hex() for filed in found] == [path.stem for path in files]
    assert [check_replay(filed.replay) for filed in found if filed.replay] == [found[-1].item]
    items = [filed.item for filed in found]
    rows = rank(matches_of(items))
    assert markers_of(items)[-1].name == "Friday"
    assert {row.name: row.rating for row in rows} == {"Bob": 1042, "Zoë": 958}
    owner = Identity(read_secret((SAMPLES / "player.key").read_bytes()))
    assert [row.name for row in rows if row.player == owner.key] == ["Zoë"]
