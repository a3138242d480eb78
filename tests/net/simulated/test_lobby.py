from dataclasses import replace

import pytest

from client.text.reasons import sentence
from core.options import Options
from net.links import manager
from net.links.link import Link
from net.types.reasons import Remedy
from net.types.requests import Follow, Join, PlayAgain, Remove, Say, SetBot, SetPassword, SetRules, Sit
from net.types.snapshots import Human, Phase
from net.wire.handshake import DIALLER, LISTENER
from net.wire.messages import Begin, LobbyUpdate
from tests.net.simulator import cheat
from tests.net.simulator.cheat import raw_frame
from tests.net.simulator.machine import PORT, Machine
from tests.net.simulator.network import Network
from tests.net.simulator.party import finish, get_ready, guest, host, lobby, match


def seating(machine):
    return [(seat.name, seat.home) for seat in machine.seen.seats]


def test_players_get_the_home_they_want_or_a_free_one_and_distinct_names():
    network = Network()
    opener = host(network, humans=(Human("Player\x1b\u202e", "Vora"),))
    second = guest(opener, "Player", home="Vora")
    third = guest(opener, "Player 3", home="Nexar")
    assert seating(second) == [("Player", "Vora"), ("Player 2", "Zarv"), ("Player 3", "Nexar")]
    third.ask(Sit((Human("Player 3", "Zarv"), Human("Player 4"))))
    network.run(1)
    assert seating(opener)[2:] == [("Player 3", "Nexar"), ("Player 4", "Cyra")]
    assert guest(opener, "Player 5").trouble == "That game has no room for you."
    second.quit()
    network.run(1)
    assert len(third.seen.seats) == 3 and "Player 2 left." in third.heard


def test_each_bot_goes_to_the_computer_with_the_fewest_seats():
    network, (opener, player) = lobby(2, bots=("easy",))
    opener.ask(SetBot("Vora", "random"))
    opener.ask(SetBot("Zarv", "easy"))
    player.ask(Remove("Vora"))
    network.run(1)
    assert [(seat.bot, seat.holder) for seat in player.seen.seats[2:]] == [("easy", "Player 1"), ("random", "Player 2")]


def test_readiness_survives_a_newcomer_but_not_a_change_of_rules():
    network, (opener, player) = lobby(2)
    get_ready([player])
    newcomer = guest(opener, "Player 3")
    network.run(1)
    assert [seat.ready for seat in newcomer.seen.seats] == [False, True, False]
    opener.ask(SetRules(Options(clock=3), 0))
    get_ready([opener])
    network.run(1)
    get_ready([newcomer])
    network.run(5)
    assert player.is_in(Phase.LOBBY) and sentence(player.seen.unready_reason) == "The house rules changed."
    get_ready([player])
    finish([opener, player, newcomer])
    assert player.seen.state.options.clock == 3


@pytest.mark.parametrize(
    ("forge", "reason"),
    [
        (lambda draft: Begin(replace(draft, options=Options(clock=99)).value), "never agreed"),
        (lambda draft: Begin(replace(draft, lobby=bytes(16)).value), "of another game"),
        (lambda draft: Begin(replace(draft, roster=(bytes(32), draft.roster[1])).value), "of another game"),
        (lambda draft: LobbyUpdate(replace(draft, roster=draft.roster[::-1]).value, (), (0, 0)), "not the opener's"),
    ],
)
def test_a_guest_refuses_a_genesis_or_draft_that_is_not_its_lobbys(forge, reason, caplog):
    network, (opener, player) = lobby(2)
    get_ready([player])
    network.run(1)
    cheat.send(opener, forge(opener.peer.links.state._draft).frame, player)
    assert player.is_in(Phase.LOBBY) and not player.disk.journals() and reason in caplog.text


@pytest.mark.parametrize(
    ("role", "forged", "reason"),
    [
        (DIALLER, {"signature": bytes(64)}, "signature is wrong"),
        (LISTENER, {"signature": bytes(64)}, "signature is wrong"),
    ],
)
def test_a_false_handshake_gives_no_link(role, forged, reason, monkeypatch, caplog):
    real = manager.own_auth
    monkeypatch.setattr(manager, "own_auth", lambda *parts: replace(real(*parts), **forged if parts[2] == role else {}))
    assert guest(host(Network()), "Player 2").is_in(Phase.CLOSED) and reason in caplog.text


def test_a_frame_of_a_later_version_is_skipped_in_every_state():
    network, machines = lobby(2)
    for phase in (Phase.LOBBY, Phase.PLAYING):
        for sender, receiver in (machines, machines[::-1]):
            link = cheat.link_between(receiver, sender)
            cheat.send(sender, raw_frame("later", 1, [b"x"]), receiver)
            assert receiver.is_in(phase) and not link.closed and not link.decrypted
        get_ready(machines)
        network.run(5)
    finish(machines)


def test_the_password(monkeypatch):
    sent, write = [], Link.write
    monkeypatch.setattr(Link, "write", lambda link, frames: sent.append(frames) or write(link, frames))
    network = Network()
    opener = host(network, password="caf\u00e9")
    began = network.now
    wrong = guest(opener, "Player 2", password="cafe")
    assert network.now - began >= 1 and (wrong.trouble, wrong.remedies) == ("Wrong password.", (Remedy.PASSWORD,))
    missing = guest(opener, "Watcher", watching=True)
    assert (missing.trouble, missing.remedies) == ("This game needs a password.", (Remedy.PASSWORD,))
    assert sent and not [frames for frames in sent if b"Player 1" in frames]
    assert guest(opener, "Player 2", password="cafe\u0301").is_in(Phase.LOBBY) and opener.advert.locked


