"""The drawing thread's CPU in the slowest frames, over an arcade SpriteList with as many sprites.

Without a graphics card most of the run is spent colouring pixels on other threads, which neither figure counts.
"""

import os
import statistics
import sys
import time
from pathlib import Path

from tests.benchmarks.window_scripts import say
from tests.support.processes import Process

_RUNS = 2
_TURNS = 6  # That each run shows. Together they show a match's first twelve.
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
    """Each run has a fresh process, so that nothing is cached."""
    runs, bare = [], []
    for number in range(_RUNS):
        with Process(sys.executable, "-m", __name__, "time_frames", number) as process:
            runs.append(process.wait_event("frames", timeout=600)["scenes"])
        worst = max(runs[-1].values(), key=_slow_frame)
        with Process(sys.executable, "-c", _SPRITES, _quads(worst)) as sprites:
            sprites.wait_for(lambda: sprites.lines, timeout=600)
            bare.append(float(sprites.lines[0]))
    scenes = {name: [frame for run in runs for frame in run[name]] for name in runs[0]}
    worst, sprites_ms = max(scenes.values(), key=_slow_frame), statistics.median(bare)
    return {
        "frame_vs_sprites": _slow_frame(worst) / sprites_ms,
        "frame_python_ms": _slow_frame(worst),
        "frame_sprites_ms": sprites_ms,
        "frame_quads": _quads(worst),
        **{f"frame_{name}_ms": _slow_frame(frames) for name, frames in scenes.items()},
    }


def _slow_frame(frames):
    return statistics.quantiles([spent for spent, _ in frames], n=20)[-1]


def _quads(frames):
    return statistics.median_low(quads for _, quads in frames)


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
        drawn = (part for one in (canvas, canvas.board) for part in one.backdrop + one.quads)
        return 1000 * spent, sum(map(len, drawn)) // QUAD.size

    def sweep():
        area = desk.screen.camera.area
        rows = range(int(area.y) + 40, int(area.bottom), 52)
        return [frame((x, y)) for y in rows for x in range(int(area.x), int(area.right), 30)]

    desk.sit(MIDGAME)
    frame()
    times = {"sweep": sweep()}
    desk.use("Card 1")
    times["placing"] = sweep()
    first = _TURNS * int(sys.argv[1])
    game, times["moving"] = bot_match(first + _TURNS), []
    session = desk.sit(PuppetSession.playing(game.start, people=(), turns=game.turns[:first]))
    for count in range(first + 1, len(game.turns) + 1):
        session.change(turns=game.turns[:count])
        times["moving"].append(frame())
        while not desk.screen.table.match.caught_up:
            times["moving"].append(frame())
    say("frames", scenes=times)


if __name__ == "__main__":
    globals()[sys.argv.pop(1)]()
