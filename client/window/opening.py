"""Opens a window that fits the screen, or says plainly why there can be none."""

import gc
import locale
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

import pyglet

from client.app import App
from client.errors import JudgedWrong
from client.window.faults import graphics_fault, opengl_is_old
from client.window.lean_arcade import leave_out_unused
from client.window.placing import first_size

if TYPE_CHECKING:
    from client.window.systems.system import System
    from client.window.window import GameWindow

_FAULTS = {
    "no display": "There is no display to open a window on. Start the game from a desktop.",
    "no opengl": "This computer's graphics lack OpenGL 3.3, which the game needs. A newer graphics driver may add it.",
    "missing library": "A graphics library is missing. "
    "On Debian or Ubuntu, install libgl1, libfontconfig1 and libxrender1.",
}
_WINDOWLESS = "Without a window, a bot can still play: cosmic-conquest join --bot hard"


def open_window(app: App) -> "GameWindow":
    try:
        leave_out_unused()
        system = prepare_pyglet()
        from client.window.window import GameWindow

        screen = pyglet.display.get_display().get_default_screen()
        # A Mac takes window sizes in points and scales them itself.
        scale = 1.0 if sys.platform == "darwin" else screen.get_scale()
        window = GameWindow(app, *first_size(screen.width, screen.height, scale), system)
    except Exception as error:
        if fault := graphics_fault(error):
            raise JudgedWrong(f"{_FAULTS[fault]} {_WINDOWLESS}") from error
        raise
    if opengl_is_old():
        window.close()
        raise JudgedWrong(f"{_FAULTS['no opengl']} {_WINDOWLESS}")
    gc.freeze()  # Else each full collection walks all that was imported, in the middle of some frame.
    gc.set_threshold(5000)  # A frame makes hundreds of objects and next to no cycles.
    gc.enable()
    return window


def prepare_pyglet() -> type["System"]:
    """Imports arcade with the options that the game needs, and returns the class for this operating system."""
    pyglet.options.debug_gl = False
    pyglet.options.win32_disable_xinput = True  # Else a thread polls for game controllers.
    if sys.platform == "linux" and locale.getlocale()[1] != "UTF-8":
        with suppress(locale.Error):  # In any other locale pyglet types only ASCII.
            locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
    import arcade  # noqa: F401

    # After arcade has set its own: sizes and pointer positions in real pixels, on every system.
    pyglet.options["dpi_scaling"] = "platform"
    if sys.platform == "win32":
        from client.window.systems.windows import Windows

        return Windows
    if sys.platform == "darwin":
        from client.window.systems.mac import Mac

        return Mac
    from pyglet.display.xlib import XlibScreen

    from client.window.systems.x11 import X11, read_dpi

    cast(Any, XlibScreen).get_dpi = read_dpi
    return X11
