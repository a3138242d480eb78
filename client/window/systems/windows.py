"""Windows."""

import ctypes
import queue
import threading
from typing import Any, cast

from client.window.placing import first_place
from client.window.systems.system import CLIPBOARD_PATIENCE, System

_WM_GETDPISCALEDSIZE = 0x02E4
_IACE_DEFAULT = 0x10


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

    def expect_text(self, expected: bool) -> None:
        handle = ctypes.c_void_p(self._window._hwnd)
        self._libraries.imm32.ImmAssociateContextEx(handle, None, _IACE_DEFAULT if expected else 0)
