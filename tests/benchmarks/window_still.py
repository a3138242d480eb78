"""The share of one core that a hosted match takes while it waits for the player."""

import os
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.window_scripts import family, run_game, say, start_with_bots, until_our_turn
from tests.support.processes import Process

_STILL_SECONDS = 8


def measure():
    with (
        tempfile.TemporaryDirectory() as data,
        Process(sys.executable, "-m", __name__, "sit_still", "host", "--data-dir", data) as still,
    ):
        still.wait_event("still")
        return {"still_cpu_percent": 100 * _cpu_share(still.pid)}


def _cpu_share(pid):
    def used():
        fields = [Path(f"/proc/{member}/stat").read_text().rsplit(")")[1].split() for member in family(pid)]
        return sum(int(field[11]) + int(field[12]) for field in fields) / os.sysconf("SC_CLK_TCK")

    time.sleep(3)
    before = used()
    time.sleep(_STILL_SECONDS)
    return (used() - before) / _STILL_SECONDS


def sit_still():
    def script(window):
        yield from start_with_bots(window.app)
        yield from until_our_turn(window.app)
        say("still")

    run_game(script)


if __name__ == "__main__":
    globals()[sys.argv.pop(1)]()
