"""Process start to first frame, over an empty arcade window."""

import sys
import time

from tests.benchmarks.window_scripts import BARE, compile_game

_STARTS = 7


def measure():
    import statistics
    import tempfile

    compile_game()
    with tempfile.TemporaryDirectory() as data:
        game = sys.executable, "-m", __name__, "first_frame", "--data-dir", data
        starts = [[_seconds_to_first_frame(command) for command in (BARE, game)] for _ in range(_STARTS)]
    bare_start, game_start = (statistics.median(times) for times in zip(*starts, strict=True))
    return {"start_vs_bare": game_start / bare_start, "start_ms": 1000 * game_start}


def _seconds_to_first_frame(command):
    from tests.support.processes import Process

    began = time.time()
    with Process(*command) as process:
        process.wait_for(lambda: process.lines)
        return float(process.lines[0]) - began


def first_frame():
    import pyglet

    from client.cli.main import main

    def watch(_):
        window = next(iter(pyglet.app.windows))
        flip = window.flip
        window.flip = lambda: (flip(), print(time.time(), flush=True))

    pyglet.clock.schedule_once(watch, 0)
    main()


if __name__ == "__main__":
    globals()[sys.argv.pop(1)]()
