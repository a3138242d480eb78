"""Asks the desktop to flag a window that is in the background. pyglet has no call for this."""

import contextlib
import ctypes
import sys
from typing import Any

_X_URGENCY_HINT = 1 << 8
_NS_INFORMATIONAL_REQUEST = 10


def set_urgent(window: Any, urgent: bool) -> None:
    # This leans on pyglet's private handles; should they change, the chime and the title still call the player.
    with contextlib.suppress(AttributeError, ImportError, OSError):
        if sys.platform == "win32":
            ctypes.windll.user32.FlashWindow(ctypes.c_void_p(window._hwnd), urgent)
        elif sys.platform == "darwin":
            if urgent:
                from pyglet.libs.darwin import cocoapy

                application = cocoapy.ObjCClass("NSApplication").sharedApplication()
                application.requestUserAttention_(_NS_INFORMATIONAL_REQUEST)
        else:
            from pyglet.libs.x11 import xlib

            hints = xlib.XWMHints(flags=_X_URGENCY_HINT if urgent else 0)
            xlib.XSetWMHints(window._x_display, window._window, ctypes.byref(hints))
            xlib.XFlush(window._x_display)
