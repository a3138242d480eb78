"""Eleven players play three heats and a final, with a latecomer, a leaver, a crash, a pause and a struck result.

    python3 scripts/run.py test -n0 -s tests/e2e/whole_evening.py

The organiser's computer is off for the second heat. It takes minutes, so its name keeps it out of the default run.
"""

import time
from collections import Counter

import pytest

from tests.e2e import party
from tests.e2e.party import Person, agreed, wait, wait_all

HEAT = 600
PATIENCE = 25
EVENING = "Olga's evening"
POINTS = {2: [4, 0], 3: [4, 2, 0], 4: [4, 2, 1, 0], 5: [4, 2, 1, 0, 0]}  # By the size of the table, without ties.


class Bot:
    """A computer with `join --evening`."""

    def __init__(self, host, folder, name):
        self.host, self.folder, self.name = host, folder, name

    def run(self, *command, days=0):
        flags = ("--bot", "easy", "--pace", 0.2, "--patience", PATIENCE, "--json", "--name", self.name)
        self.process = self.host.spawn(*party.python(days), "client", *command, *flags, "--data-dir", self.folder)
        return self.process


@pytest.mark.timeout(6 * HEAT)
def test_every_computer_shows_the_same_podium_and_still_does_two_days_later(lan, make_screen, tmp_path):
    hosts = iter(lan(12))
    olga, ann = (
        Person(next(hosts), tmp_path / name, name, make_screen(960, 540), ("--pace", 0)) for name in ("Olga", "Ann")
    )
    bea, dan = (Person(next(hosts), tmp_path / name, name) for name in ("Bea", "Dan"))
    names = ("Sam", "Sam", "Eve", "Fay", "Leaver", "Late")
    *bots, leaver, late = (Bot(next(hosts), tmp_path / f"{name}{n}", name) for n, name in enumerate(names))
    wall = Person(next(hosts), tmp_path / "wall", "Wall", make_screen(960, 540), ("watch", "--projector"))
    guests, people = [ann, bea, dan], [olga, ann, bea, dan]

    def photograph(one, name):
        return one.answer(f"photograph {tmp_path / name}.png")["text"]

    _step("Gathering")
    for one in people:
        one.arrive(PATIENCE)
    olga.do("use Organise an evening", "use Invite everyone")
    wait_all(guests, "offers", [EVENING], HEAT)
    assert olga["here"] == ["Olga"]  # Nobody else has told the network a thing.
    photograph(ann, "offer")
    wall.arrive()
    for one in guests:
        one.do("use Join 1")
    bea.do("use At this computer", "use Add a person", "type Cy", "key escape")
    for bot in (*bots, leaver):
        bot.run("join", "--evening")
    wait(people, lambda: len(agreed(people, "here") or ()) == 10, "ten players", HEAT)

    _step("Heat 1: the organiser pauses all tables, and a latecomer arrives")
    olga.do("use Start heat 1", "use Join table")
    wait_all([olga], "screen", "LobbyScreen")
    photograph(olga, "lobby")
    for one in people:
        one.do("come")
    wait_all(people, "screen", "TableScreen", HEAT)
    assert {"Bea", "Cy"} <= set(bea["people"])
    olga.do("stay", "use Menu", "use The evening", "use Organise", "use Pause all", "use Announce", "type Pizza")
    wait_all(people, "trouble", "paused_all")
    wait(people, lambda: all("Olga announces: Pizza" in one["chat"] for one in people), "the announcement")
    turns = [one["turns"] for one in people]
    for one in people:
        one.do("play")
    late.run("join", "--evening")
    wait(people, lambda: len(agreed(people, "here") or ()) == 11, "the latecomer", HEAT)
    assert "Olga paused all tables" in photograph(ann, "pause") and [one["turns"] for one in people] == turns
    for one in guests:
        one.do("stay")
    olga.do("use Pause all", "key escape", "key escape")
    wait_all(people, "heat", 2, HEAT)

    _step("Heat 2: the organiser's computer is off, one player goes home in mid-match, and another crashes")
    olga.process.kill()
    for one in guests:
        one.do("hold", "come")
    wait([leaver], lambda: len(leaver.process.events("start")) == 2, "the leaver's second match", HEAT)
    leaver.process.kill()
    wait_all(guests, "screen", "TableScreen", HEAT)
    match = dan["match"]
    dan.process.kill()
    dan.arrive(PATIENCE).do("come")
    wait_all([dan], "match", match, HEAT)
    for one in guests:
        one.do("play", "stay")
    stayed = [name for table in dan["tables"] if "Leaver" in table for name in table if name not in ("Leaver", "Olga")]
    has_ballot = len(stayed) - ("Cy" in stayed) > 1  # Of two computers, neither can vote the other out.
    for one in guests if not has_ballot else ():
        one.do(*["use Continue", "use Ready"] * (one.name in stayed))
    wait_all(guests, "heat", 3, HEAT)

    _step("Heat 3: the organiser is back, and strikes a result")
    olga.arrive(PATIENCE)
    wait_all([olga], "heat", 3, HEAT)
    wait(people, lambda: agreed(people, "matches"), "the organiser to catch up", HEAT)
    matches = _evening(olga, "status")["matches"]
    first = next(one["match"] for one in matches if not {"Olga", "Leaver"} & {row["name"] for row in one["places"]})
    _evening(olga, "strike", first[:8])
    wait_all([*people, wall], "struck", [first])
    photograph(wall, "projector")
    for one in people:
        one.do("play", "come")

    _step("The final")
    wait([*people, wall], lambda: agreed([*people, wall], "podium"), "one podium", 2 * HEAT)
    podium, ranking = ann["podium"], ann["standings"]
    for bot in (*bots, late):
        assert bot.process.wait(HEAT) == 0, bot.process
        end = bot.process.events("evening")[-1]
        assert [[row["rank"], row["name"], row["points"]] for row in end["podium"]] == podium
    _check_by_hand(end, ranking, first, [] if has_ballot else ["Leaver", *stayed * (len(stayed) == 1)])
    wait([wall], lambda: not wall["projected"], "the podium on the projector")
    ann.do("use The evening")
    for one in (wall, ann):
        shown = photograph(one, f"podium-{one.name}")
        assert all(name in shown for _, name, _ in podium), shown
    newcomer = Bot(next(hosts), tmp_path / "newcomer", "New")
    for one in (leaver, newcomer):
        assert party.standings(one.host, one.folder, "--wait", 15) == ranking
    for one in (*people, wall):
        assert one.process.stderr == ""
        one.process.kill()

    _step("Two days later")
    ann.arrive(days=2).do("use The evening")
    for opener, guest in (bots[:2], bots[2:]):
        opener.run("host", "--rule", "clock=2", days=2).wait_event("lobby")
        assert guest.run("join", opener.host.address, days=2).wait(HEAT) == opener.process.wait(HEAT) == 0
    wait_all([ann], "matches", 2)
    assert sum(row[2] for row in party.standings(ann.host, ann.folder, "--no-discovery", days=2)) == 4
    ann.do("use Past evenings", "use Open 2")
    shown = photograph(ann, "two-days-later")
    assert EVENING in shown and "Podium" in shown and all(name in shown for _, name, _ in podium), shown
    for one in (*people, *bots, leaver, late, wall, newcomer):
        assert party.standings(one.host, one.folder, "--evening", EVENING, days=2) == ranking
    assert not list(tmp_path.glob("*/errors.log"))
    print(*ranking, f"Pictures are in {tmp_path}", sep="\n")


