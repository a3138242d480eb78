"""What happens on the page while others play, and what it says when it has no seat."""

import re

import pytest
from playwright.sync_api import expect

from core.actions import End, Fly, Land
from core.notation.read_position import read_position
from net import connect
from net.types.requests import LobbyPlan, Play
from net.types.snapshots import Human
from tests.page.layout import assert_accessible, assert_fits
from tests.support.phone_browser import TALL

# Zarv is about to land on Cyra's home. Cyra can reach a planet through a wormhole and a pulsar.
RAID = {
    "options": {"deck": "double", "clock": 1},
    "round": 5,
    "planets": [{"at": [2, 8], "home": "Zarv"}, {"at": [6, 2], "home": "Cyra"}, {"at": [12, 6]}, {"at": [6, 10]}],
    "ships": [
        {"owner": "Zarv", "at": [4, 2], "speed": 2, "dir": "E"},
        {"owner": "Cyra", "at": [2, 3], "speed": 4, "dir": "E", "fuel": 4},
    ],
    "cards": [
        *({"at": at, "card": "wormhole"} for at in ([3, 3], [10, 8], [13, 2])),
        {"at": [11, 8], "card": "pulsar"},
    ],
}
NOTICE_EFFECTS = """() => new MutationObserver(() => window.effects = true)
    .observe(document.getElementById("layer-effect"), {childList: true})"""


def seat_at_the_raid(computer, handset, *ships):
    start = read_position(RAID | {"ships": [*RAID["ships"], *ships]})
    plan = LobbyPlan("Test", (Human("Host", "Zarv"),), start=start)
    handset.sit(computer.enter(connect.open_lobby(computer.config, plan)).offer().url, "Ana")
    computer.wait_for_seat("Ana")
    computer.start()
    expect(handset.page.get_by_role("img", name="The board")).to_be_visible()


def raid(computer):
    computer.session.send(Play((Fly(0, 2, 0), Land(), End())))


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_capture_is_told_and_moves_only_if_that_is_welcome(computer, handsets, motion):
    ana = handsets(TALL, motion=motion)
    seat_at_the_raid(computer, ana)
    ana.page.evaluate(NOTICE_EFFECTS)
    raid(computer)
    ana.wait_for_news("great: Host captured your home!")
    assert_fits(ana)
    ana.wait_for_turn()
    assert ana.page.evaluate("window.effects === true") == (motion != "reduce")
    expect(ana.page.locator("#layer-effect > *")).to_have_count(0)


def test_refuelling_to_a_level_and_then_flying_by_wormhole_and_pulsar_instead(computer, handsets):
    ana = handsets(TALL)
    seat_at_the_raid(computer, ana, {"owner": "Cyra", "at": [6, 10], "fuel": 2})
    raid(computer)
    board = ana.wait_for_turn()["board"]
    ana.step(lambda: ana.use(ana.button("Refuel turn")))
    ana.use(ana.button("More fuel"))
    expect(ana.page.get_by_role("status")).to_have_text("Refuel to 4")
    assert_fits(ana)
    match = ana.step(lambda: ana.use(ana.button("Cancel refuel")))
    for column, row in ((3, 3), (10, 8), (12, 6)):
        if column == 10:
            assert ana.framing()[0] < 0.5, "every way out is in sight"
        match = ana.move(match, row * board["columns"] + column)
        assert_fits(ana)
    assert match["board"]["planets"][2]["owner"] == "Cyra"


def test_a_watcher_sees_the_table_and_no_card(computer, handsets):
    ana, watcher = handsets(), handsets()
    seat_at_the_raid(computer, ana)
    computer.phones.watch(True)
    watcher.page.goto(computer.wait_until(lambda: computer.phones.status().watch_url))
    expect(watcher.page.get_by_role("region", name="Score")).to_contain_text("Ana")
    raid(computer)
    watcher.wait_for_news("Host captured Ana's home!")
    expect(watcher.page.locator(".card, .ship")).to_have_count(0)
    assert_accessible(watcher)
    ana.draft(ana.wait_for_turn())
    ana.end_turn()
    for handset in (ana, watcher):
        expect(handset.page.get_by_role("heading", level=1)).to_have_text("Host wins")
    ana.page.set_viewport_size({"width": 360, "height": 400})  # As if six had played.
    expect(ana.button("Rematch")).to_be_in_viewport(ratio=1)


def test_an_address_that_gives_no_seat_says_why(computer, handsets):
    offer, ana, late = computer.host().offer(), handsets(), handsets()
    slip = "1" if offer.url[-3] == "0" else "0"
    late.page.goto(f"{offer.url[:-3]}{slip}{offer.url[-2:]}")
    expect(late.page.get_by_role("main")).to_contain_text("This address is not complete")
    site, _, typed = offer.short_url.partition("#")
    ana.sit(f"http://{site.removeprefix('http://')}#{typed.upper().replace('0', 'O')}", "Ana")
    computer.wait_for_seat("Ana")
    late.page.goto(ana.page.url)
    expect(late.page.get_by_role("main")).to_contain_text(re.compile("another", re.IGNORECASE))
    expect(ana.page.get_by_role("listitem").first).to_be_visible()
    computer.phones.add()  # Or the server would stop two seconds after the last seat has gone.
    computer.phones.withdraw(offer.id)
    expect(ana.page.get_by_role("listitem")).to_have_count(0)
    expect(ana.page.locator(".remark")).to_have_count(0)


def test_leaving_is_in_the_menu(computer, handsets):
    ana = handsets()
    ana.sit(computer.host().offer().url, "Ana")
    computer.wait_for_seat("Ana")
    assert ana.view()["screen"] == "lobby" and ana.button("Leave").count() == 0
    ana.use(ana.button("Menu"))
    ana.use(ana.button("Leave"))
    computer.wait_until(lambda: list(computer.seated) == ["Host"])
