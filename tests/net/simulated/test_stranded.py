"""Whatever fails between a match and its next lobby, or in a vote, every player can go on."""

import pytest

from net.types.reasons import Remedy
from net.types.requests import AnswerLatecomer, Follow, PlayAgain, Remove, Resign, Say, SetPaused, VoteToDrop
from net.types.snapshots import Phase
from net.wire.messages import Moving
from tests.net.simulator import cheat
from tests.net.simulator.network import Network
from tests.net.simulator.party import (
    are_continuing,
    continue_without,
    finish,
    get_ready,
    guest,
    host,
    let_in,
    match,
    people,
    play_turns,
    writer_first,
)


def kill_when(machine, condition, power):
    machine.after_each_step = lambda _: condition() and machine.crash(power=power)
    machine.network.run_until(lambda: machine.peer is None, 30)
    machine.after_each_step = None


@pytest.mark.parametrize("power", [False, True])
@pytest.mark.parametrize("seated", [1, 2, 3])
def test_when_the_opener_of_a_continuation_dies_the_others_are_back_in_the_match(seated, power):
    network, players = match(2, bots=("easy",), timer=60)
    play_turns(players, 2)
    opener, other = writer_first(players)
    before = other.seen
    late = let_in([opener, other])
    kill_when(opener, lambda: opener.is_in(Phase.LOBBY) and len(people(opener)) >= seated, power)
    network.run(40)
    now = other.seen
    assert (now.phase, now.match_id, now.hands, now.turns) == (
        Phase.PLAYING,
        before.match_id,
        before.hands,
        before.turns,
    )
    assert Remedy.CONTINUE in other.remedies and late.is_in(Phase.PLAYING)
    opener.resume()
    network.run_until(lambda: are_continuing([*players, late]), 30)
    finish([*players, late])


def test_a_player_who_never_heard_that_the_continuation_began_still_gets_into_it():
    network, players = match(2, bots=("easy",))
    opener, other = writer_first(players)
    late = let_in(players)
    opener.after_each_step = lambda _: opener.is_in(Phase.LOBBY) and setattr(opener.disk, "cut_power", "after")
    network.run_until(lambda: opener.peer is None, 10)
    opener.after_each_step = None
    network.run(40)
    assert other.is_in(Phase.PLAYING) and len(opener.disk.journals()) == 2
    opener.resume()
    for _ in range(15):
        network.run(2)
        for machine in (*players, late):
            machine.ask(Follow())
        if len(people(opener)) == 3:
            get_ready([*players, late])
    assert are_continuing([*players, late])


def test_someone_who_is_removed_from_a_continuation_is_told_so_and_keeps_the_saved_match():
    network, (opener, other) = match(2)
    opener.ask(PlayAgain())
    network.run(2)
    other.ask(Follow())
    network.run(1)
    opener.ask(Remove(people(opener)[other.name]))
    network.run(1)
    assert other.is_in(Phase.CLOSED) and other.disk.journals() and not other.disk.locked


@pytest.mark.parametrize("pauser_comes", [True, False])
def test_a_latecomer_let_in_during_a_pause_finds_it_paused_with_its_log(pauser_comes):
    network, players = match(3, bots=("easy",), timer=30)
    play_turns(players, 3)
    players[0].ask(Say("Back in five"))
    players[1].ask(SetPaused(True))
    network.run(1)
    turns = players[0].seen.turns
    late = guest(players[0], "Late")
    network.run(1)
    assert players[0].trouble.endswith("Hands will be dealt again.")
    opener, *_ = writer_first(players)
    absent = [] if pauser_comes or opener is players[1] else [players[1]]
    for machine in (players[1], players[0], players[2]):
        machine.ask(AnswerLatecomer(True))
        network.run(0.2)
        if machine in absent:
            machine.crash()
    everyone = [machine for machine in (*players, late) if machine not in absent]
    network.run(25)
    get_ready(everyone)
    network.run(100)
    assert are_continuing(everyone) and bool(absent) != pauser_comes
    assert all(machine.seen.paused_at and not machine.seen.turns for machine in everyone)
    assert all(machine.seen.earlier_turns == turns for machine in everyone) and "Back in five" in players[2].heard
    assert not pauser_comes or late.trouble == "Paused by Player 2."
    late.ask(SetPaused(False))
    finish(everyone)


