"""Hot-seat, solo, trades and the turn timer."""

import pytest

from core.actions import Accept, Decline, End, Fly, Offer, Place, Refuel
from core.options import Options
from core.setup import new_game
from net.types.reasons import Remedy
from net.types.requests import Follow, Play, PlayAgain, Resign, SetBot, TakeSeatsBack, VoteToDrop
from net.types.snapshots import Human, Phase
from tests.net.simulator.network import Network
from tests.net.simulator.party import finish, get_ready, host, match, writer_first


def alone(**plan):
    machine = host(Network(), networked=False, **plan)
    get_ready([machine])
    return machine


def swapped_homes():
    state = new_game(bytes(32), ["Zarv", "Cyra"], Options(clock=3))
    return state._replace(owners=tuple({"Zarv": "Cyra", "Cyra": "Zarv"}.get(owner) for owner in state.owners))


def test_a_hot_seat_game_saves_each_turn_and_never_listens():
    machine = alone(humans=(Human("Player 1"), Human("Player 2")), bots=("easy",))
    machine.network.run(2)
    assert [len(hand) for hand in machine.seen.hands.values()] == [8, 8]
    machine.take_turn()
    machine.network.run(2)
    before = machine.seen
    machine.crash(power=True)
    after = machine.resume().seen
    assert (after.turns, after.hands, after.acting) == (before.turns, before.hands, before.acting)
    finish([machine])
    assert not (machine.port or machine.advert or machine.seen.networked)
    machine.ask(PlayAgain())
    get_ready([machine])
    finish([machine])


def test_a_solo_game_goes_on_with_a_warning_when_it_cannot_be_saved():
    machine = host(Network(), networked=False, bots=("easy",))
    machine.disk.full = True
    get_ready([machine])
    finish([machine])
    assert "not being saved" in machine.trouble and machine.seen.replay is None
    machine.disk.full = False
    machine.network.run(2)
    assert machine.trouble == "" and machine.seen.replay


def test_bots_keep_the_pace_until_a_solo_game_is_resigned():
    machine = alone(bots=("easy",) * 3)
    machine.network.run_until(lambda: machine.seen.acting, 10)
    machine.take_turn()
    played = len(machine.seen.turns)
    machine.network.run(1.2)
    assert 1 <= len(machine.seen.turns) - played <= 2
    machine.ask(Resign())
    assert machine.seen.playing_out
    machine.network.run_until(machine.has_finished, 60)


def test_a_bot_that_fails_does_not_stall_the_match():
    machine = host(Network(), networked=False, bots=("easy", "easy"))
    machine.think = lambda task, done: machine.network.later(0, lambda: done((End(), End())))
    get_ready([machine])
    finish([machine])


def test_requests_that_do_not_fit_are_ignored():
    network, machines = match(2)
    writer, other = writer_first(machines)
    ship = writer.seen.state.fleet(writer.seen.acting)[0]
    other.ask(Play((Refuel(ship),)))
    for actions in ([], [End()], [Fly(ship, 1, 0)], [Place("joker", 3), End()], [Fly(99, 1, 0), End()]):
        writer.ask(Play(actions))
    writer.ask(Play((End(),), finish=True))
    for request in (VoteToDrop(), Follow(), TakeSeatsBack(), SetBot("Vora", "easy")):
        other.ask(request)
    network.run(2)
    assert not other.seen.turns and writer.seen.acting and other.trouble == ""


def test_an_offer_hands_the_pen_over_for_one_answer():
    network, machines = match(2, start=swapped_homes())
    asker, asked = writer_first(machines)
    (home,) = asked.seen.hands
    asker.ask(Play((Offer(home),)))
    network.run(1)
    assert (asker.seen.acting, asked.seen.acting) == (None, home)
    asked.ask(Play((Accept(),)))
    network.run(1)
    assert asker.seen.acting and asker.seen.state.holder_of_home(home) == home
    finish(machines)


def test_finishing_keeps_the_draft_and_places_no_card():
    network, machines = match(2, timer=30)
    writer, other = writer_first(machines)
    draft = writer.plan(writer.view._replace(placed=("pulsar",)), cards=False)[:1]
    writer.ask(Play(draft, finish=True))
    network.run(1)
    (turn,) = other.seen.turns
    assert turn.actions[0] == draft[0] and turn.actions[-1] == End() and not turn.after.board.cards


def test_the_timer_finishes_a_turn_and_declines_a_trade_unasked():
    network, machines = match(2, start=swapped_homes(), timer=30)
    asker, asked = writer_first(machines)
    asker.ask(Play((Offer(*asked.seen.hands),)))
    network.run(30)
    assert asked.seen.acting
    network.run(7)
    assert asker.seen.turns[-1].actions == (Decline(),)
    network.run_until(asker.has_finished)
    assert not asker.seen.state.board.cards


def test_with_a_timer_the_ballot_is_offered_thirty_seconds_after_it():
    network, machines = match(3, timer=10)
    writer, voter, _ = writer_first(machines)
    writer.peer.match.signer.sign_what_is_due = lambda waited, held: None
    network.run(35)
    assert not voter.remedies
    network.run(5)
    assert voter.remedies == (Remedy.DROP,)


def test_a_position_with_every_card_played_can_be_continued_but_a_finished_one_cannot():
    start = swapped_homes()._replace(hands=((), ()))
    finish([alone(start=start)])
    assert alone(start=start._replace(over="clock")).is_in(Phase.CLOSED)


@pytest.mark.parametrize("out_of_time", [False, True])
def test_a_turn_that_is_not_allowed_is_refused_with_its_cause(out_of_time):
    network, machines = match(2)
    writer, other = writer_first(machines)
    foreign_ship = other.seen.state.fleet(next(iter(other.seen.hands)))[0]
    writer.ask(Play((Refuel(foreign_ship), End()), finish=out_of_time))
    network.run(1)
    assert writer.heard[-1].startswith("Your turn was not played: ")
    assert not other.seen.turns and writer.seen.acting
    finish(machines)
