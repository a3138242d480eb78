"""Endings that a crash kept from a player or from the ranking."""

import pytest

from net.evening.endings import ending_id
from net.evening.proofs import prove
from net.types.reasons import Remedy
from net.types.snapshots import Phase
from net.wire.identity import Identity
from tests.net.simulator.party import finish, match
from tests.net.simulator.room import (
    DAY,
    RoomMachine,
    agree,
    computers,
    deal,
    onlooker,
    rooms_for,
)

pytestmark = pytest.mark.usefixtures("with_shortcuts")


def killed_in_the_last_round(**plan):
    network, machines = match(3, patience=3, **plan)
    victim, *others = machines
    while victim.seen.state.round < victim.seen.state.deadline:
        next(machine for machine in machines if machine.seen.acting).take_turn()
        network.run(1)
    victim.crash()
    for machine in others:
        machine.votes = True
    for machine in others:
        machine.plays = True
    network.run_until(lambda: all(machine.is_in(Phase.OVER) for machine in others))
    ending = others[0].seen
    for machine in others:
        machine.quit()
    return network, victim, others, ending


@pytest.mark.parametrize("password", ["", "sesame"])
def test_a_player_who_missed_the_end_gets_it_from_any_computer_that_has_the_replay(password):
    network, victim, others, ending = killed_in_the_last_round(password=password)
    victim.resume().plays = True
    room = RoomMachine(victim).start()
    network.run(15)
    assert victim.seen.trouble.reason.code == "nobody_found" and Remedy.CONTINUE in victim.remedies
    holder = RoomMachine(others[0]).start()
    if not password:  # Even from a computer that was never at the table.
        room.crash()
        bystander = onlooker(network)
        network.run_until(lambda: agree([holder, bystander], 1), 30)
        holder.crash()
        room.start()
    network.run_until(lambda: victim.is_in(Phase.OVER), 30)
    assert victim.seen.state_hash == ending.state_hash and victim.seen.trouble is None
    victim.quit()
    assert not victim.disk.journals()


def test_a_private_replay_goes_only_to_a_player_of_that_match():
    machines = computers(2)
    deal(machines, ["Ann", "Bob"], password="sesame")
    seat, wanted = machines[1].peer.links.credentials.identity, ending_id(machines[1].log.genesis.id)
    finish(machines)
    endings, link_key = RoomMachine(machines[0]).start().peer._exchange._endings, bytes(32)
    assert endings.replay_for(wanted, prove(seat, link_key), link_key)
    for proof in (b"", prove(Identity(bytes(32)), link_key), prove(seat, b"an overheard link's key")):
        assert not endings.replay_for(wanted, proof, link_key)


def killed_before_the_result_is_filed(**plan):
    """One player is away, so the last entry is not confirmed. The others are killed a second after it."""
    machines = computers(3)
    network = machines[0].network
    deal(machines, ["Ann", "Bob", "Cy"], **plan)
    for machine in machines:
        machine.plays = True
    network.run_until(lambda: any(machine.log.now.over for machine in machines), 600)
    away = next(machine for machine in machines if not machine.log.now.over)
    stayers = [machine for machine in machines if machine is not away]
    away.crash()
    network.run(1)
    for machine in stayers:
        assert machine.disk.listing("replays/*") and not machine.disk.listing("evenings/*.replay")
        machine.crash()
    return stayers


@pytest.mark.parametrize(("password", "ranked"), [("", 1), ("sesame", 0)])
def test_a_result_that_a_crash_left_unfiled_is_rebuilt_from_the_replay(password, ranked):
    machines = killed_before_the_result_is_filed(password=password)
    network, rooms = machines[0].network, rooms_for(machines)
    assert rooms[0].evening.busy == bool(ranked)  # So `standings` waits for it.
    rooms.append(onlooker(network))
    network.run(20)
    assert agree(rooms, ranked)


def test_a_result_that_is_rebuilt_days_later_stays_in_its_own_evening():
    machine = killed_before_the_result_is_filed()[0]
    date, network = machine.date, machine.network
    machine.date = lambda: date() + 3 * DAY
    room = RoomMachine(machine).start()
    network.run(20)
    assert not room.evening.matches and [len(evening.matches) for evening in room.past] == [1]
