"""A player who is not in the sitting that ends a match learns its result, and is ranked once."""

from pathlib import Path

import pytest

from net.evening.continuations import continuation_of
from net.evening.endings import ending_id
from net.evening.outcomes import outcome_of
from net.evening.proofs import prove
from net.storage.folder import DataFolder
from net.types.requests import Follow, PlayAgain, Resume, SetPaused
from net.types.snapshots import Phase
from net.wire.identity import Identity
from tests.net.simulator.party import (
    continue_together,
    continue_without,
    finish,
    let_in,
    match,
    play_turns,
    writer_first,
)
from tests.net.simulator.room import agree, computers, deal, rooms_for


@pytest.mark.parametrize(("peers", "password"), [(2, ""), (3, ""), (3, "sesame")])
def test_a_player_left_behind_learns_from_the_room_how_the_continuation_ended(peers, password):
    network, machines = match(peers, password=password)
    absent, *stayers = writer_first(machines)
    continue_without(absent, stayers)
    if peers == 3:  # It is continued once more.
        continue_without(stayers.pop(), stayers)
    finish(stayers)
    ending = stayers[0].seen
    stayers[0].quit()
    rooms_for([stayers[0], absent.resume()])
    network.run(15)
    assert absent.trouble.startswith("The match went on without you.")
    if peers == 2:
        assert absent.is_in(Phase.OVER) and absent.seen.state_hash == ending.state_hash
    else:
        assert " won." in absent.trouble and all(seat.name in absent.detail for seat in ending.seats)
    assert ending.replay in absent.disk.files
    absent.quit()
    assert bool(absent.disk.journals()) == (peers == 3)  # With the third player, the old match could still go on.


def test_a_player_left_behind_in_a_pause_stays_at_the_result_when_a_rematch_is_offered():
    network, machines = match(2)
    absent, stayer = writer_first(machines)
    network.cut([absent], [stayer])
    absent.ask(SetPaused(True))
    continue_without(absent, [stayer])
    finish([stayer])
    network.heal()
    rooms_for([stayer, absent.resume()])
    network.run_until(lambda: absent.is_in(Phase.OVER) and absent.peer.links.by_key, 30)
    stayer.ask(PlayAgain())
    network.run(5)
    assert absent.is_in(Phase.OVER) and absent.seen.paused_at is None


def test_the_ending_of_a_private_continuation_goes_only_to_the_players_of_its_match():
    _, (absent, stayer) = match(2, password="sesame")
    genesis, identity = absent.log.genesis, absent.peer.links.credentials.identity
    continue_without(absent, [stayer])
    finish([stayer])
    endings, link_key = rooms_for([stayer])[0].peer._exchange._endings, bytes(32)
    assert endings.replay_for(ending_id(genesis.id), prove(identity, link_key), link_key)
    assert not endings.replay_for(ending_id(genesis.id), prove(Identity(bytes(32)), link_key), link_key)


def test_the_sample_of_a_note_of_continuation_opens():
    note = continuation_of(DataFolder(Path(__file__).parents[2] / "samples/continued-v1"), bytes(range(32)))
    assert note == ((bytes([1]) * 32, bytes([2]) * 32), bytes([3]) * 32)


def test_a_player_left_behind_who_follows_into_a_finished_continuation_sees_its_result():
    network, machines = match(2)
    absent, stayer = writer_first(machines)
    continue_without(absent, [stayer])
    finish([stayer])
    absent.resume()
    network.run(5)
    assert absent.trouble == f"{stayer.name} has played on without you."
    absent.ask(Follow())
    network.run(5)
    assert absent.is_in(Phase.OVER) and absent.seen.state_hash == stayer.seen.state_hash


@pytest.mark.usefixtures("with_shortcuts")
def test_a_match_that_was_both_played_out_and_continued_counts_once_for_each_player():
    machines = computers(3)
    network, rooms = machines[0].network, rooms_for(machines)
    deal(machines, ["Ann", "Bob", "Cy"])
    play_turns(machines, 3 * machines[0].seen.state.deadline - 1)
    last, opener, follower = writer_first(machines)
    network.cut([last], [opener, follower])
    last.take_turn()
    network.run(15)
    continue_together(opener, follower)
    finish([opener, follower])
    assert last.is_in(Phase.OVER) and opener.seen.continued
    network.run(30)
    assert agree(rooms, 2)
    assert sorted(row[:2] for row in rooms[0].rows) == [("Ann", 1), ("Bob", 1), ("Cy", 1)]
    placed = {match.id: len(match.placings) for match in rooms[0].evening.matches}
    assert placed == {last.seen.match_id: 1, opener.seen.match_id: 2}
    outcomes = outcome_of(last.log), outcome_of(opener.log)
    assert [(one.sitting, one.unanimous) for one in outcomes] == [(0, 0), (1, 1)]


def open_a_continuation_that_nobody_hears_begin(mishap):
    network, players = match(3, bots=("easy",), patience=3)
    opener, *others = writer_first(players)
    late = let_in(players)
    network.run_until(lambda: opener.is_in(Phase.LOBBY), 10)
    if mishap == "power":
        opener.disk.cut_power = "after"
    else:
        opener.after_each_step = lambda _: opener.peer.match and network.cut([opener], [*others, late])
    network.run_until(lambda: opener.peer is None or opener.peer.match, 10)
    opener.after_each_step = None
    if opener.peer:
        opener.crash()
    late.crash()
    network.run(40)
    network.heal()
    return opener, others


@pytest.mark.parametrize("continued", [False, True])
@pytest.mark.parametrize(("mishap", "is_told_late"), [("power", False), ("network", False), ("network", True)])
@pytest.mark.usefixtures("with_shortcuts")
def test_whoever_is_left_in_a_deal_that_never_ends_is_shown_how_the_match_ended(mishap, is_told_late, continued):
    opener, others = open_a_continuation_that_nobody_hears_begin(mishap)
    if continued:
        continue_together(*others)
    for machine in others:
        machine.votes = True
    finish(others)
    assert others[0].seen.continued == continued
    if is_told_late:
        opener.resume().network.run_until(lambda: opener.is_in(Phase.LOBBY), 30)
    rooms_for([opener, *others])
    if not is_told_late:
        opener.network.run(10)
        opener.resume()
    opener.network.run_until(lambda: opener.is_in(Phase.OVER), 10)
    assert opener.seen.state_hash == others[0].seen.state_hash
    opener.quit()
    assert not opener.disk.journals()


@pytest.mark.usefixtures("with_shortcuts")
def test_a_continuation_that_was_never_dealt_is_not_offered_once_its_player_has_finished_the_match():
    opener, others = open_a_continuation_that_nobody_hears_begin("network")
    match_itself, _ = opener.disk.journals()
    opener.start(Resume(match_itself))
    finish([opener, *others])
    opener.quit()
    assert not opener.disk.journals()
