"""From a match to the next lobby: latecomers, rematches, continuations and starts that failed."""

import pytest

from net.lobby.opener import Opener
from net.log.notices import Invitation
from net.types.reasons import Remedy
from net.types.requests import AnswerLatecomer, AskForSeat, Follow, PlayAgain, Resign, SetPassword, SetPaused, Sit
from net.types.snapshots import Human, Phase
from net.wire.messages import Bid
from tests.net.simulator.party import finish, get_ready, guest, lobby, match, people, play_turns, writer_first


def answer(machines, admit=True):
    for machine in machines:
        machine.ask(AnswerLatecomer(admit))
    machines[0].network.run(1)


@pytest.mark.parametrize("paused", [False, True])
def test_a_latecomer_gets_a_bots_seat_with_one_click_from_each_player(paused):
    network, players = match(3, bots=("hard",), password="sesame")
    watcher = guest(players[0], "Watcher", password="sesame", watching=True)
    play_turns(players, 4)
    players[0].ask(SetPaused(paused))
    before, seats = players[0].seen, people(players[0])
    assert players[1].advert.bot_seats == 1
    late = guest(players[1], "Late", password="sesame")
    network.run(1)
    assert {machine.trouble for machine in players} == {
        "Late asks for the bot's seat at Cyra. Hands will be dealt again."
    }
    answer(players[:2])
    assert late.trouble == "Waiting for Player 3 to let Late in."
    assert [seat.voted for seat in late.seen.seats] == [True, True, False, None]
    answer(players[2:])
    everyone = (*players, late, watcher)
    network.run_until(lambda: all(m.is_in(Phase.PLAYING) and m.seen.continued for m in everyone), 5)
    assert late.seen.start == before.state and people(watcher) == seats | {"Late": "Cyra"}
    assert len(late.seen.hands["Cyra"]) == len(before.state.hand("Cyra"))
    assert all(len(machine.disk.journals()) == 1 for machine in players)
    assert bool(late.seen.paused_at) == paused
    late.ask(SetPaused(False))
    finish(everyone)


def test_one_no_turns_a_latecomer_away_and_asking_again_at_once_does_not_nag():
    network, players = match(2, bots=("easy",))
    late = guest(players[0], "Late")
    network.run(1)
    answer(players[:1])
    answer(players[1:], admit=False)
    assert late.is_in(Phase.CLOSED) and late.trouble == "Player 2 said no to a seat for Late."
    again = guest(players[0], "Again", watching=True)
    again.ask(AskForSeat(Human("Again")))
    network.run(1)
    answer(players[:1], admit=False)
    assert again.is_in(Phase.PLAYING) and again.heard[-1] == "Player 1 said no to a seat for Again."
    again.ask(AskForSeat(Human("Again")))
    network.run(50)
    assert not players[0].trouble
    network.run(15)
    assert players[0].remedies == (Remedy.ADMIT, Remedy.REFUSE)


def test_without_a_bots_seat_a_latecomer_is_refused_until_someone_resigns():
    network, players = match(3)
    assert guest(players[0], "Early").trouble == "That match has already begun."
    players[2].ask(Resign())
    home = people(players[0])["Player 3"]
    network.run(2)
    late = guest(players[0], "Late")
    network.run(1)
    answer(players[:2])
    network.run_until(lambda: all(m.is_in(Phase.PLAYING) and m.seen.continued for m in (*players, late)), 10)
    assert list(late.seen.hands) == [home] and players[2].seen.spectating


def test_the_question_goes_away_with_the_latecomer():
    network, players = match(2, bots=("easy",))
    late = guest(players[0], "Late")
    network.run(1)
    answer(players[:1])
    late.crash(power=True)
    network.run(12)
    assert not players[0].trouble and not players[1].trouble
    finish(players)


def test_if_the_latecomer_vanishes_after_all_agreed_the_host_decides():
    network, players = match(2, bots=("easy",))
    late = guest(players[0], "Late")
    network.run(1)
    late.crash(power=True)
    answer(players)
    network.run(25)
    assert "Late did not come along." in next(machine for machine in players if machine.seen.hosting).heard
    get_ready(players)
    finish(players)


def test_a_stranger_cannot_slip_into_the_seat_that_was_agreed():
    network, players = match(2, bots=("easy",))
    late = guest(players[0], "Late")
    network.run(1)
    late.asleep = True
    answer(players)
    writer = next(machine for machine in players if machine.seen.hosting)
    assert guest(writer, "Stranger").is_in(Phase.CLOSED)
    late.wake()
    network.run_until(lambda: writer.is_in(Phase.PLAYING), 10)
    assert "Late" in people(writer)


@pytest.mark.parametrize("seed", range(8))
def test_however_many_press_rematch_at_once_there_is_one_lobby(seed):
    network, players = match(4, seed)
    finish(players)
    seats, network.longest_delay = people(players[0]), (0.01, 1.5)[seed % 2]
    for machine in players:
        network.later(network.delay(), lambda machine=machine: machine.ask(PlayAgain()))
    hosts = set()
    for machine in players:
        machine.after_each_step = lambda one: isinstance(one.peer.links.state, Opener) and hosts.add(one)
    network.run(20)
    assert len(hosts) == 1
    assert all(machine.is_in(Phase.LOBBY) and people(machine) == seats for machine in players)


def test_bids_that_are_lost_with_their_link_are_made_again():
    network, players = match(2)
    finish(players)
    for machine in players:
        machine.ask(PlayAgain())
    for wire in list(network.wires):
        wire.snap()
    network.run(10)
    assert [machine.seen.hosting for machine in players] == [True, False] and len(people(players[0])) == 2


