"""Resuming a log ten times the usual length, over resuming the usual one."""

import time

from core.actions import Refuel
from core.options import Options
from net.types.requests import Play
from tests.net.simulator.party import match, writer_first

_USUAL_TURNS = 60


def _resume_seconds(machine):
    machine.crash()
    began = time.process_time()
    machine.resume()
    assert machine.seen.state
    return time.process_time() - began


def measure():
    network, machines = match(2, options=Options(clock=0))
    seconds = []
    for turns in (0, _USUAL_TURNS, 10 * _USUAL_TURNS):
        while len(machines[0].seen.turns) < turns:
            writer = writer_first(machines)[0]
            if seen := writer.seen.acting and writer.seen:
                writer.ask(Play((Refuel(seen.state.fleet(seen.acting)[0]),)))
            network.run(0.1)
        seconds.append(min(_resume_seconds(machines[0]) for _ in range(5)))
    deal, usual, long = seconds
    return {
        "resume_tenfold_vs_usual": long / usual,
        "resume_usual_s": usual,
        "resume_ms_a_turn": 1000 * (long - deal) / turns,
    }
