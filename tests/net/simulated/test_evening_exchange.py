"""The room's exchange, against false items, floods and damaged disks."""

from itertools import count

import pytest

from net.evening.items import LIMITS, ItemKind, sign_claim
from net.evening.ledger import stored_evenings
from net.evening.messages import Part
from net.evening.player import player_identity
from net.evening.today import Today
from net.evening.voice import SETTLING_TIME
from net.storage.replay import _SEAL_SIZE, _seal
from net.wire.identity import Identity
from tests.net.simulator.room import RoomMachine, agree, computers, files_of, ledger_of, onlooker, play, rooms_for

pytestmark = pytest.mark.usefixtures("with_shortcuts")


def test_a_false_replay_or_claim_is_refused_and_the_true_one_still_arrives():
    machines = computers(3)
    network = machines[0].network
    play(machines[:2], ["Ann", "Bob"])
    liar, victim = rooms_for(machines[1:])
    store, payload = ledger_of(liar), ledger_of(liar).payload

    def falsified(identifier):
        data = payload(identifier)
        if identifier[0] == ItemKind.CLAIM:
            return data[:-1] + bytes([data[-1] ^ 1])
        data = data[:-_SEAL_SIZE]
        data = data[: data.rindex(b"\x93\xa5entry") - 12]  # The last move is gone, and the seal is made to fit.
        return data + _seal(data)

    store.payload = falsified
    network.run(15)
    assert victim.checked == 1 and not files_of(victim) and not ledger_of(victim).lacking
    honest = RoomMachine(machines[0]).start()
    network.run_until(lambda: agree([honest, victim], 1), 30)


def test_nobody_takes_a_seat_that_was_not_theirs():
    machines = computers(3)
    network, rooms = machines[0].network, rooms_for(machines)
    ending = play(machines[:2], ["Ann", "Bob"])
    network.run_until(lambda: agree(rooms, 1), 30)
    before, thief = rooms[0].evening.standings, player_identity(machines[2])
    for step, seat in enumerate(ending.seats * 4):
        ledger_of(rooms[2]).add(sign_claim(bytes.fromhex(ending.match_id), seat.home, thief, thief, step))
    network.run(10)
    assert ledger_of(rooms[0]).counts[ItemKind.CLAIM] == 10
    assert rooms[0].evening.standings == before


def test_items_are_limited_per_sender_and_in_all(monkeypatch):
    monkeypatch.setitem(LIMITS, ItemKind.CLAIM, LIMITS[ItemKind.CLAIM]._replace(per_sender=5, in_all=12))
    [machine] = computers(1)
    network, key = RoomMachine(machine).start().network, Identity(bytes(32))
    network.run(SETTLING_TIME)
    for number, kept in enumerate((5, 10, 12)):
        flooder = onlooker(network)
        network.run(3)
        for step in range(20):
            ledger_of(flooder).add(sign_claim(bytes([number]) * 32, "Zarv", key, key, step))
        network.run(10)
        flooder.crash()
        assert len(machine.disk.listing("evenings/*.item")) == kept


def test_an_oversized_item_closes_the_link_at_its_first_part():
    victim, liar = rooms_for(computers(2))
    network, answers = victim.network, []

    def serve(link, source, want):
        answers.append(link)
        link.send(Part(want.item, LIMITS[ItemKind.CLAIM].size + 1, b"x"))

    liar.peer._exchange._serve = serve
    network.run(3)
    ledger_of(liar).add(sign_claim(bytes(32), "Zarv", *[Identity(bytes(32))] * 2, 0))
    network.run_until(lambda: answers and answers[0].closed, 10)
    assert not victim.disk.listing("evenings/*")


def test_a_full_disk_does_not_keep_a_computer_from_the_ranking():
    machines = computers(3)
    machines[2].disk.full = True
    play(machines[:2], ["Ann", "Bob"])
    rooms = rooms_for(machines)
    machines[0].network.run_until(lambda: agree(rooms, 1), 30)


def test_a_key_that_is_cut_short_is_left_alone_and_named_and_its_results_still_add_up():
    machines = computers(2)
    player_identity(machines[1])
    path = machines[1].disk.folder / "player.key"
    cut = machines[1].disk.files[path] = machines[1].disk.files[path][:-9]
    for _ in range(2):
        play(machines, ["Ann", "Bob"])
    room = RoomMachine(machines[1]).start("Bob")
    assert sorted(row[:2] for row in room.rows) == [("Ann", 2), ("Bob", 2)]
    assert room.evening.problem.code == "bad_player_key" and machines[1].disk.files[path] == cut


@pytest.mark.parametrize("files_moved", range(1, 6))
def test_two_copies_with_one_folder_that_file_a_match_at_once_keep_it_whole(files_moved):
    [machine] = computers(1)
    room = RoomMachine(machine)
    first, second = Today(room), Today(room)
    assert first.ledger.id != second.ledger.id
    play([machine], ["Ann+Bob"], networked=False)
    remove, removals = machine.disk.remove, count(1)

    def remove_and_let_the_other_in(path):
        remove(path)
        if next(removals) == files_moved:
            second.refresh()

    machine.disk.remove = remove_and_let_the_other_in
    for copy in (first, second, first):
        copy.refresh()
    assert [len(copy.evening.standings) for copy in (first, second)] == [2, 2]
    assert len(stored_evenings(machine.disk)) == 1