def test_a_bid_that_came_to_nothing_does_not_hide_the_next():
    network, players = match(2)
    players[0].handle(lambda peer: peer.links.broadcast(Bid()))
    finish(players)
    network.run(11)
    for machine in players:
        machine.ask(PlayAgain())
    network.run(2)
    assert [machine.seen.hosting for machine in players] == [True, False]


def test_a_spectator_takes_a_seat_in_the_rematch_and_can_be_reached_by_all():
    network, players = match(2)
    watcher = guest(players[0], "Watcher", watching=True)
    finish([*players, watcher])
    seats = people(players[0])
    players[0].ask(PlayAgain())
    network.run(1)
    watcher.ask(Follow())
    network.run(1)
    watcher.ask(Sit((Human("Watcher"),)))
    network.run(1)
    players[1].ask(Follow())
    network.run(1)
    assert people(watcher).items() > seats.items() and not watcher.seen.spectating
    watcher.discovers = players[1].discovers = False
    get_ready([*players, watcher])
    finish([*players, watcher])
    assert watcher.seen.hands and len(players[1].peer.links.by_key) == 2


def test_a_spectator_who_finds_no_room_goes_on_watching():
    network, players = lobby(2, most_seats=2)
    watcher = guest(players[0], "Watcher", watching=True)
    watcher.ask(Sit((Human("Watcher"),)))
    network.run(1)
    assert watcher.is_in(Phase.LOBBY) and watcher.seen.spectating
    assert watcher.heard[-1] == "That game has no room for you."


def test_follow_gets_in_although_the_password_was_set_after_joining():
    network, players = lobby(2)
    players[0].ask(SetPassword("sesame"))
    get_ready(players)
    finish(players)
    players[0].ask(PlayAgain())
    network.run(1)
    players[1].ask(Follow())
    network.run(2)
    assert players[1].is_in(Phase.LOBBY)


def test_follow_outlasts_a_few_seconds_without_an_answer():
    network, players = match(2)
    finish(players)
    players[0].ask(PlayAgain())
    network.run(1)
    network.cut(players[:1], players[1:])
    players[1].ask(Follow())
    network.run(8)
    network.heal()
    network.run_until(lambda: players[1].is_in(Phase.LOBBY), 15)


def test_a_continued_match_is_listed_as_one_and_waits_for_those_who_can_follow():
    network, machines = match(4)
    *absent, first, second = writer_first(machines)
    for machine in absent:
        machine.crash()
    network.run(15)
    first.ask(PlayAgain())
    network.run(1)
    get_ready([first])
    network.run(5)
    assert (first.advert.phase, first.advert.continued, first.advert.seats) == ("lobby", True, 4)
    second.ask(Follow())
    network.run(1)
    get_ready([second])
    network.run(5)
    assert (second.advert.phase, second.advert.continued, second.advert.bot_seats) == ("playing", True, 2)


def test_follow_after_the_continued_match_has_begun_asks_for_the_seat_back():
    network, machines = match(2)
    absent, stayer = writer_first(machines)
    seats = people(stayer)
    absent.crash()
    network.run(15)
    stayer.ask(PlayAgain())
    get_ready([stayer])
    network.run(5)
    absent.resume()
    network.run_until(lambda: Remedy.FOLLOW in absent.remedies, 10)
    absent.ask(Follow())
    network.run_until(lambda: Remedy.ADMIT in stayer.remedies, 10)
    answer([stayer])
    finish(machines)
    assert people(stayer) == seats


@pytest.mark.parametrize("back_after", [1, 30])
@pytest.mark.parametrize("lost", [1, 2])
def test_a_ready_guest_loses_power_just_before_the_start(lost, back_after):
    network, players = lobby(4, least_seats=4)
    get_ready(players[:3])
    network.run(1)
    others = [machine for machine in players if machine is not players[lost]]
    players[lost].crash(power=True)
    get_ready(players[3:])
    network.run(back_after)
    assert not players[lost].disk.journals()
    if back_after > 20:
        assert all(machine.is_in(Phase.LOBBY) and not machine.disk.journals() for machine in others)
        assert others[0].heard[0].startswith(f"Player {lost + 1} was lost just as the match began")
    again = guest(players[0], "Again")
    network.run_until(lambda: all(machine.is_in(Phase.LOBBY) for machine in (*others, again)), 20)
    get_ready([*others, again])
    finish([*others, again])


def test_a_guest_who_was_only_cut_off_at_the_start_comes_back_to_the_lobby():
    network, players = lobby(3)
    get_ready(players[1:])
    network.run(1)
    network.cut(players[:2], players[2:])
    get_ready(players[:1])
    network.run(18)
    network.heal()
    network.run_until(lambda: len(people(players[0])) == 3 and players[0].is_in(Phase.LOBBY), 15)
    get_ready(players)
    finish(players)


def test_nobody_gives_up_the_deal_for_a_lobby_that_a_power_cut_kept_from_opening():
    network, players = lobby(4, least_seats=4)
    opener, _, relayed, sleeper = players
    get_ready(players[1:])
    network.run(1)
    sleeper.asleep = True
    get_ready([opener])
    network.run(3)
    opener.disk.cut_power = "after"  # The next thing that it saves is its `next`.
    network.run_until(lambda: opener.peer is None, 30)
    network.cut([opener], [relayed])
    network.run_until(lambda: not relayed.peer.match.contacts.link_to(0), 30)
    sleeper.wake()
    opener.resume()
    network.run(4)
    assert relayed.peer.match and relayed.log.signers(Invitation) == {0} and relayed.disk.journals()
    network.heal()
    finish(players)
