"""Playing by touch, in a real Chromium of a phone's size."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from client.graphics.palette import PLAYER
from core.hexes import grid_of
from net.types.requests import PickSide
from tests.client.phones.phone import SHORT
from tests.page.layout import assert_accessible, assert_fits, pixels_in
from tests.support.phone_browser import LAPTOP, SMALL, TALL, best_move
from tests.support.processes import wait_until

LONG = SHORT._replace(clock=12)


def start(computer, handset, name="Ana", **plan):
    handset.sit(computer.host(**{"options": LONG} | plan).offer().url, name)
    computer.wait_for_seat(name)
    computer.start()
    computer.play_until(lambda: computer.snapshot.acting == computer.seated[name])
    return handset.wait_for_turn()


def _is_alone(planet, match):
    busy = {one["cell"] for one in (*match["moves"], *match["board"]["notes"])}
    return busy.isdisjoint(grid_of(16, 12).neighbours[planet["at"]])


def shown_cards(handset):
    names = re.findall(r'button "(.*?)"', handset.page.get_by_role("group", name="Cards").aria_snapshot())
    kinds = {kind["title"]: kind["card"] for kind in handset.view()["match"]["hand"]["kinds"]}
    return Counter({kinds[name.partition(" ×")[0]]: int(name.partition(" ×")[2] or 1) for name in names})


def test_a_first_turn_with_an_undo_and_a_card(computer, handsets):
    ana, name = handsets(), "<b>Ana</b>"
    match, page = start(computer, ana, name), ana.page
    home, board = computer.seated[name], match["board"]
    expect(page.locator(".player.you bdi")).to_have_text(name)
    assert shown_cards(ana) == Counter(computer.snapshot.hands[home])

    target = next(move["cell"] for move in match["moves"] if move["after"]["heading"] == 0)
    at, sent = ana.place_of(board, target), len(ana.commands)
    before = pixels_in(ana, PLAYER[home], at, 14)
    ana.tap_hex(board, target)
    expect(page.get_by_role("region", name="Preview")).to_contain_text("Lift off")
    assert pixels_in(ana, PLAYER[home], at, 14) > before + 30, "the ship is shown where it would end"
    assert len(ana.commands) == sent, "a preview needs no request"
    assert_accessible(ana)
    assert ana.step(lambda: ana.use(ana.button("Confirm")))["board"]["ships"][match["ship"]]["at"] == target
    assert ana.step(lambda: ana.use(ana.button("Undo")))["board"] == board
    match = ana.move(match, target)

    kind = next(kind for kind in match["hand"]["kinds"] if kind["aimed"] and kind["card"] in shown_cards(ana))
    ana.use(ana.button(kind["title"]))
    expect(page.locator(".prompt")).to_contain_text(kind["effect"])
    assert not any('"card"' in command for command in ana.commands), "nor does picking a card up"
    spot = next(spot % 192 for spot in range(target + 1, 400) if spot % 192 not in kind["closed"])
    ana.tap_hex(board, spot)
    ana.use(ana.button("Face north-west"))
    assert_fits(ana)
    ana.draft(ana.step(lambda: ana.use(ana.button("Place"))))
    ana.end_turn()
    computer.wait_until(lambda: computer.snapshot.state.board.cards)
    assert computer.snapshot.state.board.cards == ((spot, kind["card"], 4),)
    assert computer.snapshot.state.ships[match["fleet"][0]["number"]].at == target
    assert shown_cards(ana) == Counter(computer.snapshot.hands[home])

    site, _, fragment = page.url.partition("/p#")
    assert all(
        url.startswith(site) and fragment[8:16] not in url.partition("#")[0] + body for url, body in ana.requests
    )
    fetched = Counter(url.rpartition("/")[2].removesuffix(".webp") for url, _ in ana.requests)
    for art in ("barren-1", "barren-2", "barren-3", "wormhole", "pulsar", "blackhole"):
        assert fetched[art] == 1, "whether it is held or not"


def test_pinching_and_dragging_over_the_edge(computer, handsets):
    ana = handsets(TALL)
    match = start(computer, ana)
    zoom, _, _, x, y, *_ = ana.framing()
    assert zoom * 50.2 >= 44, "a hex is large enough to tap"
    ana.drag([(x - 40, y), (x + 40, y)], [(x - 60, y), (x + 60, y)])
    assert ana.framing()[0] == pytest.approx(1.5 * zoom, rel=0.02)

    home = match["board"]["ships"][match["ship"]]["at"]
    for _ in range(6):  # Further than the board is wide, or high.
        ana.drag([(x + 150, y + 150)], [(x - 150, y - 150)])
    expect(ana.page.locator(".offer")).to_have_count(0)
    assert pixels_in(ana, PLAYER[computer.seated["Ana"]], ana.place_of(match["board"], home)) > 100
    ana.use(ana.button("Whole board"))
    assert ana.framing()[0] * 50.2 * 16 < TALL[0]
    planet = next(planet for planet in match["board"]["planets"] if not planet["owner"] and _is_alone(planet, match))
    across, down = ana.place_of(match["board"], planet["at"])
    ana.page.evaluate("window.clicks = 0; addEventListener('click', () => window.clicks++, true)")
    ana.page.touchscreen.tap(across + 16, down)  # On the next hex, but within a finger's reach.
    expect(ana.page.locator(".offer")).to_contain_text("Unclaimed")
    ana.framing()
    assert ana.page.evaluate("window.clicks") == 0, "a button that appears under the finger would get the click"
    ana.wait_for(lambda view: not view["match"]["preview"]["thinking"])  # The route moves the buttons.
    ana.use(ana.button("Cancel"))
    ana.use(ana.button("Centre ship"))
    assert ana.place_of(match["board"], home) == pytest.approx((x, y), abs=1)
    assert ana.move(match)["step"] != match["step"]


def test_a_route_a_queued_turn_and_a_pause(computer, handsets):
    ana = handsets(LAPTOP)
    match, page = start(computer, ana), ana.page
    ana.draft(match)
    ana.end_turn()
    match = ana.wait_for(lambda view: view["match"]["mode"] == "planning")["match"]
    for planet in (planet for planet in match["board"]["planets"] if not planet["owner"]):
        ana.tap_hex(match["board"], planet["at"])
        view = ana.wait_for(lambda view: (found := view["match"]["preview"]) and not found["thinking"])
        if len(view["match"]["preview"]["route"]) > 2:
            break
    assert_fits(ana)
    match = ana.draft(ana.step(lambda: ana.use(ana.button("Fly route"))))
    expect(page.locator("#layer-plans .order")).to_have_count(1)
    ana.step(lambda: ana.use(ana.button("Queue turn")))
    turns = len(computer.snapshot.turns)
    computer.play_own_turn()
    computer.wait_until(lambda: len(computer.snapshot.turns) == turns + 2)

    ana.step(lambda: ana.use(ana.button("End orders")))
    ana.use(ana.button("Menu"))
    ana.use(ana.button("Pause"))
    computer.wait_until(lambda: computer.snapshot.paused_at is not None)
    expect(page.get_by_role("heading", level=1)).to_have_text("Paused")
    ana.use(page.locator(".prompt button"))
    computer.wait_until(lambda: computer.snapshot.paused_at is None)


def test_three_against_three_in_german(computer, handsets):
    ana = handsets(language="de-DE")
    page = ana.page
    computer.host(options=LONG._replace(teams=2), bots=("random",) * 3, timer=600)
    partner = computer.seat("Bartholomäus")
    ana.sit(computer.offer().url, "Ana")
    computer.wait_for_seat("Ana")
    homes = computer.seated
    sides = {homes["Ana"]: 0, homes["Bartholomäus"]: 0, homes["Host"]: 0}
    for seat in computer.snapshot.seats:
        computer.session.send(PickSide(seat.home, sides.get(seat.home, 1)))
    computer.wait_until(lambda: {seat.home for seat in computer.snapshot.seats if seat.side == 0} == set(sides))
    expect(page.locator(".place")).to_have_count(6)
    assert page.locator("html").get_attribute("lang") == "de"
    assert_accessible(ana)
    computer.start(partner)
    computer.play_until(lambda: computer.snapshot.acting == homes["Ana"], partner)
    match = ana.wait_for_turn()
    expect(page.get_by_role("heading", level=1)).to_have_text("Dein Zug")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"\d:\d\d"))
    cards = page.locator(".partner", has_text="Bartholomäus").locator(".face")
    expect(cards).to_have_count(len(computer.snapshot.hands[homes["Bartholomäus"]]))

    partner.do("ship", number=partner.look()["match"]["fleet"][0]["number"])
    partner.move()
    expect(page.locator(f"#layer-plans .{homes['Bartholomäus']} .flight")).to_have_count(1)
    for width, height in ((667, 330), SMALL):
        page.set_viewport_size({"width": width, "height": height})
        wait_until(lambda width=width: page.evaluate("innerWidth") == width, "the page to turn")
        assert_fits(ana)
    assert_accessible(ana)
    target = best_move(match)["cell"]
    ana.tap_hex(match["board"], target)
    expect(page.locator(".gist button")).to_have_count(2)
    assert_fits(ana)
    ana.use(".gist button >> nth=0")
    partner.wait_for(lambda view: view["match"]["marks"]["pins"] == [{"home": homes["Ana"], "cell": target}])
