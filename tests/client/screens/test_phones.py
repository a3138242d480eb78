"""The window's side of seats in browsers, with the real server and a client that speaks as the page does."""

import subprocess
import sys

import pytest

from client.lobby import starting
from client.match.screen import TableScreen
from client.table.mode import Mode
from core.bots.levels import plan_turn
from net import connect
from net.types.requests import Play
from net.types.snapshots import Phase
from tests.client import evening_scenes, phone_scenes
from tests.client.flows import address_of
from tests.client.phones.phone import SHORT, Phone


def code_on_show(desk):
    """As a guest would type it."""
    desk.wait_for_text("/p#")
    site, code = desk.text.partition("/p# ")[::2]
    return f"{site.split()[-1]}/p#{code.split()[0]}"


def add_phone(desk, home, name):
    desk.wait_until(lambda: desk.app.control(f"Add a phone: {home}"))
    desk.use(f"Add a phone: {home}")
    phone = Phone(code_on_show(desk)).sit(name)
    desk.wait_until(lambda: len(desk.app.screens) == 1 and desk.app.control(f"New code: {home}"))
    return phone


def start(desk):
    desk.use("Ready")
    desk.wait_until(lambda: isinstance(desk.screen, TableScreen))


def is_refused(phone):
    try:
        return phone.claim()[0] in (404, 503)
    except ConnectionError:  # With no code left, the server has stopped.
        return True


def test_a_guests_phone_is_seated_and_every_computer_says_who_holds_its_hand(make_desk):
    host, guest, watcher = make_desk(name="Ann"), make_desk(name="Bob"), make_desk(name="Cy")
    starting.host(host.app)
    starting.join(guest.app, address_of(host))
    add_phone(guest, "Vora", "Ada")
    starting.join(watcher.app, address_of(host), watching=True)
    guest.use("Sit here: Nexar")
    guest.wait_until(lambda: guest.app.control("Stand up: Nexar"))
    guest.use("Stand up: Nexar")
    for desk in (host, watcher):
        desk.wait_until(lambda desk=desk: len(desk.app.session.snapshot().seats) == 2)
        desk.wait_for_text("Ada Bob's computer sees its cards")
    guest.wait_until(lambda: not guest.app.control("Stand up: Nexar"))
    guest.use("Remove: Vora")
    host.wait_for_text("Bob Connected")


@pytest.mark.parametrize("way", ["Close", "Withdraw the code"])
def test_a_code_that_is_no_longer_on_show_seats_nobody(desk, way):
    starting.host(desk.app)
    seated = add_phone(desk, "Cyra", "Ada")
    for opening in ("Add a phone: Vora", "New code: Cyra"):
        desk.use(opening)
        late = Phone(code_on_show(desk))
        desk.use(way)
        assert late.claim()[0] == 404
    assert seated.look()["name"] == "Ada"


def test_advice_comes_when_no_phone_gets_through_and_a_scanned_code_can_still_be_withdrawn(desk):
    starting.play_solo(desk.app)
    desk.wait_until(lambda: desk.app.control("Add a phone: Vora"))
    desk.use("Add a phone: Vora")
    phone = Phone(code_on_show(desk))
    assert "mobile data" not in desk.text
    desk.wait(46)
    assert f"mobile data off. Then let TCP port {phone.address[1]} through" in desk.text
    phone.claim()
    desk.wait_for_text("Now type a name")
    desk.use("Close")
    assert "A phone is joining" in desk.text
    desk.use("Withdraw the code: Vora")
    assert is_refused(phone)


