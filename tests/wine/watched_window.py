"""Runs the game on Windows, and prints what its window holds whenever that changes."""

import ctypes
import json
import os
import runpy
import threading

import pyglet

_WM_CHAR, _WM_GETDPISCALEDSIZE = 0x0102, 0x02E4
_printed = [None]


def _keeps_its_pixels(window):
    """What the window answers when it is dragged to a monitor of twice the scale. Unanswered, Windows scales it."""
    size = (ctypes.c_long * 2)(*window.get_size())
    return bool(ctypes.windll.user32.SendMessageW(ctypes.c_void_p(window._hwnd), _WM_GETDPISCALEDSIZE, 192, size))


def _watch(_):
    (window,) = pyglet.app.windows
    app = window.app
    if app.canvas.pixels != window.get_size():  # Not drawn yet.
        return
    if app.typing and app.typing.text.endswith("?"):  # No key types an emoji, so do as Windows' emoji panel does.
        app.typing.edit("backspace")
        for half in memoryview("🚀".encode("utf-16-le")).cast("H"):
            ctypes.windll.user32.PostMessageW(ctypes.c_void_p(window._hwnd), _WM_CHAR, half, 0)
    facts = {
        "place": [*window.get_location(), *app.canvas.pixels],
        "scale": window.scale,
        "keeps_its_pixels": _keeps_its_pixels(window),
        "screen": type(app.screens[-1]).__name__,
        "settings_button": (button := app.control("Settings")) and button.rect.centre,
        "muted": app.settings.muted,
        "typed": app.typing and app.typing.text,
        "threads": [thread.name for thread in threading.enumerate()],
    }
    if facts != _printed[0]:
        _printed[0] = facts
        print(json.dumps({"event": "window", **facts}), flush=True)
    if window.fullscreen:  # Without a window manager, the keyboard does not follow it there.
        app.change_settings(full_screen=False)


if __name__ == "__main__":
    os.environ.pop("PYGLET_WIN32_DISABLE_XINPUT", None)
    pyglet.options.win32_disable_xinput = False  # The game must see to this itself.
    pyglet.clock.schedule_interval(_watch, 0.05)
    runpy.run_module("tests.wine.wine_window", run_name="__main__")
