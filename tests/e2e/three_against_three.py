"""Three against three in real windows: through a crash and a drop ballot, and with a latecomer and a rematch.

    python3 scripts/run.py test -n0 tests/e2e/three_against_three.py

It takes minutes, so its name keeps it out of the default run.
"""

import json
import signal

import pytest

from core.state import ALL_HOMES
from tests.e2e.party import Person, wait, wait_all
from tests.support.processes import GAME, run

SECRET = "meetatthestars"
PATIENCE = 600


@pytest.mark.timeout(3 * PATIENCE)
def test_a_team_match_outlasts_a_crash_and_a_drop_and_its_replay_verifies(lan, make_screen, tmp_path):
    hosts, flags = lan(6), ("--pace", 0, "--patience", 3)
    people = ann, bob = [
        Person(host, tmp_path / name, name, make_screen(960, 540), flags, "tests.e2e.teammate:attend").arrive()
        for host, name in zip(hosts, ("Ann", "Bob"), strict=False)
    ]

    def team(person, fact):
        return next((seen[fact] for seen in reversed(person.process.events("team"))), None)

    def wait_for_team(person, fact, wanted):
        wait(people, lambda: team(person, fact) == wanted, f"{person.name}'s {fact} to be {wanted}", PATIENCE)

    # Neighbours in the order of joining are partners.
    ann.do("use Host a game", "use Preset: quick")
    bob.do("use Join 1")
    wait_all(people, "seats", 2)
    ann.do("use teams: 2")
    peers = []
    for host, name in zip(hosts[2:], ("Cy", "Di", "Ed", "Flo"), strict=True):
        own = "--name", name, "--data-dir", tmp_path / name
        peers.append(host.spawn(*GAME, "join", hosts[0].address, "--bot", "easy", "--json", *flags, *own))
        wait_all(people, "seats", 2 + len(peers))
    partner, *rivals = peers
    for one in people:
        one.do("use Ready")
    wait_all(people, "screen", "TableScreen", PATIENCE)
    ours = sorted(
        [
            *(wait(people, lambda one=one: team(one, "home"), "a home") for one in people),
            partner.wait_event("start")["home"],
        ]
    )
    assert ours in map(sorted, partner.wait_event("start")["teams"])

    # Ann marks a hex, talks to her team and drafts a move.
    ann.do("key i", "key q", "key escape", "key t", f"key {' '.join(SECRET)}")
    ann.do("key enter", "use Close log")
    for person in people:
        wait_for_team(person, "hands", ours)
        wait_for_team(person, "marks", [team(ann, "home")])
        wait_for_team(person, "chat", [SECRET])
    ann.do("use Ship B", "key enter")
    wait_for_team(bob, "plans", [team(ann, "home")])
    ann.do("key z")
    wait_for_team(bob, "plans", [])

    # Bob's computer crashes after a round, and he is shown his partners' hands again.
    for one in people:
        one.do("play")
    wait(people, lambda: bob["turns"] >= 6, "a round", PATIENCE)
    ann.do("hold")
    bob.process.signal(signal.SIGKILL)
    bob.process.wait()
    bob.arrive().do("use Resume")
    wait_for_team(bob, "hands", ours)

    # A rival goes for good, and all five others vote.
    gone = rivals.pop()
    gone.kill()
    for one in people:
        one.do("play")
    for one in people:
        one.do("use Vote to drop")
    wait_all(people, "screen", "ResultScreen", PATIENCE)
    bob.do(f"photograph {tmp_path / 'result.png'}")
    bob.process.wait_event("photograph")

    endings = [peer.wait_event("over") for peer in (partner, *rivals)]
    assert len({ending["state"] for ending in endings}) == 1 and not endings[0]["continued"]
    assert sorted(endings[0]["result"]["winners"]) in map(sorted, partner.wait_event("start")["teams"])
    assert "dropped" in " ".join(str(event["code"]) for event in partner.events("chat"))
    assert [event["text"] for event in partner.events("chat") if event.get("team")] == [SECRET]
    assert not [line for rival in (*rivals, gone) for line in rival.lines if SECRET in line]
    replays = list(tmp_path.glob("*/replays/*.replay"))
    assert len(replays) == 5
    for replay in replays:
        verified = run(*GAME, "verify", replay, "--json", timeout=PATIENCE)
        assert verified.status == 0 and json.loads(verified.stdout)["state"] == endings[0]["state"], verified
        assert SECRET.encode() not in replay.read_bytes()
    assert not list(tmp_path.glob("*/errors.log"))


@pytest.mark.timeout(3 * PATIENCE)
def test_a_latecomer_takes_a_bots_place_in_a_team_and_the_rematch_keeps_the_teams(lan, make_screen, tmp_path):
    hosts = lan(3)
    ann, bob = (Person(host, tmp_path / name, name).arrive() for host, name in zip(hosts, ("Ann", "Bob"), strict=False))
    cy = Person(hosts[2], tmp_path / "Cy", "Cy", make_screen(1280, 720), ("--pace", 0), "tests.e2e.teammate:attend")
    people = ann, bob, cy

    def teams():
        return next((seen["teams"] for seen in reversed(cy.process.events("sides"))), None)

    def photograph(name):
        taken = len(cy.process.events("photograph"))
        cy.do(f"photograph {tmp_path / name}.png")
        wait(people, lambda: cy.process.events("photograph")[taken:], name, PATIENCE)
        return cy.process.events("photograph")[-1]["text"]

    ann.do("use Host a game", "use Preset: quick")
    bob.do("use Join 1")
    wait_all((ann, bob), "seats", 2)
    ann.do(*(f"use Add bot: {home}" for home in ALL_HOMES[2:5]), "use teams: 2", "use Shuffle", "use Add bot: Ombra")
    wait_all((ann, bob), "seats", 6)
    ann.do("use Ready")
    bob.do("use Ready")
    wait_all((ann, bob), "screen", "TableScreen")

    cy.arrive().do("use Spare 1")  # Ask to play.
    for one in (ann, bob):
        one.do("use Let them in")
    wait_all(people, "people", ["Ann", "Bob", "Cy"])
    wait(people, lambda: any(len(seen["hands"]) == 3 for seen in cy.process.events("team")), "three hands", PATIENCE)
    played = teams()
    assert [len(team) for team in played] == [3, 3]
    photograph("seated")

    for one in people:
        one.do("play")
    wait_all(people, "screen", "ResultScreen", PATIENCE)
    for one in people:
        one.do("hold")
    assert "win together" in photograph("result")
    first = cy["match"]
    bob.do("use Rematch")
    for one in (ann, cy):
        one.do("use Join the rematch")
    wait_all(people, "screen", "LobbyScreen")
    wait_all(people, "people", ["Ann", "Bob", "Cy"])
    photograph("rematch")
    assert teams() == played
    for one in people:
        one.do("use Ready")
    wait_all(people, "screen", "TableScreen", PATIENCE)
    assert cy["match"] != first and teams() == played
    assert not list(tmp_path.glob("*/errors.log"))
