"""Runs the real game and plays it through X11, with xdotool. It reads the screen's model only to know where to aim.

    python -m tests.e2e.robot SCRIPT [GAME ARGUMENTS...]

A script yields pointer and key events, or a condition to wait for. What it finds is printed as JSON.
"""

import json
import os
import subprocess
import sys
import traceback

import pyglet

from client.cli.main import main
from client.screens.game import GameScreen
from client.screens.result import ResultScreen
from core.bots.levels import plan_turn
from tests.client.hands import Keyboard, Mouse

_KEYSYMS = {
    "enter": "Return",
    "tab": "Tab",
    "escape": "Escape",
    "left": "Left",
    "right": "Right",
    "up": "Up",
    "down": "Down",
}


def report(event, **facts):
    print(json.dumps({"event": event, **facts}), flush=True)


def text_of(app):
    return " ".join(label.text for label in app.drawn_canvas().labels)


def _use(hands, name):
    yield "wait", lambda: hands.app.control(name)
    yield from hands.use(name)


def _play_to_the_result(hands):
    app = hands.app

    def turn():
        return isinstance(app.screens[-1], GameScreen) and app.screens[-1].match.turn

    while True:
        yield "wait", lambda: turn() or isinstance(app.screens[-1], ResultScreen)
        if not turn():
            break
        for event in hands.play(plan_turn("normal", turn().state, b"robot")):
            yield event
            yield "wait", lambda: not turn() or not app.screens[-1].match.playback.beat
    yield "wait", lambda: app.table.snapshot().confirmed
    report("result", state=app.table.snapshot().state_hash, text=text_of(app))


def host_by_mouse(app):
    mouse = Mouse(app)
    for name in ("Host a game", "clock: 6"):
        yield from _use(mouse, name)
    yield "wait", lambda: "Everyone else is ready" in text_of(app)
    yield from mouse.use("Ready")
    yield from _play_to_the_result(mouse)


def join_by_mouse(app):
    mouse = Mouse(app)
    yield "wait", lambda: "1 house rule" in text_of(app)
    yield from mouse.use("Join 1")
    yield "wait", lambda: "Rename" in text_of(app)
    yield from mouse.use("Ready")
    yield from _play_to_the_result(mouse)


def solo_by_keyboard(app):
    keyboard = Keyboard(app)
    yield from _use(keyboard, "Play solo")
    yield "wait", lambda: "Easy" in text_of(app)
    while app._focus != "clock: 6":
        yield "key", "tab"
    yield "key", "enter"
    yield "wait", lambda: "1 change" in text_of(app)
    yield from keyboard.use("Ready")
    yield from _play_to_the_result(keyboard)


def hit_small_controls(app):
    """Before and after a resize, clicks land just inside a control's corner."""
    for size in (None, (900, 700)):
        if size:
            yield "resize", size
            yield "wait", lambda size=size: app.canvas.pixels == size
        yield from Mouse(app).use("Settings")
        rect = app.control("volume: 100%" if size else "volume: 20%").rect
        yield "click", (rect.right - 2, rect.bottom - 2)
        yield "key", "escape"
        report("hit", pixels=app.canvas.pixels, volume=app.settings.volume)


def paste_a_name(app):
    yield "key", "n"
    yield "key", "ctrl+v"
    yield "key", "BackSpace"
    yield "key", "x"
    yield "key", "enter"
    report("named", name=app.settings.name)


def break_a_screen(app):
    app.screens[-1].on_key = lambda key: 1 / 0
    yield "key", "a"
    report("broken", text=text_of(app))


def go_full_screen(app):
    for _ in range(2):
        before = app.canvas.pixels
        yield "tap", "F11"  # Its release is lost with the old X11 window.
        yield "wait", lambda before=before: app.canvas.pixels != before
        report("size", pixels=app.canvas.pixels, saved=app.settings.full_screen)


class _Robot:
    def __init__(self, script):
        self._script, self._steps, self._awaited, self._heard = script, None, lambda: True, 0
        self._pixel = None

    def tick(self, _):
        try:
            self._advance()
        except Exception:
            traceback.print_exc()
            os._exit(1)

    def _advance(self):
        self._window = window = next(iter(pyglet.app.windows))
        if self._steps is None and not window.app.needs_showing:
            handlers = ("on_mouse_motion", "on_mouse_release", "on_mouse_scroll", "on_key_release")
            window.push_handlers(**dict.fromkeys(handlers, self._hear))
            self._steps = globals()[self._script](window.app)
        while self._steps and self._awaited():
            kind, value = next(self._steps, ("wait", lambda: False))
            self._awaited = value if kind == "wait" else self._send(kind, value)

    def _hear(self, *_):
        self._heard += 1

    def _send(self, kind, value):
        window, canvas, words, events = self._window, self._window.app.canvas, [], 0
        if kind in ("move", "click"):
            pixel = [round(origin + axis * canvas.scale) for origin, axis in zip(canvas.origin, value, strict=True)]
            if pixel != self._pixel:
                words, events, self._pixel = ["mousemove", "--window", window._window, *pixel], 1, pixel
        if kind in ("click", "wheel"):
            button = 1 if kind == "click" else 5
            words, events = [*words, "mousedown", button, "mouseup", button], events + 1
        elif kind in ("key", "tap"):
            words, events = ["windowfocus", window._window, "key", _KEYSYMS.get(value, value)], 1 + value.count("+")
        elif kind == "resize":
            words = ["windowsize", window._window, *value]
        wanted = self._heard + events * (kind != "tap")
        if words:
            subprocess.run(["xdotool", *map(str, words)], check=True, timeout=60)
        return lambda: self._heard >= wanted


if __name__ == "__main__":
    robot = _Robot(sys.argv.pop(1))
    pyglet.clock.schedule_interval(robot.tick, 0.01)
    sys.exit(main())
