"""The room's exchange, on simulated computers that play real matches."""

import os

import pytest

from core.scoring import place_of
from net.evening.endings import ending_id
from net.evening.item_store import LONGEST_BREAK
from net.evening.items import LIMITS, EveningMarker, ItemKind, sign_claim
from net.evening.messages import Part
from net.evening.player import player_identity
from net.evening.proofs import prove
from net.storage.replay import _SEAL_SIZE, _seal
from net.types.evening import Attend, NameEvening, NewEvening, UndoNewEvening
from net.types.reasons import Remedy
from net.types.requests import Join, LobbyPlan, Resign
from net.types.snapshots import Human, Phase
from net.types.switches import Switches
from net.wire.identity import Identity
from tests.net.simulator import chaos
from tests.net.simulator.machine import Machine
from tests.net.simulator.network import Network
from tests.net.simulator.party import SHORT, finish, get_ready, match
from tests.net.simulator.room import RoomMachine, agree, rooms_for
from tests.net.simulator.shortcuts import shortcuts


def computers(count, network=None):
    network = network or Network()
    return [Machine(network, f"Computer {len(network.machines)}") for _ in range(count)]


def deal(machines, names, **plan):
    """A name may be several, for people who share a computer."""
    people = [tuple(map(Human, name.split("+"))) for name in names]
    opener, network = machines[0], machines[0].network
    opener.start(LobbyPlan("Test", people[0], options=SHORT, **plan))
    for machine, humans in zip(machines[1:], people[1:], strict=True):
        machine.start(Join(opener.address, humans, plan.get("password", "")))
        network.run_until(lambda machine=machine: machine.is_in(Phase.LOBBY), 30)
    get_ready(machines)
    network.run_until(lambda: all(machine.is_in(Phase.PLAYING) for machine in machines))


def play(machines, names, **plan):
    deal(machines, names, **plan)
    finish(machines)
    ending = machines[0].seen
    for machine in machines:
        machine.plays = False
        machine.quit()
    return ending


def onlooker(network):
    return RoomMachine(*computers(1, network)).start()


def test_two_tables_give_one_ranking_and_a_late_computer_catches_up_from_any_other():
    machines = computers(5)
    network, rooms = machines[0].network, rooms_for(machines)
    machines[1].date = lambda: 1e9 + network.now  # A clock that is 25 years slow.
    ending = play(machines[:3], ["Ann", "Bob", "Cy"], bots=("easy",))
    play(machines[3:], ["Di", "Ed"])
    network.run_until(lambda: agree(rooms, 2), 30)
    ranked = [row.name for row in rooms[4].evening.standings]
    assert sorted(ranked) == ["Ann", "Bob", "Cy", "Di", "Ed"]
    place = {seat.name: place_of(ending.state, seat.home) for seat in ending.seats}
    places = [place[name] for name in ranked if name in place]
    assert places == sorted(places)
    assert [room.checked for room in rooms] == [1] * 5  # Nobody checks their own match again, or another twice.

    for room in rooms[:4]:
        room.crash()
    late = onlooker(network)
    network.run_until(lambda: agree([rooms[4], late], 2), 30)
    rooms[4].crash()
    late.crash()
    assert agree([late.start(), rooms[0].start()], 2) and late.checked == 2


def test_two_sams_stay_two_a_new_name_keeps_its_results_and_a_guest_is_a_key_and_a_name():
    machines = computers(2)
    rooms = rooms_for(machines)
    play(machines, ["Sam", "Sam"])
    machines[0].network.run_until(lambda: agree(rooms, 1), 30)
    first, second = rooms[0].evening.standings
    assert first.name == second.name == "Sam" and "" != first.tag != second.tag != ""
    play(machines, ["Samantha+Kim", "Sam+Kim"])
    play(machines, ["Samantha+Kim", "Sam"])
    machines[0].network.run_until(lambda: agree(rooms, 3), 30)
    assert sorted(row[:2] for row in rooms[0].rows) == [("Kim", 1), ("Kim", 2), ("Sam", 3), ("Samantha", 3)]


