"""The window: start-up and memory over an empty arcade window, Python time a frame, and CPU on a still screen."""

import compileall
import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from net.types.requests import SetBot, SetReady

_STARTS = 7
_FRAME_RUNS = 5
_STILL_SECONDS = 8
_BARE = """
import time, arcade
class Bare(arcade.Window):
    def on_draw(self):
        self.clear()
    def flip(self):
        super().flip()
        print(time.time(), flush=True)
Bare(1280, 720, antialiasing=False).run()
"""
# Timed as our frames are: the same thread clock, the same percentile, and the swap left out.
_SPRITES = """
import random, statistics, sys, time, pyglet
pyglet.options.debug_gl = False
import arcade
window, sprites, dice, times = arcade.Window(1280, 720, antialiasing=False), arcade.SpriteList(), random.Random(1), []
for _ in range(int(sys.argv[1])):
    sprites.append(arcade.SpriteSolidColor(16, 16, dice.uniform(0, 1280), dice.uniform(0, 720)))
moving = sprites[:60]
for frame in range(301):
    began = time.thread_time()
    for sprite in moving:
        sprite.position = (sprite.center_x + 1) % 1280, (sprite.center_y + 1) % 720
    window.clear()
    sprites.draw()
    times.append(1000 * (time.thread_time() - began))
    window.flip()
print(statistics.quantiles(times[1:], n=20)[-1], flush=True)
"""


def measure():
    from tests.support.processes import ROOT, Process

    # As pip did for arcade, and as a first start does unless PYTHONDONTWRITEBYTECODE is set.
    for package in ("assets", "client", "core", "net"):
        compileall.compile_dir(ROOT / package, quiet=1)
    with tempfile.TemporaryDirectory() as data:
        bare, game = (sys.executable, "-c", _BARE), (sys.executable, "-m", __name__, "first_frame", "--data-dir", data)
        starts = [[_seconds_to_first_frame(Process, command) for command in (bare, game)] for _ in range(_STARTS)]
        bare_start, game_start = (statistics.median(times) for times in zip(*starts, strict=True))
        with Process(*bare) as empty:
            empty.wait_for(lambda: len(empty.lines) > 60)
            bare_memory = _peak_megabytes(empty.pid)
        with Process(sys.executable, "-m", __name__, "play_match", "--data-dir", data, "--pace", 0) as match:
            match.wait_event("over", timeout=900)
            game_memory = _peak_megabytes(match.pid)
        with Process(sys.executable, "-m", __name__, "sit_still", "host", "--data-dir", data) as still:
            still.wait_event("still")
            still_share = _cpu_share(still.pid)
        runs = [_frame_figures(Process) for _ in range(_FRAME_RUNS)]
        frame_figures = {key: statistics.median(run[key] for run in runs) for key in runs[0]}
    return {
        "start_vs_bare": game_start / bare_start,
        "start_ms": 1000 * game_start,
        "memory_vs_bare": game_memory / bare_memory,
        "memory_mb": game_memory,
        "still_cpu_percent": 100 * still_share,
        **frame_figures,
    }


def _seconds_to_first_frame(process_class, command):
    began = time.time()
    with process_class(*command) as process:
        process.wait_for(lambda: process.lines)
        return float(process.lines[0]) - began


def _frame_figures(process_class):
    """In a fresh process, so that nothing is cached."""
    with process_class(sys.executable, "-m", __name__, "time_frames") as frames:
        figures = frames.wait_event("frames", timeout=900)["figures"]
    with process_class(sys.executable, "-c", _SPRITES, figures["frame_quads"]) as sprites:
        sprites.wait_for(lambda: sprites.lines, timeout=900)
        bare = float(sprites.lines[0])
    return {"frame_vs_sprites": figures["frame_python_ms"] / bare, "frame_sprites_ms": bare, **figures}


def _family(pid):
    children = [
        int(child) for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()
    ]
    return [pid, *(descendant for child in children for descendant in _family(child))]


def _peak_megabytes(pid):
    """With its children, such as the process in which bots think."""
    statuses = [Path(f"/proc/{member}/status").read_text() for member in _family(pid)]
    return sum(int(status.split("VmHWM:")[1].split()[0]) for status in statuses) / 1024


