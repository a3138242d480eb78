"""Pauses, the turn timer, hints and leaving on purpose."""

from itertools import product
from pathlib import Path

import pytest

from core.actions import End, Fly, Refuel
from core.engine import apply_all, choices
from core.options import Options
from core.setup import new_game
from net.types.reasons import Remedy
from net.types.requests import Play, Resign, SetPaused, TakeHint, VoteToDrop
from net.types.snapshots import Phase
from net.types.switches import Switches
from tests.net.simulator import cheat
from tests.net.simulator.machine import Machine
from tests.net.simulator.network import Network
from tests.net.simulator.party import finish, get_ready, guest, host, match, writer_first


def time_left(machine):
    seen = machine.seen
    return seen.turn_began + seen.timer - (seen.paused_at or machine.now())


def test_a_pause_stops_timers_and_moves_for_all_and_anyone_ends_it():
    network, machines = match(3, timer=30)
    writer, pauser, third = writer_first(machines)
    pauser.ask(SetPaused(True))
    network.run(1)
    left, watcher = time_left(writer), guest(machines[0], "Watcher", watching=True)
    writer.take_turn()
    network.run(200)
    assert {machine.trouble for machine in (*machines, watcher)} == {f"Paused by {pauser.name}."}
    assert third.remedies == (Remedy.UNPAUSE,) and not watcher.remedies
    assert not third.seen.turns and time_left(writer) == left
    third.ask(SetPaused(False))
    network.run(1)
    assert not any(machine.trouble for machine in machines) and left - 1.1 < time_left(writer) < left
    assert writer.heard[-2:] == [f"{pauser.name} paused the match.", f"{third.name} ended the pause."]
    finish(machines)


def test_time_out_of_reach_in_a_pause_does_not_count_towards_a_ballot():
    network, machines = match(3)
    writer, first, second = writer_first(machines)
    writer.ask(SetPaused(True))
    network.run(1)
    writer.asleep = True
    network.run(300)
    first.ask(VoteToDrop())
    first.ask(SetPaused(False))
    network.run(50)
    assert not second.remedies and not second.log.open_ballots
    network.run(12)
    assert second.remedies == (Remedy.DROP,)


def test_two_pauses_at_once_end_with_one_click_and_a_pause_outlasts_a_power_cut():
    network, machines = match(2, timer=30)
    for machine in machines:
        machine.ask(SetPaused(True))
    network.run(1)
    left = time_left(machines[0])
    for machine in machines:
        machine.crash(power=True)
    network.run(3600)
    for machine in machines:
        machine.resume()
    network.run(5)
    assert machines[0].trouble == "Paused by Player 1 and Player 2."
    assert time_left(machines[0]) == pytest.approx(left, abs=0.01)
    machines[1].ask(SetPaused(False))
    finish(machines)


def test_whoever_resigns_takes_their_pause_along_and_cannot_pause_again():
    network, machines = match(3)
    machines[2].ask(SetPaused(True))
    machines[2].ask(Resign())
    machines[2].ask(SetPaused(True))
    network.run(2)
    assert not any(machine.seen.paused_at for machine in machines)


@pytest.mark.parametrize(
    ("kind", "payload"),
    [("pause", [1, 1]), ("pause", [0, 501]), ("unpause", [2, 1]), ("hint", [1, 1]), ("late", [bytes(8), 1, 0])],
)
def test_table_talk_in_anothers_name_or_past_the_limit_closes_the_link(kind, payload):
    _, (liar, other) = match(2)
    link, heard = cheat.link_between(other, liar), other.heard
    notice = cheat.forge_raw_notice(liar, kind, payload)
    liar.handle(lambda peer: peer.links.broadcast(notice))
    liar.network.run(0.5)
    assert link.closed and other.heard == heard


def test_all_see_who_took_a_hint_even_if_they_were_out_of_touch():
    network, machines = match(3, switches=Switches(hints=True))
    writer, near, far = writer_first(machines)
    far.crash()
    writer.ask(TakeHint())
    near.ask(TakeHint())
    network.run(1)
    far.resume()
    network.run(3)
    for machine in machines:
        assert [line for line in machine.heard if "hint" in line] == [f"{writer.name} took a hint."]
        assert [seat.name for seat in machine.seen.seats if seat.hints] == [writer.name]


def launch(view, ship):
    """One ship's whole move, which leaves it in flight."""
    for action in choices(view).actions:
        if isinstance(action, Fly) and action.ship == ship:
            after, _ = apply_all(view, [action])
            if not after.pending and after.ships[ship].speed:
                return action
    raise AssertionError("the ship cannot launch")