def test_a_solo_game_leaves_nothing_and_a_hot_seat_game_counts():
    [machine] = computers(1)
    play([machine], ["Ann"], networked=False, bots=("easy",))
    assert not machine.disk.listing("evening/*")
    play([machine], ["Ann+Bob"], networked=False)
    assert sorted(row[:2] for row in RoomMachine(machine).start().rows) == [("Ann", 1), ("Bob", 1)]


def test_whoever_resigns_is_last_even_if_the_bot_then_wins():
    for seed in range(20):
        network, (stayer, quitter) = match(2, seed)
        quitter.ask(Resign())
        network.run(3)
        quitter.quit()
        finish([stayer])
        home = next(seat.home for seat in stayer.seen.seats if seat.local)
        if place_of(stayer.seen.state, home) == 2:
            assert RoomMachine(stayer).start().rows == [("Player 1", 1, 1), ("Player 2", 1, 0)]
            return
    raise AssertionError("the bot never won")


@pytest.mark.parametrize("shared", [False, True])
def test_a_match_with_a_password_is_shared_only_if_its_lobby_says_so(shared):
    machines = computers(3)
    network, rooms = machines[0].network, rooms_for(machines)
    play(machines[:2], ["Ann", "Bob"], password="sesame", switches=Switches(share_result=shared))
    network.run(15)
    assert agree(rooms, int(shared))
    assert [bool(machine.disk.listing("evening/*")) for machine in machines] == [shared] * 3


def test_the_evening_is_named_restarted_and_brought_back_on_every_computer():
    machines = computers(2)
    network, rooms = machines[0].network, rooms_for(machines)
    play(machines, ["Ann", "Bob"])
    for room, request, name, matches in (
        (0, NameEvening("Warm-up\n"), "Warm-up", 1),
        (1, NewEvening("The cup"), "The cup", 0),
        (0, NameEvening("The final"), "The final", 0),
        (0, None, "The final", 1),
        (1, UndoNewEvening(), "Warm-up", 2),
    ):
        rooms[room].ask(request) if request else play(machines, ["Ann", "Bob"])
        network.run(3)
        assert agree(rooms, matches) and {room.evening.name for room in rooms} == {name}


def test_last_weeks_evening_is_still_shown_but_stays_out_of_tonights():
    machines = computers(4)
    network = machines[0].network
    play(machines[:2], ["Ann", "Bob"])
    network.run(2)
    network.now += 14 * LONGEST_BREAK
    rooms = rooms_for(machines)
    network.run(10)
    assert [(room.evening.lapsed, len(room.rows)) for room in rooms] == [(True, 2)] * 2 + [(False, 0)] * 2
    play(machines[1:], ["Bob", "Cy", "Di"])
    network.run_until(lambda: agree(rooms, 1), 30)
    assert sorted(row[:2] for row in rooms[0].rows) == [("Bob", 1), ("Cy", 1), ("Di", 1)]
    assert len(machines[0].disk.listing("evening/*.result")) == len(machines[0].disk.listing("replays/*")) == 1


def test_all_suggest_the_same_tables_and_a_chosen_one_outlasts_a_newcomer():
    machines = computers(8)
    network, rooms = machines[0].network, [RoomMachine(one).start(one.name) for one in machines[:7]]
    network.run(5)
    [tables] = {room.evening.tables for room in rooms}
    assert [len(table.members) for table in tables] == [4, 3]
    opener, rival = sorted(rooms, key=lambda room: (room.evening.me not in tables[1].players, room.evening.me))[:2]
    for room in (rival, opener):
        room.ask(Attend(room.name, "waiting", tables[1].players, 4000))
    rooms.append(RoomMachine(machines[7]).start("Latecomer"))
    network.run(5)
    for room in rooms:
        [kept] = [table for table in room.evening.tables if table.players == tables[1].players]
        assert kept.lobby == (None if room is opener else (opener.address, 4000))
        assert sorted(len(table.members) for table in room.evening.tables) == [3, 5]


