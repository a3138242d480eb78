"""The padlock, the spectators and the password, between whole clients on real sockets."""

from dataclasses import replace

import pytest

from client.home.screen import BrowserScreen
from client.lobby import starting
from net.types.adverts import GameAdvert
from net.types.evening import Attend
from net.types.snapshots import Phase
from net.wire.versions import LINK_VERSION
from tests.client import evening_scenes
from tests.client.flows import address_of, enter
from tests.client.staging import PLAIN_NAMES, seats_named, sit_in_lobby


def test_a_spectator_gives_a_new_password_is_seen_by_the_players_and_is_removed_in_mid_match(make_desk):
    host, guest, watcher = make_desk(), make_desk(name="Player 2"), make_desk(name="Ada")
    starting.host(host.app)
    starting.join(guest.app, address_of(host))
    starting.join(watcher.app, address_of(host), watching=True)
    guest.wait_for_text("Watching: Ada")
    host.wait_for_text("Player 2")
    assert not guest.app.control("Padlock")
    host.use("Password")
    enter(host, "sesame")
    watcher.wait_for_text("The host set a new password.")
    guest.wait_until(lambda: not guest.app.control("Spectators"))
    enter(watcher, "sesame")
    for desk in (host, guest, watcher):
        desk.wait_until(lambda desk=desk: desk.app.control("Padlock"))
    assert watcher.app.session.snapshot().spectating
    for desk in (host, guest):
        desk.use("Ready")
    for desk in (host, guest, watcher):
        desk.wait_for_text("Round 1")
        assert desk.app.control("Padlock")
    for desk in (guest, host):
        desk.wait_until(lambda desk=desk: desk.app.control("Spectators"))
        desk.use("Spectators")
        assert "Ada 127.0.0.1" in desk.text
    assert not guest.app.control("Remove spectator 1")
    host.use("Remove spectator 1")
    watcher.wait_for_text("The host removed you")
    guest.wait_until(lambda: len(guest.app.screens) == 1 and not guest.app.control("Spectators"))


def test_a_window_that_was_given_a_password_is_kept_from_an_open_table(make_desk):
    host, guest = make_desk(), make_desk(name="Player 2")
    starting.host(host.app)
    guest.app.show(BrowserScreen(guest.app, password="sesame"))
    guest.use("Address")
    enter(guest, address_of(host))
    guest.wait_for_text("That game has no password")
    host.wait_for_text("HOUSE RULES")
    host.use("Password")
    enter(host, "sesame")
    host.wait_for_text("Locked")
    guest.use("Try again")
    guest.wait_for_text("HOUSE RULES")


def test_the_host_names_the_game_by_clicking_its_title(desk):
    starting.host(desk.app)
    desk.wait_for_text("Player 1's game")
    desk.use("Name of the game")
    enter(desk, "Friday")
    desk.wait_until(lambda: desk.app.session.snapshot().game == "Friday")


@pytest.mark.parametrize("wanted", ["join", "watch"])
def test_the_windows_search_skips_open_games_and_lists_a_private_one_by_its_address(desk, monkeypatch, wanted):
    public = GameAdvert(LINK_VERSION, b"1", b"", "Open", ("Zarv",), 4, 0, "lobby", 0, False, ("10.0.0.1",))
    private, joined = replace(public, lobby=b"2", game="", locked=True, addresses=("10.0.0.2",)), []
    found = {"games": lambda _: (public, private), "problem": lambda _: None, "close": lambda _: None}
    monkeypatch.setattr(starting, "join", lambda app, game, **_: joined.append(game))
    desk.app.show(BrowserScreen(desk.app, wanted, "sesame"))
    desk.screen._discovery = type("Found", (), found)()
    desk.wait(0.05)
    assert joined == [private] and "Private game at 10.0.0.2" in desk.text


@pytest.mark.parametrize("shared", [False, True])
def test_the_room_is_not_told_who_sits_at_a_private_table(desk, shared):
    room = evening_scenes.attend(desk)
    sit_in_lobby(desk, seats_named(PLAIN_NAMES))
    assert room.requests[-1] == Attend(("Player 1",), "waiting")
    session = desk.app.session
    session.change(locked=True, switches=session.now.switches._replace(share_result=shared))
    desk.wait(0.1)
    assert room.requests[-1] == (Attend(("Player 1",), "waiting") if shared else Attend())
    session.change(phase=Phase.CLOSED)
    desk.wait(0.1)
    assert room.requests[-1] == Attend(("Player 1",))
