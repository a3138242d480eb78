"""Windows."""

import ctypes
import queue
import threading
from typing import Any, cast

from pyglet.window import key as keys

from client.window.placing import area_on, first_place, first_size, monitor_of
from client.window.systems.system import CLIPBOARD_PATIENCE, TURKISH_I, System

_WM_GETDPISCALEDSIZE = 0x02E4
_IACE_DEFAULT = 0x10
_MAPVK_VK_TO_CHAR = 2


class Windows(System):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._libraries = cast(Any, ctypes).windll
        # pyglet's answer keeps the size in pixels when the scale changes. Unanswered, Windows scales the window.
        window._event_handlers.pop(_WM_GETDPISCALEDSIZE, None)
        # Windows staggers new windows, which pushes one of this size under the task bar.
        window.set_location(*first_place(window.screen, window.screen.get_scale()))

    def click_time(self) -> float:
        return float(self._libraries.user32.GetMessageTime() / 1000)

    def clipboard(self) -> str | None:
        # An owner may produce its text only when asked, and Windows waits half a minute for one that hangs.
        answers: queue.SimpleQueue[str] = queue.SimpleQueue()
        threading.Thread(target=lambda: answers.put(self._window.get_clipboard_text()), daemon=True).start()
        try:
            return answers.get(timeout=CLIPBOARD_PATIENCE)
        except queue.Empty:
            return None

    def set_urgent(self, urgent: bool) -> None:
        self._libraries.user32.FlashWindow(ctypes.c_void_p(self._window._hwnd), urgent)

    def shortcut_symbol(self, symbol: int | None) -> int | None:
        """pyglet gives a key that it cannot name as its virtual key, shifted by 32 bits."""
        if symbol and (virtual_key := symbol >> 32):
            typed = self._libraries.user32.MapVirtualKeyW(virtual_key, _MAPVK_VK_TO_CHAR)
            return keys.I if typed in map(ord, TURKISH_I) else symbol
        return symbol

    def fill_screen(self, wanted: bool) -> None:
        window = self._window
        window._screen = monitor = monitor_of(window)  # Also on the way back: the last one may have been unplugged.
        window.set_fullscreen(wanted)
        if not area_on(monitor_of(window), window):
            window.set_size(*first_size(monitor.width, monitor.height, monitor.get_scale()))
            window.set_location(*first_place(monitor, monitor.get_scale()))

    def expect_text(self, expected: bool) -> None:
        handle = ctypes.c_void_p(self._window._hwnd)
        self._libraries.imm32.ImmAssociateContextEx(handle, None, _IACE_DEFAULT if expected else 0)
