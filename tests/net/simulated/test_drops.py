"""Ballots that give a seat to a bot, and the way back to it, on the simulated network."""

import pytest

from core.options import Options
from net.log.notices import YesVote
from net.types.reasons import Remedy
from net.types.requests import Resign, SetPaused, TakeSeatsBack, VoteToDrop
from net.types.snapshots import Phase, Presence
from tests.net.simulator import cheat
from tests.net.simulator.machine import PORT
from tests.net.simulator.party import finish, match, play_until_turn_of, presence, writer_first
from tests.net.simulator.room import computers, deal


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