def test_a_false_replay_or_claim_is_refused_and_the_true_one_still_arrives():
    machines = computers(3)
    network = machines[0].network
    play(machines[:2], ["Ann", "Bob"])
    liar, victim = rooms_for(machines[1:])
    store, payload = liar.peer._store, liar.peer._store.payload

    def falsified(identifier):
        data = payload(identifier)
        if identifier[0] == ItemKind.CLAIM:
            return data[:-1] + bytes([data[-1] ^ 1])
        data = data[:-_SEAL_SIZE]
        data = data[: data.rindex(b"\x93\xa5entry") - 12]  # The last move is gone, and the seal is made to fit.
        return data + _seal(data)

    store.payload = falsified
    network.run(15)
    assert victim.checked == 1 and not victim.disk.listing("evening/*")
    honest = RoomMachine(machines[0]).start()
    network.run_until(lambda: agree([honest, victim], 1), 30)


def test_nobody_takes_a_seat_that_was_not_theirs():
    machines = computers(3)
    network, rooms = machines[0].network, rooms_for(machines)
    ending = play(machines[:2], ["Ann", "Bob"])
    network.run_until(lambda: agree(rooms, 1), 30)
    before, thief = rooms[0].evening.standings, player_identity(machines[2])
    for step, seat in enumerate(ending.seats * 4):
        rooms[2].peer._store.add(sign_claim(bytes.fromhex(ending.match_id), seat.home, thief, thief, step))
    network.run(10)
    assert rooms[0].peer._store.counts[ItemKind.CLAIM] == 10
    assert rooms[0].evening.standings == before


def test_items_are_limited_per_sender_and_in_all(monkeypatch):
    monkeypatch.setitem(LIMITS, ItemKind.CLAIM, LIMITS[ItemKind.CLAIM]._replace(per_sender=5, in_all=12))
    [machine] = computers(1)
    network, key = RoomMachine(machine).start().network, Identity(bytes(32))
    for number, kept in enumerate((5, 10, 12)):
        flooder = onlooker(network)
        for step in range(20):
            flooder.peer._store.add(sign_claim(bytes([number]) * 32, "Zarv", key, key, step))
        network.run(10)
        flooder.crash()
        assert len(machine.disk.listing("evening/*")) == kept


def test_an_oversized_item_closes_the_link_at_its_first_part():
    victim, liar = rooms_for(computers(2))
    network, answers = victim.network, []

    def serve(link, source, want):
        answers.append(link)
        link.send(Part(want.item, LIMITS[ItemKind.MARKER].size + 1, b"x"))

    liar.peer._exchange._serve = serve
    liar.peer._store.add(EveningMarker(1))
    network.run_until(lambda: answers and answers[0].closed, 10)
    assert not victim.disk.listing("evening/*")


def test_a_full_disk_does_not_keep_a_computer_from_the_ranking():
    machines = computers(3)
    machines[2].disk.full = True
    play(machines[:2], ["Ann", "Bob"])
    rooms = rooms_for(machines)
    machines[0].network.run_until(lambda: agree(rooms, 1), 30)


def test_a_damaged_key_is_left_alone_and_its_seat_still_counts():
    machines = computers(2)
    path = machines[1].disk.save("player.key", b"Cosmic Conquest player 2\n")
    play(machines, ["Ann", "Bob"])
    room = RoomMachine(machines[1]).start("Bob")
    assert room.evening.problem.code == "bad_player_key" and len(room.rows) == 2
    assert machines[1].disk.files[path] == b"Cosmic Conquest player 2\n"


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


@pytest.mark.parametrize("seed", range(int(os.environ.get("ROOM_SEEDS", "3"))))
def test_the_rooms_agree_after_a_match_full_of_faults(seed):
    with shortcuts():
        assert chaos.Evening(seed).run(rooms=1)["rankings"]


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
        assert machine.disk.listing("replays/*") and not machine.disk.listing("evening/*.result")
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
    machine.date = lambda: date() + 3 * LONGEST_BREAK
    room = RoomMachine(machine).start()
    network.run(20)
    assert len(room.evening.matches) == 1 and room.evening.lapsed
