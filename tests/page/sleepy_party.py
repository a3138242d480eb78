"""A match of one real window and two phones on a LAN, through a locked phone and a crash of the serving game."""

import json
import time
from contextlib import ExitStack, closing

from playwright.sync_api import expect

from tests.e2e.launching import ROBOT, WHOLE_GAME
from tests.support.phone_browser import SMALL, TALL, Handset, chromium
from tests.support.processes import wait_until


def play(lan, screen, playwright, folder, *, locked_seconds, level, rules):
    """Returns the seconds from opening each code to being seated."""
    laptop, *hosts = lan(3)
    data = folder / "data"
    data.mkdir()
    settings = {"version": 2, "name": "Host", "reduced_motion": True, "rules": rules}
    (data / "settings.json").write_text(json.dumps(settings))

    def open_window(script):
        flags = "--data-dir", data, "--json", "--pace", 0
        return laptop.spawn(*ROBOT, f"tests.page.window_host:{script}", *flags, env=screen.env | {"LEVEL": level})

    with ExitStack() as cleanup:
        window, phones, seated_in = open_window("host"), [], []
        for number, (host, size, name) in enumerate(zip(hosts, (SMALL, TALL), ("Ana", "Bo"), strict=True)):
            browser = cleanup.enter_context(chromium(playwright, host, folder))
            phones.append(phone := cleanup.enter_context(closing(Handset(browser, size))))
            url = window.wait_for(lambda number=number: window.events("code")[number:], "a code", WHOLE_GAME)[0]["url"]
            began = time.monotonic()
            phone.sit(url, name)
            expect(phone.page.locator(".you")).to_contain_text(name)
            seated_in.append(time.monotonic() - began)
            assert not phone.page.evaluate("isSecureContext")
        drafted = []

        def finish_turn(phone, match):
            drafted.append(_gist(phone.view()["you"], phone.draft(match)))
            phone.end_turn()

        for _ in phones:
            finish_turn(*_next_to_move(phones))
        sleeper, match = _next_to_move(phones)
        planner = next(phone for phone in phones if phone is not sleeper)
        plan = _plan_a_move(planner)
        draft = _place_a_card(sleeper, sleeper.draft(match), away_from=plan["marks"]["planned"][0])
        pictures = [_picture(phone) for phone in (sleeper, planner)]

        wakes_at, sleepers_host = time.monotonic() + locked_seconds, hosts[phones.index(sleeper)]
        sleeper.freeze(True)
        sleepers_host.unplug()
        window.kill()
        expect(planner.page.locator(".remark")).to_contain_text("Your seat and your turn are kept")
        window = open_window("resume")
        expect(planner.page.locator(".remark")).to_have_count(0, timeout=1000 * WHOLE_GAME)
        planner.page.reload()
        wait_until(
            lambda: _picture(planner) == pictures[1], lambda: f"{pictures[1]}, not {_picture(planner)}", every=0.3
        )
        time.sleep(max(0, wakes_at - time.monotonic()))
        sleepers_host.plug()
        sleeper.freeze(False)

        assert sleeper.wait_for_turn()["board"] == draft["board"]
        expect(sleeper.page.locator(".remark")).to_have_count(0)
        assert _picture(sleeper) == pictures[0]
        finish_turn(sleeper, draft)
        phone, match = _next_to_move(phones)
        own = [row["number"] for row in plan["fleet"]]
        assert phone is planner and all(match["board"]["ships"][n] == plan["board"]["ships"][n] for n in own)
        while match:
            finish_turn(phone, match)
            phone, match = _next_to_move(phones)

        played = window.wait_event("result", WHOLE_GAME)["turns"]
        homes = {phone.view()["you"] for phone in phones}
        assert [turn for turn in played if turn["home"] in homes] == drafted
        for phone in phones:
            expect(phone.page.locator(".result .place")).to_have_count(3)
    return seated_in


def _next_to_move(phones):
    """That phone and its match, which is None when it is over."""

    def find():
        views = [(phone, phone.view()) for phone in phones]
        return [phone for phone, view in views if view["result"] or (view["match"] or {}).get("mode") == "drafting"]

    phone = wait_until(find, "a phone's turn", WHOLE_GAME, every=0.25)[0]
    return phone, phone.wait_for_turn()


def _gist(home, match):
    board = match["board"]
    return {"home": home, "ships": [ship["at"] for ship in board["ships"]], "cards": len(board["cards"])}


def _picture(phone):
    """Where the page has drawn the ships and the cards, and the hand."""
    drawn = phone.page.locator("#layer-ships g:has(> .letter), #layer-cards > g, .hand .card")
    return drawn.evaluate_all("all => all.map((one) => `${one.textContent} ${one.getAttribute('transform')}`)")


def _plan_a_move(phone):
    phone.use(".ship >> nth=0")
    match = phone.wait_for(lambda view: view["match"]["moves"])["match"]
    return phone.move(match)


def _place_a_card(phone, match, away_from):
    unfit = {cell for kind in match["hand"]["kinds"] for cell in kind["closed"]} | {hop["to"] for hop in away_from}
    phone.use(".card >> nth=0")
    phone.tap_hex(match["board"], next(cell for cell in range(192) if cell not in unfit))
    return phone.step(lambda: phone.use(phone.button("Place")))
