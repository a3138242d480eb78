"""Real windows and phone-sized browsers in the evening. It takes minutes, so its name keeps it out of the default run.

python3 scripts/run.py test -n0 -s tests/page/evening_with_phones.py
"""

from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from tests.e2e.party import Person, wait, wait_all
from tests.e2e.whole_evening import HEAT, Bot
from tests.support.phone_browser import Handset, chromium


@pytest.fixture
def party(lan, make_screen, playwright, tmp_path):
    """Olga's window, three phones and three spare hosts."""
    laptop, wifi, *hosts = lan(5)
    olga = Person(laptop, tmp_path / "Olga", "Olga", make_screen(1280, 720), ("--pace", 0)).arrive()
    with ExitStack() as cleanup:
        browser = cleanup.enter_context(chromium(playwright, wifi, tmp_path))
        yield olga, [cleanup.enter_context(closing(Handset(browser))) for _ in range(3)], hosts
    assert not list(tmp_path.glob("*/errors.log"))
    print(f"Pictures are in {tmp_path}")


@pytest.mark.timeout(3 * HEAT)
def test_a_televisions_phones_play_an_evening_through_two_crashes(party, make_screen, tmp_path):
    olga, (ana, bo, watcher), hosts = party
    olga.do("use Organise an evening", "use heats: 1", "use Invite everyone", "use At this computer")
    for phone, name in ((ana, "Ana"), (bo, "Bo")):
        _add(olga, "Add a phone", phone, name)
    olga.do("use Sit out", "key escape")
    for host, name in zip(hosts, ("Eve", "Fay"), strict=False):
        Bot(host, tmp_path / name, name).run("join", "--evening")
    wall = Person(hosts[2], tmp_path / "Wall", "Wall", make_screen(960, 540), ("watch", "--projector")).arrive()
    watcher.page.goto(wait([wall], lambda: wall["watch"], "the projector's code"))
    wait_all([olga], "here", ["Ana", "Bo", "Eve", "Fay"])
    olga.do("use Start heat 1")
    expect(watcher.page.locator(".evening")).to_contain_text("Heat 1, table 1")
    _photograph(tmp_path / "drawn", olga, wall, ana, watcher)

    ana.use(ana.button("Join table 1"))
    expect(bo.page.locator(".you")).to_contain_text("Olga's computer sees its cards")
    _photograph(tmp_path / "lobby", olga, bo)
    bo.use(bo.button("Ready"))
    _play_until(lambda: (olga["turns"] or 0) > 3, olga, ana, bo)
    watcher.wait_for(lambda view: view["match"])
    _photograph(tmp_path / "heat", olga, wall, ana, watcher)
    olga.process.kill()
    olga.arrive()
    ana.use(ana.button("Join table 1"))
    _play_until(lambda: olga["heat"] == 2 and olga["phase"] == "OVER", olga, ana, bo)
    _photograph(tmp_path / "result", olga, wall, ana, watcher)

    olga.process.kill()
    expect(bo.page.locator(".remark")).to_contain_text("Reconnecting")
    olga.arrive()
    expect(bo.page.locator(".remark")).to_have_count(0)
    bo.use(bo.button("Join the final"))
    ana.use(ana.button("Ready"))
    _play_until(lambda: olga["podium"], olga, ana, bo)
    wait_all([wall], "standings", olga["standings"])
    assert sorted(row[1:3] for row in wall["standings"]) == [[name, 2] for name in ("Ana", "Bo", "Eve", "Fay")]
    for phone in (ana, bo, watcher):
        expect(phone.page.locator(".evening .next")).to_contain_text(wall["podium"][0][1])
    _photograph(tmp_path / "podium", olga, wall, ana, watcher)


@pytest.mark.timeout(HEAT)
def test_the_phones_at_a_casual_table_are_ranked(party, tmp_path):
    olga, (ana, bo, _), _ = party
    olga.do("use Host a game")
    _add(olga, "Add a phone: Cyra", ana, "Ana")
    _add(olga, "Add a phone: Nexar", bo, "Bo")
    olga.do("use Ready", "play")
    _play_until(lambda: olga["standings"], olga, ana, bo)
    assert sorted(row[1:3] for row in olga["standings"]) == [["Ana", 1], ["Bo", 1], ["Olga", 1]]
    expect(ana.page.locator(".evening tbody tr")).to_have_count(3)
    _photograph(tmp_path / "casual", olga, ana)
    expect(ana.page.locator(".evening tr.you")).to_contain_text("Ana")


def _add(window, control, phone, name):
    window.do(f"use {control}")
    phone.sit(wait([window], lambda: window["codes"], "a code")[0], name)
    wait([window], lambda: window["screen"] != "PhoneCodeOverlay" and not window["codes"], "the code to close")


def _play_until(condition, window, *phones):
    def step():
        for phone in phones:
            if not (view := phone.view())["result"] and (view["match"] or {}).get("mode") == "drafting":
                phone.draft(phone.wait_for_turn())
                phone.end_turn()
        return condition()

    wait([window], step, "the match to get on", HEAT)


def _photograph(stem, *screens):
    for number, one in enumerate(screens):
        path = f"{stem}-{number}.png"
        one.answer(f"photograph {path}") if isinstance(one, Person) else one.page.screenshot(path=path)
