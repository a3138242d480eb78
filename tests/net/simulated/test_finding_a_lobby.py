"""Lobbies that move, or fill up, between being listed and being joined."""

from dataclasses import replace

import pytest

from net.types.requests import Join, SetReady
from net.types.snapshots import Human, Phase
from tests.net.simulator.machine import Machine
from tests.net.simulator.network import Network
from tests.net.simulator.party import finish, get_ready, guest, host, lobby


def listed(opener):
    return replace(opener.advert, addresses=(opener.address,))


def test_guests_and_spectators_follow_the_advert_when_the_openers_address_changes():
    network, (opener, player) = lobby(2, password="sesame")
    watcher = guest(opener, "Watcher", password="sesame", watching=True)
    get_ready([player])
    opener.address = "10.0.0.200"
    for wire in network.wires:
        wire.open = False  # Nobody is told: the packets just stop arriving.
    network.run(40)
    assert player.is_in(Phase.LOBBY) and watcher.is_in(Phase.LOBBY) and not player.trouble
    get_ready([opener])
    finish([opener, player, watcher])


def test_a_row_with_an_address_that_has_since_changed_still_leads_in():
    network = Network()
    opener = host(network)
    row, opener.address = listed(opener), "10.0.0.200"
    player = Machine(network, "Player 2").start(Join(row, (Human("Player 2"),)))
    network.run(2)
    assert player.is_in(Phase.LOBBY)


@pytest.mark.parametrize("starts_at_once", [False, True])
def test_players_who_will_take_any_game_each_find_a_seat_until_none_is_left(starts_at_once):
    network = Network()
    openers = [host(network, f"Host {number}", most_seats=2) for number in range(3)]
    host(network, "Private host", password="sesame")
    players = [
        Machine(network, f"Player {number}").start(Join(listed(openers[0]), (Human("Player"),), or_any=True))
        for number in range(4)
    ]
    for _ in range(20):
        for machine in (*openers, *players):
            machine.ask(SetReady(starts_at_once))
        network.run(0.5)
    assert [len(opener.seen.seats) for opener in openers] == [2, 2, 2]
    (left_out,) = [player for player in players if player.is_in(Phase.CLOSED)]
    assert left_out.seen.trouble.reason.code in ("full", "begun")


def test_a_game_that_was_chosen_or_already_entered_is_not_swapped_for_another():
    network = Network()
    opener, other = host(network, most_seats=2), host(network, "Another host")
    seated = Machine(network, "Player 2").start(Join(listed(opener), (Human("Player 2"),), or_any=True))
    network.run(1)
    chooser = Machine(network, "Player 3").start(Join(listed(opener), (Human("Player 3"),)))
    network.run(1)
    opener.quit()
    network.run(6)
    assert chooser.is_in(Phase.CLOSED) and seated.is_in(Phase.CLOSED) and len(other.seen.seats) == 1