def _step(title):
    print(time.strftime("%X"), title, flush=True)


def _evening(organiser, *words):
    done = organiser.host.run(*party.python(), "client", "evening", *words, "--json", "--data-dir", organiser.folder)
    assert done.status == 0, done
    return done.events()[0]


def _check_by_hand(evening, ranking, struck, unranked):
    """Who played when, and that the points are the sums that a person would work out.

    `unranked` have no place in the second heat, since their match was continued without the leaver.
    """
    matches, points = evening["matches"], Counter()
    heats = {
        heat: sorted(one["name"] for match in matches if match["round"] == heat for one in match["places"])
        for heat in (1, 2, 3, 4)
    }
    always = ["Ann", "Bea", "Cy", "Dan", "Eve", "Fay", "Sam", "Sam"]
    assert heats[1] == sorted([*always, "Olga", "Leaver"])
    assert sorted(heats[2] + unranked) == sorted([*always, "Late", "Leaver"])
    assert heats[3] == sorted([*always, "Late"]) and len(heats[4]) == 4
    assert len({(match["round"], match["table"]) for match in matches}) == len(matches)
    for match in matches:
        places = match["places"]
        if len({one["place"] for one in places}) == len(places):
            assert [one["points"] for one in places] == POINTS[len(places)]
        for one in places if match["match"] != struck else ():
            points[one["name"]] += one["points"]
    totals = Counter()
    for _, name, _, _, total in ranking:
        totals[name] += total
    assert len(ranking) == 11 and totals == points
    assert ranking[0][1] in [one["name"] for one in matches[-1]["places"] if one["place"] == 1]