def _cpu_share(pid):
    def used():
        fields = [Path(f"/proc/{member}/stat").read_text().rsplit(")")[1].split() for member in _family(pid)]
        return sum(int(field[11]) + int(field[12]) for field in fields) / os.sysconf("SC_CLK_TCK")

    time.sleep(3)
    before = used()
    time.sleep(_STILL_SECONDS)
    return (used() - before) / _STILL_SECONDS


def _say(event, **facts):
    print(json.dumps({"event": event, **facts}), flush=True)


def _run_game(script):
    """The real program, with `script(window)` advanced twenty times a second."""
    import pyglet

    from client.cli.main import main

    steps = []

    def advance(_):
        steps[:] = steps or [script(next(iter(pyglet.app.windows)))]
        if next(steps[0], "done"):
            pyglet.clock.unschedule(advance)

    pyglet.clock.schedule_interval(advance, 0.05)
    main()


def _until_our_turn(app):
    """True if there is one; False once the match is over."""
    while not (getattr(app.screens[-1], "table", None) and app.screens[-1].table.match.turn):
        if type(app.screens[-1]).__name__ == "ResultScreen":
            return False
        yield
    return True


def _start_with_bots(app):
    while not app.session.snapshot().seats:
        yield
    for home in ("Cyra", "Nexar", "Vora"):
        app.session.send(SetBot(home, "hard"))
    while sum(seat.bot == "hard" for seat in app.session.snapshot().seats) < 3:
        yield
    app.session.send(SetReady(True))


def first_frame():
    import pyglet

    from client.cli.main import main

    def watch(_):
        window = next(iter(pyglet.app.windows))
        flip = window.flip
        window.flip = lambda: (flip(), print(time.time(), flush=True))

    pyglet.clock.schedule_once(watch, 0)
    main()


def play_match():
    from client.lobby import starting
    from client.ui.screen import Key
    from core.bots.levels import plan_turn
    from tests.client.hands import Mouse

    def script(window):
        app = window.app
        app.change_settings(animation_speed=400)
        starting.host(app)
        yield from _start_with_bots(app)
        while (yield from _until_our_turn(app)):
            for kind, value in Mouse(app).play(plan_turn("easy", app.screens[-1].table.match.turn.state, b"bench")):
                if kind == "key":
                    app.press(Key(value))
                else:
                    {"move": app.move_pointer, "click": app.click, "wheel": app.wheel}[kind](value)
                yield
        _say("over")

    _run_game(script)


def sit_still():
    def script(window):
        yield from _start_with_bots(window.app)
        yield from _until_our_turn(window.app)
        _say("still")

    _run_game(script)


def time_frames():
    from client.graphics.painter import QUAD
    from client.window.opening import open_window
    from tests.client.desk import Desk, PuppetSession
    from tests.client.staging import MIDGAME, bot_match

    desk = Desk(Path(os.environ["XDG_DATA_HOME"]))
    window = open_window(desk.app)
    desk.app.window = desk

    def frame(point=None):
        desk.time += 1 / 60
        began = time.thread_time()
        if point:
            desk.app.move_pointer(point)
        desk.app.tick()
        window.on_draw()
        spent = time.thread_time() - began
        window.flip()
        canvas = desk.app.canvas
        return 1000 * spent, sum(
            len(one.backdrop) + sum(map(len, one.quads)) for one in (canvas, canvas.board)
        ) // QUAD.size

    def sweep():
        area = desk.screen.camera.area
        rows = range(int(area.y) + 40, int(area.bottom), 52)
        return [frame((x, y)) for y in rows for x in range(int(area.x), int(area.right), 30)]

    desk.sit(MIDGAME)
    frame()
    times = {"sweep": sweep()}
    desk.use("Card 1")
    times["placing"] = sweep()
    game, times["moving"] = bot_match(12), []
    session = desk.sit(PuppetSession.playing(game.start, people=()))
    for count in range(1, len(game.turns) + 1):
        session.change(turns=game.turns[:count])
        times["moving"].append(frame())
        while not desk.screen.table.match.caught_up:
            times["moving"].append(frame())
    quads = {f"frame_{name}_ms": statistics.median_low(n for _, n in frames) for name, frames in times.items()}
    figures = {
        f"frame_{name}_ms": statistics.quantiles([spent for spent, _ in frames], n=20)[-1]
        for name, frames in times.items()
    }
    worst = max(figures, key=figures.__getitem__)
    _say("frames", figures={"frame_python_ms": figures[worst], "frame_quads": quads[worst], **figures})


if __name__ == "__main__":
    globals()[sys.argv.pop(1)]()
