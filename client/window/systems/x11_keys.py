"""Reads X11's key events in place of pyglet.

pyglet knows no Latin letter for a key of another script, loses accents while the pointer is over the window, raises
on a key that types several letters, and misses Shift+Tab and the number pad's arrows.
"""

import ctypes
from functools import partial
from typing import Any

from pyglet.libs.x11 import xlib
from pyglet.window import key as keys

from client.window.systems.x11_caps import TYPING_CODES, caps_of

_GROUPS, _GROUP_SHIFT = range(4), 13  # X11 calls the layouts that a user switches between groups.
_NUMBER_PAD = range(keys.NUM_SPACE, keys.NUM_EQUAL + 1)
_WITHOUT_NUM_LOCK = {
    keys.NUM_LEFT: keys.LEFT,
    keys.NUM_RIGHT: keys.RIGHT,
    keys.NUM_UP: keys.UP,
    keys.NUM_DOWN: keys.DOWN,
    keys.NUM_HOME: keys.HOME,
    keys.NUM_END: keys.END,
    keys.NUM_DELETE: keys.DELETE,
}
_MOTIONS = {
    keys.LEFT: keys.MOTION_LEFT,
    keys.RIGHT: keys.MOTION_RIGHT,
    keys.UP: keys.MOTION_UP,
    keys.DOWN: keys.MOTION_DOWN,
    keys.BACKSPACE: keys.MOTION_BACKSPACE,
    keys.DELETE: keys.MOTION_DELETE,
}

_keysym_of = ctypes.CFUNCTYPE(xlib.KeySym, ctypes.c_void_p, ctypes.c_ubyte, ctypes.c_int, ctypes.c_int)(
    ("XkbKeycodeToKeysym", xlib._lib)
)


class KeyReader:
    def __init__(self, window: Any) -> None:
        self._window = window
        self._composing = False
        self._held: set[int] = set()
        for handlers in (window._event_handlers, window._view_event_handlers):
            handlers.update({xlib.KeyPress: self._press, xlib.KeyRelease: self._release})
        # A key that was let go in another window must not pass for a repeat.
        window.push_handlers(on_activate=self._held.clear)

    def compose(self, wanted: bool) -> None:
        """Switch dead keys and the Compose key on or off, dropping any half-typed letter."""
        self._composing = wanted
        if self._window._x_ic:
            xlib.Xutf8ResetIC(self._window._x_ic)

    def _press(self, event: Any) -> None:
        window, key = self._window, event.xkey
        key.window = window._window  # The input method listens there, not on the inner window under the pointer.
        if self._composing and xlib.XFilterEvent(event, 0):
            return
        symbol, modifiers, text = self._symbol(key), window._translate_modifiers(key.state), self._text(key)
        if key.keycode and key.keycode not in self._held:  # A finished composition comes with no key code.
            self._held.add(key.keycode)
            window.dispatch_event("on_key_press", symbol, modifiers)
        if modifiers & (keys.MOD_CTRL | keys.MOD_ALT):
            return
        if symbol in _MOTIONS:
            window.dispatch_event("on_text_motion", _MOTIONS[symbol])
        elif text and symbol != keys.TAB:
            window.dispatch_event("on_text", text)

    def _release(self, event: Any) -> None:
        key = event.xkey
        self._held.discard(key.keycode)
        self._window.dispatch_event("on_key_release", self._symbol(key), self._window._translate_modifiers(key.state))

    def _text(self, key: Any, room: int = 64) -> str:
        buffer, status = ctypes.create_string_buffer(room), ctypes.c_int()
        if not self._window._x_ic:  # pyglet makes no input context outside a UTF-8 locale.
            size = xlib.XLookupString(key, buffer, room, None, None)
        else:
            size = xlib.Xutf8LookupString(self._window._x_ic, key, buffer, room, None, ctypes.byref(status))
        if status.value == xlib.XBufferOverflow:
            return self._text(key, size + 1)
        return buffer.raw[:size].decode(errors="ignore")

    def _symbol(self, key: Any) -> int:
        if key.keycode in TYPING_CODES and (cap := self._caps(key.state >> _GROUP_SHIFT & 3).get(key.keycode)):
            return cap
        plain = self._keysym(key.keycode)
        if plain not in _NUMBER_PAD:
            return plain
        locked = xlib.KeySym()
        xlib.XLookupString(key, None, 0, ctypes.byref(locked), None)
        return _WITHOUT_NUM_LOCK.get(locked.value, locked.value)

    def _caps(self, active_group: int) -> dict[int, int]:
        return caps_of(partial(self._keysym, group=group) for group in (active_group, *_GROUPS))

    def _keysym(self, code: int, level: int = 0, group: int = 0) -> int:
        return int(_keysym_of(self._window._x_display, code, group, level))
