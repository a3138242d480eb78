"""A casual evening, on simulated computers that play real matches."""

import pytest

from core.scoring import place_of
from net.evening.messages import Here
from net.evening.player import player_identity
from net.evening.voice import SETTLING_TIME
from net.storage.replay import read_replay
from net.types.evening import Attend, Rename
from net.types.requests import Resign
from net.types.switches import Switches
from tests.net.simulator.party import finish, match
from tests.net.simulator.room import (
    DAY,
    RoomMachine,
    agree,
    computers,
    deal,
    files_of,
    ledger_of,
    onlooker,
    play,
    play_out,
    rooms_for,
)

pytestmark = pytest.mark.usefixtures("with_shortcuts")


def divide(some, others):
    some[0].network.cut(*([one for room in side for one in (room, room.owner)] for side in (some, others)))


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


def test_everyone_at_a_computer_is_their_own_player_in_whichever_seat_and_two_sams_stay_two():
    machines = computers(2)
    rooms = rooms_for(machines)
    play(machines, ["Sam", "Sam"])
    machines[0].network.run_until(lambda: agree(rooms, 1), 30)
    first, second = rooms[0].evening.standings
    assert first.name == second.name == "Sam" and "" != first.tag != second.tag != ""
    play(machines, ["Kim+Sam", "Lee"])
    play(machines, ["Kim", "Sam+Lee"])
    machines[0].network.run_until(lambda: agree(rooms, 3), 30)
    assert sorted(row[:2] for row in rooms[0].rows) == [("Kim", 2), ("Lee", 2), ("Sam", 2), ("Sam", 2)]


def test_a_corrected_name_keeps_its_results_and_whoever_takes_the_old_one_starts_anew():
    machines = computers(2)
    network = machines[0].network
    play(machines, ["Sma", "Sma"])
    silent, other = RoomMachine(machines[0]).start(silent=True), RoomMachine(machines[1]).start()
    silent.ask(Rename("Sma", "Sam"))
    network.run(5)
    assert [one.here for one in other.peer._company.heard.values()] == [Here()]
    silent.ask(Attend())
    play(machines, ["Sam+Sma", "Sma"])
    network.run_until(lambda: agree([silent, other], 2), 30)
    assert sorted(row[:2] for row in other.rows) == [("Sam", 2), ("Sma", 1), ("Sma", 2)]


def test_two_people_with_copies_of_one_key_keep_their_own_results_and_namesakes_are_told():
    machines = computers(3)
    player_identity(machines[0])
    machines[1].disk.save("player.key", machines[0].disk.files[machines[0].disk.folder / "player.key"])
    network, rooms = machines[0].network, rooms_for(machines)
    play(machines[:2], ["Ann", "Bob"])
    play(machines[1:], ["Bob", "Cy"])
    network.run_until(lambda: agree(rooms, 2), 30)
    assert sorted(row[:2] for row in rooms[0].rows) == [("Ann", 1), ("Bob", 2), ("Cy", 1)]
    for name, problems in (("Bob", [None] * 3), ("ann", ["shared_player_key"] * 2 + [None])):
        for room, said in zip(rooms, ("Ann", name, "Ann"), strict=True):
            room.ask(Attend((said,)))
        network.run(1)
        assert [(problem := room.evening.problem) and problem.code for room in rooms] == problems


def test_a_solo_game_leaves_nothing_and_a_hot_seat_game_counts():
    [machine] = computers(1)
    play([machine], ["Ann"], networked=False, bots=("easy",))
    assert not machine.disk.listing("evenings/*")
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
    assert [bool(machine.disk.listing("evenings/*")) for machine in machines] == [shared] * 3


@pytest.mark.parametrize("restarts", [False, True])
def test_yesterdays_evening_is_kept_whole_and_never_offered(restarts):
    machines = computers(4)
    network, rooms = machines[0].network, [RoomMachine(one).start(one.name) for one in machines[:2]]
    play(machines[:2], ["Ann", "Bob"])
    network.run_until(lambda: agree(rooms, 1), 30)
    yesterday, files = rooms[0].evening, files_of(machines[0])
    for machine in machines:
        machine.date = lambda date=machine.date: date() + DAY
    for room in rooms if restarts else ():
        room.crash()
        room.start("Ann")
    rooms += rooms_for(machines[2:])
    network.run(15)
    assert agree(rooms, 0) and bool(rooms[2].evening.people) == restarts
    play(machines[2:], ["Cy", "Di"])
    network.run_until(lambda: agree(rooms, 1), 30)
    assert [len(room.past) for room in rooms] == [2, 2, 1, 1]
    assert rooms[0].past[1].standings == yesterday.standings and rooms[0].past[1].date == yesterday.date
    assert read_replay(machines[0].disk.files[rooms[0].past[1].matches[0].replay])
    assert files.items() <= files_of(machines[0]).items()


