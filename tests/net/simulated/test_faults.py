"""Crashes, sleep, splits and departures, on the simulated network."""

import pytest

from core.options import Options
from net.log.notices import YesVote
from net.types.reasons import Reason, Remedy
from net.types.requests import AddAddress, Follow, Join, PlayAgain, Resign, Say, SetPaused, TakeSeatsBack, VoteToDrop
from net.types.snapshots import Human, Phase, Presence
from tests.net.simulator import cheat
from tests.net.simulator.machine import PORT, Machine
from tests.net.simulator.party import finish, get_ready, match, play_until_turn_of, writer_first
from tests.net.simulator.room import computers, deal


def presence(of, seen_by):
    return next(seat.presence for seat in seen_by.seen.seats if seat.name == of.name)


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


def test_the_opener_gone_for_good_is_dropped_and_its_cards_stay_unplayed():
    network, (opener, *others) = match(3, bots=("easy",))
    play_until_turn_of(opener, [opener, *others])
    cards = [len(others[0].seen.state.hand(seat.home)) for seat in others[0].seen.seats]
    opener.crash()
    network.run(55)
    for machine in others:
        machine.ask(VoteToDrop())
        assert not machine.remedies and not machine.log.open_ballots
    network.run(10)
    others[0].ask(VoteToDrop())
    assert others[0].trouble == "Waiting for Player 3 to vote on dropping Player 1."
    others[1].ask(VoteToDrop())
    finish(others)
    seen = others[0].seen
    assert [len(seen.state.hand(seen.seats[seat].home)) for seat in (0, 3)] == [cards[0], cards[3]]


def test_the_lone_side_of_a_split_rewinds_and_returns_with_its_hand():
    network, machines = match(4)
    lone, *others = writer_first(machines)
    hands = lone.seen.hands
    network.cut([lone], others)
    lone.take_turn()
    for machine in others:
        machine.votes = True
    network.run(80)
    assert presence(lone, others[0]) is Presence.DROPPED and lone.seen.turns[0].seq == 20
    network.heal()
    network.run(30)
    assert lone.seen.turns == others[0].seen.turns and lone.seen.turns[0].seq == 21
    assert presence(lone, others[0]) is Presence.HERE and lone.seen.hands == hands
    assert f"{lone.name} is back in the game." in others[0].heard
    finish(machines)


def test_a_rewind_closes_the_ballots_on_the_undone_branch():
    network, machines = match(3, patience=0)
    lone, *others = writer_first(machines)
    network.cut([lone], others)
    lone.take_turn()
    lone.handle(lambda peer: peer.match.shared.sign(YesVote(lone.log.now.head)))
    others[0].votes = others[1].votes = True
    network.run(20)
    assert lone.log.open_ballots and others[0].log.now.active == tuple(sorted(other.log.me for other in others))
    network.heal()
    finish(machines)


def test_a_dropped_peer_catches_up_while_the_others_never_pause():
    network, machines = match(3, patience=0, options=Options(clock=30))
    lone, *others = writer_first(machines)
    network.cut([lone], others)
    lone.take_turn()
    for machine in others:
        machine.votes = machine.plays = True
    network.run(14)
    network.heal()
    network.run_until(lambda: lone.seen.acting, 20)
    assert others[0].is_in(Phase.PLAYING)


def test_one_no_releases_a_voter():
    network, machines = match(3)
    writer, voter, third = writer_first(machines)
    network.run(121)
    assert voter.trouble.startswith(f"Waiting for {writer.name}, who has not moved")
    voter.ask(VoteToDrop())
    third.asleep = True
    writer.take_turn()
    network.run(3)
    assert len(voter.seen.turns) == 1 and voter.log.bound == {voter.log.me} and not voter.seen.acting
    third.wake()
    network.run(3)
    assert not voter.log.bound
    finish(machines)


def test_of_two_people_at_a_computer_the_one_on_turn_is_awaited():
    machines = shared, voter, _ = computers(3)
    deal(machines, ["Ann+Bea", "Cy", "Di"])
    home = next(seat.home for seat in shared.seen.seats if seat.name == "Bea")
    while shared.seen.acting != home:
        next(machine for machine in machines if machine.seen.acting).take_turn()
        shared.network.run(1)
    shared.network.run(121)
    assert voter.trouble.startswith("Waiting for Bea, who has not moved")
    voter.ask(VoteToDrop())
    assert voter.trouble.startswith("Waiting for Di to vote on dropping Bea.")


def test_a_player_dropped_for_idling_returns_only_when_they_ask():
    network, machines = match(3)
    idler, *others = writer_first(machines)
    others[0].votes = others[1].votes = True
    network.run(130)
    assert presence(idler, others[0]) is Presence.DROPPED and idler.remedies == (Remedy.RETURN,)
    idler.ask(TakeSeatsBack())
    network.run(2)
    assert presence(idler, others[0]) is Presence.HERE
    finish(machines)


@pytest.mark.parametrize("clock_stops", [False, True])
def test_a_player_dropped_while_asleep_returns_unasked(clock_stops):
    network, machines = match(3, patience=5, options=Options(clock=30))
    sleeper, *others = writer_first(machines)
    network.run(30)
    sleeper.clock_stops, sleeper.asleep, others[0].votes, others[1].votes = clock_stops, True, True, True
    network.run(60.1)
    assert presence(sleeper, others[0]) is Presence.DROPPED
    sleeper.wake()
    others[0].dial((sleeper.address, PORT))  # Before the sleeper's next tick finds that it has no link left.
    network.run_until(lambda: presence(sleeper, others[0]) is Presence.HERE, 30)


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


@pytest.mark.parametrize("peers", [2, 3])
@pytest.mark.parametrize("on_turn", [True, False])
def test_a_resigned_seat_goes_to_a_bot(peers, on_turn):
    _, machines = match(peers)
    leaver = writer_first(machines)[0 if on_turn else 1]
    leaver.ask(Resign())
    leaver.quit()
    assert not leaver.disk.journals()
    others = [machine for machine in machines if machine is not leaver]
    finish(others)
    assert presence(leaver, others[0]) is Presence.LEFT


def test_a_leaver_that_becomes_the_writer_is_voted_out_unasked():
    _, machines = match(2)
    writer, leaver = writer_first(machines)
    notice = cheat.forge_notice(leaver, "leave")
    leaver.asleep = True
    writer.take_turn()
    cheat.send(leaver, notice.message.frame, writer)
    finish([writer])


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


def test_a_last_turn_that_is_rewound_leaves_no_replay():
    network, machines = match(3, options=Options(clock=1))
    for _ in range(2):
        writer_first(machines)[0].take_turn()
        network.run(1)
    lone, *others = writer_first(machines)
    network.cut([lone], others)
    lone.take_turn()
    assert lone.disk.listing("replays/*")
    for machine in others:
        machine.votes = True
    network.run_until(lambda: presence(lone, others[0]) is Presence.DROPPED, 120)
    others[0].ask(SetPaused(True))  # Or the stand-in would end the match again.
    network.heal()
    network.run(30)
    assert lone.is_in(Phase.PLAYING) and not lone.disk.listing("replays/*")