def test_a_television_shows_no_hand_calls_each_phone_and_has_them_back_after_a_restart(make_desk):
    desk = make_desk(name="Ann")
    starting.host(desk.app, options=SHORT)
    phones = {"Ada": add_phone(desk, "Cyra", "Ada"), "Bob": add_phone(desk, "Vora", "Bob")}
    desk.use("Stand up: Zarv")
    desk.wait_until(lambda: desk.app.control("Sit here: Zarv"))
    start(desk)

    def play_a_turn(desk):
        desk.wait_for_text("it is your turn on your phone")
        seen, view = desk.app.session.snapshot(), desk.screen.view()
        name = next(seat.name for seat in seen.seats if seat.home == seen.acting)
        assert f"{name}, it is your turn" in desk.text and "chime" in desk.sounds
        assert view.mode is Mode.WATCHING and view.only_watches and not view.snapshot.hands
        desk.wait_for_text(f"{name}, your turn")
        phones[name].wait_for(lambda _: phones[name].on_turn, desk.app.tick)
        phones[name].play_turn()
        desk.wait_until(lambda: len(desk.screen.table.match.shown_turns) > len(seen.turns))

    play_a_turn(desk)
    folder = desk.app.config.data_dir
    desk.app.close()
    again = type(desk)(folder, "Ann")
    try:
        starting.resume(again.app, next(folder.glob("matches/*.journal")))
        again.wait_until(lambda: again.app.phones._website.status().port)
        play_a_turn(again)
    finally:
        again.app.close()


def test_one_key_opens_your_own_seat_in_the_browser_and_the_menu_takes_it_back(desk, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)

    def open_page():
        desk.press("f2")
        page = Phone(desk.wait_until(lambda: opened).pop())
        page.claim()
        desk.wait_until(lambda: len(desk.app.screens) == 1)
        return page

    starting.play_solo(desk.app)
    desk.wait_for_text("HOUSE RULES")
    open_page().press("Ready")
    desk.wait_until(lambda: isinstance(desk.screen, TableScreen))
    page = open_page()  # As if the first had been closed.
    page.wait_for(lambda _: page.on_turn, lambda: desk.wait(0.2))
    assert not desk.turn and desk.app.session.snapshot().phase is Phase.PLAYING
    desk.use("Menu")
    desk.use("Phones")
    desk.use(f"Play it here: {desk.app.session.snapshot().acting}")
    desk.use("Close")
    desk.wait_until(lambda: desk.turn)


def test_the_projector_calls_a_phone_at_another_computer_and_lets_any_phone_watch(make_desk):
    host, guest, projector = make_desk(name="Ann"), make_desk(name="Bob"), make_desk(name="")
    starting.host(host.app, options=SHORT)
    starting.join(guest.app, address_of(host))
    add_phone(guest, "Vora", "Ada")
    guest.use("Stand up: Cyra")
    host.wait_until(lambda: [seat.name for seat in host.app.session.snapshot().seats] == ["Ann", "Ada"])
    guest.wait_until(lambda: guest.app.control("Sit here: Cyra"))
    guest.use("Ready")
    start(host)
    guest.wait_until(lambda: isinstance(guest.screen, TableScreen))
    evening_scenes.project(projector, connect.join(projector.app.config, address_of(host), ()), serves=True)
    if (seen := host.app.session.snapshot()).acting:
        host.app.session.send(Play(plan_turn("random", seen.state.with_hand(seen.acting, ()), b"")))
    projector.wait_for_text("Ada, your turn")
    watcher = Phone(projector.wait_until(lambda: projector.app.phones.status().watch_url))
    watcher.claim()
    watcher.wait_for(lambda view: view["match"] or view["buttons"], projector.app.tick)
    projector.press("escape")
    assert is_refused(watcher)


def test_the_code_in_a_real_window_scans(screen, tmp_path):
    command = "-m", "tests.client.photograph", tmp_path, "960x540", "adding_a_phone", "projector_match"
    assert screen.spawn(sys.executable, *command).wait(120) == 0
    scanner = "zbarimg", "--quiet", "--raw", "--nodbus", *sorted(tmp_path.glob("*.png"))
    scanned = subprocess.run(scanner, capture_output=True, text=True).stdout.split()
    assert scanned == [phone_scenes.URL, phone_scenes.WATCHERS_URL]
