"""A party behind one router, a friend behind another, and one forwarded port between them."""

from dataclasses import replace

import pytest

from net.types.reasons import Remedy
from net.types.requests import AnswerLatecomer, Follow, InviteFriend, Join, PlayAgain, ServeSeats, SetPassword
from net.types.snapshots import Human, Phase
from net.wire.handshake import knock_on
from net.wire.identity import Identity
from net.wire.messages import LARGEST_GREETING, take_message
from tests.net.simulator.machine import Machine
from tests.net.simulator.network import Network
from tests.net.simulator.party import finish, get_ready, guest, host, people, play_until_turn_of

PUBLIC = "203.0.113.7", 30000  # Not the port at which the host listens.


def party(guests=0, **plan):
    network = Network()
    opener = host(network, "Ann", **plan)
    machines = [opener, *(guest(opener, f"Guest {number}") for number in range(guests))]
    network.routers = dict.fromkeys(machines, PUBLIC[0])
    network.forwarded[PUBLIC] = opener
    opener.ask(InviteFriend(PUBLIC))
    return network, machines


def at_home(network, invite, name="Friend", password=""):
    machine = Machine(network, name)
    machine.discovers, network.routers[machine] = False, f"198.51.100.{len(network.machines)}"
    machine.start(Join(invite, (Human(name),), password))
    network.run_until(lambda: not machine.is_in(Phase.CONNECTING), 30)
    return machine


def playing(guests=0, **plan):
    network, machines = party(guests, **plan)
    machines.append(at_home(network, machines[0].seen.invite.text))
    get_ready(machines)
    network.run_until(lambda: all(machine.is_in(Phase.PLAYING) for machine in machines))
    network.run(3)
    return network, machines


def test_inviting_sets_a_password_once_and_keeps_the_table_in_the_ranking():
    network, (opener, seated) = party(1)
    network.run(1)
    assert seated.is_in(Phase.LOBBY) and seated.seen.locked and seated.seen.switches.share_result
    assert (seated.seen.invite, seated.seen.password) == (None, "")
    old, password = opener.seen.invite.text, opener.seen.password
    assert at_home(network, "{}:{}".format(*PUBLIC), "Stranger").trouble == "This game needs a password."
    assert at_home(network, "{}:{}".format(*PUBLIC), "Told", password).is_in(Phase.LOBBY)
    opener.ask(SetPassword(""))
    opener.ask(InviteFriend(PUBLIC))
    friend = at_home(network, old)
    assert friend.is_in(Phase.LOBBY) and not (opener.seen.locked or friend.seen.locked)


def test_a_private_table_keeps_its_password_and_its_result_to_itself():
    network, (opener,) = party(password="sesame")
    assert not opener.seen.switches.share_result and not opener.seen.password
    assert at_home(network, opener.seen.invite.text).is_in(Phase.LOBBY)


def test_a_password_that_has_changed_is_asked_for_and_goes_to_the_same_host():
    network, (opener,) = party()
    invite = opener.seen.invite.text
    opener.ask(SetPassword("sesame"))
    trouble = at_home(network, invite).seen.trouble
    assert (trouble.remedies, trouble.address) == ((Remedy.PASSWORD,), invite)
    assert at_home(network, trouble.address, "Again", "sesame").is_in(Phase.LOBBY)


@pytest.mark.parametrize("claims_the_key", [False, True])
def test_an_impostor_is_refused_before_it_hears_a_name(claims_the_key):
    network, (opener,) = party()
    opener.ask(SetPassword(""))
    impostor = network.forwarded[PUBLIC] = host(network, "Eve")
    network.routers[impostor] = PUBLIC[0]
    if claims_the_key:
        impostor.peer.links.credentials.identity.key = opener.seen.invite.host
    friend = at_home(network, opener.seen.invite.text)
    assert friend.trouble == "The computer at 203.0.113.7:30000 is not at the table that this invite is for."
    assert not impostor.peer.links.by_key and len(impostor.seen.seats) == 1


