"""A virtual X screen. Its socket is a file, so every host of a test LAN can draw on it."""

import secrets
import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path

from tests.support.processes import DIE_WITH_PARENT, Process


class Screen:
    """Pass `env` to a process to put its window here. Pixels count from the top left."""

    def __init__(self, width=1366, height=768, dpi=None, layout=None, window_manager=False):
        """`dpi` is 96 at a desktop scale of 100%. `layout` is one of setxkbmap's, such as "ru"."""
        self.size = (width, height)
        self.display = f":{_free_display_number()}"
        self.env = {"DISPLAY": self.display, "WAYLAND_DISPLAY": None}
        self._cleanup = ExitStack()
        options = ["-screen", 0, f"{width}x{height}x24", "-displayfd", 1, "-nolisten", "tcp", "-noreset"]
        server = self._cleanup.enter_context(Process(*DIE_WITH_PARENT, "Xvfb", self.display, *options))
        self._cleanup.callback(_stop, server)
        server.wait_for(lambda: server.lines, "the virtual screen")
        if dpi:
            self.set_dpi(dpi)
        if layout:
            self.xdotool("key", "Shift_L")  # xdotool's keyboard takes over at its first key, with a layout of its own.
            self._tool("setxkbmap", layout)
        if window_manager:
            manager = self.spawn("openbox", "--sm-disable")
            manager.wait_for(lambda: "window id" in self._tool("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"), "openbox")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def spawn(self, *command, env=None, **options):
        """Start a Process on this screen, with loopback for its only network. It is killed when the screen closes."""
        process = Process(*DIE_WITH_PARENT, *command, env={**self.env, **(env or {})}, **options)
        return self._cleanup.enter_context(process)

    def set_dpi(self, dpi):
        self._tool("xrdb", "-nocpp", "-merge", input=f"Xft.dpi: {dpi}\n")

    def xdotool(self, *arguments):
        return self._tool("xdotool", *arguments)

    def wait_for_window(self, process, title="Cosmic Conquest"):
        """Wait until the process shows its window, give that the keyboard, and return its id."""
        search = ("xdotool", "search", "--onlyvisible", "--name", title)
        window = process.wait_for(lambda: self._tool(*search, check=False).split(), "a window")[0]
        self.xdotool("windowfocus", window)
        return window

    def picture(self):
        """The whole screen, as a Pillow image."""
        from PIL import ImageGrab

        return ImageGrab.grab(xdisplay=self.display)

    def _tool(self, *command, input="", check=True):
        words = ["env", f"DISPLAY={self.display}", *map(str, command)]
        done = subprocess.run(words, input=input, capture_output=True, text=True, timeout=60)
        assert done.returncode == 0 or not check, f"{command}: {done.stderr}"
        return done.stdout.strip()


def _free_display_number():
    # Left to choose, Xvfb would take over the socket file of a server in another network namespace.
    while Path(f"/tmp/.X11-unix/X{(number := 100 + secrets.randbelow(50000))}").exists():
        pass
    return number


def _stop(server):
    server.signal(signal.SIGTERM)  # Lets it remove its socket file.
    server.wait()
