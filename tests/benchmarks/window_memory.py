"""Peak memory in a whole match against three bots, over an empty arcade window of the same size."""

import sys
from pathlib import Path

from tests.benchmarks.window_scripts import BARE, compile_game, family, run_game, say, start_with_bots, until_our_turn


def measure():
    import tempfile

    from tests.support.processes import Process

    compile_game()
    with Process(*BARE) as empty:
        empty.wait_for(lambda: len(empty.lines) > 60)
        bare_memory = _peak_megabytes(empty.pid)
    with (
        tempfile.TemporaryDirectory() as data,
        Process(sys.executable, "-m", __name__, "play_match", "--data-dir", data, "--pace", 0) as match,
    ):
        match.wait_event("over", timeout=900)
        game_memory = _peak_megabytes(match.pid)
    return {"memory_vs_bare": game_memory / bare_memory, "memory_mb": game_memory, "memory_bare_mb": bare_memory}


def _peak_megabytes(pid):
    """With its children, such as the process in which bots think."""
    statuses = [Path(f"/proc/{member}/status").read_text() for member in family(pid)]
    return sum(int(status.split("VmHWM:")[1].split()[0]) for status in statuses) / 1024


def play_match():
    from client.lobby import starting
    from client.ui.screen import Key
    from core.bots.levels import plan_turn
    from tests.client.hands import Mouse

    def script(window):
        app = window.app
        app.change_settings(animation_speed=400)
        starting.host(app)
        yield from start_with_bots(app)
        while (yield from until_our_turn(app)):
            for kind, value in Mouse(app).play(plan_turn("easy", app.screens[-1].table.match.turn.state, b"bench")):
                if kind == "key":
                    app.press(Key(value))
                else:
                    {"move": app.move_pointer, "click": app.click, "wheel": app.wheel}[kind](value)
                yield
        say("over")

    run_game(script)


if __name__ == "__main__":
    globals()[sys.argv.pop(1)]()