@pytest.mark.parametrize("seed", range(4))
def test_when_time_runs_out_a_legal_draft_is_played_as_it_stands(seed):
    network, machines = match(2, timer=30, start=new_game(bytes([seed]) * 32, ["Zarv", "Cyra"], Options()))
    writer, other = writer_first(machines)
    writer.uses_real_bots = True
    draft = launch(writer.view, writer.view.fleet(writer.seen.acting)[0])
    writer.ask(Play((draft,), finish=True))
    network.run(1)
    assert other.seen.turns[-1].actions == (draft, End())
    assert other.heard[-1] == f"Time ran out for {writer.name}. The turn was played as it stood."


@pytest.mark.parametrize(("seed", "in_flight"), list(product(range(3), (False, True))))
def test_when_time_runs_out_on_no_draft_the_home_guard_stays(seed, in_flight):
    start = new_game(bytes([seed]) * 32, ["Zarv", "Cyra"], Options())
    for _ in range(2 * in_flight):
        start, _ = apply_all(start, [launch(start, start.fleet(start.actor)[0]), End()])
    network, machines = match(2, timer=30, start=start)
    writer, other = writer_first(machines)
    writer.uses_real_bots = True
    network.run(35)
    (turn,) = other.seen.turns
    guard = start.fleet(start.actor)[1]
    assert turn.after.ships[guard].at == start.ships[guard].at
    assert isinstance(turn.actions[0], Refuel) != in_flight
    assert other.heard[-1] == f"Time ran out for {writer.name}. A bot did the least that the rules demand."


@pytest.mark.parametrize("how", ["quit", "crash"])
@pytest.mark.parametrize(("away", "left"), [(5, 32), (3600, 10)])
def test_the_timer_goes_on_after_resuming_but_leaves_time_to_move(how, away, left):
    network, machines = match(2, timer=60)
    writer, _ = writer_first(machines)
    network.run(time_left(writer) - 37)
    getattr(writer, how)()
    network.run(away)
    assert time_left(writer.resume()) == pytest.approx(left, abs=0.01)


def resumed_from(sample):
    machine, path = Machine(Network(), "Player 1"), Path("data/sample.journal")
    machine.disk.files[path] = machine.disk.synced[path] = (Path(__file__).parents[2] / "samples" / sample).read_bytes()
    return machine.resume(), path


def test_the_sample_of_journal_version_2_keeps_its_pause_hint_and_timer():
    machine, _ = resumed_from("version-2.journal")
    assert machine.trouble == "Paused by Player 2." and sum(seat.hints for seat in machine.seen.seats) == 1
    assert time_left(machine) == pytest.approx(42, abs=0.6)


def test_a_journal_of_version_1_is_migrated_and_then_keeps_a_pause():
    machine, path = resumed_from("version-1.journal")
    machine.ask(SetPaused(True))
    assert machine.seen.paused_at is not None
    machine.quit()
    assert machine.disk.files[path].startswith(b"Cosmic Conquest journal 3\n")
    assert machine.resume().is_in(Phase.PLAYING) and machine.seen.paused_at is not None


def test_alone_the_timer_goes_on_from_where_it_stopped():
    machine = host(Network(), networked=False, timer=60, bots=("easy",))
    get_ready([machine])
    machine.network.run(23)
    left = time_left(machine)
    machine.quit()
    machine.network.run(3600)
    assert left < 40 and time_left(machine.resume()) == pytest.approx(left, abs=0.01)


def test_the_others_are_told_who_left_on_purpose_and_can_vote_at_once():
    network, machines = match(3)
    leaver, first, second = writer_first(machines)
    leaver.quit()
    network.run(1)
    assert first.heard[-1] == f"{leaver.name} left the match, and can come back."
    assert first.trouble == f"{leaver.name} has left the match. You can vote for a bot to play on."
    first.ask(VoteToDrop())
    network.run(1)
    votes = {seat.name: seat.voted for seat in second.seen.seats}
    assert votes == {leaver.name: None, first.name: True, second.name: False}
    second.ask(VoteToDrop())
    network.run(2)
    assert first.seen.turns and not any(seat.voted for seat in first.seen.seats)
    finish([leaver.resume(), first, second])


def test_a_crash_after_coming_back_is_waited_for_as_usual():
    network, machines = match(3)
    leaver, first, _ = writer_first(machines)
    leaver.quit()
    network.run(1)
    leaver.resume()
    network.run(2)
    leaver.crash()
    network.run(20)
    assert first.is_in(Phase.PLAYING) and "out of reach" in first.trouble and not first.remedies