def test_a_computer_whose_day_has_turned_does_not_hand_its_matches_to_one_that_asks_for_them():
    machines = computers(3)
    network, rooms = machines[0].network, rooms_for(machines[:2])
    play(machines[:2], ["Ann", "Bob"])
    network.run_until(lambda: agree(rooms, 1), 30)
    machines[0].date = lambda: machines[1].date() + DAY
    network.run(20)
    assert not rooms[0].rows and rooms[0].evening.id != rooms[1].evening.id


def test_a_computer_says_nothing_of_its_person_or_matches_until_they_take_part():
    machines = computers(3)
    play(machines[:2], ["Ann", "Bob"])
    network, silent, listener = (
        machines[0].network,
        RoomMachine(machines[0]).start(silent=True),
        onlooker(machines[0].network),
    )
    heard, hear = [], listener.peer.on_message
    listener.peer.on_message = lambda link, message: (heard.append(message), hear(link, message))
    listener.peer._today.enter(ledger_of(silent).id)  # Even to one that knows what to ask for.
    network.run(20)
    assert len(silent.rows) == 2 and set(heard) == {Here()}
    silent.ask(Attend(("Ann",)))
    network.run_until(lambda: agree([silent, listener], 1), 30)
    assert [person.name for person in listener.evening.people] == ["Ann"]


@pytest.mark.parametrize(("played_here", "stayers"), [(0, 2), (1, 2), (1, 1)])
def test_a_latecomers_matches_from_elsewhere_stay_out(played_here, stayers):
    machines = computers(4)
    network, rooms = machines[0].network, rooms_for(machines)
    divide(rooms[:2], rooms[2:])
    network.run(2 * SETTLING_TIME)
    for _ in range(2):
        play(machines[2:], ["Late", "Friend"])
    for _ in range(played_here):
        play(machines[:2], ["Ann", "Bob"])
    network.run(3)
    here, late = rooms[:stayers], rooms[2]
    for room in (*rooms[stayers:2], rooms[3]):
        room.crash()
    network.heal()
    network.run(30)
    assert agree(here, played_here)
    if stayers == 2:
        play([machines[2], machines[0]], ["Late", "Ann"])
        network.run_until(lambda: agree([*here, late], played_here + 1), 30)
        assert "Friend" not in [name for name, *_ in late.rows]
        assert any("Friend" in [row.name for row in evening.standings] for evening in late.past)


@pytest.mark.parametrize(("travellers", "counts_here"), [(1, 0), (2, 0), (3, 1)])
def test_one_computer_that_was_on_this_network_outweighs_two_that_come_from_another_but_not_a_whole_party(
    travellers, counts_here
):
    machines = computers(4)
    network, (host, *others) = machines[0].network, rooms_for(machines)
    divide([host], others)
    play(machines[1:3], ["Late", "Friend"])
    network.run(2 * SETTLING_TIME)
    for room in others:
        room.crash()
    network.heal()
    for room in others[:travellers]:
        room.own_addresses = lambda: ("192.168.7.7",)
        room.start()
    network.run(30)
    assert agree([host, *others[:travellers]], counts_here)


def test_tables_that_finish_before_their_computers_have_found_each_other_add_up():
    machines = computers(4)
    network = machines[0].network
    deal(machines[:2], ["Ann", "Bob"])
    deal(machines[2:], ["Cy", "Di"])
    for machine in machines:
        machine.plays = True
    network.run_until(lambda: min(machine.seen.state.round for machine in machines) >= 3)
    rooms, began = [RoomMachine(machine) for machine in machines], network.now
    divide(rooms[:2], rooms[2:])
    for room in rooms:
        room.start()
    network.run_until(lambda: agree(rooms[:2], 1) and agree(rooms[2:], 1), SETTLING_TIME - 2)
    network.heal()
    network.run_until(lambda: agree(rooms, 2), 30)
    assert network.now - began < 2 * SETTLING_TIME and [len(room.past) for room in rooms] == [1] * 4


