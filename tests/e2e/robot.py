"""Runs the real game and plays it through X11, with xdotool. It reads the screen's model only to know where to aim.

    python -m tests.e2e.robot SCRIPT [GAME ARGUMENTS...]

SCRIPT is a function here, or MODULE:FUNCTION. It yields pointer and key events, or a condition to wait for. What it
finds is printed as JSON. A letter or a digit means the key in that place on a US keyboard, whatever the layout.
"""

import json
import math
import os
import pkgutil
import subprocess
import sys
import time
import traceback

import pyglet
from PIL import ImageGrab

from client.cli.main import main
from client.match.screen import TableScreen
from client.result.screen import ResultScreen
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
_ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'", 52: "zxcvbnm,./"}
_KEY_CODES = {cap: str(code) for first, row in _ROWS.items() for code, cap in enumerate(row, first)}
_DOUBLE_CLICK = 0.55


def report(event, **facts):
    print(json.dumps({"event": event, **facts}), flush=True)


def text_of(app):
    return " ".join(label.text for label in app.drawn_canvas().labels)


def picture_of(app):
    """What the X server shows where the window is."""
    (left, top), (width, height) = app.window.get_location(), app.window.get_size()
    return ImageGrab.grab((left, top, left + width, top + height), xdisplay=os.environ["DISPLAY"])


def see(app):
    """Waits until the real pixels have lettering wherever the screen's model has it, and returns them."""
    deadline = time.monotonic() + 30
    while True:
        later = time.monotonic() + 0.1
        yield "wait", lambda later=later: time.monotonic() > later and not app.needs_showing
        picture, canvas = picture_of(app), app.drawn_canvas()
        grey, labels = picture.convert("L"), [label for label in canvas.labels if label.text.strip()]
        blank = [label.text for label in labels if _contrast(grey, canvas, label.rect) < 40]
        if len(blank) < len(labels) / 20:  # A tip may cover a few.
            return picture
        assert time.monotonic() < deadline, f"The window does not show {blank}"


def _contrast(grey, canvas, rect):
    darkest, lightest = grey.crop((*_pixel(canvas, rect[:2]), *_pixel(canvas, (rect.right, rect.bottom)))).getextrema()
    return lightest - darkest


def _pixel(canvas, point):
    return [round(origin + axis * canvas.scale) for origin, axis in zip(canvas.origin, point, strict=True)]


def use(hands, name):
    yield "wait", lambda: hands.can_reach(name)
    yield from hands.use(name)


def play_turns(hands, plan):
    """Up to the result. `plan` gives the actions for a position."""
    app = hands.app

    def turn():
        return isinstance(app.screens[-1], TableScreen) and app.screens[-1].table.match.turn

    while True:
        yield "wait", lambda: turn() or isinstance(app.screens[-1], ResultScreen)
        if not turn():
            break
        for event in hands.play(plan(turn().state)):
            yield event
            yield "wait", lambda: not turn() or not app.screens[-1].table.match.playback.beat


def _play_to_the_result(hands):
    app = hands.app
    yield from play_turns(hands, lambda state: plan_turn("normal", state, b"robot"))
    yield "wait", lambda: app.session.snapshot().confirmed
    yield from see(app)
    report("result", state=app.session.snapshot().state_hash, text=text_of(app))


def host_by_mouse(app):
    yield from use(Mouse(app), "Host a game")
    yield from _play_as_host(app)


def host_by_key_and_mouse(app):
    """Hosts with the H key, which shows that the keyboard's layout works, and clicks through the match."""
    yield from see(app)
    yield from use(Keyboard(app), "Host a game")
    yield from _play_as_host(app)


def _play_as_host(app):
    mouse = Mouse(app)
    yield from use(mouse, "Preset: quick")
    yield "wait", lambda: "Everyone else is ready" in text_of(app)
    yield from see(app)
    yield from mouse.use("Ready")
    yield from _play_to_the_result(mouse)


def join_by_mouse(app):
    mouse = Mouse(app)
    yield "wait", lambda: "Quick rules" in text_of(app)
    yield from mouse.use("Join 1")
    yield "wait", lambda: "Rename" in text_of(app)
    yield from mouse.use("Ready")
    yield from _play_to_the_result(mouse)


def solo_by_keyboard(app):
    keyboard = Keyboard(app)
    yield from use(keyboard, "Play solo")
    yield from use(keyboard, "More options")
    yield "wait", lambda: app.control("Preset: quick")
    while app._focus != "Preset: quick":
        yield "key", "tab"
    yield "key", "enter"
    yield "wait", lambda: app.settings.rules.clock == 4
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
        yield from see(app)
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
    yield from see(app)
    report("broken", text=text_of(app))


def go_full_screen(app):
    for _ in range(2):
        before = app.canvas.pixels
        yield "key", "F11"
        yield "wait", lambda before=before: app.canvas.pixels != before
        yield from see(app)
        report("size", pixels=app.canvas.pixels, saved=app.settings.full_screen)


class _Robot:
    def __init__(self, script):
        self._script, self._steps, self._awaited, self._heard = script, None, lambda: True, 0
        self._pixel = None
        self._last_click = -1.0, (0, 0)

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
            script = pkgutil.resolve_name(self._script) if ":" in self._script else globals()[self._script]
            self._steps = script(window.app)
        while self._steps and self._awaited():
            kind, value = next(self._steps, ("wait", lambda: False))
            self._awaited = value if kind == "wait" else self._send(kind, value)

    def _hear(self, *_):
        self._heard += 1

    def _send(self, kind, value):
        window, canvas, words, events = self._window, self._window.app.canvas, [], 0
        if kind in ("move", "click", "double click"):
            pixel = _pixel(canvas, value)
            if pixel != self._pixel:
                words, events, self._pixel = ["mousemove", "--window", window._window, *pixel], 1, pixel
        if kind in ("click", "double click") and math.dist(value, self._last_click[1]) < 15:
            time.sleep(max(0, self._last_click[0] + _DOUBLE_CLICK - time.monotonic()))
        if kind == "double click":
            words, events = [*words, "click", "--repeat", 2, "--delay", 100, 1], events + 2
        elif kind in ("click", "wheel"):
            button = 1 if kind == "click" else 5
            words, events = [*words, "mousedown", button, "mouseup", button], events + 1
        elif kind == "key":  # One chord such as "ctrl+v", or several with spaces between.
            chords = [[(_KEYSYMS | _KEY_CODES).get(key, key) for key in chord.split("+")] for chord in value.split()]
            words, events = (
                ["windowfocus", window._window, "key", "--delay", 2, *map("+".join, chords)],
                sum(map(len, chords)),
            )
        elif kind == "resize":
            words = ["windowsize", window._window, *value]
        wanted = self._heard + events
        if words:
            subprocess.run(["xdotool", *map(str, words)], check=True, timeout=60)
        if kind in ("click", "double click"):
            self._last_click = time.monotonic(), value
        return lambda: self._heard >= wanted


if __name__ == "__main__":
    robot = _Robot(sys.argv.pop(1))
    pyglet.clock.schedule_interval(robot.tick, 0.01)
    sys.exit(main())
