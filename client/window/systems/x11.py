"""X11, which also serves Wayland desktops through XWayland."""

import ctypes
import re
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from pyglet.libs.x11 import xlib

from client.window.placing import first_place, first_size, monitor_of
from client.window.systems.system import CLIPBOARD_PATIENCE, System
from client.window.systems.x11_keys import KeyReader

_STANDARD_DPI = 96
_URGENCY_HINT = 1 << 8
_FROM_AN_APPLICATION = 1
_LONGEST_PROPERTY = 1 << 16  # In units of four bytes.


def read_dpi(screen: Any) -> int:
    """Xft.dpi as it is now. pyglet's own reader keeps the first value, and fails on one such as 144.5."""
    display = screen.display._display
    resources = _property(display, xlib.XDefaultRootWindow(display), b"RESOURCE_MANAGER")
    found = re.search(rb"^Xft\.dpi:\s*(\d+(\.\d+)?)", resources or b"", re.MULTILINE)
    return (found and round(float(found[1]))) or _STANDARD_DPI


class X11(System):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._display = window._x_display
        self._root = xlib.XDefaultRootWindow(self._display)
        self._keys = KeyReader(window)
        self._dpi = read_dpi(window.screen)
        self._clicked_at = 0.0
        self._windowed: tuple[int, ...] | None = None  # Place and size, while it fills the screen.
        listeners = window.display._window_map
        listeners[self._root] = self._on_root_event
        for handle in (self._root, window._window, window._view):
            listeners[handle] = partial(self._dispatch, listeners[handle])
        xlib.XSelectInput(self._display, self._root, xlib.PropertyChangeMask)

    def click_time(self) -> float:
        return self._clicked_at

    def clipboard(self) -> str | None:
        display, handle, answer = self._display, self._window._window, xlib.XEvent()

        def answered() -> bool:
            return bool(xlib.XCheckTypedWindowEvent(display, handle, xlib.SelectionNotify, ctypes.byref(answer)))

        while answered():  # Late answers to earlier pastes.
            pass
        clipboard, text = _atom(display, b"CLIPBOARD"), _atom(display, b"UTF8_STRING")
        xlib.XConvertSelection(display, clipboard, text, clipboard, handle, xlib.CurrentTime)
        deadline = time.monotonic() + CLIPBOARD_PATIENCE
        while not answered():
            if time.monotonic() > deadline:
                return None
            time.sleep(0.002)
        pasted = _property(display, handle, b"CLIPBOARD", text) if answer.xselection.property else None
        return (pasted or b"").decode(errors="replace")

    def set_urgent(self, urgent: bool) -> None:
        hints = xlib.XWMHints(flags=_URGENCY_HINT if urgent else 0)
        xlib.XSetWMHints(self._display, self._window._window, ctypes.byref(hints))
        xlib.XFlush(self._display)

    def expect_text(self, expected: bool) -> None:
        self._keys.compose(expected)

    def keep_screen_on(self) -> None:
        """A plain window manager has no service to ask, and leaves blanking to the X server."""
        xlib.XResetScreenSaver(self._display)
        xlib.XFlush(self._display)

    def fill_screen(self, wanted: bool) -> None:
        """Keeps the window. pyglet would make a new one, and lose the keys that are pressed meanwhile."""
        window, screen = self._window, monitor_of(self._window)
        windowed, self._windowed = self._windowed, (*window.get_location(), *window.get_size()) if wanted else None
        if _property(self._display, self._root, b"_NET_SUPPORTING_WM_CHECK") is not None:
            self._ask_window_manager(wanted)
        else:
            place = windowed or (screen.x, screen.y, screen.width, screen.height)
            xlib.XMoveResizeWindow(self._display, window._window, *place)
        xlib.XFlush(self._display)

    def _ask_window_manager(self, full_screen: bool) -> None:
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.window, message.format = xlib.ClientMessage, self._window._window, 32
        message.message_type = _atom(self._display, b"_NET_WM_STATE")
        message.data.l[:4] = full_screen, _atom(self._display, b"_NET_WM_STATE_FULLSCREEN"), 0, _FROM_AN_APPLICATION
        audience = xlib.SubstructureRedirectMask | xlib.SubstructureNotifyMask
        xlib.XSendEvent(self._display, self._root, False, audience, ctypes.byref(event))

    def _dispatch(self, listener: Callable[[Any], None], event: Any) -> None:
        if event.type == xlib.ButtonPress:
            self._clicked_at = event.xbutton.time / 1000
        try:
            listener(event)
        except Exception as error:  # From here it would end pyglet's loop.
            self._window.app.report(error)

    def _on_root_event(self, event: Any) -> None:
        if event.type != xlib.PropertyNotify or event.xproperty.atom != _atom(self._display, b"RESOURCE_MANAGER"):
            return
        screen = monitor_of(self._window)
        before, self._dpi = self._dpi, read_dpi(screen)
        if self._dpi != before and not self._windowed:
            scale = self._dpi / _STANDARD_DPI
            self._window.set_size(*first_size(screen.width, screen.height, scale))
            self._window.set_location(*first_place(screen, scale))


def _atom(display: Any, name: bytes) -> int:
    return int(xlib.XInternAtom(display, name, False))


def _property(display: Any, handle: int, name: bytes, kind: int = xlib.AnyPropertyType) -> bytes | None:
    """The bytes of a window's text property, or None if it has no such property."""
    found, bits, count, rest = xlib.Atom(), ctypes.c_int(), ctypes.c_ulong(), ctypes.c_ulong()
    data = ctypes.POINTER(ctypes.c_ubyte)()
    results = map(ctypes.byref, (found, bits, count, rest, data))
    xlib.XGetWindowProperty(display, handle, _atom(display, name), 0, _LONGEST_PROPERTY, False, kind, *results)
    if not data:
        return None
    value = ctypes.string_at(data, count.value)
    xlib.XFree(data)
    return value
