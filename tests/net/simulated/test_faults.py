"""Crashes, sleep and splits, on the simulated network."""

import pytest

from core.options import Options
from net.types.reasons import Reason, Remedy
from net.types.requests import AddAddress, Follow, Join, PlayAgain, Say
from net.types.snapshots import Human, Phase, Presence
from tests.net.simulator import cheat
from tests.net.simulator.machine import Machine
from tests.net.simulator.party import finish, get_ready, match, presence, writer_first


def test_others_play_on_until_the_sleeper_is_the_writer_and_it_catches_up():
    network, machines = match(3)
    sleeper = next(machine for machine in machines if machine.seen.state.players[-1] in machine.seen.hands)
    others = [machine for machine in machines if machine is not sleeper]
    sleeper.asleep = others[0].plays = others[1].plays = True
    network.run(30)
    assert len(others[0].seen.turns) == 2 and presence(sleeper, others[0]) is Presence.UNREACHABLE
    assert others[0].trouble.startswith(f"Waiting for {sleeper.name}, who is out of reach. You can vote for a bot in 4")
    sleeper.wake()
    finish(machines)


@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_crash_between_signing_and_sending(moment):
    network, machines = match(2)
    writer, other = writer_first(machines)
    hand, head, log = writer.seen.hands, writer.log.now.head, writer.log
    writer.disk.cut_power = moment
    writer.take_turn()
    network.run(15)
    assert writer.peer is None and not other.seen.turns
    writer.resume()
    network.run(15)
    if moment == "after":
        assert other.log.written[head] == log.written[head]
    else:
        assert writer.seen.acting and writer.seen.hands == hand and not other.seen.turns
    finish(machines)


def test_everyone_quits_and_resumes_another_day_by_saved_addresses():
    network, machines = match(3)
    writer_first(machines)[0].take_turn()
    network.run(1)
    hands = [machine.seen.hands for machine in machines]
    for machine in machines:
        machine.quit()
        machine.discovers = False
    network.now += 86400
    for machine in machines:
        machine.resume()
        network.run(20)
    assert [machine.seen.hands for machine in machines] == hands
    assert all(machine.seen.resumed and len(machine.seen.turns) == 1 for machine in machines)
    finish(machines)


def test_with_new_addresses_and_no_discovery_one_typed_address_is_enough():
    network, machines = match(2)
    for number, machine in enumerate(machines):
        machine.crash()
        machine.discovers, machine.address = False, f"10.9.9.{number + 1}"
        machine.resume()
    network.run(20)
    assert presence(machines[1], machines[0]) is Presence.UNREACHABLE
    machines[0].ask(AddAddress(" 10.9.9.2 "))
    finish(machines)


def test_joining_a_match_that_is_saved_here_rejoins_it_without_the_password():
    network, (opener, player) = match(2, password="sesame")
    hands = player.seen.hands
    player.crash()
    player.start(Join(opener.address, (Human("Someone"),), ""))
    network.run_until(lambda: player.is_in(Phase.PLAYING), 10)
    assert player.seen.hands == hands
    finish([opener, player])


def test_without_its_journal_a_player_can_only_watch():
    network, machines = match(3)
    loser, *others = writer_first(machines)
    loser.crash()
    loser.disk.files.clear()
    loser.start(Join(others[0].address, (Human(loser.name),), ""))
    network.run(5)
    assert loser.is_in(Phase.CLOSED) and "watch" in loser.detail
    loser.crash()
    loser.start(Join(others[0].address, (), ""))
    others[0].votes = others[1].votes = True
    finish(machines)
    assert presence(loser, loser) is Presence.DROPPED


def test_a_two_two_split_pauses_and_heals():
    network, machines = match(4, patience=5)
    network.cut(machines[:2], machines[2:])
    for machine in machines:
        machine.plays = machine.votes = True
    network.run(300)
    for machine in machines:
        assert machine.remedies == (Remedy.CONTINUE,) and machine.trouble.startswith("Waiting for Player")
    network.heal()
    finish(machines)
    assert len(machines[0].log.now.active) == 4


def test_two_peers_that_reach_only_a_third_are_not_unreachable():
    network, machines = match(3, patience=0)
    network.cut([machines[1]], [machines[2]])
    network.run(40)
    assert not cheat.link_between(machines[1], machines[2])
    assert {seat.presence for machine in machines for seat in machine.seen.seats} == {Presence.HERE}
    machines[1].ask(Say("by relay"))
    finish(machines)
    assert machines[2].heard.count("by relay") == 1


