"""What the window's benchmarks share: the empty window that they compare with, and ways to run and watch the game."""

import json
import sys
from pathlib import Path

_EMPTY_WINDOW = """
import time, arcade
class Bare(arcade.Window):
    def on_draw(self):
        self.clear()
    def flip(self):
        super().flip()
        print(time.time(), flush=True)
Bare(1280, 720, antialiasing=False).run()
"""
BARE = sys.executable, "-c", _EMPTY_WINDOW


def compile_game():
    """As pip did for arcade, and as a first start does unless PYTHONDONTWRITEBYTECODE is set."""
    import compileall

    for package in ("assets", "client", "core", "net"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)


def family(pid):
    children = [
        int(child) for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()
    ]
    return [pid, *(descendant for child in children for descendant in family(child))]


def say(event, **facts):
    print(json.dumps({"event": event, **facts}), flush=True)


def run_game(script):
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


def until_our_turn(app):
    """True if there is one; False once the match is over."""
    while not (getattr(app.screens[-1], "table", None) and app.screens[-1].table.match.turn):
        if type(app.screens[-1]).__name__ == "ResultScreen":
            return False
        yield
    return True


def start_with_bots(app):
    from net.types.requests import SetBot, SetReady

    while not app.session.snapshot().seats:
        yield
    for home in ("Cyra", "Nexar", "Vora"):
        app.session.send(SetBot(home, "hard"))
    while sum(seat.bot == "hard" for seat in app.session.snapshot().seats) < 3:
        yield
    app.session.send(SetReady(True))
