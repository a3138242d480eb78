"""Three real windows at a private table, and an outsider who tries each of them at every stage."""

import signal

from PIL import Image

from tests.e2e.party import Person, agreed, wait, wait_all
from tests.support.processes import GAME

PASSWORD = "sesame"


def test_a_match_stays_private_through_a_pause_a_crash_a_latecomer_and_a_rematch(lan, make_screen, tmp_path):
    *hosts, latecomers, outsiders = lan(5)
    people = [
        Person(host, tmp_path / name, name, make_screen(960, 600), ("--pace", 0)).arrive()
        for host, name in zip(hosts, ("Ann", "Bob", "Cy"), strict=True)
    ]
    ann, bob, cy = people

    def assert_private(stage, listeners):
        outsider = "--json", "--data-dir", tmp_path / "outsider"
        tries = [outsiders.spawn(*GAME, "watch", one.host.address, *outsider) for one in listeners]
        listing = outsiders.spawn(*GAME, "list", "--wait", 1, *outsider)
        for one in people:
            taken = len(one.process.events("photograph"))
            one.do(f"photograph {tmp_path / f'{stage}-{one.name}.png'}")
            (shown,) = wait(people, lambda one=one, taken=taken: one.process.events("photograph")[taken:], stage)
            with Image.open(tmp_path / f"{stage}-{one.name}.png") as picture:
                x, y = shown["padlock"]
                assert picture.convert("L").getpixel((x, y + 1)) > 200 > 80 > picture.convert("L").getpixel((x, y + 7))
        for attempt in tries:
            assert attempt.wait() == 1 and "needs a password" in attempt.stderr and not attempt.events(), attempt
        listing.wait()
        while not listing.events():
            listing = outsiders.run(*GAME, "list", *outsider)
        assert {(game["game"], game["password"]) for game in listing.events()} == {("Private game", True)}

    # The guests sit down before there is a password, and never type it.
    ann.do("use Host a game", "use Add bot: Vora")
    for guest in (bob, cy):
        guest.do("use Join 1")
    wait_all(people, "seats", 4)
    ann.do("use Password", f"key {' '.join(PASSWORD)}", "key enter")
    wait_all(people, "locked", True)
    assert_private("lobby", [ann])

    for one in people:
        one.do("use Ready")
    wait_all(people, "screen", "TableScreen")
    cy.do("use Menu", "use Pause")
    wait_all(people, "trouble", "paused")
    assert_private("pause", people)

    first_match = bob["match"]
    bob.process.signal(signal.SIGKILL)
    bob.process.wait()
    bob.arrive().do("use Resume")
    wait(people, lambda: (bob["match"], bob["trouble"], bob["screen"]) == (first_match, "paused", "TableScreen"), "Bob")
    assert_private("crash", [bob])

    flags = "--bot", "easy", "--pace", 0, "--name", "Di", "--json", "--data-dir", tmp_path / "Di"
    late = latecomers.spawn(*GAME, "join", bob.host.address, "--password", PASSWORD, *flags)
    for one in people:
        one.do("use Let them in")
    wait_all(people, "people", ["Ann", "Bob", "Cy", "Di"])
    wait_all(people, "screen", "TableScreen")
    wait_all(people, "trouble", "paused")
    assert agreed(people, "continued")
    assert_private("latecomer", people)

    ann.do("use Resume")
    for one in people:
        one.do("play")
    wait_all(people, "screen", "ResultScreen")
    assert late.wait() == 0 and late.events("over")[0]["continued"], late

    bob.do("use Rematch")
    for one in (ann, cy):
        one.do("use Join the rematch")
    wait_all(people, "screen", "LobbyScreen")
    wait_all(people, "people", ["Ann", "Bob", "Cy"])
    assert bob["hosting"]
    assert_private("rematch", [bob])
    friend = outsiders.spawn(*GAME, "watch", bob.host.address, "--password", PASSWORD, *flags[-3:])
    assert friend.wait_event("lobby")["password"]

    assert [one["matches"] for one in people] == [0, 0, 0] and not list(tmp_path.glob("*/evenings/*/*"))
    assert not list(tmp_path.glob("*/errors.log"))