def test_when_no_ballot_can_pass_the_players_continue_from_the_position():
    network, machines = match(4)
    for _ in range(6):
        writer_first(machines)[0].take_turn()
        network.run(1)
    *absent, first, second = writer_first(machines)
    position, homes = first.seen.state, [set(machine.seen.hands) for machine in (first, second)]
    for machine in absent:
        machine.crash()
    network.run(100)
    assert first.remedies == (Remedy.CONTINUE,) and absent[1].name in first.trouble
    first.ask(PlayAgain())
    network.run(1)
    assert second.remedies == (Remedy.FOLLOW,)
    second.ask(Follow())
    network.run(2)
    assert len(first.disk.journals()) == 1 and sum(seat.bot is not None for seat in second.seen.seats) == 2
    get_ready([first, second])
    network.run_until(lambda: first.is_in(Phase.PLAYING) and second.is_in(Phase.PLAYING), 10)
    assert second.seen.start == position and second.seen.continued and len(first.disk.journals()) == 1
    assert [set(machine.seen.hands) for machine in (first, second)] == homes
    finish([first, second])


def test_a_full_disk_is_explained_and_nothing_unjournalled_is_sent():
    network, machines = match(2)
    writer, other = writer_first(machines)
    writer.disk.full = True
    writer.take_turn()
    network.run(30)
    assert "Cannot write to the data folder" in writer.trouble and "No space left" in writer.detail
    assert not other.seen.turns
    writer.disk.full = False
    network.run_until(lambda: other.seen.turns, 30)
    writer.crash(power=True)
    writer.resume()
    finish(machines)


def test_a_match_stays_resumable_until_someone_else_has_its_last_entry():
    network, machines = match(2, options=Options(clock=1))
    other, last = writer_first(machines)
    other.take_turn()
    network.run(1)
    network.cut([last], [other])
    last.take_turn()
    assert last.is_in(Phase.OVER) and not last.seen.confirmed
    network.run(20)
    last.quit()
    network.heal()
    last.resume()
    finish(machines)
    last.quit()
    assert not last.disk.journals()


def test_connections_stay_up_through_an_idle_hour():
    network, machines = match(2)
    link = cheat.link_between(*machines)
    network.run(3600)
    assert cheat.link_between(*machines) is link
    finish(machines)


def test_a_journal_that_is_open_cannot_be_resumed_twice():
    network, (player, _) = match(2)
    copy = Machine(network, "Copy")
    copy.disk = player.disk
    assert copy.resume().trouble == "Another copy of the game has that match open."


def test_a_lobby_opened_out_of_touch_is_offered_only_while_it_is_there():
    network, machines = match(2)
    absent, waiting = writer_first(machines)
    absent.crash()
    network.run(20)
    waiting.ask(PlayAgain())
    absent.resume()
    network.run(3)
    assert absent.seen.acting and absent.remedies == (Remedy.FOLLOW,)
    absent.take_turn()
    assert absent.trouble == f"{waiting.name} has opened a lobby to continue from here."
    waiting.quit()
    network.run(15)
    assert absent.remedies == (Remedy.CONTINUE,)
    finish([absent, waiting.resume()])


def test_the_player_on_turn_is_told_when_everyone_else_has_gone_on_to_a_new_lobby():
    network, machines = match(3)
    writer, first, second = writer_first(machines)
    network.cut([writer], [first, second])
    network.run(20)
    first.ask(PlayAgain())
    network.run(1)
    second.ask(Follow())
    network.run(20)
    network.heal()
    network.run(15)
    assert writer.seen.acting and writer.seen.trouble.reason == Reason("continuation_opened", name=first.name)


def test_a_player_who_continues_from_a_new_address_can_be_followed():
    network, machines = match(3)
    gone, mover, stayer = writer_first(machines)
    gone.crash()
    mover.crash()
    network.cut([mover], [stayer])
    mover.address = "10.9.9.9"
    mover.resume().ask(PlayAgain())
    network.run(20)
    network.heal()
    network.run_until(lambda: Remedy.FOLLOW in stayer.remedies, 30)
    stayer.ask(Follow())
    network.run_until(lambda: stayer.is_in(Phase.LOBBY), 10)


def test_a_dropped_player_who_continues_can_be_followed():
    network, machines = match(3, patience=0)
    dropped, *others = writer_first(machines)
    network.cut([dropped], others)
    others[0].votes = others[1].votes = True
    network.run(20)
    gone, stayer = writer_first(others)
    gone.crash()
    dropped.ask(PlayAgain())
    network.heal()
    network.run_until(lambda: Remedy.FOLLOW in stayer.remedies, 30)
    assert presence(dropped, stayer) is Presence.DROPPED and dropped.name in stayer.trouble