def stall_a_vote():
    """The writer was away, one player voted, and the other has vanished."""
    network, machines = match(3, patience=5)
    absent, voter, vanished = writer_first(machines)
    absent.crash()
    network.run(10)
    voter.ask(VoteToDrop())
    vanished.crash()
    absent.resume()
    network.run(10)
    return absent, voter, vanished


@pytest.mark.parametrize("presser", [0, 1])
@pytest.mark.parametrize("has_moved", [False, True])
def test_one_press_goes_on_from_a_vote_that_a_vanished_voter_left_open(has_moved, presser):
    *present, vanished = stall_a_vote()
    returned, voter = present
    if has_moved:
        returned.take_turn()
        voter.network.run(2)
    for machine in present if has_moved else [voter]:
        assert machine.trouble == f"{vanished.name} left during a vote. Wait, or continue."
        assert machine.remedies == (Remedy.CONTINUE,)
    position = returned.seen.state
    present[presser].ask(PlayAgain())
    voter.network.run_until(lambda: are_continuing(present), 10)
    assert voter.seen.start == position
    finish(present)


def test_the_vote_ends_by_itself_when_the_vanished_voter_is_back():
    machines = returned, _, vanished = stall_a_vote()
    returned.take_turn()
    vanished.resume()
    finish(machines)
    assert not returned.seen.continued


def test_nobody_is_told_of_a_vote_on_a_player_who_is_back():
    network, machines = match(3, patience=5)
    absent, voter, _ = writer_first(machines)
    absent.crash()
    network.run(10)
    voter.ask(VoteToDrop())
    assert "vote on dropping" in voter.trouble
    absent.resume()
    network.run(10)
    assert not voter.trouble


def test_a_voter_whom_nobody_can_release_still_sees_the_end():
    network, machines = match(3, patience=5)
    writer, voter, third = writer_first(machines)
    network.run(121)
    network.cut([voter], [writer, third])
    voter.ask(VoteToDrop())
    writer.take_turn()
    network.run(1)
    for machine in (writer, third):
        machine.plays = machine.votes = True
    network.run_until(writer.has_finished)
    third.quit()
    network.heal()
    network.run_until(lambda: voter.is_in(Phase.OVER), 30)
    assert voter.seen.state_hash == writer.seen.state_hash and voter.seen.replay


def test_a_press_on_continue_does_not_open_a_rematch_when_the_last_move_arrives():
    network, machines = match(2)
    while True:
        writer, other = writer_first(machines)
        network.cut([writer], [other])
        writer.take_turn()
        if writer.is_in(Phase.OVER):
            break
        network.heal()
        network.run(1)
    other.ask(PlayAgain())
    network.heal()
    network.run(15)
    assert other.has_finished()


def test_asking_for_the_seat_back_in_vain_does_not_cost_the_saved_match():
    network, machines = match(2)
    absent, stayer = writer_first(machines)
    continue_without(absent, [stayer])
    absent.resume()
    network.run(5)
    absent.ask(Follow())
    network.run(5)
    stayer.ask(AnswerLatecomer(False))
    network.run(2)
    assert absent.is_in(Phase.CLOSED) and absent.disk.journals()


@pytest.mark.parametrize("discovers", [True, False])
@pytest.mark.parametrize("sides", [[[0], [1]], [[0, 3], [1, 2]], [[0], [1], [2, 3]]], ids=str)
def test_rematches_on_each_side_of_a_partition_become_one_lobby_when_it_heals(sides, discovers):
    network, players = match(sum(map(len, sides)), password="sesame")
    finish(players)
    seats = people(players[0])
    for side in sides:
        network.cut([players[n] for n in side], [one for n, one in enumerate(players) if n not in side])
    network.run(12)
    for machine in players:
        machine.discovers = discovers
        machine.ask(PlayAgain())
    network.run(20)
    assert sum(machine.seen.hosting for machine in players) == len(sides)
    network.heal()
    network.run_until(lambda: all(people(machine) == seats for machine in players), 30)
    assert sum(machine.seen.hosting for machine in players) == 1
    get_ready(players)
    finish(players)


