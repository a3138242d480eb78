"""Twelve people play three rounds at three tables, with a pause, a latecomer, a crash and a projector.

    python3 scripts/run.py test -n0 tests/e2e/whole_evening.py

It takes minutes, so its name keeps it out of the default run.
"""

import time
from collections import Counter
from itertools import combinations

import pytest

from tests.e2e import party
from tests.e2e.party import Person

ROUND = 600
NAMES = (*(f"Player {number}" for number in range(1, 11)), "Sam", "Sam")


@pytest.mark.timeout(4 * ROUND)
def test_every_computer_ends_with_the_same_ranking(lan, make_screen, tmp_path):
    hosts = lan(len(NAMES) + 2)
    people = [
        Person(hosts[number], tmp_path / str(number), name, make_screen(800, 500) if number < 2 else None)
        for number, name in enumerate(NAMES)
    ]
    projector = Person(hosts[-2], tmp_path / "projector", "Wall", make_screen(960, 540), ("watch", "--projector"))
    *punctual, latecomer = people
    for one in (*punctual, projector):
        one.arrive()

    # Round 1: a bot keeps the latecomer's seat warm.
    tables = party.go_to_tables(punctual)
    short = min(tables, key=len)
    short[0].do(f"use Add bot: {short[0]['free'][0]}")
    party.wait_all(short, "seats", 4)
    party.begin(punctual)
    party.wait([projector], lambda: projector["projected"], "a table on the projector")
    projector.do(f"photograph {tmp_path / 'projector-match.png'}")
    _seat_latecomer(latecomer, short)
    party.finish(people, 3, ROUND)
    played = [[*table, latecomer] if table is short else table for table in tables]

    # Round 2: one table pauses while the others play.
    played += (tables := party.go_to_tables(people))
    party.begin(people)
    _pause(tables[0], people)
    party.finish(people, 6, ROUND)

    # Round 3: a computer crashes in mid-match.
    played += party.go_to_tables(people)
    party.begin(people)
    _crash(people[5], people)
    ranking = party.finish(people, 9, ROUND)

    assert sorted(row[1:3] for row in ranking) == sorted([name, 3] for name in NAMES)
    assert [len(table) for table in played] == [4] * 9
    assert len(Counter(frozenset(pair) for table in played for pair in combinations(table, 2))) >= 40  # Of 54 seats.
    party.wait_all([projector], "standings", ranking)
    party.wait([projector], lambda: not projector["projected"], "the ranking on the projector")
    for name, one in (("projector", projector), ("window", people[0])):
        taken = len(one.process.events("photograph"))
        one.do(f"photograph {tmp_path / name}.png")
        [shown] = one.process.wait_for(lambda one=one, taken=taken: one.process.events("photograph")[taken:])
        assert sum(str(row[-1]) in shown["text"] for row in ranking) >= (12 if one is projector else 9)
    assert party.standings(hosts[-1], tmp_path / "newcomer", "--wait", 10) == ranking
    for one in people:
        assert one.process.stderr == "" and not (one.folder / "errors.log").exists()
        one.process.kill()
        assert party.standings(one.host, one.folder, "--no-discovery") == ranking
    print(*ranking, f"Pictures are in {tmp_path}", sep="\n")


def _seat_latecomer(latecomer, table):
    latecomer.arrive().do(f"watch {table[0]['game']}", "use Ask for a seat")
    for one in table:
        one.do("use Let them in")
    everyone = [*table, latecomer]
    party.wait(
        everyone, lambda: all(one["screen"] == "TableScreen" and len(one["people"]) == 4 for one in everyone), "a seat"
    )


def _pause(table, people):
    table[0].do("use Menu", "use Pause")
    party.wait_all(table, "trouble", "paused")
    for one in people:
        one.do("play")
    others = [one for one in people if one not in table]
    party.wait(others, lambda: all(one["turns"] >= 4 for one in others), "the other tables to play on")
    time.sleep(2)
    assert [one["turns"] for one in table] == [0] * len(table)
    table[-1].do("use Resume")


def _crash(victim, people):
    for one in people:
        one.do("play")
    party.wait([victim], lambda: victim["turns"] >= 4, "a few turns")
    victim.process.kill()
    victim.arrive().do("use Resume")
