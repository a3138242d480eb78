"""Getting simulated machines into a lobby or a match."""

from contextlib import contextmanager
from functools import lru_cache
from unittest.mock import patch

from core.options import Options
from net.deal import group
from net.log import records
from net.types.requests import AnswerLatecomer, Follow, Join, LobbyPlan, PlayAgain, SetReady
from net.types.snapshots import Human, Phase
from tests.net.simulator.machine import Machine
from tests.net.simulator.network import Network

SHORT = Options(clock=4)
_CACHED = [
    (module, name, lru_cache(maxsize=1 << 17)(getattr(module, name)))
    for module, name in ((group, "multiply"), (group, "subtract"), (records, "is_signed"))
]


@contextmanager
def cached_curve():
    """The real curve operations, remembered. They are pure, and would otherwise be most of a run."""
    with patch.object(*_CACHED[0]), patch.object(*_CACHED[1]), patch.object(*_CACHED[2]):
        yield


def host(network, name="Player 1", **plan):
    plan = LobbyPlan(**{"game": "Test", "humans": (Human(name),), "options": SHORT} | plan)
    return Machine(network, name).start(plan)


def guest(opener, name, *, home=None, password="", watching=False):
    """Waits until the opener has answered, one way or the other."""
    humans = () if watching else (Human(name, home),)
    machine = Machine(opener.network, name).start(Join(opener.address, humans, password))
    opener.network.run_until(lambda: not machine.is_in(Phase.CONNECTING), 30)
    return machine


def lobby(peers, seed=0, patience=60, **plan):
    network = Network(seed, patience)
    opener = host(network, **plan)
    return network, [
        opener,
        *(guest(opener, f"Player {number + 2}", password=plan.get("password", "")) for number in range(peers - 1)),
    ]


def get_ready(machines):
    for machine in machines:
        machine.ask(SetReady(True))


def match(peers, seed=0, **plan):
    """Dealt, and waiting for the first move."""
    network, machines = lobby(peers, seed, **plan)
    get_ready(machines)
    network.run_until(lambda: all(machine.is_in(Phase.PLAYING) for machine in machines))
    network.run(3)
    return network, machines


def writer_first(machines):
    """The machine that must write, then the others."""
    log = machines[0].log
    return sorted(machines, key=lambda machine: machine.log.me != log.now.writer)


def play_until_turn_of(machine, machines):
    for _ in range(20):
        if machine.seen.acting:
            return
        writer_first(machines)[0].take_turn()
        machine.network.run(1)
    raise AssertionError(f"{machine.name} never came on turn")


def people(machine):
    return {seat.name: seat.home for seat in machine.seen.seats if not seat.bot}


def play_turns(machines, count):
    for _ in range(count):
        writer_first(machines)[0].take_turn()
        machines[0].network.run(2)


def finish(machines):
    """Play on, and check that everyone ends on one hash."""
    for machine in machines:
        machine.plays = True
    machines[0].network.run_until(lambda: all(machine.has_finished() for machine in machines))
    assert len({(machine.seen.match_id, machine.seen.state_hash) for machine in machines}) == 1


def presence(of, seen_by):
    return next(seat.presence for seat in seen_by.seen.seats if seat.name == of.name)


def let_in(players):
    """The latecomer, at the moment of the last answer."""
    late = guest(players[0], "Late")
    late.network.run(1)
    for machine in players:
        machine.ask(AnswerLatecomer(True))
    return late


def are_continuing(machines):
    ids = {machine.seen.match_id for machine in machines}
    return len(ids) == 1 and all(machine.is_in(Phase.PLAYING) and machine.seen.continued for machine in machines)


def continue_together(opener, *followers):
    opener.ask(PlayAgain())
    opener.network.run(2)
    for machine in followers:
        machine.ask(Follow())
    opener.network.run(2)
    get_ready([opener, *followers])


def continue_without(absent, stayers):
    absent.crash()
    absent.network.run(15)
    continue_together(*stayers)
    absent.network.run_until(lambda: are_continuing(stayers), 30)