def test_a_guest_who_does_not_hear_that_its_lobby_gives_way_gets_to_the_other():
    network, (first, second, third) = match(3)
    finish([first, second, third])
    network.cut([first], [second, third])
    network.run(12)
    for machine in (first, second, third):
        machine.ask(PlayAgain())
    network.run(3)
    network.heal()
    network.cut([third], [second])
    network.run_until(lambda: all(len(people(machine)) == 3 for machine in (first, second, third)), 60)


def test_when_a_rematchs_host_leaves_its_guests_are_back_at_the_result():
    network, (opener, other) = match(2)
    finish([opener, other])
    for machine in (opener, other):
        machine.ask(PlayAgain())
    network.run(3)
    opener.quit()
    network.run(20)
    assert other.has_finished() and other.seen.replay and not other.disk.journals()


def test_a_newcomer_moves_with_the_lobby_that_gives_way():
    network, players = match(2)
    finish(players)
    network.cut(players[:1], players[1:])
    network.run(12)
    for machine in players:
        machine.ask(PlayAgain())
    newcomer = guest(players[1], "Newcomer")
    network.heal()
    network.run_until(lambda: all(len(people(machine)) == 3 for machine in (*players, newcomer)), 30)


@pytest.mark.parametrize("discovers", [True, False])
def test_a_lobby_does_not_give_way_to_a_rematch_that_has_begun(discovers):
    network, (first, second) = match(2, bots=("easy",))
    finish([first, second])
    first.plays, second.discovers = False, discovers
    network.cut([first], [second])
    network.run(12)
    for machine in (first, second):
        machine.ask(PlayAgain())
    get_ready([first])
    newcomer = guest(second, "Newcomer")
    network.heal()
    network.run(40)
    assert second.seen.hosting and len(people(second)) == len(people(newcomer)) == 2 and newcomer.is_in(Phase.LOBBY)


def test_a_guest_is_not_moved_to_a_lobby_whose_match_it_has_already_dealt():
    network, (opener, other) = match(2)
    dealt = other.log.genesis
    finish([opener, other])
    for machine in (opener, other):
        machine.ask(PlayAgain())
    network.run(3)
    link = cheat.link_between(other, opener)
    cheat.send(opener, Moving((opener.address, opener.port), dealt.lobby, dealt.roster[0]).frame, other)
    assert link.closed


def test_nobody_follows_an_invitation_to_a_lobby_that_never_opened():
    network, (opener, other) = match(2)
    finish([opener, other])
    opener.ask(PlayAgain())
    kill_when(opener, lambda: opener.is_in(Phase.LOBBY), power=False)
    network.run(1)
    other.ask(Follow())
    assert other.is_in(Phase.OVER) and not other.remedies


@pytest.mark.parametrize("networked", [False, True])
def test_a_paused_match_of_one_computer_never_speaks_of_others(networked):
    machine = host(Network(), networked=networked, bots=("easy",))
    get_ready([machine])
    machine.network.run(2)
    machine.ask(SetPaused(True))
    machine.quit()
    machine.resume().network.run(30)
    assert (machine.trouble, machine.detail, machine.remedies) == ("Paused by Player 1.", "", (Remedy.UNPAUSE,))


def test_the_last_player_left_is_not_told_to_wait_for_those_who_resigned():
    network, (stayer, leaver) = match(2)
    leaver.ask(Resign())
    network.run(2)
    leaver.quit()
    stayer.ask(SetPaused(True))
    stayer.quit()
    stayer.resume().network.run(30)
    assert stayer.trouble == "Paused by Player 1."
