"""Spectators, and others who connect without a seat."""

from dataclasses import replace

from net.types.requests import Join, Say
from net.types.snapshots import Phase
from net.wire.messages import SignedEntry
from tests.net.simulator import cheat
from tests.net.simulator.cheat import raw_frame
from tests.net.simulator.machine import Machine
from tests.net.simulator.network import Network
from tests.net.simulator.party import finish, get_ready, guest, host, lobby, match, writer_first


def test_a_late_spectator_catches_up_sees_no_hand_and_outlasts_the_peer_it_came_by():
    network, machines = match(3, patience=1)
    for _ in range(5):
        writer_first(machines)[0].take_turn()
        network.run(1)
    seen = (watcher := guest(machines[0], "Watcher", watching=True)).seen
    assert seen.spectating and seen.resumed and not seen.hands and seen.turns == machines[0].seen.turns
    machines[0].crash()
    machines[1].votes = machines[2].votes = True
    finish([*machines[1:], watcher])
    assert watcher.seen.replay and not watcher.disk.journals()


def test_a_listed_match_is_reached_through_any_of_its_peers():
    network, (sleeper, _) = match(2)
    advert, sleeper.asleep = replace(sleeper.advert, addresses=(sleeper.address,)), True
    watcher = Machine(network, "Watcher").start(Join(advert, (), ""))
    network.run(2)
    assert watcher.is_in(Phase.PLAYING)


def test_a_spectator_waits_in_the_lobby_and_sees_the_match_start():
    _, machines = lobby(2)
    watcher = guest(machines[0], "Watcher", watching=True)
    assert watcher.is_in(Phase.LOBBY) and len(watcher.seen.seats) == 2
    watcher.ask(Say("psst"))
    get_ready(machines)
    finish([*machines, watcher])
    assert not watcher.seen.resumed and "psst" not in machines[0].heard


def test_spectators_are_capped_or_barred_but_a_player_always_gets_back_in():
    _, (opener, player) = match(2)
    player.crash()
    watchers = [guest(opener, f"Watcher {number}", watching=True) for number in range(9)]
    opener.network.run(10)
    assert [watcher.is_in(Phase.PLAYING) for watcher in watchers] == [True] * 8 + [False]
    assert "more spectators" in watchers[-1].trouble
    finish([opener, player.resume()])
    _, (private, _) = match(2, spectators=False)
    assert "does not let spectators in" in guest(private, "Watcher", watching=True).trouble


def spectators_at(machine):
    return len(machine.peer.links.by_key.keys() - set(machine.log.genesis.roster))


def test_spectators_who_all_come_to_one_player_spread_until_every_peer_is_full():
    network, players = match(2)
    for player in players:
        player.advertise = lambda advert: None
        player.advert = None
    watchers = [guest(players[0], f"Watcher {number}", watching=True) for number in range(17)]
    network.run(10)
    assert [watcher.is_in(Phase.PLAYING) for watcher in watchers] == [True] * 16 + [False]
    assert list(map(spectators_at, players)) == [8, 8] and "more spectators" in watchers[-1].trouble
    finish([*players, watchers[0], watchers[15]])


def test_all_who_watch_a_lobby_see_its_match():
    _, players = lobby(3)
    watchers = [guest(players[0], f"Watcher {number}", watching=True) for number in range(10)]
    get_ready(players)
    players[0].network.run(12)
    assert all(watcher.is_in(Phase.PLAYING) for watcher in watchers) and sum(map(spectators_at, players)) == 10
    finish([*players, *watchers[7:]])


def test_a_spectator_whose_peer_is_cut_off_follows_the_others():
    network, (lone, *others) = match(3, patience=1)
    watcher = guest(lone, "Watcher", watching=True)
    network.cut([lone], others)
    for player in others:
        player.votes = lone.plays = True
    finish([*others, watcher])


def test_a_spectator_that_floods_and_never_reads_costs_little_and_is_closed():
    network, machines = match(2)
    opener = machines[0]
    watcher = guest(opener, "Watcher", watching=True)
    link, flooding = cheat.link_between(opener, watcher), cheat.link_between(watcher, opener)
    watcher.asleep = True
    from_the_start = raw_frame("have", opener.log.genesis.id, 0, [])
    flooding.write(from_the_start * 5000)
    network.run(10)
    unread = len(link.decrypted + link.inbox) + sum(len(data) for _, data in link.wire.arriving)
    assert 5000 - unread // len(from_the_start) <= 50 * 11
    assert link.wire.queued() < 64 << 10
    finish(machines)
    network.run_until(lambda: link.closed, 200)


def test_a_link_with_a_mebibyte_queued_is_closed():
    _, (opener, player) = match(2)
    link = cheat.link_between(opener, player)
    opener.handle(lambda peer: link.send(SignedEntry(bytes(2 << 20), bytes(64))))
    assert link.closed


def crowd(target, address, count):
    """Connections that never say anything."""
    idler = Machine(target.network, "Idler")
    idler.address = address
    for _ in range(count):
        _, theirs = target.network.connect(idler, target)
        target.handle(lambda peer, wire=theirs: peer.links.connected(wire, None))


def test_idle_connections_cannot_keep_a_player_from_joining_or_rejoining():
    network = Network()
    opener = host(network)
    network.longest_delay = 0.5

    def keep_crowding():
        crowd(opener, "10.6.6.6", 20)
        assert sum(wire.open and wire.host == "10.6.6.6" for wire in network.wires) <= 16
        network.later(0.2, keep_crowding)

    keep_crowding()
    player = guest(opener, "Player 2")
    get_ready([opener, player])
    network.run_until(lambda: player.is_in(Phase.PLAYING), 20)
    player.crash()
    player.resume()
    network.run_until(lambda: cheat.link_between(player, opener), 5)


def test_a_silent_stranger_gets_five_seconds():
    opener = host(Network())
    crowd(opener, "10.6.6.6", 1)
    _, wire = opener.network.wires
    opener.network.run(4.5)
    assert wire.open
    opener.network.run(1.5)
    assert not wire.open


def test_a_lobby_full_of_onlookers_still_seats_a_player():
    opener = host(Network())
    for number in range(14):
        guest(opener, f"Watcher {number}", watching=True)
    assert len(opener.peer.links.by_key) == 12
    assert guest(opener, "Player 2").is_in(Phase.LOBBY)