def test_another_game_at_the_hosts_private_address_does_not_get_in_the_way():
    network, (opener,) = party()
    neighbour = host(network, "Neighbour")
    neighbour.address, network.routers[neighbour] = opener.address, "198.51.100.3"
    invite = opener.seen.invite
    assert "Ann" in people(at_home(network, invite._replace(addresses=invite.addresses[::-1]).text))


def test_an_invite_that_leads_nowhere_names_every_address():
    network, (opener,) = party()
    network.forwarded.clear()
    friend = at_home(network, opener.seen.invite.text)
    assert friend.trouble == "The host of this invite does not answer at 10.0.0.1:24816 and 203.0.113.7:30000."


@pytest.mark.parametrize("caller", ["player", "spectator", "forger", "eavesdropper"])
def test_only_a_players_own_knock_leads_to_the_room(caller):
    network, (opener, player) = party(1)
    network.routers.clear()
    watcher, passed_on = guest(opener, "Watcher", password=opener.seen.password, watching=True), []
    opener.peer.links.on_knock = passed_on.append
    identity = (watcher if caller == "spectator" else player).peer.links.credentials.identity
    door = Machine(network, "Door")
    ours, theirs = network.connect(door, opener)
    opener.peer.links.connected(theirs, None)
    network.run(0.5)
    hello = take_message(bytearray(b"".join(door.received)), LARGEST_GREETING)
    knock = knock_on(replace(hello, channel_key=bytes(32)) if caller == "eavesdropper" else hello, identity)
    ours.send((replace(knock_on(hello, Identity(bytes(32))), key=identity.key) if caller == "forger" else knock).frame)
    network.run(0.5)
    assert passed_on == [theirs] * (caller == "player") and not theirs.open


def test_a_computer_cannot_say_that_anothers_seat_is_on_a_phone():
    network, (opener, player) = party(1)
    homes = tuple(seat.home for seat in opener.seen.seats)
    for _ in ("in the lobby", "in the match"):
        player.ask(ServeSeats(homes, "Bob"))
        network.run(1)
        assert [seat.holder for seat in opener.seen.seats] == ["", "Bob"]
        get_ready([opener, player])
        network.run_until(lambda: player.is_in(Phase.PLAYING))


@pytest.mark.parametrize("who", [0, 1])
def test_either_side_resumes_through_the_forwarded_port(who):
    _, machines = playing()
    machines[who].crash()
    machines[who].resume()
    finish(machines)


@pytest.mark.parametrize(("guests", "asker"), [(0, 1), (1, 1), (1, 2)])
def test_whoever_wants_a_rematch_it_opens_where_all_can_come(guests, asker):
    network, machines = playing(guests)
    finish(machines)
    machines[asker].ask(PlayAgain())
    network.run(3)
    assert machines[asker].trouble == "Waiting for Ann to open the new lobby."
    assert machines[0].trouble == f"{machines[asker].name} asks you to open a new lobby."
    for machine in machines:
        machine.ask(Follow())
        network.run(5)
    assert machines[0].seen.hosting and len(people(machines[0])) == len(machines)
    assert machines[0].seen.invite.addresses[0] == PUBLIC


def test_without_the_host_a_guest_opens_the_rematch():
    network, (opener, near, friend) = playing(1)
    finish([opener, near, friend])
    near.ask(PlayAgain())
    network.run(3)
    opener.quit()
    network.run_until(lambda: near.is_in(Phase.LOBBY), 30)


def test_a_latecomer_is_seated_on_the_turn_of_the_friend_at_home():
    network, machines = playing(bots=("easy",))
    play_until_turn_of(machines[1], machines)
    machines.append(at_home(network, machines[0].seen.invite.text, "Late"))
    network.run(3)
    for machine in machines[:2]:
        machine.ask(AnswerLatecomer(admit=True))
    network.run_until(lambda: all(one.is_in(Phase.PLAYING) and one.seen.continued for one in machines), 60)
    assert len(people(machines[1])) == 3