def test_those_seated_before_the_password_stay_and_can_rejoin():
    network = Network()
    opener = host(network)
    early = guest(opener, "Player 2")
    opener.ask(SetPassword("sesame"))
    late = guest(opener, "Player 3", password="sesame")
    get_ready([opener, early, late])
    network.run(5)
    assert guest(early, "Watcher", watching=True).is_in(Phase.CLOSED)
    early.crash()
    early.resume()
    finish([opener, early, late])


def test_a_removed_player_cannot_come_back():
    network, (opener, pest) = lobby(2)
    opener.ask(Remove("Cyra"))
    network.run(1)
    assert pest.trouble == "The host removed you from this game." and len(opener.seen.seats) == 1
    pest.crash()
    pest.start(Join(opener.address, (Human("Someone else"),), ""))
    network.run(2)
    assert pest.trouble == "The host removed you from this game."


@pytest.mark.parametrize(
    ("going", "sentence"), [(Machine.quit, "The host closed the lobby."), (Machine.crash, "to the host was lost")]
)
def test_the_lobby_closes_with_its_opener(going, sentence):
    network, (opener, player) = lobby(2)
    going(opener)
    network.run(20)
    assert player.is_in(Phase.CLOSED) and sentence in player.trouble


def test_a_guest_whose_connection_breaks_gets_its_seat_back():
    network, (opener, player) = lobby(2)
    player.ask(Sit((Human("Player 2", "Vora"),)))
    get_ready([player])
    network.run(1)
    cheat.link_between(opener, player).wire.snap()
    network.run(4)
    assert seating(opener)[1] == ("Player 2", "Vora") and opener.seen.seats[1].ready


def test_another_version_is_refused_showing_both(monkeypatch):
    real = manager.own_hello
    monkeypatch.setattr(manager, "own_hello", lambda *parts: replace(real(*parts), link_version=2))
    player = guest(host(Network()), "Player 2")
    assert "version 2 (" in player.trouble and "yours is 3 (" in player.trouble and "Share the game" in player.detail


def test_dead_addresses_in_an_advert_cost_no_time_and_two_live_ones_do_no_harm():
    network = Network()
    opener = host(network)
    advert = replace(opener.advert, addresses=("172.17.0.1", "192.168.56.1", opener.address))
    player = Machine(network, "Player 2").start(Join(advert, (Human("Player 2"),), ""))
    network.run(0.5)
    assert player.is_in(Phase.LOBBY)
    network.run(20)
    get_ready([opener, player])
    finish([opener, player])


@pytest.mark.parametrize(
    ("typed", "words"),
    [("10.0.0.1:5", "refused"), ("10.0.0.77", "timed out"), ("1.2.3", "four numbers"), (f" 10.0.0.1 : {PORT} ", "")],
)
def test_failures_to_connect_are_told_apart(typed, words):
    network = Network()
    host(network)
    player = Machine(network, "Player 2").start(Join(typed, (Human("Player 2"),), ""))
    network.run(8)
    assert words in player.trouble and player.is_in(Phase.CLOSED if words else Phase.LOBBY)


def test_an_unwritable_folder_is_explained_before_anyone_waits_for_us():
    network = Network()
    opener, player = host(network), Machine(network, "Player 2")
    player.disk.full = True
    player.start(Join(opener.address, (Human("Player 2"),), ""))
    assert player.is_in(Phase.CLOSED) and "data folder" in player.trouble


def test_chat_is_cleaned_named_and_limited_in_lobby_and_match():
    network, (opener, player) = lobby(2)
    for place in ("lobby", "match"):
        for number in range(9):
            player.ask(Say(f"{place}\x1b {number}"))
        network.run(10)
        lines = [(line.name, line.home, line.text) for line in opener.seen.chat if line.text.startswith(place)]
        assert lines == [("Player 2", "Cyra", f"{place} {number}") for number in range(5)]
        get_ready([opener, player])
        network.run(10)
    flood = b"".join(cheat.forge_notice(player, "chat", [bytes([n]) * 8, "flood"]).message.frame for n in range(50))
    cheat.send(player, flood, opener)
    assert opener.heard.count("flood") == 5
    assert b"flood" not in b"".join(opener.disk.files.values())


def test_a_rematch_keeps_seats_rules_and_password_and_takes_the_spectator_along():
    network, players = match(3, bots=("easy",), password="sesame", timer=45)
    watcher = guest(players[0], "Watcher", password="sesame", watching=True)
    finish([*players, watcher])
    before = players[0].seen
    players[1].ask(PlayAgain())
    network.run(12)
    assert players[0].trouble == "Player 2 has opened a rematch." and watcher.remedies == (Remedy.FOLLOW,)
    for machine, click in ((players[0], Follow()), (players[2], PlayAgain()), (watcher, Follow())):
        machine.ask(click)
    network.run(2)
    after = players[2].seen
    assert sorted(seating(players[2])) == sorted((seat.name, seat.home) for seat in before.seats)
    assert (after.options, after.timer, after.locked, after.continued) == (before.options, 45, True, False)
    assert guest(players[1], "Stranger").remedies == (Remedy.PASSWORD,)
    assert guest(players[1], "Friend", password="sesame", watching=True).is_in(Phase.LOBBY)
    get_ready(players)
    finish([*players, watcher])
    assert watcher.seen.match_id != before.match_id


def test_a_match_does_not_start_because_the_last_guest_fell_asleep():
    network, players = lobby(3, least_seats=2)
    get_ready(players[:2])
    players[2].asleep = True
    network.run(40)
    assert all(machine.is_in(Phase.LOBBY) for machine in players[:2])
    assert sentence(players[0].seen.unready_reason) == "Player 3 left."
    players[2].wake()
    network.run_until(lambda: len(players[0].seen.seats) == 3, 20)
    get_ready(players)
    finish(players)
