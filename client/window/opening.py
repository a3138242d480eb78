"""Opens a window that fits the screen, or says plainly why there can be none."""

import gc
import sys
from typing import TYPE_CHECKING, Any

import pyglet

from client.app import App
from client.errors import JudgedWrong
from client.graphics.painter import HEIGHT, WIDTH

if TYPE_CHECKING:
    from client.window.window import GameWindow

_WINDOWLESS = "Without a window, a bot can still play: cosmic-conquest join --bot hard"
# Room for a title bar and a task bar.
_SCREEN_SHARE = 0.94, 0.86


def open_window(app: App) -> "GameWindow":
    pyglet.options.debug_gl = False
    try:
        from client.window.window import GameWindow

        # After arcade has set its own: sizes and pointer positions in real pixels, on every system.
        pyglet.options["dpi_scaling"] = "platform"
        if sys.platform == "linux":
            _accept_fractional_dpi()
        screen = pyglet.display.get_display().get_default_screen()
        window = GameWindow(app, *first_size(screen.width, screen.height, _desktop_scale(screen)))
    except Exception as error:
        if explanation := _explanation(error):
            raise JudgedWrong(f"{explanation} {_WINDOWLESS}") from error
        raise
    gc.freeze()  # Else each full collection walks all of arcade's objects, in the middle of some frame.
    return window


def first_size(screen_width: int, screen_height: int, desktop_scale: float) -> tuple[int, int]:
    fitting = min(screen_width * _SCREEN_SHARE[0] / WIDTH, screen_height * _SCREEN_SHARE[1] / HEIGHT)
    scale = min(desktop_scale, fitting)
    return round(WIDTH * scale), round(HEIGHT * scale)


def _desktop_scale(screen: Any) -> float:
    # A Mac takes window sizes in points and scales them itself.
    return 1.0 if sys.platform == "darwin" else max(1.0, float(screen.get_scale()))


def _accept_fractional_dpi() -> None:
    """pyglet reads Xft.dpi with int(), which fails on a value such as 144.5."""
    from pyglet.display import xlib

    screen_class: Any = xlib.XlibScreen
    whole_dpi = screen_class.get_dpi

    def get_dpi(screen: object) -> int:
        try:
            return int(whole_dpi(screen)) or 96
        except ValueError as error:
            try:
                return round(float(str(error).split("'")[-2]))
            except (ValueError, IndexError):
                return 96

    screen_class.get_dpi = get_dpi


def _explanation(error: Exception) -> str:
    # By name, since importing these classes can itself need the missing display or library.
    kind = type(error).__name__
    if kind == "NoSuchDisplayException":
        return "There is no display to open a window on. Start the game from a desktop."
    if kind in ("NoOpenGLException", "ContextException", "NoSuchConfigException", "MissingFunctionException"):
        return "This computer's graphics lack OpenGL 3.3, which the game needs. A newer graphics driver may add it."
    if (isinstance(error, ImportError) and "not found" in str(error)) or "XRender" in str(error):
        return "A graphics library is missing. On Debian or Ubuntu, install libgl1, libfontconfig1 and libxrender1."
    return ""