def test_tables_that_were_cut_off_from_each_other_until_one_ended_add_up():
    machines = computers(4)
    network, rooms = machines[0].network, [RoomMachine(machine) for machine in machines]
    divide(rooms[:2], rooms[2:])
    for room in rooms:
        room.start()
    deal(machines[2:], ["Cy", "Di"])
    network.run(2 * SETTLING_TIME)
    play(machines[:2], ["Ann", "Bob"])
    network.heal()
    network.run(20)
    play_out(machines[2:])
    network.run_until(lambda: agree(rooms, 2), 30)


def test_a_ranking_whose_source_leaves_is_known_to_be_partial_even_after_a_restart():
    machines = computers(2)
    network, [source] = machines[0].network, rooms_for(machines[:1])
    for _ in range(4):
        play(machines, ["Ann", "Bob"])
    late, progress = onlooker(network), []
    check = late.check

    def check_and_lose_the_source(replay, done):
        if source.peer:
            source.crash()
        check(replay, done)

    late.check = check_and_lose_the_source
    network.run(20)
    progress.append((len(late.evening.matches), late.evening.missing, late.evening.busy))
    late.crash()
    late.check = check
    progress.append((len(late.start().evening.matches), late.evening.missing, late.evening.busy))
    assert progress == [(1, 3, False)] * 2 and late.past[0].missing == 3
    later = onlooker(network)
    network.run(10)
    late.crash()
    network.run(1)
    assert (len(later.evening.matches), later.evening.missing) == (1, 3)
    source.start()
    network.run_until(lambda: agree([source, later], 4), 30)


def test_a_hot_seat_match_on_a_silent_computer_counts_in_its_room_once_the_evening_is_opened():
    machines = computers(3)
    network, rooms = machines[0].network, [*rooms_for(machines[:2]), RoomMachine(machines[2]).start(silent=True)]
    play(machines[:2], ["Ann", "Bob"])
    network.run(SETTLING_TIME)
    play(machines[2:], ["Cy+Di"], networked=False)
    network.run(5)
    assert agree(rooms[:2], 1)
    rooms[2].ask(Attend())
    network.run_until(lambda: agree(rooms, 2), 30)


@pytest.mark.parametrize("returns", [False, True])
def test_on_another_network_a_computer_is_silent_until_it_hears_its_evening_or_takes_part_anew(returns):
    machines = computers(3)
    network, rooms = machines[0].network, [RoomMachine(one).start(one.name) for one in machines]
    traveller, friend, stranger = rooms
    divide(rooms[:2], rooms[2:])
    play(machines[:2], ["Ann", "Bob"])
    network.run(SETTLING_TIME)
    friend.crash()
    traveller.own_addresses = lambda: ("192.168.7.7",)
    network.run(1)
    traveller.ask(Attend(("Computer 0",), "waiting"))  # No more than a change in what it was doing.
    network.heal()
    network.run(30)
    assert [one.here for one in stranger.peer._company.heard.values()] == [Here()] and not stranger.rows
    stranger.crash()
    witness = friend.start("Bob") if returns else traveller
    if not returns:
        traveller.ask(Attend(("Computer 0",), occasion=1))
    network.run_until(lambda: "Computer 0" in [one.name for one in witness.evening.people], 30)


@pytest.mark.parametrize("is_back", [False, True])
def test_a_computer_without_results_speaks_again_once_its_wifi_is_back_but_not_to_a_strangers_evening(is_back):
    traveller, other = (RoomMachine(machine) for machine in computers(2))
    network = traveller.start("Ann").network
    network.run(2 * SETTLING_TIME)
    traveller.own_addresses = lambda: ("127.0.0.1",)
    network.run(2)
    traveller.own_addresses = lambda: (traveller.address if is_back else "192.168.7.7",)
    other.start()
    network.run(30)
    assert [person.name for person in other.evening.people] == ["Ann"] * is_back


def test_a_computer_that_is_linked_to_one_other_gets_everything():
    machines = computers(4)
    network, rooms = machines[0].network, rooms_for(machines)
    divide(rooms[:2], rooms[3:])
    play(machines[:2], ["Ann", "Bob"])
    network.run_until(lambda: agree(rooms, 1), 30)
